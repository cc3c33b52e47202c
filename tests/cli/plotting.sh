# shellcheck shell=bash
# ng-plot, and the examples.

test_every_table_has_a_figure() {
    ng-gen-m2 --preset occupy -n 3000 --seed 1 >graph
    while IFS=: read -r command label; do
        $command --seed 1 graph >table
        ng-plot table >figure 2>said
        grep -q "$label" figure || die "$command: no '$label' in $(cat figure)"
        ng-plot table -o figure.svg 2>>said
        grep -q "$label" figure.svg
        gives '' <said
    done <<'END'
ng-classify:mean degree
ng-degdist:share at or above
ng-degdist --snapshots:1024 nodes
ng-degdist --log-bin:probability density
ng-degdist --per-node:rank
ng-degdist --summary:mean degree
ng-clust:transitivity
ng-clust --snapshots:clustering coefficient
ng-clust --by-degree:local clustering
ng-clust --per-node:local clustering
ng-components:giant component
ng-components --sizes:component size
ng-components --per-node:component size
ng-components --removal-curve:share of nodes removed
ng-paths --snapshots:mean path length
ng-paths --histogram:path length
ng-fitpl:power-law exponent
ng-fitpl --snapshots:power-law exponent
ng-fitpl --scan:Kolmogorov-Smirnov
ng-fitpl --curve:fit
ng-fitpl --compare:lognormal
ng-fitgrowth:growth law
ng-fitgrowth --curve:fit
ng-summary:effective diameter
ng-summary --snapshots:giant component
ng-attach:attachment exponent
ng-attach --kernel:attachment weight
ng-attach --mix:homophily
ng-attach --mix --snapshots:newcomer
ng-attach --fitness:spread of the fitness
ng-attach --fitness --per-node:fitness
ng-fitpl --tail-index:tail index
ng-cores:core number
ng-cores --per-node:core number
END
}

test_formats_and_options() {
    for seed in 1 2; do pinu 300 2 1 $seed | ng-clust --snapshots; done | ng-mean >one.tsv
    cp one.tsv two.tsv
    ng-plot one.tsv -o figure.png
    ng-plot one.tsv -o figure.pdf
    is "PNG PDF" "$(head -c 4 figure.png | tail -c 3) $(head -c 4 figure.pdf | tail -c 3)"
    ng-plot --script -x edges -y triangles --log xy one.tsv two.tsv -o drawn.svg >script
    grep -cE "logscale|yerrorlines.*title '(one|two)'|xlabel 'edges'" script | gives 5
    gnuplot script
    [[ -s drawn.svg ]]
    refuses 2 "no column 'x'" ng-plot -y x one.tsv
    refuses 2 'ends in .png' ng-plot -o figure.jpg one.tsv
    refuses 1 'nothing to draw' ng-plot <(rows '#at\tv/1\tnan')
    refuses 1 'different kinds' ng-plot one.tsv <(pinu 9 1 0 | ng-degdist)
    refuses 1 'cannot run gnuplot' env PATH="$BIN" ng-plot one.tsv
    [[ ! -w /dev/full ]] || refuses 1 'No space' sh -c 'ng-plot one.tsv >/dev/full'
}

test_points_that_hide_each_other_are_left_out() {
    { echo '#t	v' && seq 50000 | awk '{ print $1 "\t" $1 }'; } | ng-plot --script | grep -c '^[0-9]' >drawn
    holds "$(cat drawn) > 1900 && $(cat drawn) < 2100"
}

test_text_stays_text() {
    # shellcheck disable=SC2016
    local text='a_b"`touch made`'"'"';system("touch made");\"`touch made` @x #\"'
    printf '#kind\tv\n%s\t1\nb\t2\n' "$text" | tee '<touch made' >"$text"
    ng-plot --title "$text"$'\nsystem "touch made"\\' "$text" '<touch made' -o figure.svg
    ng-plot --script "$text" -o '|touch made;.svg' | gnuplot
    [[ ! -e made ]]
    grep -c 'a_b.*touch made' figure.svg | gives 4
}

test_examples_run_and_repeat() {
    need_plain_build
    make -s -j 3 -C "$ROOT/examples" OUT="$PWD/one" SIZE=small
    make -s -C "$ROOT/examples" OUT="$PWD/two" SIZE=small
    diff -r one two
    holds "$(find one -name '*.png' | wc -l) >= 30"
    holds "$(grep -cE '	(yes|no)$' one/claims.tsv) >= 20"
    grep -q 'occupy preset' one/network.txt
}

test_examples_on_own_data() {
    need_plain_build
    { echo from,to,time && ng-gen-m2 --preset facebook -n 3000 --seed 1 | awk '{ print "n" $1 ",n" $2 "," NR }'; } >"it's mine.csv"
    make -s -C "$ROOT/examples" OUT="$PWD/out" SIZE=small DATA="$PWD/it's mine.csv" real
    grep -q "it's mine.csv" out/network.txt
    "$ROOT/examples/awk-and-gnuplot.sh"
    [[ -s age-and-degree.png ]]
    make -s -j 2 -f "$ROOT/examples/sweep.mk" NODES=500 SEEDS='1 2' RUN=env
    get runs ng-mean --by s,at sweep/runs/*.tsv | sort -u | gives 2
    [[ -s sweep/mean-degree.png ]]
}
