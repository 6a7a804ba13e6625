#!/usr/bin/env bash
# The pages of the manual: that the reference is fresh, and that links lead somewhere.
# shellcheck source=tests/embed/common.sh
source "$(dirname "$0")/common.sh"

test_the_reference_is_that_of_the_headers() {
    expect 0 python3 "$checkout/engine/package/headers.py" reference reference.md
    diff reference.md "$checkout/docs/reference.md" || fail 'run tools/dev reference'
}

test_a_declaration_that_cannot_be_read_is_refused_and_not_left_out() {
    cp -R "$checkout"/engine/{include,package} .
    echo 'extern int mc_count;' >>include/maskcast/mask.h
    expect 1 python3 package/headers.py reference reference.md
    has stderr "mask.h:$(awk 'END { print NR }' include/maskcast/mask.h): "
}

# Prints the anchors that Markdown viewers make of a page's headings.
anchors() {
    awk '/^```/ { code = !code }
        !code && sub(/^#+ /, "") {
            $0 = tolower($0); gsub(/[^a-z0-9_ -]/, ""); gsub(/ /, "-")
            print $0 (seen[$0] ? "-" seen[$0] : ""); seen[$0]++
        }' "$1"
}

test_every_link_leads_to_a_file_and_a_heading() {
    local page link target
    for page in "$checkout"/README.md "$checkout"/docs/*.md; do
        while read -r link; do
            target=$page
            [[ $link == '#'* ]] || target=${page%/*}/${link%%#*}
            if [[ ! -e $target ]] || { [[ $link == *'#'* ]] && ! anchors "$target" | grep -qx -- "${link#*#}"; }; then
                echo "${page##*/}: $link"
            fi
        done < <(grep -oE '\]\([^):]+\)' "$page" | tr -d ']()' | sort -u)
    done >broken
    same "$(cat broken)" ''
}

run_tests "$@"
