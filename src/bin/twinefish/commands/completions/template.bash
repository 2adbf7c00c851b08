# To return with no reply is to let readline offer files.
_twinefish() {{
    local current=$2 previous=$3 command=twinefish words= word
    COMPREPLY=()
    # Bash splits --option=value into three words.
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}

    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case "$command $word" in
        *' --') return ;;
        {steps}
        esac
    done

    case "$command $previous" in
    {values}
    *)
        if [[ $current == -* ]]; then
            case $command in
            {options}
            esac
        elif [[ $command == twinefish && $previous == -* && ! $previous =~ ^(-q|--quiet|-v|--verbose)$ ]]; then
            # With no command it is a filter, whose options mostly take files.
            return
        else
            case $command in
            {operands}
            esac
        fi
        ;;
    esac

    # The bash of macOS has no compopt.
    compopt +o bashdefault +o default 2>/dev/null
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}}

complete -F _twinefish -o bashdefault -o default twinefish
