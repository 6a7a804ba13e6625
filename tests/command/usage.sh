#!/usr/bin/env bash
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

commands() {
    "$MASKCAST" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

test_version_is_the_projects() {
    run 0 --version
    same "$(cat stdout)" "maskcast $MASKCAST_VERSION"
}

test_wrong_usage_names_its_cause() {
    flat_map a.png
    local cause arguments
    while IFS='|' read -r cause arguments; do
        read -ra arguments <<<"$arguments"
        run 2 "${arguments[@]}"
        has stderr "$cause"
        same "$(cat stdout)" ''
    done <<'END'
Usage: maskcast COMMAND|
unknown command "inof"|inof a.png
a command comes first|a.png
info needs PATH|info
unknown option --fast|info a.png --fast
--json=yes takes no value|info a.png --json=yes
--solid needs a value|info a.png --solid
--config= needs a value|info a.png --config=
--solid:|info a.png --solid blue
--spawn:|info a.png --spawn 4
hieght|info a.png --set actor.hieght=3
--jobs takes a whole number from 1 to 1024|info a.png --jobs 0
unexpected argument "b.png"|init a.png b.png
two whole numbers|ray a.png 4
two whole numbers|ray a.png 4,99999999999
two whole numbers|ray a.png 4,5 --step 1.5,0
goes nowhere|ray a.png 4,5 --step 0,0
air or solid|ray a.png 4,5 --match rock
.png, .svg or .json|convert a.png b.bmp
--tolerance takes|convert a.png b.svg --tolerance 1,5
--tolerance is for outlines|convert a.png b.png --tolerance 1
the map comes first|replay a.replay a.png
the map comes first|replay a.replay a.bmp
a command comes first|a.bmp
--timeout takes seconds|verify a.png --timeout 0
--timeout takes seconds|verify a.png --timeout 5m
--timeout takes seconds|verify a.png --timeout nan
unknown check 'gaol'|verify a.png --require gaol
cannot go with --json|replay a.png a.replay --trace --json
END
}

test_help_fits_a_terminal_and_the_manuals_cover_it() {
    local command option
    sed 's/\\-/-/g' "$checkout/docs/maskcast.1" >manual
    (($(commands | wc -l) >= 5))
    for command in $(commands); do
        run 0 help "$command"
        mv stdout first
        run 0 "$command" --help
        cmp first stdout
        same "$(awk 'length > 80' stdout)" ''
        has manual ".SS $command"
        while read -r option; do
            has manual "$option"
            grep -qrF -- "$option" "$checkout/docs" --include '*.md' || fail "docs lack $option"
        done < <(grep -oE '^  --[a-z-]+' stdout)
    done
}

# completes WORD...: prints what bash offers for the last word.
completes() {
    local COMP_WORDS=("$MASKCAST" "$@") COMP_CWORD=$# COMPREPLY=()
    _maskcast
    echo "${COMPREPLY[*]}"
}

test_bash_completes_commands_options_and_values() {
    # shellcheck source=tools/completion.bash
    source "$checkout/tools/completion.bash"
    same "$(completes in)" 'info init'
    same "$(completes convert a.png --to)" --tolerance
    same "$(completes ray --match s)" solid
    same "$(completes info --solid = l)" light
    same "$(completes verify --require n)" no-traps
    same "$(completes info a)" ''
}

test_operands_may_follow_two_dashes() {
    flat_map ./--json.png
    run 0 info -- --json.png
    has stdout '--json.png: 200x100'
}

run_tests "$@"
