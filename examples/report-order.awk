# How much of a stream's order may be an accident of the file. With times, the percentage of the
# rows that share the commonest one. Without, 100 if the rows are sorted by their larger id and then
# their smaller, as the lower half of a matrix is written: that passes for nodes that arrive in turn.

/^#/ { timed = index($0, "times="); next }

timed {
    rows++
    run = ($NF "" == time ? run + 1 : 1)
    time = $NF ""
    if (run > longest) longest = run
    next
}

$1 != $2 {
    high = ($1 > $2 ? $1 : $2)
    low = ($1 > $2 ? $2 : $1)
    if (rows++ && (high < last_high || high == last_high && low < last_low)) unsorted = 1
    if (high == last_high) in_one_row++
    last_high = high
    last_low = low
}

END { print (timed ? int(100 * longest / rows) : !unsorted && in_one_row >= 20 ? 100 : 0) }
