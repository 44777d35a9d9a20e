# bash completion for @PROGRAM@, written by `@PROGRAM@ --completar bash`

_tableros_@PROGRAM@() {
    local commands=' @COMMANDS@ ' with_value=' @WITH_VALUE@ '
    local current=${COMP_WORDS[COMP_CWORD]} command='' option='' operands=0 word
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $option ]]; then
            # bash cuts --name=value into three words.
            [[ $word == = ]] || option=''
        elif [[ $with_value == *" $word "* ]]; then
            option=$word
        elif [[ ! $command && $operands == 0 && $commands == *" $word "* ]]; then
            command=$word
        elif [[ $word != -?* ]]; then
            operands=$((operands + 1))
        fi
    done
    [[ $option && $current == = ]] && current=''

    local slot=${option:-$operands} offers=() paths=none
    [[ ! $option && $current == -* ]] && slot=-
    case $command:$slot in
@TABLE@
    esac

    COMPREPLY=()
    for word in "${offers[@]}"; do
        [[ $word == "$current"* ]] && COMPREPLY+=("$word")
    done
    # bash itself offers the paths, and quotes them, when no word fits.
    case $paths in
        files) compopt -o default 2> /dev/null ;;
        folders) compopt -o dirnames 2> /dev/null ;;
    esac
    return 0
}

complete -F _tableros_@PROGRAM@ @PROGRAM@
