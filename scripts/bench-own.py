"""Measures `juez calificar` on a teacher's own exercise, beside `oj test` and `verifyproblem`.

Usage: python3 scripts/bench-own.py bin/juez target/venv-judges/bin

Each tool starts from one C source and the same cases, and must accept it. `oj` builds nothing, so
its time includes one call of the compiler. The tools take turns, and each one's best is shown.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TURNS = 5
SMALL_CASES = 200
# Each has 18 bytes of input, and 10 of answer.
LARGE_LINES = 50_000_000 // 18

# Adds the two numbers of each line, with no more than it takes to keep up with the graders.
SOLUTION = r"""#include <stdio.h>
int main(void) {
    long sum = 0, number = 0;
    for (int c; (c = getchar_unlocked()) != EOF;) {
        if (c >= '0') { number = 10 * number + c - '0'; continue; }
        sum += number, number = 0;
        if (c != '\n') continue;
        char digits[24];
        int count = 0;
        do digits[count++] = '0' + sum % 10; while (sum /= 10);
        while (count) putchar_unlocked(digits[--count]);
        putchar_unlocked('\n');
    }
    return 0;
}
"""
MANY_NUMBERS = 3_000_000
MULTIPLES = r"""#include <stdio.h>
int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 1; i <= count; i++) printf(PRINTED);
    return 0;
}
"""
GRADE = ["calificar", "tarea.toml", "entregas", "--alumno", "{id}/"]
ASSIGNMENT = """formato = 1
titulo = "Suma"
tiempo = 10
criterios = [{ nombre = "suma", puntos = 100, mide = "suma" }]
[problemas.suma]
"""
PACKAGE = "name: Suma\nlimits:\n  output: 128\n"


def write(path: Path, text: str) -> None:
    """Writes the file at `path`, and the folders that it needs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def lay_out(folder: Path, cases: int, lines: int) -> None:
    """One exercise, as an assignment, as a folder of tests and as a Kattis package."""
    stored, secret = folder / "casos/suma", folder / "suma/data/secret"
    for path in (secret, folder / "test"):
        path.mkdir(parents=True)
    for case in range(cases):
        pairs = [
            (50_000_000 + 7919 * (case + it), 60_000_000 + it) for it in range(min(lines, 997))
        ]
        repeats = lines // len(pairs)
        write(stored / f"{case:03}.in", "".join(f"{a} {b}\n" for a, b in pairs) * repeats)
        write(stored / f"{case:03}.out", "".join(f"{a + b}\n" for a, b in pairs) * repeats)
        for ours, theirs in (("in", "in"), ("out", "ans")):
            (secret / f"{case:03}.{theirs}").hardlink_to(stored / f"{case:03}.{ours}")
            (folder / f"test/{case:03}.{ours}").hardlink_to(stored / f"{case:03}.{ours}")
    write(folder / "tarea.toml", ASSIGNMENT)
    write(folder / "entregas/ana/suma.c", SOLUTION)
    write(folder / "suma/problem.yaml", PACKAGE)
    write(folder / "suma/problem_statement/problem.en.tex", "\\problemname{Suma}\n")
    write(folder / "suma/submissions/accepted/suma.c", SOLUTION)
    # Without this, oj begins by looking for a newer version of itself.
    seen = {"time": int(time.time()), "version": "0.0.0"}
    versions = {"online-judge-tools": seen, "online-judge-api-client": seen}
    write(folder / "cache/online-judge-tools/pypi.json", json.dumps(versions))


def timed(commands: list[list[str]], folder: Path, sign: str) -> float:
    """The seconds that `commands` take. They must succeed, and the last must print `sign`."""
    shutil.rmtree(folder / "resultados", ignore_errors=True)
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    start, said = time.perf_counter(), ""
    for command in commands:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
        said = done.stdout + done.stderr
        if done.returncode != 0:
            sys.exit(f"{command} failed:\n{said[-2000:]}")
    seconds = time.perf_counter() - start
    if sign not in said:
        sys.exit(f"{commands[-1]} did not accept the solution:\n{said[-2000:]}")
    return seconds


def cost_of_labels(juez: Path) -> tuple[float, float]:
    """A labelled output's time by `numeros`, over that by `palabras`, and over a bare one's."""
    numbers = range(1, MANY_NUMBERS + 1)
    bare = "".join(f"{7 * number}\n" for number in numbers)
    labelled = "".join(f"Término {number}: {7 * number}\n" for number in numbers)
    with_labels = '"Término %d: %d\\n", i, 7 * i'
    ways = {
        "read": ("numeros", with_labels, bare),
        "compared": ("palabras", with_labels, labelled),
        "bare": ("palabras", '"%d\\n", 7 * i', bare),
    }
    times: dict[str, list[float]] = {way: [] for way in ways}
    with tempfile.TemporaryDirectory() as name:
        for way, (comparison, printed, answer) in ways.items():
            folder = Path(name, way)
            write(folder / "tarea.toml", f'{ASSIGNMENT}comparar = "{comparison}"\n')
            write(folder / "casos/suma/1.in", f"{MANY_NUMBERS}\n")
            write(folder / "casos/suma/1.out", answer)
            write(folder / "entregas/ana/suma.c", MULTIPLES.replace("PRINTED", printed))
        for _ in range(TURNS):
            for way in ways:
                times[way].append(timed([[str(juez), *GRADE]], Path(name, way), "100.00"))
    best = {way: min(seconds) for way, seconds in times.items()}
    return best["read"] / best["compared"], best["read"] / best["bare"]


def main() -> None:
    """Prints a table in Markdown, and the cost of labels."""
    juez, tools = (Path(argument).resolve() for argument in sys.argv[1:3])
    cores = str(os.cpu_count())
    build = ["cc", "-O2", "-o", "programa", "entregas/ana/suma.c"]
    oj = [str(tools / "oj"), "test", "-c", "./programa", "--silent"]
    verify = [str(tools / "verifyproblem"), "suma", "-p", "submissions", "-t", "10"]
    contenders = {
        "juez": ([[str(juez), *GRADE]], "100.00"),
        "oj test": ([build, oj], "test success"),
        f"oj test -j {cores}": ([build, [*oj, "-j", cores]], "test success"),
        "verifyproblem": ([verify], "0 errors"),
        f"verifyproblem -j {cores}": ([[*verify, "-j", cores]], "0 errors"),
    }
    print("| Cases |", " | ".join(contenders), "| Fastest other / juez |")
    print("|---" * (len(contenders) + 2) + "|")
    for title, cases, lines in (("200 small", SMALL_CASES, 1), ("1 of 50 MB", 1, LARGE_LINES)):
        with tempfile.TemporaryDirectory() as name:
            lay_out(Path(name), cases, lines)
            turns = [
                [timed(commands, Path(name), sign) for commands, sign in contenders.values()]
                for _ in range(TURNS)
            ]
        best = [min(times) for times in zip(*turns)]
        cells = " | ".join(f"{seconds:.2f} s" for seconds in best)
        print(f"| {title} | {cells} | {min(best[1:]) / best[0]:.1f} |", flush=True)
    same, bare = cost_of_labels(juez)
    print(f"\n3 million labelled numbers, over `palabras`: {same:.2f}; without labels: {bare:.2f}")


if __name__ == "__main__":
    main()
