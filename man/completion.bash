# shellcheck shell=bash
# Completion for the ng tools. It reads --help, so it knows whatever options they have.

_ng() {
    local tool=$1 word=$2 option=$3 choices
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    choices=$("$tool" --help | awk -v option="$option" -v word="$word" '
        !/^  -/ { next }
        $1 == option && $2 ~ /^[a-z|]+$/ && $2 ~ /\|/ { gsub(/\|/, " ", $2); print $2 }
        word ~ /^-/ && match($0, /--[a-z0-9-]+/) && RSTART < 8 { print substr($0, RSTART, RLENGTH) }')
    # shellcheck disable=SC2207 # the words hold no blanks, and macOS's bash has no mapfile
    COMPREPLY=($(compgen -W "$choices" -- "$word" || true))
}

complete -o default -F _ng ng-{gen-m1,gen-m2,gen-pinu,reduce,shuffle,classify,degdist,fitpl} \
    ng-{clust,components,paths,fitgrowth,tune,cat,mean,plot}
