#!/usr/bin/env bash
# A question that no tool answers: how does a node's degree depend on its age?
# Generators number the nodes as they arrive, so awk can bin them. Writes age-and-degree.png.
set -euo pipefail

nodes=131071
for nu in 0 5; do
    ng-gen-pinu -n $nodes --pi $((6 / (1 + nu))) --nu $nu --seed 1 | ng-degdist --per-node -H |
        awk '{ bin = int(log($1 + 1.5) / log(2)); sum[bin] += $2; count[bin]++ }
             END { for (bin = 0; bin in sum; bin++) print 2 ^ (bin + 0.5), sum[bin] / count[bin] }' \
            >age-$nu.tsv
done

gnuplot <<END
set terminal pngcairo size 900,600
set output 'age-and-degree.png'
set logscale xy
set xlabel 'order of arrival'
set ylabel 'mean degree'
plot 'age-0.tsv' title 'Barabasi-Albert' pointtype 7, \\
     'age-5.tsv' title 'pi 1, nu 5' pointtype 5, \\
     6 * sqrt($nodes / x) title 'mean field: m (N / i)^{1/2}' linecolor 'black'
END
