# From the table of ng-fitpl --snapshots, the curves of Figure 8: each estimate of the exponent as
# delta, with the mean degree that equation 2 makes of it; and the reverse, by equation 3.

BEGIN { OFS = "\t" }

NR == 1 {
    for (i = 1; i <= NF; i++) column[$i] = i
    print "#curve", "at", "mean_degree", "delta"
    next
}

function estimate(name, alpha) {
    if (alpha != "nan" && alpha > 2) print name, $1, nz * (1 + 1 / (alpha - 2)), alpha - 2
}

{
    degree = $column["mean_degree"]
    nz = $column["nz"]
    if (degree > nz) print "mean degree", $1, degree, 1 / (degree / nz - 1)
    estimate("all degrees", $column["alpha_all"])
    estimate("best tail", $column["alpha"])
    estimate("lowest good fit", $column["alpha_lo"])
    estimate("highest good fit", $column["alpha_hi"])
}
