# The least-squares line of y, or with `logy` of ln y, against ln x. Prints its slope and r^2.

$1 > 0 && $2 > 0 {
    x = log($1); y = logy ? log($2) : $2
    n++; sx += x; sy += y; sxx += x * x; sxy += x * y; syy += y * y
}

END {
    xx = sxx - sx * sx / n; xy = sxy - sx * sy / n; yy = syy - sy * sy / n
    print xy / xx, xy * xy / (xx * yy)
}
