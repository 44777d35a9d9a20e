#!/usr/bin/env bash
# Repeats, on x86-64 Linux, what the README says of other platforms. It tries every claim, and fails
# if one does not hold or lacks a tool. It needs:
#
#   apt install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
#   apt install gcc-mingw-w64-x86-64 wine wine64 zip unzip
#   rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu x86_64-pc-windows-msvc aarch64-apple-darwin
#
# `test-platforms.sh wine` tries only the claims about the zip of `make dist-windows`.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
export CARGO_TARGET_DIR=$PWD/target/platforms
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
programs=(flojoZZ malasZZ sudoku trincheras)
scratch=$(mktemp -d)
windows="$scratch/mis programas"
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
trap '[ ! -d "$WINEPREFIX" ] || wineserver --kill; rm -rf "$scratch"' EXIT

. scripts/golden.sh

# Builds as make does, then runs the golden files and the solver's own tests under EMULATOR.
emulate() ( # TARGET EMULATOR...
    target=$1
    shift
    RUSTFLAGS="-C target-feature=+crt-static"
    export RUSTFLAGS
    cargo build --quiet --release --locked --target "$target" "${programs[@]/#/--package=}" || exit
    for program in "${programs[@]}"; do
        golden "$program" "$@" "$CARGO_TARGET_DIR/$target/release/$program" || exit
    done
    cargo test --quiet --locked --target "$target" --config "target.$target.runner = '$*'" \
        --config profile.dev.package.board-core.opt-level=2 --package board-core --lib sudoku::solver
)

as_notepad() { sed 's/$/\r/'; }

# What `>` writes in Windows PowerShell: UTF-16LE, with a byte order mark.
as_powershell() { printf '\xff\xfe'; as_notepad | iconv -f UTF-8 -t UTF-16LE; }

# Unpacks the zip as its user would, and sets up a Windows to run it in.
unpack() {
    scripts/dist-windows.sh "$scratch/windows.zip" "${programs[@]}" juez > /dev/null &&
        unzip -q "$scratch/windows.zip" -d "$windows" &&
        wineboot --init 2> /dev/null || return
    # Rust's standard library takes its random numbers from a DLL that Windows 10 has and Wine 8 lacks.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -x c -o "$library" - -ladvapi32 << 'END'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) { return SystemFunction036(to, size); }
END
}

# Wine might supply a DLL that Windows does not, so the names are checked too.
imports_only_windows() {
    local imports own='kernel32|msvcrt|ntdll|advapi32|userenv|ws2_32|bcryptprimitives|api-ms-win-core-.*'
    imports=$(x86_64-w64-mingw32-objdump -p "$windows"/*.exe | sed -n 's/.*DLL Name: //p') &&
        ! grep -viE "^($own)\.dll$" <<< "$imports"
}

golden_under_wine() ( # SAVE
    save=$1
    for program in "${programs[@]}" juez; do
        golden "$program" wine "$windows/$program.exe" || exit
    done
)

# Each command must print the same, and write the same files, as on Linux.
juez_under_wine() (
    cargo build --quiet --locked --package juez || exit
    use() ( # FOLDER JUEZ...
        mkdir "$1" && cd "$1" || exit
        for problem in flojo malas sudoku; do
            "${@:2}" casos "$problem" "casos de $problem" &&
                "${@:2}" preparar "$problem" "tarea-año-$problem" --semilla 7 || exit
        done 2>&1 | tr '\\' / > printed.txt
    )
    use "$scratch/linux" "$CARGO_TARGET_DIR/debug/juez" &&
        use "$scratch/wine" wine "$windows/juez.exe" &&
        diff -r "$scratch/linux" "$scratch/wine"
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

finish() {
    printf '%s\n' "${results[@]}"
    exit $status
}

claim "make dist-windows writes a zip, and Wine starts" unpack
claim "the five executables need no DLL but those of Windows" imports_only_windows
claim "under Wine, they give their golden output for CRLF input" golden_under_wine as_notepad
claim "and for PowerShell's UTF-16" golden_under_wine as_powershell
claim "under Wine, juez preparar and juez casos write what they write on Linux" juez_under_wine
[ "${1-}" != wine ] || finish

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
finish
