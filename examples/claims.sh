#!/usr/bin/env bash
# The papers' numerical claims beside what was just measured. Run by the Makefile.
# usage: claims.sh TABLES
set -Eeuo pipefail
# bash drops the status of $(...) in an argument, so a failure there must end the script itself.
trap 'kill $$' ERR
tables=$1

# pick TABLE COLUMNS [WHERE]
pick() { awk -f pick.awk -v want="$2" -v where="${3:-}" "$tables/$1"; }
first() { pick "$@" | sed -n 1p; }
last() { pick "$@" | sed -n '$p'; }
least() { sort -g | sed -n 1p; }
most() { sort -g | sed -n '$p'; }

# claim TEXT PAPER'S_VALUE TEST A [B]: the test, in awk, of the measured a and b.
claim() {
    awk -v OFS='\t' -v paper="$paper" -v text="$1" -v value="$2" -v rule="$3" -v a="$4" -v b="${5:-}" "
        function near(x, y, room) { return (x - y) ^ 2 <= room ^ 2 }
        function show(x) { return x == \"\" ? \"nan\" : sprintf(x >= 1e4 ? \"%.0f\" : \"%.4g\", x) }
        BEGIN { print paper, text, value, show(a) (b == \"\" ? \"\" : \", \" show(b)), rule, (a != \"\" && ($3) ? \"yes\" : \"no\") }"
}

printf '#paper\tclaim\tpaper_value\tmeasured\ttest\tagrees\n'

paper='Palovics and Benczur'
net=$(head -n 1 "$tables/../network.txt")
claim "$net: mean degree at the first and last snapshot" rises 'b > a' \
    "$(first network.growth mean_degree)" "$(last network.growth mean_degree)"
claim "$net: exponent of all degrees, first and last" falls 'b < a' \
    "$(first network.fits alpha_all)" "$(last network.fits alpha_all)"
claim "$net: least exponent of all degrees" 'above 2' 'a > 2' "$(pick network.fits alpha_all | least)"
read -r measured implied <<<"$(last network.fits 'mean_degree implied_degree')"
claim "$net: mean degree, and equation 2 of the best tail, at the last size where that holds" equal \
    'near(a, b, 0.25 * a)' "$measured" "$implied"
claim "$net: least and greatest NZ from 1,024 nodes" constant 'b - a < 0.05' \
    "$(pick network.growth nz 'at>1000' | least)" "$(pick network.growth nz 'at>1000' | most)"
claim "$net: share of random edges, first and last" falls 'b < a' \
    "$(first network.growth r_share)" "$(last network.growth r_share)"
claim "$net: share of influence edges, first and last" constant 'near(a, b, 0.1)' \
    "$(first network.growth i_share)" "$(last network.growth i_share)"
claim "$net: share of homophily edges, first and last" rises 'b > a' \
    "$(first network.growth h_share)" "$(last network.growth h_share)"
claim "$net: share of the snapshots before the last that are denser than when shuffled" 1 'a == 1' \
    "$(paste <(pick network.growth mean_degree) <(pick shuffled.growth mean_degree) | sed '$d' |
        awk '{ denser += $1 > $2 } END { if (NR) print denser / NR }')"
claim 'Barabasi-Albert: least and greatest exponent from 1,024 nodes' constant 'b - a < 0.15' \
    "$(pick ba.fits alpha_all 'at>1000' | least)" "$(pick ba.fits alpha_all 'at>1000' | most)"
claim 'Model I: largest gap between the fitted b and s/r - 1 (equation 11)' 0 'a < 0.02' \
    "$(pick model-i.b 's b' | awk '{ print sqrt(($2 - $1 / 0.05 + 1) ^ 2) }' | most)"
claim 'Model I: exponent of all degrees at the end, s = 0.095' 'tends to 2' 'a > 1.9' \
    "$(last model-i.fits alpha_all s=0.095)"

read -r nodes share < <(last model-i.growth 'nodes r_share' s=0.075)
sigmoid() { awk "BEGIN { printf \"%.4g\", 1 / (1 + 0.2 * exp($1 * log($nodes / 20) / 0.1)) }"; }
claim 'Model I, s = 0.075: share of random edges by equation 12 as printed' "$(sigmoid 1.5)" \
    'near(a, value, 0.01)' "$share"
claim 'Model I, s = 0.075: the same with the exponent 2(s - r)t' "$(sigmoid 0.05)" \
    'near(a, value, 0.01)' "$share"

while read -r preset a b nodes edges; do
    claim "Model II, $preset: a of Table 2" "$a" 'near(a, value, 0.1)' "$(last "$preset.law" a)"
    claim "Model II, $preset: b of Table 2" "$b" 'near(a, value, 0.03)' "$(last "$preset.law" b)"
    claim "Model II, $preset: edges at the $nodes nodes of Table 1" "$edges" \
        'near(a, value, 0.1 * value)' "$(last "$preset.growth" edges "nodes>$((nodes - 1))")"
    claim "Model II, $preset: least exponent of all degrees" 'above 2' 'a > 2' \
        "$(pick "$preset.fits" alpha_all | least)"
done <<'END'
occupy 0.8 0.29 364649 1004961
facebook 1.1 0.93 46947 183335
END

# A change counts from a tenth: of the mean degree, or of an exponent's distance from 1.
rises='b > 1.1 * a' falls='b - 1 < 0.9 * (a - 1)'

# trend MODEL COLUMN: at the first and the last size.
trend() { echo "$(first "$1.rival" "$2") $(last "$1.rival" "$2")"; }

# trend_claim MODEL COLUMN TEXT PAPER'S_VALUE
trend_claim() {
    local a b rule
    read -r a b <<<"$(trend "$1" "$2")"
    case $4 in
    rises) rule=$rises ;;
    falls) rule=$falls ;;
    constant) rule='near(a, b, 0.1 * a)' ;;
    'does not fall') rule="!($falls)" ;;
    esac
    claim "$1: $3, at the first and last size" "$4" "$rule" "$a" "$b"
}

rivals=''
while read -r model density exponent; do
    trend_claim "$model" mean_degree 'mean degree' "$density"
    trend_claim "$model" alpha_all 'exponent of all degrees' "$exponent"
    trend_claim "$model" alpha 'exponent of the tail' "$exponent"
    [[ $exponent == falls ]] || rivals+=" $model"
done <<'END'
barabasi_albert constant does not fall
holme_kim constant does not fall
fitness constant does not fall
internal_edges constant does not fall
kleinberg constant does not fall
nearest_neighbours constant does not fall
accelerated_sparse rises does not fall
accelerated_dense rises does not fall
lambiotte rises does not fall
forest_fire rises does not fall
model_i rises falls
model_ii rises falls
END

for exponent in alpha_all alpha; do
    claim "settings of earlier models above that both densify and flatten by $exponent" 0 'a == value' \
        "$(for model in $rivals; do echo "$(trend "$model" mean_degree) $(trend "$model" $exponent)"; done |
            awk "{ a = \$1; b = \$2; denser = ($rises); a = \$3; b = \$4; both += (denser && $falls) } END { print both }")"
done

paper=Varga
model='pi=3 nu=1' ba='pi=6 nu=0'
claim 'greatest clustering, at pi 1 and nu 1' 0.739 'near(a, value, 0.005)' "$(pick all.clustering c_deg2 | most)"
claim 'clustering of Barabasi-Albert at the largest size' 'tends to 0' 'a < 0.005' "$(last all.clustering-by-n c_deg2 "$ba")"
claim 'limits of clustering with m <= 15 (those of nu 0 are all 0, and count once)' 45 'a == value' \
    "$(pick all.clustering c_deg2 'nu>0' | sort -u | awk 'END { print NR + 1 }')"
claim 'degree exponent, mean over six models' 2.895 'near(a, value, 0.038)' \
    "$(pick all.exponent alpha | awk '{ sum += $1 } END { print sum / NR }')"
claim 'degree exponent, least and greatest' 'independent of pi and nu' 'b - a < 4 * 0.038' \
    "$(pick all.exponent alpha | least)" "$(pick all.exponent alpha | most)"
claim "slope of clustering against degree, $model" -1 'near(a, value, 0.1)' \
    "$(pick all.by-degree 'degree clustering' "$model" | awk -f slope.awk -v logy=1 | cut -d ' ' -f 1)"
claim "r^2 of path length against ln N, $model" linear 'a > 0.99' \
    "$(pick all.paths-by-n 'nodes mean_length' "$model" | awk -f slope.awk | cut -d ' ' -f 2)"
claim 'path length at m = 6, for nu 0 and nu 5' 'shorter for nu 0' 'a < b' \
    "$(last all.paths mean_length "$ba")" "$(last all.paths mean_length 'pi=1 nu=5')"
claim "mean degree at eta 0.5, $model: 2m(1 - eta)" 6 'near(a, value, 0.18)' "$(last all.reduced mean_degree "$model eta=0.5")"
for average in c_deg2 c_all; do
    for eta in 0.5 0.7; do
        claim "$average at eta 0 and $eta, $model" 'hardly changes' 'near(a, b, 0.1 * a)' \
            "$(last all.reduced $average "$model eta=0")" "$(last all.reduced $average "$model eta=$eta")"
    done
done
claim "giant's share at eta 0.4, $model" 'almost 1' 'a > 0.99' "$(last all.removal giant_share "$model eta=0.4")"
claim "giant's share at eta 0.76, $model" dominant 'a > 0.5' "$(last all.removal giant_share "$model eta=0.76")"
claim "giant's share at eta 0.8 and m = 6, for nu 0 and nu 5" 'larger for nu 0' 'a > b' \
    "$(last all.removal giant_share "$ba eta=0.8")" "$(last all.removal giant_share 'pi=1 nu=5 eta=0.8')"
claim 'clusters at eta 0.6 and m = 6, for nu 0 and nu 5' equal 'near(a, b, 0.1 * a)' \
    "$(last all.removal components "$ba eta=0.6")" "$(last all.removal components 'pi=1 nu=5 eta=0.6')"
claim 'nodes in the Facebook model' 'over 3000000' 'a > 3e6' "$(last varga-facebook.tsv nodes)"
