# shellcheck shell=bash
# Bad usage, and a hostile world. An old output file must survive all of it.

old_output() {
    mkdir folder
    echo old >folder/out
}

old_output_is_intact() {
    is "out old" "$(ls -A folder) $(cat folder/out)"
}

on_terminal() {
    command -v script >/dev/null || skip "no script(1)"
    script -qec "$1" /dev/null
}

test_bad_usage() {
    local pinu=(ng-gen-pinu --pi 1 --nu 1)
    for n in 12x nan -5 1.5 1e10 0x10 ''; do
        refuses 2 '-n wants' "${pinu[@]}" -n "$n"
    done
    refuses 2 'is required' "${pinu[@]}"
    refuses 2 'wants a value' "${pinu[@]}" -n
    refuses 2 'reads no file' "${pinu[@]}" -n 9 file
    refuses 2 'at least 3' "${pinu[@]}" -n 2
    refuses 2 '--seed wants' "${pinu[@]}" -n 9 --seed 18446744073709551616
    refuses 2 "unknown option '--what'" ng-clust --what
    refuses 2 "unknown option '-k'" ng-clust -k
    refuses 2 'takes no value' ng-clust --per-node=1
    refuses 2 'one input at a time' ng-clust a b
    refuses 2 'do not go together' ng-degdist --summary --per-node
    refuses 2 'do not go together' ng-components --removal-curve --snapshots
    refuses 2 'goes with' ng-components --attack degree
    refuses 2 'random.degree' ng-reduce --eta 0.1 --attack hubs
    refuses 2 'from 0 to 1' ng-reduce --eta 1.1
    refuses 2 '--fields wants' ng-cat --fields u,u
    refuses 2 '--sources wants' ng-paths --sources 0
    refuses 2 'NG_THREADS' env NG_THREADS=many ng-clust
    refuses 2 'give -n' ng-gen-m2 -n 100
    refuses 2 'goes with --follow' ng-gen-m2 -n 100 --preset occupy --scale 2
    refuses 2 'takes the place' ng-gen-m2 --follow - --preset occupy
    refuses 2 'no node would ever arrive' ng-gen-m1 -n 100 -r 0 -s 1
}

test_a_drawn_seed_is_reported() {
    ng-gen-pinu -n 200 --pi 2 --nu 1 >first 2>said
    ng-gen-pinu -n 200 --pi 2 --nu 1 --seed "$(awk '{ print $3 }' said)" | cmp - first
}

test_a_bad_row_leaves_the_old_output() {
    old_output
    rows '1 2/2 3/3 4/4 x' >graph
    refuses 1 'graph:4: ' ng-cat graph -o folder/out
    old_output_is_intact
}

test_unreadable_input() {
    old_output
    refuses 1 'missing: cannot open' ng-cat missing -o folder/out
    refuses 1 'folder: cannot read' ng-cat folder -o folder/out
    refuses 1 'cannot create' ng-cat /dev/null -o missing/out
    old_output_is_intact
}

test_full_disk() {
    [[ -w /dev/full ]] || skip "no /dev/full"
    old_output
    pinu 9000 2 1 >graph
    refuses 1 'No space' ng-cat graph -o /dev/full
    refuses 1 'No space' sh -c 'ng-clust graph >/dev/full'
    refuses 1 'cannot write' sh -c 'ng-clust --help >/dev/full'
    refuses 1 'cannot write' sh -c 'ulimit -f 8; ng-cat graph -o folder/out'
    old_output_is_intact
}

test_closed_pipe_is_quiet() {
    for disposition in - ''; do
        # shellcheck disable=SC2064
        (trap "$disposition" PIPE && { pinu 1e6 3 1 2>said || true; } | head -n 1 >first)
        cat first said | gives '0 1'
    done
}

test_interrupt_during_output() {
    local status
    old_output
    mkfifo fifo
    # A background job ignores SIGINT, and a shell that is one cannot undo that.
    env --default-signal true || skip "no env --default-signal"
    for signal in INT TERM; do
        env --default-signal ng-cat fifo -o folder/out &
        exec 3>fifo
        compgen -G 'folder/.ng-*' >/dev/null
        kill -$signal $!
        exec 3>&-
        status=0
        wait $! || status=$?
        is $signal "$(kill -l $status)"
        old_output_is_intact
    done
}

test_output_keeps_what_it_finds() {
    rows '1 2/2 1' >graph
    chmod 640 graph
    ng-cat graph -o graph
    { cat graph && find graph -perm 640; } | gives '1 2/graph'
    mkdir folder
    ln -s ../target folder/link
    ng-cat graph -o folder/link
    [[ -L folder/link ]]
    cmp graph target
    seq 100 >one
    ln one two
    ng-cat graph -o one
    cmp graph two
    mkfifo fifo
    ng-cat graph -o fifo &
    cmp graph fifo
    [[ -p fifo ]]
    ng-cat graph -o /dev/stdout >>target
    gives '1 2/1 2' <target
    ln -s loop loop
    refuses 1 'cannot create' ng-cat graph -o loop
}

test_limits_are_refused_within_little_memory() {
    need_plain_build
    old_output
    local banner='%%MatrixMarket matrix coordinate pattern general'
    rows "$banner/9999999999 9999999999 1/1 2" >past.mtx
    rows "$banner/4000000000 4000000000 1/1 2" >huge.mtx
    pinu 1e6 6 0 >graph
    ulimit -v 60000
    refuses 1 'stdin:1: .*1 MiB' ng-cat -o folder/out < <(yes | tr -d '\n' || true)
    refuses 1 'stdin:400001: .*1 MiB' ng-cat -o folder/out < <(seq 400000 | sed 's/$/ 1/' && { yes 1 | tr -d '\n' || true; })
    refuses 1 'binary data' ng-cat /dev/zero -o folder/out
    refuses 1 'past the limit' ng-cat past.mtx -o folder/out
    refuses 1 'out of memory' ng-cat huge.mtx -o folder/out
    refuses 1 'out of memory' ng-clust graph -o folder/out
    refuses 1 'out of memory' ng-gen-pinu -n 1e7 --pi 3 --nu 1 -o folder/out
    get giant ng-components graph | gives 1000000 # which keeps no edges
    old_output_is_intact
}

test_impossible_graphs_are_refused_with_the_count() {
    refuses 2 '[0-9]+ edges at 1000 nodes' ng-gen-m1 -n 1000 -r 0.05 -s 0.2
    refuses 2 '[0-9]+ edges at 4 nodes' ng-gen-m1 -n 1000 -r 0.05 -s 0.05 --n0 4 --h0 9
    refuses 2 '[0-9]+ edges, which need' ng-gen-m1 -n 4e9 -r 0.05 -s 0.08
    refuses 2 '[0-9]+ edges, which need' ng-gen-pinu -n 4e9 --pi 1000 --nu 1
}

test_terminals() {
    rows '1 2/2 3' >graph
    printf '#nodes  edges  transitivity\r\n3       2      0\r\n' >expected
    on_terminal 'ng-clust -c nodes,edges,transitivity graph' >shown
    cmp expected shown
    on_terminal 'ng-cat -z graph; test $? = 2' >shown
    grep -q 'not for a terminal' shown
    on_terminal 'ng-tune; test $? = 2' >shown
    grep -q 'give a graph' shown
    on_terminal 'stty cols 60 rows 20; ng-degdist -q graph | ng-plot' >shown
    ng-degdist -q graph | ng-plot --size 59x18 | cmp - <(tr -d '\r' <shown)
    on_terminal '(cat graph; sleep 3) | ng-cat -o out' >shown
    grep -q 'ng-cat: reading' shown
}

test_bad_tables() {
    refuses 1 'is no header' ng-mean <(rows '#a b/1')
    refuses 1 'fewer than 256 columns' ng-mean <(seq -s '	c' 300 | sed 's/^/#c/')
    refuses 1 ':2: .*never closed' ng-mean <(rows '#a/"1')
    refuses 1 ":3: count is 'x', which is not a number" ng-fitpl <(rows '#degree\tcount/1\t5/2\tx')
    refuses 1 ':2: .*not a count' ng-fitpl <(rows '#degree\tcount/1\t2.5/2\t1')
    refuses 1 ':3: the nodes fall' ng-fitgrowth <(rows '#nodes\tmean_degree/64\t1/32\t1')
    refuses 2 'must not be above' ng-fitgrowth --min-nodes 9 --max-nodes 3
    refuses 2 'at most 256 columns' ng-clust --label "$(seq -s , -f 'c%g=1' 300)"
    refuses 1 'no column of numbers' ng-plot <(rows '#a\tb/x\ty')
    refuses 2 'at most 8' ng-plot -y b,b,b,b,b,b,b,b,b <(rows '#a\tb/1\t2')
    refuses 1 'more than 100' ng-plot <(echo '#a	b' && seq -f 'x%g	1' 101)
    rows '# a remark/#a/2' | get runs,a ng-mean | gives '1 2'
}

test_bad_columns_of_values() {
    refuses 1 ':3: .*more fields' ng-fitpl --input values <(rows '1/2/3 4/5')
    refuses 1 'no values' ng-fitpl --header=yes <(rows 'size')
    rows 'size/1/2/size/3' | get n ng-fitpl | gives 3
    rows '1/2' | get xmin,alpha ng-fitpl --xmin 5 | gives 'nan nan'
}

test_failing_gnuplot() {
    printf '#!/bin/sh\nexit 1\n' >gnuplot
    chmod +x gnuplot
    old_output
    refuses 1 'gnuplot failed' env PATH="$PWD:$PATH" ng-plot -o folder/out <(rows '#a\tb/1\t2')
    old_output_is_intact
}

test_output_that_cannot_be_opened() {
    mkdir folder
    refuses 1 'folder: cannot open' ng-cat -o folder <(rows '1 2')
}

test_a_graph_that_ends_full() {
    refuses 1 'the graph is full' ng-gen-m2 -n 12 -q 9 -r 1 -s 8 --n0 3 --h0 2 --seed 1 -o out
    [[ ! -e out ]]
}
