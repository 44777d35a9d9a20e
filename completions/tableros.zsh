#compdef flojoZZ malasZZ sudoku trincheras juez

local problem=':problema:(flojo malas sudoku)' files='*:archivo:_files'
local format='--formato=:formato:(tablero linea matriz)' cases='--casos=:carpeta:_files -/'
local -a specs

case $service:$words[2] in
    sudoku:contar) specs=('--limite=:N:' $files) ;;
    sudoku:faltantes | sudoku:nivel) specs=($files) ;;
    sudoku:explicar) specs=($format $files) ;;
    sudoku:generar)
        specs=($format '--cantidad=:N:' '--semilla=:S:' '--nivel=:nivel:(facil medio dificil experto)'
            '--simetria=:simetría:(ninguna central espejo diagonal)') ;;
    sudoku:*) specs=($format --primera $files) ;;
    trincheras:*) specs=('--vista=:vista:(oculta radar completa)' '--semilla=:S:' '--soldados=:casillas:') ;;
    juez:casos) specs=($problem $files '--cantidad=:N:' '--semilla=:S:' --sobrescribir) ;;
    juez:calificar)
        specs=($problem $files $cases '--salida=:carpeta:_files -/' '--tiempo=:segundos:' '--memoria=:MB:'
            --todo-o-nada) ;;
    juez:exportar) specs=(':juez:(omegaup kattis)' $problem $files $cases --parcial --sobrescribir) ;;
    juez:*) specs=($problem $files) ;;
esac
case $service in
    sudoku)
        specs=(':orden:{compadd resolver contar faltantes explicar nivel generar; _files}'
            '--hilos=:N:' $specs) ;;
    juez) specs=(':orden:(verificar dibujar casos calificar exportar)' $specs) ;;
esac

_arguments --help --version $specs
