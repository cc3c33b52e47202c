# shellcheck shell=bash
# The generators against their theory, and against an independent implementation's figures.

test_pinu_edge_count() {
    while read -r n pi nu; do
        local m=$((pi * (1 + nu)))
        pinu "$n" "$pi" "$nu" | get nodes,edges,repeats,loops ng-degdist --summary |
            gives "$n $((m * (m + 1) / 2 + m * (n - m - 1))) 0 0"
    done < <(rows '2 1 0/7 3 1/5000 3 1/5000 1 9/5000 5 1/5000 6 0/900 20 19')
}

test_generators_number_nodes_as_they_arrive() {
    pinu 999 2 2 | ng-cat --relabel | cmp - <(pinu 999 2 2)
    ng-gen-m2 --preset occupy -n 9999 --seed 1 >graph
    ng-cat --relabel graph | cmp - graph
    ng-gen-m2 --preset occupy -n 999 --seed 1 | cmp - <(ng-cat --max-nodes 999 graph)
}

test_pinu_clustering() {
    near 0.003 0.739 "$(pinu 2e5 1 1 | get c_deg2 ng-clust)"
    while read -r pi nu expected; do
        near 0.004 "$expected" "$(pinu 2e5 "$pi" "$nu" | get c_deg2 ng-clust)"
    done < <(rows '1 2 0.618/1 9 0.308/2 1 0.262/2 2 0.231/2 4 0.173/3 1 0.161/5 1 0.091')
    near 0.0002 0.0007 "$(pinu 2e5 6 0 | get c_deg2 ng-clust)"
}

test_reduced_mean_degree_is_2m_times_1_less_eta() {
    pinu 4e5 3 1 >graph
    while read -r eta degree clustering; do
        for seed in {1..8}; do # at 0.9 the giant's share varies by 0.01 with the hubs that go
            ng-reduce --eta "$eta" --seed "$seed" graph >reduced
            paste <(ng-clust reduced) <(ng-components -c giant_share reduced | tr -d '#')
        done >runs
        near 4% "$degree" "$(get mean_degree ng-mean runs)"
        near 0.02 "$clustering" "$(get c_deg2,c_all,giant_share ng-mean runs)"
    done < <(rows '0.4 7.2 0.160 0.158 0.999/0.9 1.2 0.123 0.035 0.40')
}

test_vargas_facebook_at_full_size() {
    need_plain_build
    pinu 10750000 3 1 | ng-reduce --eta 0.72 --seed 1 >graph
    near 1% "3010000 3.37 0.151 0.112 0.915" "$(get nodes,mean_degree,c_deg2,c_all ng-clust graph) $(get giant_share ng-components graph)"
}

test_equation_11() {
    ng-gen-m1 -n 8192 -r 0.05 -s 0.08 --n0 30 --h0 3 --seed 1 | get nodes,mean_degree,Z,I ng-classify | tail -n 6 >growth
    while read -r n measured; do
        near 0.3% "$(awk -v n="$n" 'BEGIN { print 1 + 2 * 3 / 30 ^ 1.6 * n ^ 0.6, 0, 0 }')" "$measured"
    done <growth
    wc -l <growth | gives 6
}

test_equation_23() {
    ng-gen-m2 -n 65536 -p 0.03 -q 0.02 -r 0.025 -s 0.07 --n0 50 --h0 4 --seed 1 |
        get nodes,mean_degree,Z,I,R ng-classify | tail -n 1 >last
    near 2% "$(awk 'BEGIN { n = 65536; print n, 1.1 + 8 / 50 ^ 1.4 * n ^ 0.4, 0.2 * n, 0.3 * n, 0.25 * n }')" "$(cat last)"
}

test_presets() {
    local columns=mean_degree,nz,alpha_all
    ng-gen-m2 --preset occupy -n 262144 --seed 1 | ng-degdist --snapshots | get at,$columns ng-fitpl --continuous >fits
    near 2.5% "16384 3.02 0.784 2.95 262144 5.75 0.784 2.57" "$(grep -E '^(16384|262144)' fits)"
    near 4% "2.82 1 3.05" "$(ng-gen-m2 --preset facebook -n 4096 --seed 1 | get $columns ng-fitpl --continuous)"
    near 2% "17.6 1 1.91" "$(ng-gen-m2 --preset facebook -n 46947 --seed 1 | get $columns ng-fitpl --continuous)"
}

test_large_and_saturated_models() {
    need_plain_build
    local columns=mean_degree,nz,alpha_all
    near 1% "9.73 0.784 2.40" "$(ng-gen-m2 --preset occupy -n 2e6 --seed 1 | get $columns ng-fitpl --continuous)"
    near 1.5% "797 1 1.25" "$(ng-gen-m1 -n 2e4 -r 0.05 -s 0.11 --seed 1 | get $columns ng-fitpl --continuous)"
}

test_nearly_complete_graphs_finish() {
    for seed in $(seq 20); do
        ng-gen-m1 -n 200 -r 1 -s 2.66 --n0 8.2 --h0 4 --seed "$seed" | get nodes,edges,repeats ng-degdist --summary | gives '200 19691 0'
    done
    ng-gen-m2 -n 50 -p 1 -r 0 -s 0 --h0 0 --seed 1 | get nodes,edges ng-clust | gives '50 49'
    ng-gen-m2 -n 50 -q 1 -r 0 -s 0 --h0 0 --seed 1 | get nodes,edges ng-clust | gives '50 0'
}

test_follow() {
    ng-gen-m2 --preset occupy -n 5000 --seed 1 | ng-classify >table
    local counts
    counts=$(tail -n 1 table | cut -f 6-9)
    is "$counts" "$(ng-gen-m2 --follow table --seed 2 | get Z,R,I,H ng-classify | tail -n 1)"
    is "$(awk -v OFS='\t' '{ print 10 * $1, 10 * $2, 10 * $3, 10 * $4 }' <<<"$counts")" \
        "$(ng-gen-m2 --follow - --scale 10 --seed 2 <table | get Z,R,I,H ng-classify | tail -n 1)"
    near 1 3000 "$(ng-gen-m2 --follow table -n 3000 --seed 2 | get nodes ng-clust)"
    refuses 2 'schedule ends' ng-gen-m2 --follow table -n 6000
    refuses 2 'change --scale' ng-gen-m2 --follow table --scale 1e9
    cat table table >twice
    refuses 1 'one run' ng-gen-m2 --follow twice
    cut -f 1-4 table >narrow
    refuses 1 'no column' ng-gen-m2 --follow narrow
}

test_large_models_do_not_depend_on_threads() {
    while read -r -a words; do
        "${words[@]}" --seed 1 -j 1 | cmp - <("${words[@]}" --seed 1 -j 5)
    done <<'END'
ng-gen-pinu -n 5e5 --pi 3 --nu 1
ng-gen-pinu -n 1e5 --pi 20 --nu 0
ng-gen-m2 -n 2e5 --preset occupy
END
}

test_rewiring_in_rounds() {
    pinu 2e5 3 1 >graph
    ng-shuffle --keep-degrees=3e6 --seed 1 -j 1 graph >rewired
    ng-shuffle --keep-degrees=3e6 --seed 1 -j 3 graph | cmp - rewired
    cmp <(ng-degdist --per-node graph | sort) <(ng-degdist --per-node rewired | sort)
    get repeats,loops ng-degdist --summary rewired | gives '0 0'
    holds "$(get c_deg2 ng-clust rewired) < 0.002"
}
