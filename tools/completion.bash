# Bash completion for maskcast. It reads the commands and options from the program's own help.

_maskcast() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local choices=
    # Bash splits --solid=dark at the sign.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)) || [[ $before == help ]]; then
        choices="$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
        choices+=' --help --version'
    elif [[ $before == --solid ]]; then
        choices='auto dark light opaque transparent'
    elif [[ $before == --match ]]; then
        choices='air solid'
    elif [[ $before == --require ]]; then
        choices='goal no-traps all-items'
    elif [[ $before == generate && $word != -* ]]; then
        choices='hills caves islands tower course'
    elif [[ $word == -* ]]; then
        choices=$("$program" help "${COMP_WORDS[1]}" 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    fi
    read -ra COMPREPLY <<<"$(compgen -W "$choices" -- "$word" | tr '\n' ' ')"
}

complete -o default -F _maskcast maskcast
