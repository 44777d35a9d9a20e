#!/usr/bin/env bash
# dist-windows.sh ZIP PROGRAM...: builds the programs for Windows, and packs them in ZIP.
set -euo pipefail
cd "$(dirname "$0")/.."
archive=$1
programs=("${@:2}")
target=x86_64-pc-windows-gnu
built=${CARGO_TARGET_DIR:-target}/windows

lacks() { # WHAT HOW
    printf 'make dist-windows: falta %s. Se instala con:\n  %s\n' "$1" "$2" >&2
    exit 1
}

command -v x86_64-w64-mingw32-gcc > /dev/null || lacks MinGW "apt install gcc-mingw-w64-x86-64"
command -v zip > /dev/null || lacks zip "apt install zip"
options=()
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    [ -d "$(rustc --print sysroot)/lib/rustlib/src" ] ||
        lacks "el destino $target de Rust" "rustup target add $target    (sin rustup: make rust-cross)"
    # conda-forge has no standard library for this target, but it has the source of one.
    export RUSTC_BOOTSTRAP=1
    options=("-Zbuild-std=std,panic_abort")
fi

cargo build --release --locked --target $target --target-dir "$built" "${options[@]}" \
    "${programs[@]/#/--package=}"

mkdir -p "$(dirname "$archive")"
rm -f "$archive"
files=("${programs[@]/%/.exe}")
zip --quiet --junk-paths "$archive" "${files[@]/#/$built/$target/release/}"
zip --quiet --junk-paths --to-crlf "$archive" scripts/LEEME.txt
echo "$archive"
