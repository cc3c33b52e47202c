#!/usr/bin/env bash
# From your edge list to a verdict and a twin. Writes its files to the current folder.
# usage: own-network.sh FILE
set -euo pipefail

# Read the file once. The clean stream is in time order, and quick to read again.
ng-cat "${1:?usage: own-network.sh FILE}" -o real.gz

echo "Does it get denser while its exponent falls?"
ng-fitpl --snapshots --continuous -c at,mean_degree,alpha_all real.gz

echo "Is its tail a power law? Not if p is 0.1 or less, or if a rival is favoured."
ng-fitpl --pvalue --seed 1 -c xmin,ntail,alpha,p real.gz
ng-fitpl --compare real.gz

echo "Does its growth follow a + c n^b? If so, these are Model II's parameters."
ng-fitgrowth real.gz

echo "A twin keeps its size, density and events, and rewiring keeps its degrees."
ng-classify real.gz -o real.tsv
ng-gen-m2 --follow real.tsv --seed 1 -o twin.gz
ng-shuffle --keep-degrees --seed 1 real.gz -o rewired.gz
for graph in real twin rewired; do
    ng-clust --label graph=$graph -c nodes,mean_degree,c_deg2 $graph.gz
done | awk 'NR == 1 || !/^#/'

ng-classify twin.gz -o twin.tsv
ng-shuffle --seed 1 real.gz | ng-classify -o shuffled.tsv
ng-plot real.tsv twin.tsv shuffled.tsv -o growth.png
echo "growth.png has the network, its twin, and what mere sampling of its edges would give."
