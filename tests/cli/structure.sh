# shellcheck shell=bash
# ng-summary, ng-cores, and the effective diameter and direction in ng-paths.

# Four nodes that are all joined, a triangle that shares one of them, a leaf, and a lone node.
layers() {
    rows 'a b/a c/a d/b c/b d/c d/d e/e f/f d/f g/h h'
}

# A growing graph with repeats, a time for each row, and a gap in those times.
timed() {
    echo source,target,time
    pinu 400 2 1 | awk '{ t = int(NR / 50) + (NR > 700 ? 3 : 0); print $1 "," $2 "," t }
        NR % 7 == 0 { print $2 "," $1 "," t }'
}

test_cores() {
    layers >graph
    ng-cores graph | gives '#core count/0 1/1 1/2 2/3 4'
    ng-cores --per-node graph |
        gives '#node degree core/a 3 3/b 3 3/c 3 3/d 5 3/e 2 2/f 3 2/g 1 1/h 0 0'
    ng-cores --core 3 graph | gives 'a b/a c/a d/b c/b d/c d'
    ng-cores --core 0 graph | cmp - <(ng-cat graph)
    refuses 1 'the 4-core is empty; the deepest is the 3-core' ng-cores --core 4 graph
    refuses 2 'core' ng-cores --core 2 --per-node graph
    refuses 2 'writes no table' ng-cores --core 2 -H graph
    refuses 2 'times' ng-cores --times graph
}

test_cores_ignore_direction_and_keep_it() {
    rows '1 2/2 1/2 3/3 1/3 4/4 3' >graph
    ng-cores -H --directed graph | gives '1 1/2 3'
    ng-cores --core 2 --directed graph | get edges,reciprocity ng-summary | gives '4 0.5'
}

test_a_core_keeps_its_times_and_repeats() {
    rows 'source,target,time/a,b,1/c,d,2/b,c,3/b,a,4/d,c,5/c,a,6' >graph
    ng-cores -q --core 2 --times graph | grep -v '^#' | gives 'a b 1/b c 3/b a 4/c a 6'
    ng-cores -q --core 2 graph | gives 'a b/b c/c a'
}

test_effective_diameter() {
    # Of the 6 pairs of a path of 4 nodes, 5 are within 2 steps: 2 + (5.4 - 5) / 1.
    rows '1 2/2 3/3 4' | get effective_diameter ng-paths | gives 2.4
    rows '1 2/2 3/3 1' | get effective_diameter ng-paths | gives 0.9
    rows '1 1/2 2' | get effective_diameter ng-paths | gives nan
}

test_directed_paths() {
    rows '1 2/2 3/3 1/3 4' >graph
    ng-paths -H --directed graph | gives '4 3 1.666667 0 3 0.75 2.1'
    ng-paths -H --directed --histogram graph | cut -f 1,2 | gives '1 4/2 4/3 1'
    ng-paths -H --directed --sources 2 --seed 1 -c sources,reachable_share graph | gives '2 0.75'
}

test_summary_by_hand() {
    rows '1 2/2 3/3 1/3 4/5 6' >graph
    ng-summary graph | sed 1d | cut -f 1-4,6- | gives '6 5 1.666667 3 0.6 0.7777778 2 2 0.6666667 1.285714 1.65'
    rows '1 1/2 2' | ng-summary -H | gives '2 0 0 0 nan nan nan 0 2 0.5 nan nan'
}

test_summary_agrees_with_the_other_tools() {
    timed >graph
    for options in '' --directed '--snapshots' '--every 1' '--every 2 --window 2 --directed'; do
        read -ra options <<<"$options"
        for part in 'degdist --summary:nodes,edges,mean_degree,max_degree,assortativity' \
            clust:transitivity,c_deg2 components:components,giant_share paths:mean_length,effective_diameter; do
            read -ra command <<<"ng-${part%:*}"
            get "${part#*:}" "${command[@]}" "${options[@]}" graph >theirs
            get "${part#*:}" ng-summary "${options[@]}" graph | cmp - theirs
        done
    done
    is "$(get core ng-cores graph | tail -n 1)" "$(get max_core ng-summary graph)"
}

test_each_summary_slice_is_the_file_cut_there() {
    timed >graph
    ng-summary -qH --every 1 --directed graph >all
    holds "$(wc -l <all) > 30"
    for time in 0 13 15 17 26; do
        awk -F , -v time=$time 'NR > 1 && $3 <= time { print $1, $2 }' graph | ng-summary -H --directed >part
        awk -v time=$time '$1 == time' all | cut -f 2- | cmp - part
    done
    ng-summary -qH --every 1 --window 1 graph | awk '$1 == 15' | gives '15 0 0 nan 0 nan nan nan 0 0 nan nan nan'
}

test_each_summary_column_alone() {
    pinu 300 2 1 >graph
    pinu 200 1 1 >other
    ng-summary --directed --against other graph >whole
    local place=0
    for column in $(head -n 1 whole | tr -d '#'); do
        get "$column" ng-summary --directed --against other graph | gives "$(sed 1d whole | cut -f $((place + 1)))"
        place=$((place + 1))
    done
    is 15 $place
}

test_summary_against() {
    rows '1 2/2 3/3 1' >ring
    rows '0 1/0 2/0 3' >star
    get degree_ks,distance ng-summary --against star ring | gives '0.75 0.5740741'
    get degree_ks,distance ng-summary --against - star <ring | gives '0.75 0.5740741'
    ng-cat --directed ring >arcs
    get degree_ks,distance ng-summary --against arcs ring | gives '0 0'
    refuses 1 'ring: the input is directed' ng-summary --against ring arcs
    refuses 1 'absent' ng-summary --against absent ring
    refuses 2 'standard input' ng-summary --against -
}

test_options_for_reading_apply_to_both_graphs_but_not_to_a_stream() {
    rows 'trip,dep,arr/7,a,b/8,b,c/9,c,a' >ring.csv
    rows 'trip,dep,arr/7,x,a/8,x,b/9,x,c' >star.csv
    ng-cat -q --fields dep,arr ring.csv >ring
    for fields in dep,arr -,u,v; do
        get nodes,distance ng-summary --fields $fields --against star.csv ring.csv | gives '3 0.5740741'
        get nodes,distance ng-summary --fields $fields --against star.csv <ring | gives '3 0.5740741'
        get nodes,distance ng-summary --fields $fields --against star.csv ring | gives '3 0.5740741'
        get nodes,distance ng-summary --fields $fields --against ring star.csv | gives '4 0.5740741'
    done
    ng-cat --directed -q ring | get distance ng-summary --directed --fields dep,arr --against ring.csv | gives 0
    get distance ng-summary --directed --fields dep,arr --against ring.csv ring | gives 0
}

test_against_a_bipartite_graph() {
    rows 'user,film/1,1/1,2/2,1' >seen.csv
    rows '1\t1/1\t2/2\t1' >seen.tsv
    rows '1\t2/2\t3/3\t4' | get distance ng-summary --bipartite --against seen.csv | gives 0
    get nodes,distance ng-summary --bipartite --against seen.tsv seen.tsv | gives '4 0'
    refuses 1 'seen.tsv: --bipartite may or may not' ng-summary --bipartite --against seen.csv seen.tsv
}

test_a_sampled_summary_repeats_and_says_so() {
    pinu 20001 1 1 >graph
    ng-summary graph >first 2>said
    shows 'estimated from 512 sources' said
    ng-summary -q -j 3 graph | cmp - first
    get distance ng-summary --against graph graph | gives 0
    is "$(get mean_length ng-paths --seed 5 graph)" "$(get mean_length ng-summary --seed 5 graph)"
    holds "$(get mean_length ng-summary --seed 5 graph) != $(get mean_length ng-summary graph)"
    ng-summary -c max_core graph 2>&1 >/dev/null | gives ''
    pinu 600 1 1 | ng-summary 2>&1 >/dev/null | gives ''
}

test_structure_of_real_networks() {
    need_data
    local files=0
    while read -r file arcs reciprocity _ _ strong_giant max_core diameter _; do
        file=$NG_DATA/$file
        near 1e-6 "$arcs $reciprocity $max_core" "$(get edges,reciprocity,max_core ng-summary --directed "$file")"
        is "$max_core" "$(get core ng-cores "$file" | tail -n 1)"
        is "$strong_giant" "$(get giant ng-components --directed --strong "$file")"
        [[ $diameter == - ]] || near 1e-5 "$diameter" "$(get effective_diameter ng-summary --sources all "$file")"
        files=$((files + 1))
    done < <(sed 1d "$NG_DATA/expected-growth.tsv")
    holds "$files > 0"
}
