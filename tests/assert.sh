# shellcheck shell=bash
# What the command-line tests are written with. Any command that fails, fails its test: bash drops
# the status of $(...) and <(...) in arguments, so the trap also leaves a mark for tests/run.
set -Eeuo pipefail
shopt -s inherit_errexit
trap 'echo "line $LINENO: status $?: $BASH_COMMAND" | tee -a "$FAILURES" >&2' ERR

die() {
    echo "${FUNCNAME[2]:-} line ${BASH_LINENO[1]}: $*" | tee -a "$FAILURES" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

need_data() {
    [[ -f $NG_DATA/expected.tsv ]] || skip "no real networks in NG_DATA"
}

need_plain_build() {
    [[ -z ${SANITIZED:-} ]] || skip "not under a sanitizer"
}

wall() {
    echo "$NG_DATA/temporal/facebook-wosn-wall.first-edges.feta.dat"
}

# Prints its argument with / for a line break, and printf's escapes.
rows() {
    printf '%b\n' "${1//\//\\n}"
}

words() {
    printf '%s' "$1" | tr -s ' \t\n' ' ' | sed 's/^ //; s/ $//'
}

# COMMAND | gives ROWS: exactly these bytes. In ROWS a blank stands for a tab, and \x20 for a blank.
gives() {
    local actual expected=''
    actual=$(cat -v && echo .)
    [[ -z $1 ]] || expected=$(rows "${1// /\\t}" | cat -v)$'\n'
    [[ $actual == "$expected." ]] || die "expected '$expected', got '${actual%.}'"
}

# is EXPECTED ACTUAL: the same text.
is() {
    [[ $1 == "$2" ]] || die "expected '$1', got '$2'"
}

# near TOLERANCE EXPECTED ACTUAL: lists of numbers; a tolerance may end in %; - matches anything.
near() {
    awk -v tolerance="$1" -v expected="$(words "$2")" -v actual="$(words "$3")" 'BEGIN {
        n = split(expected, e)
        if (!n || n != split(actual, a)) exit 1
        for (i = 1; i <= n; i++) {
            room = tolerance ~ /%/ ? tolerance / 100 * e[i] : tolerance
            if (e[i] != "-" && (a[i] !~ /^-?[0-9]/ || (a[i] - e[i]) ^ 2 > room ^ 2)) exit 1
        }
    }' || die "expected '$2' within $1, got '$3'"
}

# holds CONDITION: in awk's arithmetic.
holds() {
    [[ $1 != *nan* ]] || die "a number is missing: $1"
    awk "BEGIN { exit !($1) }" || die "not so: $1"
}

# refuses STATUS MESSAGE COMMAND...: with nothing on standard output.
refuses() {
    local status=0
    "${@:3}" >refused.out 2>refused.err || status=$?
    [[ $status == "$1" ]] || die "status $status, not $1, from ${*:3}: $(cat refused.err)"
    grep -Eq -- "^ng-[a-z0-9-]+: .*$2" refused.err || die "no '$2' in: $(cat refused.err)"
    [[ ! -s refused.out ]] || die "output from ${*:3}"
}

# get COLUMNS TOOL [ARGUMENT...]
get() {
    "$2" -H -c "$1" --quiet "${@:3}"
}

pinu() {
    ng-gen-pinu -n "$1" --pi "$2" --nu "$3" --seed "${4:-1}"
}

# The nodes and edges by name, in a form that does not depend on the order of lines or ends.
canonical() {
    ng-cat --quiet --to dot "$@" | sed 's/;$//' |
        awk -F ' -- ' '{ sub(/^ +/, ""); print (NF == 2 && $1 > $2 ? $2 FS $1 : $0) }' | sort
}

# grep -q would leave early, and fail the pipeline by SIGPIPE now and then.
shows() {
    grep "$@" >/dev/null
}
