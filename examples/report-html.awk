# Writes its input as HTML: `as` is text, command, notes or table. All of the input stays text.

function escaped(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    gsub(/>/, "\\&gt;", text)
    return text
}

function is_number(text) {
    return text ~ /^(-?[0-9.]+(e[-+]?[0-9]+)?|nan)$/
}

function shown(text) {
    if (text == "nan") return "–"
    if (!is_number(text)) return escaped(text)
    return sprintf(text * text >= 1e4 ? "%.0f" : "%.3g", text)
}

# Shares and distances lie between 0 and 1, and are drawn as bars.
function bar(name, text) {
    if (name !~ /^(share|distance)$/ || text == "nan") return ""
    return sprintf(" style=\"--bar:%.0f%%\"", 100 * text)
}

as == "text" { print escaped($0) }
as == "notes" { print "<p class=note>" escaped($0) "</p>" }
as == "command" { printf "%s%s\n", (NR == 1 ? "<pre>\n" : ""), escaped($0) }

as == "table" {
    if (NR == 1) sub(/^#/, "")
    columns = NF
    for (c = 1; c <= NF; c++) cell[NR, c] = $c
}

END {
    if (as == "command") print "</pre>"
    if (as != "table") exit
    if (NR == 2) {
        print "<dl>"
        for (c = 1; c <= columns; c++) print "<div><dt>" escaped(cell[1, c]) "<dd>" shown(cell[2, c]) "</div>"
        print "</dl>"
        exit
    }
    print "<div class=table><table>"
    for (r = 1; r <= NR; r++) {
        printf "<tr%s>", (cell[r, 1] == "yours" ? " class=yours" : "")
        for (c = 1; c <= columns; c++) {
            class = is_number(cell[2, c]) ? " class=number" : ""
            if (r == 1) printf "<th%s>%s", class, escaped(cell[r, c])
            else printf "<td%s%s>%s", class, bar(cell[1, c], cell[r, c]), shown(cell[r, c])
        }
        print ""
    }
    print "</table></div>"
}
