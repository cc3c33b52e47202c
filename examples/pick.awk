# Prints the columns in `want` of the rows that meet `where`: blank-separated tests such as
# pi=3, at>1000 or eta<0.5.

/^#/ {
    sub(/^#/, "")
    for (i = 1; i <= NF; i++) column[$i] = i
    next
}

{
    for (t = split(where, tests, " "); t > 0; t--) {
        split(tests[t], sides, /[<=>]/)
        lead = $column[sides[1]] - sides[2]
        if (tests[t] ~ /=/ ? lead != 0 : tests[t] ~ />/ ? lead <= 0 : lead >= 0) next
    }
    count = split(want, names, " ")
    for (i = 1; i <= count; i++) if ($column[names[i]] == "nan") next
    for (i = 1; i <= count; i++) printf "%s%s", $column[names[i]], (i < count ? " " : "\n")
}
