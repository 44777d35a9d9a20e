# Llama al verificador, y lleva su puntaje a la escala de este paquete. Después de las tres rutas
# recibe lo que vale el caso («-» si no hay puntajes), y «entero» si un puntaje parcial no cuenta.
entera() { case "$1" in /*) printf %s "$1" ;; *) printf %s "$PWD/$1" ;; esac; }
entrada=$(entera "$1") respuesta=$(entera "$2") carpeta=$(entera "${3%/}")/ valor=$4 regla=$5
# Corre junto a sus archivos de datos.
cd "$(dirname "$0")" || exit 1
aqui=$PWD

verificar() {
    case "$principal" in
        *.py) python3 "$aqui/$principal" "$@" ;;
        *.java) java -cp "$aqui" "${principal%.java}" "$@" ;;
        *) "$aqui/programa" "$@" ;;
    esac
}
con_argumentos "$entrada" "$respuesta" "$carpeta"
estado=$?

puntaje=$maximo
if [ "$maximo" = 0 ]; then
    puntaje=1 maximo=1
elif [ -f "${carpeta}score.txt" ]; then
    puntaje=$(cat "${carpeta}score.txt")
elif [ -f "${carpeta}score_multiplier.txt" ]; then
    puntaje=$(cat "${carpeta}score_multiplier.txt") maximo=1
fi
rm -f "${carpeta}score.txt" "${carpeta}score_multiplier.txt"
[ "$estado" = 42 ] || exit "$estado"

export puntaje maximo valor regla carpeta
LC_ALL=C awk 'BEGIN {
    parte = ENVIRON["puntaje"] / ENVIRON["maximo"]
    if (ENVIRON["puntaje"] !~ /[0-9]/ || parte < 0 || parte > 1) exit 1
    if (parte < 1 && ENVIRON["regla"] == "entero") exit 43
    if (ENVIRON["valor"] != "-") printf "%.9f\n", parte * ENVIRON["valor"] > (ENVIRON["carpeta"] "score.txt")
    exit 42
}'
