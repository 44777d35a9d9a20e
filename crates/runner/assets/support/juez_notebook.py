"""Runs a notebook's cells as a person does in Jupyter: each in turn, even after one that fails.

src/notebook.rs wrote them into one file, each after a line that gives its number. They keep the
line numbers of that file. Run as a script on it, this prints a remark for each cell that is not
Python, and fails if none is.
"""

from __future__ import annotations

import ast
import re
import sys
import types

HEADING = re.compile(r"^# %% celda (\d+)\n", re.MULTILINE)
# `%time f()`, `x = %time f()`, `%timeit -n 1 f()`: the statement is run, once.
TIMED = re.compile(r"(\s*(?:[\w, ]+=\s*)?)%(?:time|timeit|prun)\s+(?:-[nr]\s*\d+\s+|-\w\s+)*(.*)")
# Any other line that is for Jupyter or for the shell. `pip` and the like need no `%`.
COMMAND = re.compile(r"(\s*)(?:%%(?:time|capture|prun)|%\w|!|\?|(?:pip|conda|cd|ls)\s|[\w.]+\?+$)")


def parsed(cell: str, first_line: int, path: str) -> ast.Module:
    """The Python in `cell`. Only a line at which Python stumbles is taken for a command."""
    indent = re.match(r"(?:[ \t]*\n)*([ \t]*)", cell)
    margin = indent[1] if indent else ""
    lines = [""] * (first_line - 1) + [line.removeprefix(margin) for line in cell.split("\n")]
    while True:
        try:
            return ast.parse("\n".join(lines), path)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if timed := TIMED.match(lines[at]):
                lines[at] = timed[1] + timed[2]
            elif command := COMMAND.match(lines[at]):
                lines[at] = command[1] + "pass"
            else:
                raise


def cells(path: str) -> list[tuple[str, ast.Module | SyntaxError]]:
    """Each cell's number, and its code or why it is not Python."""
    with open(path, encoding="utf-8") as file:
        pieces = HEADING.split(file.read())
    found: list[tuple[str, ast.Module | SyntaxError]] = []
    line = 1
    for number, cell in zip(["1", *pieces[1::2]], pieces[::2]):
        try:
            if cell.strip():
                found.append((number, parsed(cell, line, path)))
        except SyntaxError as error:
            found.append((number, error))
        line += cell.count("\n") + 1
    return found


def display(*values: object, **_: object) -> None:
    """Shows `values` as text."""
    for value in values:
        print(value)


def run_cell(cell: ast.Module, path: str, names: dict[str, object]) -> None:
    """Runs `cell`, and shows the value of its last line if that could be a board."""
    last = cell.body[-1] if cell.body else None
    before = ast.Module(cell.body[:-1], []) if isinstance(last, ast.Expr) else cell
    exec(compile(before, path, "exec", dont_inherit=True), names)  # noqa: S102 (it is what this is for)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), path, "eval"), names)
        if hasattr(value, "__len__") and not isinstance(last.value, ast.Constant):
            display(value)


def is_one_word(cell: ast.Module) -> bool:
    """Whether `cell` is a title, such as `Fin`, which Python takes for a name."""
    return ast.unparse(cell).isidentifier()


def run(path: str) -> None:
    """Runs the notebook at `path`. If a cell failed, it ends with the error of the first."""
    screen = types.ModuleType("IPython.display")
    vars(screen).update(display=display, clear_output=lambda *_, **__: None, __getattr__=absent)
    package = types.ModuleType("IPython")
    vars(package).update(display=screen)
    main = types.ModuleType("__main__")
    vars(main).update(display=display)
    sys.modules.update({"IPython": package, "IPython.display": screen, "__main__": main})

    failures = []
    for _, cell in cells(path):
        if isinstance(cell, SyntaxError):
            continue
        try:
            run_cell(cell, path, vars(main))
        except Exception as error:  # noqa: BLE001 (as Jupyter does)
            if not is_one_word(cell):
                failures.append(error)
    if failures:
        raise failures[0]


def absent(name: str) -> object:
    """The rest of `IPython.display` draws, which cannot be done here."""
    if name.startswith("__"):
        raise AttributeError(name)
    message = f"IPython.display.{name} needs a browser"
    raise ImportError(message) from None


def check(path: str) -> None:
    """Prints a remark for each cell of the notebook at `path` that is left out."""
    found = cells(path)
    errors = [(number, cell) for number, cell in found if isinstance(cell, SyntaxError)]
    if errors and len(errors) == len(found):
        sys.tracebacklimit = 0
        raise errors[0][1]
    for number, error in errors:
        print(f"se saltó la celda {number} del cuaderno, que no es Python (línea {error.lineno})")


if __name__ == "__main__":
    check(sys.argv[1])
