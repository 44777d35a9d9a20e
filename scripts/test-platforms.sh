#!/usr/bin/env bash
# Repeats, on x86-64 Linux, what the README says of other platforms. It tries every claim, and fails
# if one does not hold or lacks a tool. It needs:
#
#   apt install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
#   rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin
set -uo pipefail
cd "$(dirname "$0")/.." || exit
export CARGO_TARGET_DIR=$PWD/target/platforms
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
programs=(flojoZZ malasZZ sudoku trincheras)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs the cases of samples/PROGRAM, as crates/testkit/src/golden.rs describes them.
golden() ( # PROGRAM COMMAND...
    cd "samples/$1" || exit
    shift
    for input in *.in; do
        name=${input%.in}
        args=()
        if [ -f "$name.args" ]; then mapfile -t args < <(xargs -r printf '%s\n' < "$name.args"); fi
        "$@" "${args[@]}" < "$input" > "$scratch/out" 2> "$scratch/err"
        echo $? > "$scratch/status"
        diff "$name.out" "$scratch/out" &&
            diff <(cat "$name.err" 2> /dev/null) "$scratch/err" &&
            diff <(cat "$name.status" 2> /dev/null || echo 0) "$scratch/status" ||
            { echo "test-platforms: $PWD/$name differs" >&2; exit 1; }
    done
)

# Builds as make does, then runs the golden files and the solver's own tests under EMULATOR.
emulate() ( # TARGET EMULATOR...
    target=$1
    shift
    RUSTFLAGS="-C target-feature=+crt-static -C relocation-model=static"
    export RUSTFLAGS
    cargo build --quiet --release --locked --target "$target" "${programs[@]/#/--package=}" || exit
    for program in "${programs[@]}"; do
        golden "$program" "$@" "$CARGO_TARGET_DIR/$target/release/$program" || exit
    done
    cargo test --quiet --locked --target "$target" --config "target.$target.runner = '$*'" \
        --package board-core --lib sudoku::solver
)

check() { # TARGET PACKAGE...
    local packages=("${@:2}")
    cargo check --quiet --locked --target "$1" "${packages[@]/#/--package=}"
}

results=()
status=0
claim() { # TEXT COMMAND...
    echo "test-platforms: $1"
    if "${@:2}"; then
        results+=("holds:     $1")
    else
        results+=("NOT SHOWN: $1")
        status=1
    fi
}

claim "the four programs work on emulated AArch64 Linux" emulate aarch64-unknown-linux-gnu qemu-aarch64
# This model has SSE3, and neither AVX2 nor POPCNT.
claim "the four programs work on an emulated x86-64 without AVX2" \
    emulate x86_64-unknown-linux-gnu qemu-x86_64 -cpu qemu64
for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    claim "the four programs pass cargo check for $target" check "$target" "${programs[@]}"
done
for target in aarch64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin; do
    claim "juez passes cargo check for $target" check "$target" juez
done
printf '%s\n' "${results[@]}"
exit $status
