# shellcheck shell=bash disable=SC2016,SC2154 # Commands are text; own-network.sh has the variables.
# How own-network.sh writes its page. A command is given once, as text, to be both shown and run.

fail() {
    echo "own-network.sh: $2" >&2
    exit "$1"
}

progress() {
    printf 'own-network.sh: %d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$1" >&2
}

# given OPTION VALUE: true if it is among the options for reading.
given() {
    [[ " ${reading[*]} " == *" $1"[\ =]"$2 "* ]]
}

html() {
    awk -F '\t' -v as="$1" -f "$here/report-html.awk"
}

# judge QUESTION [TABLE...]
judge() {
    awk -F '\t' -v question="$1" -v why="${why:-}" -v sides="${sides:-}" -v times="$times" \
        -v tied="${tied:-0}" -f "$here/report-verdicts.awk" "${@:2}"
}

# value COLUMN TABLE: from the first row.
value() {
    awk -F '\t' -v name="$1" 'NR == 1 { sub(/^#/, ""); while (++c < NF && $c != name); } NR == 2 { print $c }' "$2"
}

open_page() {
    [[ $1 == /* ]] && page=$1 || page=$PWD/$1
    [[ ! -e $page && ! -L $page ]] || fail 1 "$1 exists; remove it, or give -o another name"
    [[ -d ${page%/*}/ && -w ${page%/*}/ ]] || fail 1 "cannot write $1; give -o another name"
    command -v gnuplot >/dev/null || fail 1 "the figures need gnuplot; install it"
    work=$(readlink -f "$(mktemp -d)")
    trap 'rm -rf "$work"' EXIT
}

# refuses WORDS TOOL...: true if it fails with these words. Any other failure is the user's to see,
# with this script in place of the tool in the commands that it suggests.
refuses() {
    "${@:2}" >/dev/null 2>"$work/said" <"$work/stdin" && return 1
    grep -q "$1" "$work/said" && return
    sed -E "s/^$2:/own-network.sh:/; s/^(own-network.sh: +)$2 /\1own-network.sh /; s/\| $2\$/| own-network.sh -/" "$work/said" >&2
    fail 1 "no report was written"
}

# Runs the command and writes it out, below what it noted on the way.
execute() {
    if ! work=$work bash -euo pipefail -c "$1" >"$work/out" 2>"$work/said" <"$work/stdin"; then
        cat "$work/said" >&2
        fail 1 "no report was written, since this failed:"$'\n'"$1"
    fi
    sort -u "$work/said" | html notes
    printf '%s\n' "${2:-$1}" | html command
}

# read_network ARGUMENT...: it ends in the folder where all else is run.
read_network() {
    local word command='ng-cat -o "$work/network.gz"'
    for word; do
        [[ $word =~ ^[-A-Za-z0-9_,./:=]+$ ]] || printf -v word %q "$word"
        command+=" $word"
    done
    execute "$command" 'work=$(mktemp -d) && '"$command"' && cd "$work"' >"$work/reading.html"
    [[ $file ]] || echo '<p>Give it the same standard input.</p>' >>"$work/reading.html"
    cat "$work/said" >&2
    cd "$work" || exit
}

section() {
    progress "$1"
    title=$1
    : >section.html
}

text() {
    echo "<p>$1</p>" >>section.html
}

run() {
    execute "$1" >>section.html
}

table() {
    execute "$1" >command.html
    html table <out | cat - command.html >>section.html
}

# figure FILE COMMAND: the command ends in ng-plot.
figure() {
    execute "$2 --size 7.5x3.2in -o $1" >command.html
    local picture
    picture=$(base64 <"$1" | tr -d '\n')
    echo "<img alt=\"$title\" src=\"data:image/svg+xml;base64,$picture\">" | cat - command.html >>section.html
}

# verdict QUESTION TABLE...: ends the section, and puts the answer at its head and in the findings.
verdict() {
    judge "$@" >answer
    { read -r headline && read -r reason && read -r rule; } <answer
    echo "<tr><th><a href=\"#${title// /-}\">$title</a><td>$headline" >>findings.html
    echo "<section id=\"${title// /-}\"><h2>$title</h2><p class=verdict><b>$headline</b> $reason</p>
${rule:+<p class=note>The rule: $rule</p>}
$(cat section.html)</section>" >>sections.html
}

# omit TITLE WHY: no section, and the reason among the findings.
omit() {
    why=$2 judge omitted /dev/null >answer
    echo "<tr class=omitted><th>$1<td>Left out. $(cat answer)" >>findings.html
}

close_page() {
    local name version style
    name=$(printf '%s\n' "$1" | html text) version=$(ng-cat --version) style=$(cat "$here/report.css")
    cat >page.html <<END
<!DOCTYPE html>
<html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width">
<title>$name</title>
<style>$style</style>
<h1>$name</h1>
<table class=findings>$(cat findings.html)</table>
<p>Under each result stands the command that made it, with ng ${version##* }. To repeat them, paste them into
bash in order. Start with this one, in the folder where the report was made; it moves to a new, empty one.</p>
$(cat reading.html sections.html)
</html>
END
    (set -o noclobber && : >"$page")
    cat page.html >"$page" || { rm -f "$page" && exit 1; }
    progress "wrote $report"
}
