# shellcheck shell=bash
# ng-fitpl: the tail index, and the rivals' parameters.

# quantiles COUNT FORMULA: the values of an awk formula in u, at evenly spaced u between 0 and 1.
quantiles() {
    awk -v n="$1" "BEGIN { for (i = 0.5; i < n; i++) { u = i / n; printf \"%.12g\\n\", $2 } }"
}

verdict() {
    get verdict ng-fitpl --tail-index --seed 1 "$@" | sort -u
}

random_graph() {
    awk -v n="$1" -v edges="$2" -v x="$3" 'function node() { x = x * 48271 % 2147483647; return int(x / 2147483647 * n) }
        BEGIN { for (i = 0; i < edges; i++) print node() "\t" node() }'
}

test_preferential_attachment_has_a_power_tail() {
    pinu 2e5 2 0 >graph
    near 0.06 '0.5 0.5 0.5' "$(get xi ng-fitpl --tail-index --seed 1 graph)"
    verdict graph | gives yes
    NG_THREADS=1 ng-fitpl --tail-index --seed 1 graph >alone
    ng-degdist graph | NG_THREADS=3 ng-fitpl --tail-index --seed 1 | cmp - alone
    awk '!/#/ { print 1 + 1 / $2 }' alone >alphas
    near 1e-5 "$(cat alphas)" "$(sed 1d alone | cut -f 3)"
}

test_random_graphs_have_none() {
    for seed in 1 2; do
        for edges in 3000 8000 30000; do
            random_graph 3000 $edges $seed | verdict | gives no
        done
    done
}

test_too_few_or_too_even_values_have_no_index() {
    quantiles 99 '1 / u' | ng-fitpl -H --tail-index --seed 1 |
        gives 'hill nan nan nan nan/moments nan nan nan nan/kernel nan nan nan nan'
    quantiles 5000 'int(1 + 4 * u)' | verdict | gives nan
    quantiles 500 0 | verdict | gives nan
    refuses 2 'chooses its own tail' ng-fitpl --tail-index --xmin 3
    refuses 2 'run them apart' ng-fitpl --tail-index --pvalue
}

# Ten billion values. The method takes in the smallest integers too, which bias it upwards.
test_counts_are_not_expanded() {
    awk 'BEGIN { print "value count"; for (k = 1; k <= 1e5; k++) printf "%d %.0f\n", k, int(1e10 / k ^ 2) - int(1e10 / (k + 1) ^ 2) }' >counts
    near 0.06 '0.5 0.5 0.5' "$(get xi ng-fitpl --tail-index --seed 1 counts)"
}

# The figures of the authors' own script. On the words, the kernel's error has three nearly equal minima.
test_tail_indices_of_real_data() {
    need_data
    near 0.01 '1.05 1.05 -' "$(get xi ng-fitpl --tail-index --seed 1 "$NG_DATA/samples/words.txt")"
    near 0.05 '- - 1.05' "$(get xi ng-fitpl --tail-index --seed 1 "$NG_DATA/samples/words.txt")"
    verdict "$NG_DATA/samples/words.txt" | gives yes
    near 0.015 '0.19 0.55 0.11' "$(get xi ng-fitpl --tail-index --seed 1 "$NG_DATA/static/snap-facebook_combined.txt.gz")"
    near 0.015 '0.087 0.405 0.88' "$(get xi ng-fitpl --tail-index --seed 1 "$NG_DATA/static/snap-email-Enron.txt.gz")"
    verdict "$NG_DATA/static/snap-ca-GrQc.txt" | gives hardly
}

# parameters RIVAL COLUMNS OPTION...
parameters() {
    get "alternative,$2" ng-fitpl --compare "${@:3}" | sed -n "s/^$1\t//p"
}

test_rivals_give_back_their_parameters() {
    near 0.5% 0.25 "$(quantiles 40000 '2 - 4 * log(u)' | parameters exponential lambda --xmin 2)"
    near 0.5% 0.25 "$(quantiles 20000 'int(2 - 4 * log(u))' | parameters exponential lambda --xmin 2)"
    near 1% '0.3 0.5' "$(quantiles 40000 '(2 - log(u) / 0.3) ^ 2' | parameters stretched lambda,beta --xmin 4)"
    awk 'BEGIN { print "value count"; for (k = 1; k < 3000; k++) printf "%d %.0f\n", k, 1e12 * exp(-k / 100) / k ^ 1.5 }' >counts
    near 0.1% '1.5 0.01' "$(parameters cutoff alpha,lambda --xmin 3 counts)"
    awk 'BEGIN { print "value count"; for (k = 1; k < 3000; k++) printf "%d %.0f\n", k, 1e12 * exp(-(log(k) - 2) ^ 2 / 1.28) / k }' >counts
    near 0.1% '2 0.8' "$(parameters lognormal mu,sigma --xmin 3 counts)"
    parameters lognormal alpha,lambda,beta --xmin 3 counts | gives 'nan nan nan'
}

# Half of it falls off faster than the rest, so on log scales it bends the way that no rival can.
test_a_rival_at_its_limit_has_no_parameters() {
    { quantiles 3000 'u ^ -0.2' && quantiles 3000 'u ^ -0.9'; } >values
    parameters lognormal ratio,mu,sigma --xmin 1 values | gives '0 nan nan'
    parameters stretched ratio,lambda,beta --xmin 1 values | gives '0 nan nan'
}

test_two_values_do_not_settle_two_parameters() {
    quantiles 1000 '1 + (u < 0.5)' >values
    parameters cutoff alpha,lambda --xmin 1 values | gives 'nan nan'
    near 0.001 1.0986 "$(parameters exponential lambda --xmin 1 values)"
}

# Rounded values tie as whole numbers do, whatever their unit.
test_the_tail_index_does_not_depend_on_the_unit() {
    quantiles 20000 'int(u ^ -0.5)' >whole
    for unit in 0.01 10; do
        awk -v unit=$unit '{ print $1 * unit }' whole | get xi ng-fitpl --tail-index --seed 1 >scaled
        is "$(get xi ng-fitpl --tail-index --seed 1 whole)" "$(cat scaled)"
    done
}
