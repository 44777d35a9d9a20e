#!/usr/bin/env bash
# test-shipped.sh EXECUTABLE...: runs the golden files on executables as make builds them, which
# `cargo test` never sees. On Linux, each must also be position-independent and have full RELRO.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
. scripts/golden.sh

for executable in "$@"; do
    golden "$(basename "$executable")" "$(realpath "$executable")" || exit
    if [ "$(uname)" = Linux ]; then
        headers=$(LC_ALL=C readelf --program-headers --dynamic "$executable") || exit
        for mark in 'Flags:.* PIE' GNU_RELRO BIND_NOW; do
            grep -q "$mark" <<< "$headers" || { echo "$executable lacks $mark" >&2; exit 1; }
        done
    fi
    echo "test-shipped: $executable passes"
done
