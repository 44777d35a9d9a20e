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

share=$scratch/archive/share
[ "$(bash -c '. "$0"; COMP_WORDS=(sudoku generar --nivel di); COMP_CWORD=3; _tableros; echo "${COMPREPLY[@]}"' \
    "$share/bash-completion/completions/sudoku")" = dificil ]
[ "$(fish -c 'source $argv[1]; complete -C "trincheras --vista ra"' \
    "$share/fish/vendor_completions.d/trincheras.fish")" = radar ]
zsh -n "$share/zsh/site-functions/_tableros"

cd "$scratch"
# A repository of its own, since the checkout may be shallow or on no branch.
git init --quiet repository
git -C "$top" archive HEAD | tar -C repository -x
git -C repository add --all --force
git -C repository -c user.name=test -c user.email= commit --quiet --message 'The last commit'
CARGO_TARGET_DIR=$scratch/target cargo install --locked --root cargo \
    --git "file://$scratch/repository" flojoZZ malasZZ sudoku trincheras juez
try "$scratch/cargo/bin"
