# From a stream with times, the longest round step for --every that gives a dozen points or more.

# Of an ISO date, near enough.
function seconds(date,    part) {
    split(date, part, /[-T :Z]/)
    return (((part[1] * 12 + part[2]) * 31 + part[3]) * 24 + part[4]) * 3600 + part[5] * 60 + part[6]
}

NR == 1 { unit = $0; sub(/.*times=/, "", unit) }
NR == 2 { first = $NF }
{ last = $NF }

END {
    span = (unit == "dates" ? seconds(last) - seconds(first) : last - first) / 12
    if (unit == "numbers") {
        for (power = (index(first last, ".") ? -9 : 0); 10 ^ (power + 1) <= span;) power++
        printf "%." (power < 0 ? -power : 0) "f\n", 10 ^ power * (span >= 5 * 10 ^ power ? 5 : span >= 2 * 10 ^ power ? 2 : 1)
        exit
    }
    span /= (unit == "milliseconds" ? 1e3 : unit == "microseconds" ? 1e6 : unit == "nanoseconds" ? 1e9 : 1)
    split("year quarter month week day 6hour hour 10minute minute 10second second", steps, " ")
    split("31557600 7889400 2629800 604800 86400 21600 3600 600 60 10 0", lengths, " ")
    for (s = 1; lengths[s] > span;) s++
    print steps[s]
}
