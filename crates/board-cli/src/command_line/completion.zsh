#compdef @PROGRAM@
# zsh completion for @PROGRAM@, written by `@PROGRAM@ --completar zsh`

_tableros_@PROGRAM@() {
    local known=' @COMMANDS@ ' with_value=' @WITH_VALUE@ '
    local command='' option='' operands=0 word
    for word in ${words[2,CURRENT-1]}; do
        if [[ -n $option ]]; then
            option=''
        elif [[ $with_value == *" $word "* ]]; then
            option=$word
        elif [[ -z $command && $operands == 0 && $known == *" $word "* ]]; then
            command=$word
        elif [[ $word != -?* ]]; then
            operands=$((operands + 1))
        fi
    done
    if [[ -z $option && $PREFIX == --*=* ]]; then
        option=${PREFIX%%=*}
        compset -P 1 '*='
    fi

    local slot=${option:-$operands} paths=none result=1
    local -a offers
    [[ -z $option && $PREFIX == -* ]] && slot=-
    case ${command}:$slot in
@TABLE@
    esac

    _describe @PROGRAM@ offers && result=0
    case $paths in
        files) _files && result=0 ;;
        folders) _files -/ && result=0 ;;
    esac
    return result
}

# This file may be loaded from fpath, or sourced.
if [[ $funcstack[1] == _@PROGRAM@ ]]; then
    _tableros_@PROGRAM@ "$@"
else
    compdef _tableros_@PROGRAM@ @PROGRAM@
fi
