# Bash completion for warpfit and warpfit-cli. Commands, flags and GPUs come from the program itself. Where nothing is
# offered, Bash completes file names.
_warpfit() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 command='' words='' before='' typed
    if [[ $program == *-cli ]]; then
        for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
            [[ -z $command && $typed != -* && $before != --language ]] && command=$typed
            before=$typed
        done
    fi

    if [[ $word == -* ]]; then
        words=$("$program" ${command:+"$command"} --language en --help 2>/dev/null | sed -nE 's/^  (-., ?)?(--[a-z0-9-]+).*/\2/p')
    elif [[ $previous == --gpu ]]; then
        words=$("$program" gpus --json 2>/dev/null | sed -nE 's/.*"id": ?"([a-z0-9-]+)".*/\1/p')
    elif [[ $previous == --kinds ]]; then
        words='all blocks occupancy limit block-size waves tail sharing divergence'
    elif [[ $previous == --language ]]; then
        # The refusal of an unknown language lists the known ones, each before its name in brackets.
        words=$("${program%-cli}-cli" --language '?' 2>&1 | grep -oE '[a-z]{2,3}(_[A-Z]{2})? ?(\(|（)' | grep -oE '^[a-zA-Z_]+')
    elif [[ $previous == --view ]]; then
        words='sm gpu curves live warps host'
    elif [[ $previous == --theme ]]; then
        words='light dark'
    elif [[ $program == *-cli && -z $command ]]; then
        words=$("$program" --language en --help 2>/dev/null | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+).*/\1/p')
    fi
    # shellcheck disable=SC2207 # plain words; macOS's Bash has no mapfile
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _warpfit warpfit warpfit-cli
