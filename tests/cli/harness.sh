# shellcheck shell=bash
# The assertions see what they claim to see.

# verdict BODY: the closing line of a suite of one test.
verdict() {
    mkdir -p suite/tests/cli
    cp "$ROOT/tests/run" "$ROOT/tests/assert.sh" suite/tests
    printf 'test_one() {\n%s\ntrue\n}\n' "$1" >suite/tests/cli/only.sh
    printf '#!/bin/sh\necho %s\n' "${2-listed}" >unit && chmod +x unit
    { UNIT=unit suite/tests/run || true; } | tail -n 1
}

# shellcheck disable=SC2016
test_a_status_or_a_byte_is_never_dropped() {
    is '2 passed, 0 failed, 0 skipped' "$(verdict 'printf "1\t2\n" | gives "1 2"')"
    for body in '(printf "1\t2\n"; exit 99) | gives "1 2"' 'is 1 "$(echo 1; sh -c "exit 99")"' \
        'near 0 1 "$(echo 1 | sh -c "cat; exit 99")"' 'cat <(sh -c "exit 99")' \
        'echo 1 2 | gives "1 2"' 'printf 1 | gives 1' 'printf "1\n\n" | gives 1' 'is "1 2" "1  2"'; do
        is '1 passed, 1 failed, 0 skipped' "$(verdict "$body")"
    done
}

test_a_unit_program_must_list_tests() {
    is '1 passed, 1 failed, 0 skipped' "$(verdict true '')"
}
