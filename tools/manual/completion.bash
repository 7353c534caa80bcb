# Bash completion for PROGRAM.
# shellcheck shell=bash disable=SC2034

_PROGRAM() {
    local cur prev words cword
    _init_completion -n =: || return

    # Each key starts with the subcommand, or "-" before there is one. Then comes "options", an
    # option that takes a value, an operand's position, or a command and perhaps one of its keys.
    local -A offers=(
        # OFFERS
    )

    local page=- command='' position=0 key='' word
    for word in "${words[@]:1:cword-1}"; do
        if [[ $key ]]; then
            key=''
        elif [[ $word == -* ]]; then
            [[ ${offers["$page $word"]+known} ]] && key="$page $word"
        else
            if [[ $page == - && " ${offers["- $position"]-} " == *" $word "* ]]; then
                page=$word
            elif [[ ${offers["$page command $word"]+known} ]]; then
                command="$page command $word"
            fi
            position=$((position + 1))
        fi
    done

    if [[ $key ]]; then
        :
    elif [[ $cur == -*=* ]]; then
        key="$page ${cur%%=*}" cur=${cur#*=}
    elif [[ $cur == -* ]]; then
        key="$page options"
    elif [[ $command && $cur == *=* ]]; then
        key="$command ${cur%%=*}" cur=${cur#*=}
    else
        key=${command:-$page $position}
    fi

    local offer=${offers[$key]-}
    mapfile -t COMPREPLY < <(compgen -W "${offer%<files>}" -- "$cur")
    [[ $offer != *'<files>' ]] || _filedir
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}
complete -F _PROGRAM PROGRAM
