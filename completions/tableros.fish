# fish completion for flojoZZ, malasZZ, sudoku, trincheras and juez

for program in flojoZZ malasZZ sudoku trincheras juez
    complete -c $program -s h -l help -d 'Muestra la ayuda'
    complete -c $program -s V -l version -d 'Muestra la versión'
end

set -l after __fish_seen_subcommand_from

complete -c sudoku -n __fish_use_subcommand -a 'resolver contar faltantes explicar nivel generar'
complete -c sudoku -l hilos -x -d 'Cuántos hilos usar'
complete -c sudoku -n "not $after contar faltantes nivel" -l formato -xa 'tablero linea matriz'
complete -c sudoku -n "not $after contar faltantes explicar nivel generar" -l primera -d 'No busca más soluciones'
complete -c sudoku -n "$after contar" -l limite -x -d 'Hasta dónde contar'
complete -c sudoku -n "$after generar" -l cantidad -x -d 'Cuántos sudokus'
complete -c sudoku -n "$after generar" -l semilla -x -d 'Repite los mismos sudokus'
complete -c sudoku -n "$after generar" -l nivel -xa 'facil medio dificil experto'
complete -c sudoku -n "$after generar" -l simetria -xa 'ninguna central espejo diagonal'

complete -c trincheras -f
complete -c trincheras -l vista -xa 'oculta radar completa'
complete -c trincheras -l semilla -x -d 'Repite la partida'
complete -c trincheras -l soldados -x -d 'Las casillas de salida'

complete -c juez -n __fish_use_subcommand -fa 'verificar dibujar casos calificar exportar'
complete -c juez -n "$after exportar; and not $after omegaup kattis" -fa 'omegaup kattis'
complete -c juez -n "$after verificar dibujar casos calificar omegaup kattis; and not $after flojo malas sudoku" -fa 'flojo malas sudoku'
complete -c juez -n "$after casos" -l cantidad -x -d 'Cuántos casos'
complete -c juez -n "$after casos" -l semilla -x -d 'Casos al azar'
complete -c juez -n "$after casos exportar" -l sobrescribir -d 'Reemplaza los archivos que existan'
complete -c juez -n "$after calificar exportar" -l casos -xa '(__fish_complete_directories)'
complete -c juez -n "$after calificar" -l salida -xa '(__fish_complete_directories)'
complete -c juez -n "$after calificar" -l tiempo -x -d 'Segundos por caso'
complete -c juez -n "$after calificar" -l memoria -x -d 'MB por caso'
complete -c juez -n "$after calificar" -l todo-o-nada -d 'Solo vale lo óptimo'
complete -c juez -n "$after exportar" -l parcial -d 'Puntaje parcial en Kattis'
