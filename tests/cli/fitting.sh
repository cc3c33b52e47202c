# shellcheck shell=bash
# ng-fitpl, on inputs with known answers.

# values VALUE:COUNT...
values() {
    printf '%s\n' "$@" | awk -F : '{ for (i = 0; i < ($2 ? $2 : 1); i++) print $1 }'
}

pareto() {
    awk -v n="$1" 'BEGIN { x = 1; for (i = 0; i < n; i++) { x = x * 16807 % 2147483647; printf "%.9f\n", (x / 2147483647) ^ (-1 / 1.5) } }'
}

test_discrete_estimates() {
    near 1e-4 "10 2.2279" "$(values 1:6 2:2 3 5 | get n,alpha ng-fitpl --xmin 1)"
    near 1e-4 "10 2.2279 0.5" "$(values 0:10 1:6 2:2 3 5 | get n,alpha,nz ng-fitpl --xmin 1)"
    near 1e-4 2.2279 "$(rows 'value count/1 6e6/2 2e6/3 1e6/5 1e6' | get alpha ng-fitpl --xmin 1)"
    near 1e-4 4.6422 "$(values 1:100 2:4 3 | get alpha ng-fitpl --xmin 1)"
    near 1e-2 246.90 "$(values 1000 1001 1002 1005 1010 | get alpha ng-fitpl --xmin 1000)"
}

test_continuous_estimates() {
    near 1e-6 "0.25 1.961797 0.4808983" "$(values 1 2 4 8 | get ks,alpha,alpha_se ng-fitpl --continuous --xmin 1)"
    pareto 3000 >sample
    get method ng-fitpl sample | gives continuous
    near 0.15 2.5 "$(get alpha ng-fitpl sample)"
    near 0.0001% "$(get xmin,alpha ng-fitpl sample | awk '{ printf "%.9f %s", $1 * 1e5, $2 }')" \
        "$(awk '{ printf "%.4f\n", $1 * 1e5 }' sample | get xmin,alpha ng-fitpl)"
    near 0.1 2.5 "$(get alpha ng-fitpl --xmin 1 --xmax 3 sample)"
    refuses 1 'whole numbers' ng-fitpl --discrete sample
}

test_equations_2_and_3() {
    local alpha mean nz rest
    read -r alpha mean nz rest < <(values 0:5 1:60 2:9 3:3 9 | get alpha,mean_degree,nz,delta,implied_degree,delta_from_degree ng-fitpl)
    near 0.001% "$(awk "BEGIN { printf \"%.8f %.8f %.8f\", $alpha - 2, $nz * (1 + 1 / ($alpha - 2)), 1 / ($mean / $nz - 1) }")" "$rest"
    values 1 10 100 | get implied_degree,delta_from_degree ng-fitpl --xmin 1 | gives 'nan nan'
}

test_scan_holds_the_three_estimates() {
    pinu 20000 2 1 | ng-reduce --eta 0.3 --seed 1 >graph
    is "$(get alpha,alpha_all,alpha_lo,alpha_hi ng-fitpl graph)" "$(get alpha,ks ng-fitpl --scan graph | awk -v OFS='\t' '
        { alpha[NR] = $1; ks[NR] = $2; if (NR == 1 || $2 < ks[best]) best = NR }
        END {
            lo = hi = alpha[best]
            for (i in ks) if (ks[i] < ks[best] + 0.05) { lo = alpha[i] < lo ? alpha[i] : lo; hi = alpha[i] > hi ? alpha[i] : hi }
            print alpha[best], alpha[1], lo, hi
        }')"
}

test_curve_lies_on_the_data() {
    values 1:6 2:2 4 8 | get x,ccdf,fit,xmin,quantity ng-fitpl --xmin 2 --curve | sed -n 1,2p | gives '1 1 nan 2 value/2 0.4 0.4 2 value'
    pinu 500 2 0 >graph
    is "$(get xmin,alpha ng-fitpl graph)	degree" "$(get xmin,alpha,quantity ng-fitpl --curve graph | sort -u)"
    is "$(ng-fitpl --curve graph)" "$(ng-degdist --csv graph | ng-fitpl --curve)"
}

# No sample of four is closer to its law than this one, which many replicates repeat.
test_a_tie_counts_as_no_closer() {
    values 1:3 2 | get p ng-fitpl --xmin 1 --pvalue=500 --seed 1 | gives 1
}

test_tiny_samples_finish() {
    holds "$(values 1:20 2:2 3 | get p ng-fitpl --pvalue --bootstrap --seed 1) > 0"
    values 1:20 2:2 3 | ng-fitpl -H --compare | wc -l | gives 4
    holds "$(rows 'k,count/1,8e12/2,1e12/3,3e11/9,5' | get p ng-fitpl --xmin 1 --pvalue=20 --seed 1) == 0"
}

test_a_snapshot_without_a_fit_is_nan() {
    ng-gen-m1 -n 2000 -r 0.05 -s 0.1 --n0 70 --seed 1 | ng-degdist --snapshots >table
    get at,alpha,p ng-fitpl --pvalue=20 --seed 1 table >fits
    head -n 2 fits | gives '32 nan nan/64 nan nan'
    holds "$(tail -n 1 fits | cut -f 2) > 1"
    ng-fitpl -H --compare table | sed -n 1p | gives '32 lognormal nan nan nan nan nan nan nan nan'
}

test_every_form_of_input_gives_one_fit() {
    ng-gen-m2 --preset occupy -n 3000 --seed 1 >graph
    ng-fitpl graph >expected
    ng-degdist graph | ng-fitpl | cmp - expected
    ng-degdist --per-node graph | ng-fitpl | cmp - expected
    get degree ng-degdist --per-node graph >column
    ng-fitpl column | cmp - expected
    { echo degree && cat column; } | ng-fitpl | cmp - expected
    { echo ,degree && awk '{ print NR - 1 "," $1 }' column; } | ng-fitpl | cmp - expected
    { echo 'frequency;degree' && get count,degree ng-degdist graph | tr '\t' ';'; } | ng-fitpl | cmp - expected
    sort -n column | uniq -c >counts
    refuses 1 '--input edges or --input counts' ng-fitpl counts
    ng-fitpl -q --input counts counts | cmp - expected
    get degree,count ng-degdist graph | ng-fitpl -q --input counts | cmp - expected
}

test_labels_and_runs_pass_through() {
    for run in 1 2; do pinu 100 2 1 $run | ng-degdist --snapshots --label run=$run; done >table
    get run,at ng-fitpl table | gives '1 32/1 64/1 100/2 32/2 64/2 100'
    for run in 1 2; do pinu 100 2 1 $run | ng-degdist; done >table
    get n ng-fitpl table | gives '100/100'
    { seq 32 | paste - - && rows '1 3/1 5'; } >graph
    ng-degdist --snapshots graph | get at,n ng-fitpl | gives '32 32/32 32'
    ng-components --sizes --snapshots graph | get at,n ng-fitpl | gives '32 15/32 13'
}

test_cluster_sizes_leave_out_the_giant() {
    pinu 20000 2 1 | ng-reduce --eta 0.6 --seed 1 >graph
    is $(($(get components ng-components graph) - 1)) "$(ng-components --sizes graph | get n ng-fitpl)"
    near 1e-5 "$(get mean_small ng-components graph)" "$(ng-components --sizes graph | get mean_degree ng-fitpl)"
}

test_refusals() {
    pinu 3000 2 1 >graph
    ng-degdist --log-bin graph >table
    refuses 1 'not the whole distribution' ng-fitpl table
    ng-degdist graph | sed '$d' >table
    refuses 1 'not the whole distribution' ng-fitpl table
    ng-clust graph >table
    refuses 1 "no column 'degree'" ng-fitpl table
    refuses 2 'needs an edge stream' ng-fitpl --snapshots table
    refuses 1 "stdin:3: '-3'" ng-fitpl < <(rows '1/2/-3')
    refuses 1 "stdin:2: 'NA'" ng-fitpl < <(rows '1/NA/3')
    refuses 1 'number with a comma' ng-fitpl < <(rows '1,5/2/3,25')
    for spoilt in inf 'about 1' '#DIV\x2f0!' '\xef\xbc\x91'; do
        refuses 1 'is not a number' ng-fitpl < <(rows "size/$spoilt/2/3/4/5")
    done
    rows 'city,people/Rome,9/Oslo,2/Bern,1' >cities
    refuses 1 '--input values' ng-fitpl cities
    get n,mean_degree ng-fitpl --input values cities | gives '3 4'
    rows '1,/2,/3,' | get n ng-fitpl | gives 3
    refuses 1 'values are one column' ng-fitpl --input values graph
    refuses 2 'below --xmax' ng-fitpl --xmin 5 --xmax 5
    refuses 2 'apart from' ng-fitpl --pvalue --scan
    refuses 2 'not go together' ng-fitpl --discrete --continuous
}

test_bootstrap_brackets_the_fit() {
    local alpha se lo hi
    read -r alpha se lo hi < <(pareto 2000 | get alpha,alpha_se,alpha_ci_lo,alpha_ci_hi ng-fitpl --xmin 1 --bootstrap --seed 1)
    near 0.012 "$(awk "BEGIN { print $alpha - 1.96 * $se, $alpha + 1.96 * $se }")" "$lo $hi"
}

test_rivals_win_on_their_own_data() {
    awk 'BEGIN { print "k count"; for (k = 1; k < 60; k++) print k, int(1e5 * 0.8 ^ k) }' >geometric
    get favours ng-fitpl --compare --xmin 1 geometric | gives 'lognormal/exponential/stretched/cutoff'
    pareto 3000 | get favours ng-fitpl --compare --xmin 1 | sed -n 2p | gives power_law
}
