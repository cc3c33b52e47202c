# 1 if a file is what a generator writes, whose lines are known to be in the order of growth: bare
# pairs of nodes that are numbered from 0 as they arrive. Below 1,000 lines the tools cannot tell
# that from a static graph that is listed node by node.

function arrives(node) {
    if (node == nodes + 0) nodes++
    else if (node > nodes + 0) other = 1
}

other { next }
!/^[0-9]+\t[0-9]+$/ { other = 1; next }

{
    high = ($1 > $2 ? $1 : $2)
    low = ($1 > $2 ? $2 : $1)
    arrives(low)
    arrives(high)
    # The lower half of a matrix is sorted by both ends, and would pass for nodes that arrive in turn.
    if (high < last_high || high == last_high && low < last_low) unsorted = 1
    if (high == last_high) in_one_row++
    last_high = high
    last_low = low
}

END { print (!other && NR >= 1000 && (unsorted || in_one_row < 20)) }
