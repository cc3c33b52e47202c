# From a stream with times, the percentage of its rows that share the commonest one.

/^#/ { next }

{
    rows++
    run = ($NF "" == time ? run + 1 : 1)
    time = $NF ""
    if (run > longest) longest = run
}

END { print int(100 * longest / rows) }
