#!/usr/bin/env bash
# A short pipeline from each paper.
set -euo pipefail

show() {
    printf '\n%s\n$ %s\n' "$1" "$2"
    bash -o pipefail -c "$2"
}

show 'Palovics and Benczur: a growing network gets denser while its exponent falls.' \
    'ng-gen-m2 --preset occupy -n 262144 --seed 1 | ng-degdist --snapshots |
    ng-fitpl --continuous -c at,mean_degree,alpha_all'

show 'Varga: three million nodes as sparse and as clustered as a sample of Facebook.' \
    'ng-gen-pinu -n 10750000 --pi 3 --nu 1 --seed 1 | ng-reduce --eta 0.72 --seed 1 |
    ng-clust'
