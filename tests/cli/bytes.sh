# shellcheck shell=bash
# Encodings, gzip, descriptors and owners, and what a tool leaves in a pipe when it fails.

# Its graph fills up after several blocks of output.
failing_generator() {
    ng-gen-m2 -n 1e5 -q 1 -r .005 -s 1 --h0 1 --n0 142 --seed 6 "$@"
}

test_utf16_with_its_mark() {
    printf 'from,to\r\nZoë,𝔘\r\n' >small
    { cat small && awk 'BEGIN { for (i = 0; i < 9e4; i++) printf "𝔘%d,東京%d\r\n", i, i % 977 }'; } >large
    for file in small large; do
        ng-cat -q $file >expected
        for order in LE BE; do
            { printf '\xef\xbb\xbf' && cat $file; } | iconv -f UTF-8 -t UTF-16$order >wide
            ng-cat -q wide | cmp - expected
            gzip -1 <wide | ng-cat -q | cmp - expected
        done
    done
    printf '\xff\xfe#\0a\0\n\x007\0\n\0' | get a ng-mean | gives 7
}

test_utf16_that_is_cut_or_unsound() {
    refuses 1 'UTF-16 text is cut short' ng-cat <(printf '\xff\xfe1\0 \x002')
    refuses 1 'UTF-16 text is cut short' ng-cat <(printf '\xff\xfe1\0 \0\x35\xd8')
    refuses 1 'starts as UTF-16' ng-cat <(printf '\xff\xfe1\0 \0\x35\xd8\n\0')
    refuses 1 'empty' ng-cat <(printf '\xff\xfe')
}

test_gzip_padded_with_zeros() {
    rows '1 2' | gzip >one.gz
    rows '2 3' | gzip >two.gz
    for size in 1 512 300000; do
        head -c $size /dev/zero >zeros
        cat one.gz zeros | ng-cat | gives '1 2'
        cat one.gz zeros two.gz zeros | ng-cat | gives '1 2/2 3'
        refuses 1 'other data follows' ng-cat <(cat one.gz zeros && echo 2 3)
    done
    refuses 1 'damaged' ng-cat <(head -c 16 one.gz && head -c 512 /dev/zero)
}

test_gzip_bytes_do_not_depend_on_the_threads() {
    pinu 1e5 3 1 >graph
    ng-cat -z -j 1 graph >one.gz
    gzip -dc one.gz | cmp - graph
    for threads in 2 5; do
        ng-cat -z -j $threads one.gz | cmp - one.gz
    done
}

test_a_failure_after_writing_fails_the_next_tool() {
    local status
    for flag in --quiet --gzip; do
        status=0
        failing_generator $flag >partial 2>said || status=$?
        is 1 $status
        holds "$(wc -c <partial) > 10000"
        for tool in ng-clust ng-components ng-fitpl ng-fitgrowth; do
            refuses 1 'failed midway' $tool partial
        done
    done
    gzip -t partial 2>said && die "gzip takes the partial output for whole"
    { gzip -dc <partial 2>said || true; } >unpacked
    refuses 1 'failed midway' ng-clust unpacked
    tail -n 1 unpacked | gives '\0ng:\x20the\x20tool\x20that\x20wrote\x20this\x20failed,\x20and\x20its\x20output\x20is\x20incomplete'
}

test_a_tool_that_is_told_to_end_marks_its_output() {
    local status=0
    mkfifo pipe
    ng-gen-pinu -n 3e6 --pi 3 --nu 1 --seed 1 >pipe &
    { dd bs=1 count=1 2>said && kill -TERM $! && cat; } <pipe >partial
    wait $! || status=$?
    is TERM "$(kill -l $status)"
    refuses 1 'failed midway' ng-components partial

    ng-gen-pinu -n 3e6 --pi 3 --nu 1 --seed 1 >pipe &
    status=0
    { dd bs=1 count=1 2>said && kill -TERM $! && { wait $! || status=$?; }; } <pipe >partial # a stuck reader
    is TERM "$(kill -l $status)"
}

test_the_failure_line_fails_the_readers_of_tables() {
    { failing_generator 2>said || true; } | tail -n 1 >mark
    pinu 30000 2 1 >graph
    for mode in --per-node --snapshots; do
        ng-degdist $mode graph | cat - mark >table
        for tool in ng-mean ng-plot ng-fitpl; do
            refuses 1 'failed midway' $tool table
        done
    done
}

test_a_failure_before_writing_or_into_a_file_leaves_nothing() {
    refuses 1 'cannot open' ng-cat -z missing
    refuses 1 'full' failing_generator -o out.gz
    [[ ! -e out.gz ]]
}

test_closed_standard_streams() {
    rows '1 2 1300000000/2 3 1300000001' >timed
    ng-cat timed -o out 2>&-
    gives '1 2/2 3' <out
    ng-cat timed -o out <&- >&- 2>&-
    gives '1 2/2 3' <out
    refuses 1 'stdout: cannot write' sh -c 'ng-cat timed >&-'
    refuses 1 'stdin: cannot read' sh -c 'ng-cat -o out <&-'
}

test_descriptors_by_name_are_shared_and_not_replaced() {
    rows '1 2' >graph
    echo a >log
    { ng-cat graph -o /dev/fd/3 && echo b >&3; } 3>>log
    gives 'a/1 2/b' <log
    ln -s /dev/stdout link
    ln -s /dev/fd descriptors
    for name in link descriptors/1 /dev/stderr; do
        { echo a && ng-cat graph -o $name && echo b; } >log 2>&1
        gives 'a/1 2/b' <log
    done
    refuses 1 'cannot open' ng-cat graph -o /dev/fd/87
    ng-cat graph -o 1
    gives '1 2' <./1
}

test_another_owners_file_keeps_its_group() {
    [[ $(id -u) == 0 && -n $(command -v setpriv || true) ]] || skip "needs root and setpriv, to be two users"
    need_plain_build
    cp "$BIN/ng-cat" .
    chmod 777 . ng-cat
    for groups in --groups=4003 --clear-groups; do
        echo old >shared
        chown 4001:4003 shared
        chmod 666 shared
        rows '1 2' | setpriv --reuid=4002 --regid=4002 $groups ./ng-cat -o shared
        { cat shared && find shared -group 4003 -perm 666; } | gives '1 2/shared'
    done
}
