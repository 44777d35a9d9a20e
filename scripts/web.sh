#!/usr/bin/env bash
# web.sh PAGE: builds the rules as WebAssembly, and bundles them with the script in the file PAGE.
set -euo pipefail
cd "$(dirname "$0")/.."
page=$PWD/$1
target=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-target}/web

lacks() { # WHAT HOW
    printf 'make web: falta %s. Se instala con:\n  %s\n' "$1" "$2" >&2
    exit 1
}

[ -d "$(rustc --print target-libdir --target $target)" ] ||
    lacks "el destino $target de Rust" "rustup target add $target    (sin rustup: make rust-cross)"
command -v npm > /dev/null || lacks "Node.js con npm" "apt install npm    (o desde nodejs.org)"

# Stripping everything would take away a section that wasm-bindgen reads.
cargo build --release --locked --package web --lib --target $target --target-dir "$built" \
    --config 'profile.release.package.web.strip="debuginfo"'
cargo run --quiet --locked --package web --features bind --target-dir "$built" -- \
    "$built/$target/release/web.wasm" crates/web/generated

cd crates/web
[ node_modules/.package-lock.json -nt package-lock.json ] ||
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
mkdir -p "$(dirname "$page")"
npm run --silent build "$page"
echo "$1"
