# shellcheck shell=bash
# The rival generators against their theory, and against what every generator promises.

rivals() {
    cat <<'END'
ng-gen-pa -m 3
ng-gen-pa -m 20 --power 0.5 --offset -19.5
ng-gen-pa -m 3 --triad 0.5
ng-gen-pa -m 2 --power 1.5 --fitness --triad 0.3 --internal 0.5 --accelerate 0.3
ng-gen-copy -m 4 -p 0.8
ng-gen-copy -p 0.6
ng-gen-fire --forward 0.39
ng-gen-cnn -u 0.8
END
}

# shares ROWS: of the lowest degrees, in the graph on standard input.
shares() {
    get p ng-degdist | sed -n "1,$1p"
}

test_rivals_are_simple_and_numbered_as_they_arrive() {
    while read -r -a words; do
        "${words[@]}" -n 3000 --seed 1 >graph
        get nodes,repeats,loops,nz ng-degdist --summary graph | gives '3000 0 0 1'
        ng-cat --relabel graph | cmp - graph
        awk 'NR > 1 && $2 > newest; { newest = $1 > newest ? $1 : newest + (NR == 1) }' graph | gives ''
        "${words[@]}" -n 700 --seed 1 >smaller
        head -n "$(wc -l <smaller)" graph | cmp - smaller
    done < <(rivals)
}

test_rivals_depend_on_the_seed_and_not_on_threads() {
    while read -r -a words; do
        "${words[@]}" -n 2e4 --seed 1 -j 1 >graph
        "${words[@]}" -n 2e4 --seed 1 -j 4 | cmp - graph
        [[ $("${words[@]}" -n 2e4 --seed 2 | cksum) != "$(cksum <graph)" ]]
    done < <(rivals)
}

test_smallest_rivals() {
    for model in 'pa --power 2 --fitness --internal 9' 'copy -p 1' 'copy -m 1 -p 1' fire 'cnn -u 0.9'; do
        # shellcheck disable=SC2086
        ng-gen-$model -n 2 --seed 1 | gives '0 1'
    done
    ng-gen-pa -n 3 -m 2 --seed 1 | gives '0 1/2 0/2 1'
    refuses 2 'at least 4' ng-gen-pa -n 3 -m 3
    refuses 2 'at least 4' ng-gen-copy -n 3 -m 3 -p 0.5
}

test_degrees_of_preferential_attachment() {
    near 0.004 '0.4 0.2 0.1143' "$(ng-gen-pa -n 2e5 -m 3 --seed 1 | shares 3)"
    near 0.004 '0.5703 0.2080 0.0962' "$(ng-gen-pa -n 2e5 --power 0.5 --seed 1 | shares 3)"
    near 0.004 '0.6000 0.1714 0.0762' "$(ng-gen-pa -n 2e5 -m 2 --offset -1 --seed 1 | shares 3)"
    near 0.004 '0.5 0.25 0.125' "$(ng-gen-pa -n 2e5 --power 0 --seed 1 | shares 3)"
    holds "$(ng-gen-pa -n 2e4 --power 2.5 --seed 1 | get max_degree ng-degdist --summary) > 19900"
}

test_triads_at_m_2_are_the_pinu_model() {
    near 0.004 0.739 "$(ng-gen-pa -n 1e5 -m 2 --triad 1 --seed 1 | get c_deg2 ng-clust)"
}

test_internal_edges() {
    ng-gen-pa -n 2e5 --internal 1 --seed 1 >graph
    near 0.006 '0.571 0.171' "$(shares 2 <graph)"
    # The exact law, of exponent 7/3, fits as 2.309 from degree 20. Hubs that are joined already
    # pass edges on to the nodes below them, so a simple graph nears that slowly, from below.
    local small large
    small=$(ng-cat --max-nodes 2e4 graph | get alpha ng-fitpl --xmin 20)
    large=$(get alpha ng-fitpl --xmin 20 graph)
    holds "$large < 2.309 && 2.309 - $large < 0.6 * (2.309 - $small)"
    wc -l <graph | gives $((199999 + 199998))
    # 3 + 2t for the newcomers, and 0.3 t^1.5 / 1.5 between old nodes, at t = 10,000.
    ng-gen-pa -n 10003 -m 2 --internal 0.3 --accelerate 0.5 --seed 1 | wc -l | gives 220003
    ng-gen-pa -n 902 --accelerate 0.5 --seed 1 | wc -l | gives $((901 + 18000))
}

test_degrees_of_copying() {
    near 0.004 0.7143 "$(ng-gen-copy -n 2e5 -m 1 -p 0.6 --seed 1 | shares 1)"
    near 0.06 2.25 "$(ng-gen-copy -n 3e5 -m 3 -p 0.8 --seed 1 |
        awk '{ cited[$2]++ } END { for (node in cited) print cited[node] }' | get alpha ng-fitpl --xmin 20)"
}

test_edges_of_dense_copying() {
    while read -r p tolerance; do
        near "$tolerance" "$(awk -v p="$p" 'BEGIN { for (n = 1; n < 2000; n++) l += 1 + 2 * p * l / n; print l }')" \
            "$(for seed in {1..40}; do ng-gen-copy -n 2000 -p "$p" --seed "$seed"; done | awk 'END { print NR / 40 }')"
    done < <(rows '0 0/0.25 1%/0.5 5%/0.6 10%')
}

test_forest_fire_densifies() {
    for seed in {1..10}; do
        ng-gen-fire -n 1e4 --forward 0.37 --backward 0.32 --seed "$seed" |
            awk '$1 < 100 { early++ } END { print log(NR / early) / log(100) }'
    done >slopes
    near 0.06 1.19 "$(awk '{ sum += $1 } END { print sum / NR }' slopes)"
    ng-gen-fire -n 500 --forward 0 --backward 0 --seed 1 | wc -l | gives 499
}

test_mean_degree_of_nearest_neighbours() {
    for u in 0 0.3 0.8; do
        near 1.5% "$(awk -v u=$u 'BEGIN { print 2 / (1 - u) }')" \
            "$(ng-gen-cnn -n 5e4 -u $u --seed 1 | get mean_degree ng-degdist --summary)"
    done
}

test_crowded_rivals_finish() {
    while read -r -a words; do
        "${words[@]:1}" --seed 1 | get edges,repeats,loops ng-degdist --summary | gives "${words[0]} 0 0"
    done <<'END'
99985 ng-gen-pa -n 2e4 -m 5 --power 10 --fitness
99985 ng-gen-pa -n 2e4 -m 5 --power -10 --offset -4.999999
79990 ng-gen-pa -n 2e4 -m 4 --power 10 --triad 1
79993 ng-gen-pa -n 2e4 --power 10 --internal 3 --offset 0.5
79402 ng-gen-pa -n 400 --internal 198.5
44850 ng-gen-copy -n 300 -p 1
44849 ng-gen-copy -n 300 -m 298 -p 1
44850 ng-gen-fire -n 300 --forward 0.999999 --backward 0.999999
END
}

test_rivals_refuse_what_cannot_be() {
    refuses 2 'offset must be above -2' ng-gen-pa -n 100 -m 2 --offset -2
    refuses 2 'can hold' ng-gen-pa -n 100 --internal 50
    refuses 2 'can hold' ng-gen-pa -n 1e6 --accelerate 1.5
    refuses 2 memory ng-gen-pa -n 4e9 -m 1e5
    refuses 2 memory ng-gen-copy -n 4e9 -m 1e5 -p 0.5
    refuses 2 memory ng-gen-cnn -n 4e9 -u 0.99999
    refuses 2 'from 0 to 0.999999' ng-gen-cnn -n 10 -u 1
}

test_explosions_are_refused_before_any_output() {
    refuses 2 'head for .* memory' ng-gen-copy -n 3e6 -p 0.99 --seed 1
    refuses 2 'head for .* memory' ng-gen-fire -n 3e6 --forward 0.9 --backward 0.9 --seed 1
}
