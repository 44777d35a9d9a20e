"""Measures `juez calificar` against its targets. Linux only.

Usage: python3 scripts/bench-juez.py bin/juez
"""

from __future__ import annotations

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# A real C program that answers at once.
QUICK = Path(__file__).resolve().parent.parent / "samples/laboratorio/sudoku.c"
CASES = 999


def grade(juez: Path, folder: Path, count: int, *options: str) -> tuple[float, float]:
    """The seconds, and the grader's own peak MB, to grade `count` copies of the quick program."""
    submissions, results = folder / f"class-{count}", folder / "results"
    submissions.mkdir(exist_ok=True)
    for key in range(count):
        shutil.copy(QUICK, submissions / f"sudoku{key:02}.c")
    command = [str(juez), "calificar", "sudoku", str(submissions), "--salida", str(results)]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL) as grader:
        # The peak that wait4 reports would be the compiler's.
        while grader.poll() is None:
            for line in Path(f"/proc/{grader.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1])
            time.sleep(0.02)
    seconds = time.perf_counter() - start
    with (results / "calificaciones.csv").open(encoding="utf-8-sig") as grades:
        points = [row["puntos"] for row in csv.DictReader(grades)]
    if grader.returncode != 0 or points != ["100"] * count:
        sys.exit("the class was not graded as it should be")
    return seconds, peak / 1024


def overhead(juez: Path, folder: Path) -> float:
    """The milliseconds that grading adds to each case, beyond starting and running the program."""
    one, many, program = folder / "one", folder / "many", folder / "quick"
    write_example = [str(juez), "casos", "sudoku", str(one), "--cantidad", "1"]
    subprocess.run(write_example, check=True, stdout=subprocess.DEVNULL)
    many.mkdir()
    for case in range(CASES):
        shutil.copy(one / "01.in", many / f"{case}.in")
    subprocess.run(["cc", "-O2", str(QUICK), "-o", str(program)], check=True)
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, str(one / "01.in"), os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
    ]
    start = time.perf_counter()
    for _ in range(CASES):
        os.waitpid(os.posix_spawn(program, [str(program)], {}, file_actions=streams), 0)
    alone = (time.perf_counter() - start) / CASES
    fixed, total = (grade(juez, folder, 1, "--casos", str(cases))[0] for cases in (one, many))
    return ((total - fixed) / (CASES - 1) - alone) * 1000


def main(juez: Path) -> None:
    """Prints a table in Markdown."""
    cores = sorted(os.sched_getaffinity(0))[:2]
    with tempfile.TemporaryDirectory() as name:
        os.sched_setaffinity(0, cores[:1])
        extra = overhead(juez, Path(name))
        print("| Work | Measured | Target |\n|---|---|---|")
        print(f"| Overhead of a case, on one core | {extra:.1f} ms | 5 ms |")
        os.sched_setaffinity(0, cores)
        for count, target in ((40, "15 s"), (400, "150 s, flat memory")):
            seconds, megabytes = grade(juez, Path(name), count)
            work = f"{count} C programs, 20 cases, {len(cores)} cores"
            print(f"| {work} | {seconds:.1f} s, {megabytes:.1f} MB | {target} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
