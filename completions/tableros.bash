# bash completion for flojoZZ, malasZZ, sudoku, trincheras and juez

_tableros() {
    local program=${COMP_WORDS[0]##*/} command=${COMP_WORDS[1]}
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=

    case $previous in
        --formato) words='tablero linea matriz' ;;
        --nivel) words='facil medio dificil experto' ;;
        --simetria) words='ninguna central espejo diagonal' ;;
        --vista) words='oculta radar completa' ;;
    esac
    case $program:$COMP_CWORD:$command in
        sudoku:1:*) words='resolver contar faltantes explicar nivel generar' ;;
        juez:1:*) words='verificar dibujar casos calificar exportar' ;;
        juez:2:exportar) words='omegaup kattis' ;;
        juez:2:* | juez:3:exportar) words='flojo malas sudoku' ;;
    esac
    if [[ $current == -* ]]; then
        case $program:$command in
            sudoku:contar) words='--hilos --limite' ;;
            sudoku:faltantes | sudoku:nivel) words='--hilos' ;;
            sudoku:explicar) words='--hilos --formato' ;;
            sudoku:generar) words='--hilos --formato --cantidad --semilla --nivel --simetria' ;;
            sudoku:*) words='--hilos --formato --primera' ;;
            trincheras:*) words='--vista --semilla --soldados' ;;
            juez:casos) words='--cantidad --semilla --sobrescribir' ;;
            juez:calificar) words='--casos --salida --tiempo --memoria --todo-o-nada' ;;
            juez:exportar) words='--casos --parcial --sobrescribir' ;;
            *) words= ;;
        esac
        words+=' --help --version'
    fi
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _tableros flojoZZ malasZZ sudoku trincheras juez
