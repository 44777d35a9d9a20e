#!/usr/bin/env bash
# Installs the programs in each of the three ways, and uses them away from the checkout.
# The git install builds the last commit. The completions need bash, zsh and fish.
set -euo pipefail
cd "$(dirname "$0")/.."
top=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "test-install: line $LINENO failed" >&2' ERR
set -E

try() ( # BIN
    PATH=$1:$PATH
    cd "$(mktemp -d "$scratch/work.XXXXXX")"
    for program in flojoZZ malasZZ; do
        "$1/$program" < "$top/samples/$program/example.in" | cmp - "$top/samples/$program/example.out"
    done
    [ "$(sudoku generar --semilla 1 | sudoku contar)" = 1 ]
    printf '1 1\n%.0s' {1..15} | trincheras --semilla 1 | tail -n 1 | grep -q '^>> Fin'
    juez casos malas casos
    juez verificar malas casos/20.in casos/20.out | grep -q '^OPTIMA'
    juez exportar omegaup malas malas.zip
    juez exportar kattis flojo flojo
    cp "$top/samples/laboratorio/sudoku.c" sudoku07.c
    juez calificar sudoku sudoku07.c
    grep -q '^07,"sudoku07.c",100,' resultados/calificaciones.csv
    echo "test-install: $1 works"
)

prefix="$scratch/con espacio"
make install PREFIX="$prefix" ZZ=07
try "$prefix/bin"
for key_bin in bin "$prefix/bin"; do
    "$key_bin/flojo07" < samples/flojoZZ/example.in | cmp - samples/flojoZZ/example.out
done
echo mine > "$prefix/bin/flojo08"
make uninstall PREFIX="$prefix"
[ "$(find "$prefix" ! -type d)" = "$prefix/bin/flojo08" ]

make dist
mkdir "$scratch/archive"
tar -C "$scratch/archive" --strip-components 1 -xzf "$(ls -t dist/*.tar.gz | head -n 1)"
try "$scratch/archive/bin"

press_tab() { HOME=$scratch timeout 60 "$top/scripts/press-tab.zsh" "$@"; }
share=$scratch/archive/share
while IFS='|' read -r typed last; do
    program=${typed%% *} wanted="${typed% *} $last"
    setup=". $share/bash-completion/completions/$program"
    [ "$(press_tab 'bash --norc' "$setup" "$typed")" = "$wanted" ]
    setup="fpath+=($share/zsh/site-functions); autoload compinit; compinit -uD; bindkey -e"
    [ "$(press_tab 'zsh -f' "$setup" "$typed")" = "$wanted" ]
    offered=$(fish -Nc 'source $argv[1]; complete -C $argv[2]' \
        "$share/fish/vendor_completions.d/$program.fish" "$typed")
    [ "${offered%%$'\t'*}" = "$last" ]
done <<'CASES'
flojoZZ --vers|--version
malasZZ --completar z|zsh
sudoku --hilos 2 generar --nivel di|dificil
trincheras --vista ra|radar
juez exportar kattis mal|malas
CASES

cd "$scratch"
# A repository of its own, since the checkout may be shallow or on no branch.
git init --quiet repository
git -C "$top" archive HEAD | tar -C repository -x
git -C repository add --all --force
git -C repository -c user.name=test -c user.email= commit --quiet --message 'The last commit'
CARGO_TARGET_DIR=$scratch/target cargo install --locked --root cargo \
    --git "file://$scratch/repository" flojoZZ malasZZ sudoku trincheras juez
try "$scratch/cargo/bin"
