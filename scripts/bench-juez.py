"""Measures `juez calificar` and `juez buscar`. Linux only.

Usage: python3 scripts/bench-juez.py bin/juez
"""

from __future__ import annotations

import csv
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
# A real C program that answers at once.
QUICK = SAMPLES / "laboratorio/sudoku.c"
CASES = 999
UNRELATED = '#include <stdio.h>\nint main() { int a; scanf("%d", &a); printf("%d", a + N); }\n'
TERMS = ["n +", "n -", "n *", "2 +", "abs(n) -", "max(n, 3) *", "len([n]) +"]
DOUBLE = """formato = 1
titulo = "El doble"
criterios = [{ nombre = "doble", puntos = 10, mide = "doble" }]
[problemas.doble]
"""


def watch(command: list[str]) -> tuple[float, float]:
    """The seconds that `command` takes, and its own peak MB. It must succeed."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as grader:
        # The peak that wait4 reports would be the compiler's.
        while grader.poll() is None:
            for line in Path(f"/proc/{grader.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1])
            time.sleep(0.01)
    if grader.returncode != 0:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, peak / 1024


def column(table: Path, name: str) -> list[str]:
    """The cells under `name` in a CSV file."""
    with table.open(encoding="utf-8-sig") as rows:
        return [row[name] for row in csv.DictReader(rows)]


def alone(source: Path, inputs: list[Path]) -> float:
    """The mean seconds that the C program in `source` takes on `inputs`, without juez."""
    program = inputs[0].with_name("programa")
    subprocess.run(["cc", "-O2", str(source), "-o", str(program)], check=True)
    start = time.perf_counter()
    for path in inputs:
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, str(path), os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        ]
        os.waitpid(os.posix_spawn(program, [str(program)], {}, file_actions=streams), 0)
    return (time.perf_counter() - start) / len(inputs)


def grade(juez: Path, folder: Path, count: int, *options: str) -> tuple[float, float]:
    """The seconds, and the grader's own peak MB, to grade `count` copies of the quick program."""
    submissions, results = folder / f"class-{count}", folder / "results"
    submissions.mkdir(exist_ok=True)
    for key in range(count):
        shutil.copy(QUICK, submissions / f"sudoku{key:02}.c")
    command = [str(juez), "calificar", "sudoku", str(submissions), "--salida", str(results)]
    measured = watch([*command, *options])
    if column(results / "calificaciones.csv", "puntos") != ["100"] * count:
        sys.exit("the class was not graded as it should be")
    return measured


def overhead(juez: Path, folder: Path) -> float:
    """The milliseconds that grading adds to each case, beyond starting and running the program."""
    one, many = folder / "one", folder / "many"
    write_example = [str(juez), "casos", "sudoku", str(one), "--cantidad", "1"]
    subprocess.run(write_example, check=True, stdout=subprocess.DEVNULL)
    many.mkdir()
    for case in range(CASES):
        shutil.copy(one / "01.in", many / f"{case}.in")
    bare = alone(QUICK, [one / "01.in"] * CASES)
    fixed, total = (grade(juez, folder, 1, "--casos", str(cases))[0] for cases in (one, many))
    return ((total - fixed) / (CASES - 1) - bare) * 1000


def search_overhead(juez: Path, folder: Path) -> float:
    """The milliseconds that `buscar` adds to each input, on a program that is optimal on all."""
    source, inputs = SAMPLES / "clase/optima/flojo01.c", []
    for size in range(1, 15):
        for square in range(size * size):
            inputs.append(folder / f"{size}-{square}.txt")
            inputs[-1].write_text(f"{size} {square // size + 1} {square % size + 1}\n")
    command = [str(juez), "buscar", "flojo", str(source), "--hasta"]
    fixed, total = (watch([*command, size])[0] for size in ("1", "14"))
    return ((total - fixed) / (len(inputs) - 1) - alone(source, inputs)) * 1000


def assignment(juez: Path, folder: Path, count: int) -> list[tuple[float, float]]:
    """Grading a Moodle zip of `count` people with both knights, and again with a new weight."""
    home, download = folder / f"tarea-{count}", folder / f"entregas-{count}.zip"
    watch([str(juez), "preparar", "caballos", str(home), "--semilla", "1"])
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            for source in (SAMPLES / "clase/optima").iterdir():
                name = f"Alumno {number}_{number}_assignsubmission_file/{source.name}"
                archive.writestr(name, f"/* {number} */\n{source.read_text()}")
    rubric, measured = home / "tarea.toml", []
    for points in ("45", "50"):
        rubric.write_text(rubric.read_text().replace("puntos = 45", f"puntos = {points}"))
        measured.append(watch([str(juez), "calificar", str(rubric), str(download)]))
        if column(home / "resultados/notas.csv", "malas") != [points] * count:
            sys.exit("the class was not graded as it should be")
    return measured


def processor_time(command: list[str]) -> float:
    """The seconds of processor that `command` and all its children take. It must succeed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def beside_others(juez: Path, folder: Path, task: str, sources: list[Path]) -> float:
    """The processor time to grade `sources` beside 30 unrelated programs, over the same alone."""
    home = folder / f"beside-{task}"
    watch([str(juez), "preparar", task, str(home), "--semilla", "1"])
    times, grades = [], []
    for count in (0, 30):
        student = folder / f"{task}-{count}"
        student.mkdir()
        for source in sources:
            shutil.copy(source, student)
        for number in range(count):
            (student / f"ejercicio{number}.c").write_text(UNRELATED.replace("N", str(number)))
        command = [str(juez), "calificar", str(home / "tarea.toml"), str(student), "--alumno", "."]
        results = [folder / f"results-{task}-{count}-{run}" for run in range(3)]
        times.append(min(processor_time([*command, "--salida", str(it)]) for it in results))
        grades.append(column(results[0] / "calificaciones.csv", "puntos"))
    if grades != [["100"] * len(sources)] * 2:
        sys.exit("the programs were not graded as they should be")
    return times[1] / times[0]


def regrading(juez: Path, folder: Path, count: int) -> float:
    """The processor time to grade `count` people and their worksheet again, with nothing to run."""
    home, dice = folder / f"regrade-{count}", random.Random(count)
    (home / "casos/doble").mkdir(parents=True)
    (home / "casos/doble/1.in").write_text("2\n")
    (home / "casos/doble/1.out").write_text("4\n")
    (home / "tarea.toml").write_text(DOUBLE)
    rows = ["Identifier,Full name,Status,Last modified (submission),Grade,Maximum Grade"]
    with zipfile.ZipFile(home / "entregas.zip", "w") as archive:
        for number in range(count):
            hour, minute = divmod(number, 60)
            name = f"Alumno {number}_{number}_assignsubmission_file/doble.py"
            # Programs differ, and share pieces, as those of a class do.
            lines = [f"x = {' '.join(dice.choices(TERMS, k=6))} 1" for _ in range(20)]
            source = "\n".join(["n = int(input())", *lines, "print(2 * n)"])
            archive.writestr(zipfile.ZipInfo(name, (2026, 5, 1, hour, minute, 0)), source)
            rows.append(f"P {number},Alumno {number},Draft,1 May 2026 {hour}:{minute:02},,10")
    (home / "hoja.csv").write_text("\n".join(rows))
    command = [str(juez), "calificar", str(home), str(home / "entregas.zip")]
    command += ["--moodle", str(home / "hoja.csv")]
    times = [processor_time(command) for _ in range(4)]
    if column(home / "resultados/moodle.csv", "Grade") != ["10.00"] * count:
        sys.exit("the class was not graded as it should be")
    return min(times[1:])


def main(juez: Path) -> None:
    """Prints a table in Markdown."""
    cores = sorted(os.sched_getaffinity(0))[:2]
    print("| Work | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.sched_setaffinity(0, cores[:1])
        print(f"| Overhead of a case in `calificar` | {overhead(juez, folder):.2f} ms |")
        print(f"| Overhead of an input in `buscar` | {search_overhead(juez, folder):.2f} ms |")
        os.sched_setaffinity(0, cores)
        rows = [("A bare problem: 40 programs", grade(juez, folder, 40))]
        for count in (40, 400):
            first, again = assignment(juez, folder, count)
            rows.append((f"`caballos`: {count} people", first))
            rows.append((f"The same {count}, after changing a weight", again))
        for work, (seconds, megabytes) in rows:
            print(f"| {work} | {seconds:.2f} s, {megabytes:.0f} MB |")
        knights = sorted((SAMPLES / "clase/optima").iterdir())
        for task, sources in (("sudoku", [QUICK]), ("caballos", knights)):
            ratio = beside_others(juez, folder, task, sources)
            print(f"| `{task}` beside 30 unrelated programs, over the same alone | {ratio:.2f} |")
        ratio = regrading(juez, folder, 1000) / regrading(juez, folder, 250)
        print(f"| Regrading 1,000 people with nothing to run, over 250 | {ratio:.2f} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
