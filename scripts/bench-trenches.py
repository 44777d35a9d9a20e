"""Measures the processor time that `juez` takes to grade one trincheras program.

Usage: python3 scripts/bench-trenches.py bin/juez
"""

from __future__ import annotations

import csv
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ANSWERS = Path(__file__).resolve().parent.parent / "samples/examen"
MOST_SECONDS = {"trincheras.c": 3, "trincheras.py": 6}
REPEATS = 5


def spent() -> float:
    """The seconds of processor time of every process that has ended under this one."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def grade(juez: Path, answer: Path) -> float:
    """The seconds to grade `answer` from nothing: juez, the compiler and every run."""
    with tempfile.TemporaryDirectory() as name:
        task, hand_in = Path(name, "tarea"), Path(name, "entregas/alumna")
        hand_in.mkdir(parents=True)
        shutil.copy(answer, hand_in)
        subprocess.run([juez, "preparar", "trincheras", task], check=True, capture_output=True)
        before = spent()
        command = [str(juez), "calificar", str(task / "tarea.toml"), str(hand_in.parent)]
        subprocess.run(command, check=True, capture_output=True)
        seconds = spent() - before
        with (task / "resultados/notas.csv").open(encoding="utf-8-sig") as grades:
            if [row["nota"] for row in csv.DictReader(grades)] != ["35"]:
                sys.exit(f"{answer.name} was not graded as it should be")
    return seconds


def main(juez: Path) -> None:
    """Prints a table in Markdown, and fails if a program takes more than it may."""
    print(f"| Trincheras program | Processor time, median of {REPEATS} |\n|---|---|")
    too_slow = []
    for name, most in MOST_SECONDS.items():
        seconds = statistics.median(grade(juez, ANSWERS / name) for _ in range(REPEATS))
        print(f"| `{name}` | {seconds:.1f} s |")
        if seconds > most:
            too_slow.append(f"{name} took more than {most} s")
    if too_slow:
        sys.exit("\n".join(too_slow))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
