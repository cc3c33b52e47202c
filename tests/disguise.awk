# Hides the edges on standard input among random extra columns, under a random header, separator and
# style of id. Writes the disguise to standard output, and the plain edges to the file `truth`.
# usage: awk -v seed=N -v truth=FILE -f disguise.awk

# Park and Miller's generator, since rand() differs between awks.
function below(n) {
    state = state * 48271 % 2147483647
    return state % n
}

function pick(list,    items) {
    return items[1 + below(split(list, items, "|"))]
}

function id(node) {
    if (style == "small") return node
    if (style == "offset") return node + 70000
    if (style == "sparse") return node * 7919 % 100003 * 1009 + 11
    if (style == "hex") return sprintf("x%06x", node * 7919 % 100003)
    if (style == "mail") return "user" node "@example.org"
    if (style == "spaced") return "Ann " node " Lee"
    return "n" node
}

function extra(kind) {
    if (kind == "weight") return 1 + below(5)
    if (kind == "score") return below(1000) / 1000 + 0.0005
    if (kind == "timestamp") return 1500000000 + 60 * NR + below(50)
    if (kind == "date") return sprintf("2020-%02d-%02d", 1 + below(12), 1 + below(28))
    if (kind == "sent") return sprintf("%02d/%02d/2019", 13 + below(15), 1 + below(12))
    if (kind == "id") return NR
    if (kind == "step") return 20 * int(NR / 3)
    if (kind == "type") return pick("likes|knows|cites")
    if (kind == "key") return "e" NR * 31
    if (kind == "layer") return 1
    if (kind == "amount") return 10 * below(100000)
    return pick("ok|seen it|see you, then|fine")
}

function join(fields,    i, text, line) {
    for (i = 1; i <= width; i++) {
        text = fields[i]
        if (index(text, separator) || (quotes && text ~ /[a-z]/)) text = "\"" text "\""
        line = line (i > 1 ? separator : "") text
    }
    return line
}

BEGIN {
    state = seed * 7919 + 1
    for (i = 0; i < 5; i++) below(2)
    style = pick("small|small|offset|sparse|names|hex|mail|spaced")
    separator = pick("\t|,|,|;| ")
    quotes = separator != "\t" && !below(5)
    width = 2 + below(5)
    u = below(2) ? 1 : 1 + below(width - 1)
    v = below(5) ? u + 1 : u + 1 + below(width - u)
    for (i = 1; i <= width; i++) {
        do kinds[i] = pick("weight|score|timestamp|date|sent|id|step|type|key|layer|amount|text")
        while (used[kinds[i]]++)
        fields[i] = kinds[i]
    }
    if (split(pick("|||Source Target|from_id to_id|node1 node2|user friend|giver taker"), heads, " ")) {
        fields[u] = heads[1]
        fields[v] = heads[2]
    }
    # Two words above two columns of names, with a tab between, are by definition an edge.
    if (heads[1] != "" && !(heads[1] == "giver" && width == 2 && separator == "\t")) print join(fields)
}

{
    for (i = 1; i <= width; i++) fields[i] = i == u ? id($1) : i == v ? id($2) : extra(kinds[i])
    print join(fields)
    print fields[u] "\t" fields[v] >truth
}
