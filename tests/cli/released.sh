# shellcheck shell=bash
# A released seed keeps its bytes. The checksums were made by the tools of release 0.1.0, and are
# never to be made anew. Tables are held to the columns of that release.

# Each line is what cksum prints, and the command.
keep_their_bytes() {
    while read -r sum size command; do
        for threads in 1 3; do
            is "$sum $size $command" "$(NG_THREADS=$threads bash -o pipefail -c "$command" | cksum) $command"
        done
    done
}

test_pinu_seeds() {
    keep_their_bytes <<'END'
3956160388 14331312 ng-gen-pinu -n 2e5 --pi 3 --nu 1 --seed 1
2841562076 6653125 ng-gen-pinu -n 1e5 --pi 2 --nu 2 --seed 2
1232678124 3214924 ng-gen-pinu -n 5e4 --pi 6 --nu 0 --seed 3
3571911944 1993807 ng-gen-pinu -n 2e4 --pi 5 --nu 1 --seed 4
2596103421 1994342 ng-gen-pinu -n 2e4 --pi 1 --nu 9 --seed 5
2308135571 759555 ng-gen-pinu -n 3000 --pi 6 --nu 4 --seed 6
3407071472 2157313 ng-gen-pinu -n 900 --pi 20 --nu 19 --seed 18446744073709551615
2542047549 84 ng-gen-pinu -n 9 --pi 1 --nu 2 --seed 0
END
}

test_model_i_and_ii_seeds() {
    ng-gen-m2 --preset occupy -n 5000 --seed 1 | ng-classify >table
    keep_their_bytes <<'END'
2028484428 640728 ng-gen-m1 -n 2e4 -r 0.05 -s 0.075 --seed 1
547701345 1830247 ng-gen-m1 -n 4000 -r 0.05 -s 0.11 --seed 2
1115666410 135752 ng-gen-m1 -n 200 -r 1 -s 2.66 --n0 8.2 --h0 4 --seed 3
206233234 6027023 ng-gen-m2 -n 2e5 --preset occupy --seed 4
1906943666 1655455 ng-gen-m2 -n 3e4 --preset facebook --seed 5
2008408303 2855171 ng-gen-m2 -n 3e4 -p 0.03 -q 0.02 -r 0.025 -s 0.07 --n0 50 --h0 40 --seed 6
2692542742 725985 ng-gen-m2 --follow table --scale 10 --seed 7
END
}

test_filter_seeds() {
    pinu 3e4 3 1 >graph
    ng-gen-m2 --preset occupy -n 9000 --seed 1 | awk '{ print "u" $1, "u" $2 }' >named
    keep_their_bytes <<'END'
4126894279 144837 ng-reduce --eta 0.72 --seed 1 graph
1873258762 866280 ng-reduce --eta 0.1 --attack degree --seed 2 graph
458063349 56059 ng-reduce --eta 0.5 --seed 3 --quiet named
3151136785 1861090 ng-shuffle --seed 4 graph
2224997421 148985 ng-shuffle --seed 5 --quiet named
2388734848 1861090 ng-shuffle --keep-degrees=2e5 --seed 6 graph
3011753977 148671 ng-shuffle --keep-degrees --seed 7 --quiet named
END
}

test_measure_seeds() {
    pinu 1e4 2 1 >graph
    keep_their_bytes <<'END'
960703766 3750 ng-components --removal-curve --seed 1 -c eta,nodes,components,giant,giant_share,isolated,mean_small graph
2080694786 272 ng-components --removal-curve=20 --attack degree --seed 2 -c eta,components,giant graph
2261708217 91 ng-paths --sources 100 --seed 3 -c nodes,sources,mean_length,se,max_length,reachable_share graph
1426972007 144 ng-paths --sources 100 --histogram --seed 4 -c length,count,p graph
282855940 149 ng-paths --sources 20 --snapshots --seed 5 -c at,mean_length graph
END
}

test_fit_seeds() {
    pinu 3000 2 1 >graph
    awk 'BEGIN { for (i = 1; i <= 400; i++) printf "%.4f\n", 1 / sqrt((i * i * 7919 % 10007 + 1) / 10008) }' >values
    keep_their_bytes <<'END'
2600342191 30 ng-fitpl --pvalue=200 --seed 1 -c xmin,alpha,p graph
168976517 69 ng-fitpl --bootstrap=100 --seed 2 -c alpha_ci_lo,alpha_ci_hi,xmin_ci_lo,xmin_ci_hi graph
752550599 76 ng-fitpl --pvalue=200 --bootstrap=100 --seed 3 --quiet -c xmin,alpha,p,alpha_ci_lo,alpha_ci_hi values
END
}

test_tuning_seeds() {
    keep_their_bytes <<'END'
2507313116 95 ng-tune -n 5000 --mean-degree 3.4 --clustering 0.15 --seed 2 -c n,pi,nu,eta,mean_degree,c_deg2,giant_share
3840588557 89 ng-tune -n 5000 --mean-degree 7 --clustering 0.15 --seed 2 --command
END
}

# Large graphs take other paths: Model II looks far ahead, and rewiring goes in rounds.
test_seeds_of_large_graphs() {
    need_plain_build
    pinu 2e5 3 1 >graph
    keep_their_bytes <<'END'
1791448249 47247273 ng-gen-m2 -n 1e6 --preset occupy --seed 1
3067984858 78478308 ng-gen-pinu -n 1e6 --pi 2 --nu 2 --seed 1
1767638402 14331312 ng-shuffle --keep-degrees=2e6 --seed 1 graph
END
}
