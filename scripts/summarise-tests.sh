#!/usr/bin/env bash
# Runs the `cargo test` command given as arguments, then prints a line for each suite, in Spanish.
set -uo pipefail
log=$(mktemp)
trap 'rm -f "$log"' EXIT

CARGO_TERM_COLOR=never "$@" 2>&1 | tee "$log"
status=$?

awk -v status="$status" '
    /^ +Running / {
        suite = $NF
        sub(/.*[\/\\]/, "", suite)
        sub(/-[0-9a-f]+(\.exe)?\)$/, "", suite)
        suite = ($2 == "unittests") ? "código de " suite : "tests/" suite ".rs"
    }
    /^ +Doc-tests / { suite = "ejemplos de " $2 }
    /^test .* FAILED$/ { faults = faults "  falla " $2 " (" suite ")\n" }
    /^NO SE PUDO PROBAR / { untried = untried "  " substr($0, 19) "\n"; not_run++ }
    /^FALLA el caso / { faults = faults "  " $0 "\n" }
    /^test result: / && $4 + $6 > 0 {
        table = table sprintf("  %-6s %3d de %-3d  %s\n", $6 ? "FALLA" : "bien", $4, $4 + $6, suite)
        passed += $4
        failed += $6
    }
    END {
        printf "\nResumen\n%s\n%s", table, faults
        if (not_run) printf "Pruebas que no se pueden correr en esta máquina: %d.\n%s", not_run, untried
        if (status == 0 && not_run) printf "Pasan las otras %d pruebas.\n", passed - not_run
        else if (status == 0) printf "Todo bien: pasan las %d pruebas.\n", passed
        else if (failed) printf "Pruebas que fallan: %d de %d. Los detalles están arriba.\n", failed, passed + failed
        else print "Las pruebas no compilaron o no terminaron. Los detalles están arriba."
    }
' "$log"
exit "$status"
