#!/usr/bin/env bash
# Calibrates the models for the league table of own-network.sh. Writes a row for each: its name, how
# it was set or why it cannot be, and the command that grows it from $seed.
# usage: report-models.sh GRAPH EVENTS TWIN_MODEL
set -euo pipefail
graph=$1
size=$(ng-summary -H -c nodes,edges "$graph")
read -r nodes edges <<<"$size"

calculate() {
    awk -v k="$((2 * edges))" -v n="$nodes" "BEGIN { k /= n; print ($1) }"
}

row() {
    printf '%s\t%s\t%s\n' "$1" "$2" "${3:-}"
}

# Status 2 is a tool's refusal of the parameters. Any other failure is not the model's fault.
refusal() {
    (($1 == 2)) || { cat said >&2 && exit "$1"; }
}

# enter NAME HOW GENERATOR...: the generator that comes closest.
enter() {
    local generator distance scores=''
    for generator in "${@:3}"; do
        if $generator -n "$nodes" --seed 1 -o pilot.txt 2>said; then
            distance=$(ng-summary -q -H -c distance --against "$graph" pilot.txt)
            scores+="$distance $generator"$'\n'
        else
            refusal $?
        fi
    done
    [[ $scores ]] || { row "$1" "Not fitted: $(head -n 1 said)" && return; }
    generator=$(printf %s "$scores" | sort -g | sed -n '1s/[^ ]* //p')
    row "$1" "$2" "$generator -n $nodes --seed \$seed"
}

# Fire and copying can explode, so a run is cut off once it has too many edges.
is_too_dense() {
    local seed lines status room=$((3 * edges))
    for seed in 1 2 3; do
        status=0
        lines=$($1 -n "$nodes" --seed $seed 2>said | head -n $((room + 1)) | wc -l) || status=$?
        (((room -= lines) >= 0)) || return 0
        ((status == 0)) || { refusal $status && return; }
    done
    return 1
}

# The generator, with the largest chance in its last option that is not too dense, by bisection.
as_dense() {
    local step chance=0
    for step in 512 256 128 64 32 16 8 4 2 1; do
        ((chance + step > 999)) || is_too_dense "$1 $(printf 0.%03d $((chance + step)))" || chance=$((chance + step))
    done
    printf '%s 0.%03d' "$1" $chance
}

row '#model' calibration command
row twin 'By ng-fittwin, which tunes pilot twins to come close.' "ng-gen-twin --seed \$seed $3"
row Model-II 'Follows your counts of each kind of event.' "ng-gen-m2 --follow $2 --seed \$seed"

if pipeline=$(ng-tune --command --seed 1 "$graph" 2>said); then
    row π-ν "By ng-tune, to your mean degree and clustering. $(tr '\n' ' ' <said)" "${pipeline//--seed 1/--seed \$seed}"
else
    refusal $?
    row π-ν "Not fitted: $(head -n 1 said)"
fi

if [[ $(calculate 'k < 1.8') == 1 ]]; then
    row 'The rivals' 'Not fitted: each of their nodes brings an edge, so no mean degree is much below 2.'
    exit
fi
m=$(calculate 'int(k / 2 + 0.5)') whole='The whole m that is nearest to half your mean degree'
enter Barabási-Albert "$whole." "ng-gen-pa -m $m"
enter Bianconi-Barabási "$whole." "ng-gen-pa -m $m --fitness"
enter Holme-Kim "$whole, and the closest of five chances of a triad." "ng-gen-pa -m $m --triad "{0.1,0.3,0.5,0.7,0.9}
enter Kleinberg "$whole, and the closest of five chances to copy." "ng-gen-copy -m $m -p "{0.1,0.3,0.5,0.7,0.9}
enter Dorogovtsev-Mendes 'One edge a newcomer, and enough between old nodes for your mean degree.' \
    "ng-gen-pa --internal $(calculate 'k > 2 ? k / 2 - 1 : 0')"
enter Vázquez 'The u that gives your mean degree.' "ng-gen-cnn -u $(calculate 'k > 2 ? 1 - 2 / k : 0')"
copying=$(as_dense 'ng-gen-copy -p')
enter Lambiotte 'The chance to copy that gives your mean degree.' "$copying"
fires=()
for backward in 0 0.1 0.2 0.3; do fires+=("$(as_dense "ng-gen-fire --backward $backward --forward")"); done
enter forest-fire 'The closest of four backward chances, each with the forward one that gives your mean degree.' "${fires[@]}"
