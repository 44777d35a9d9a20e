"""Runs a teacher's principal.py, for which the student's file is the module `entrega`.

A student's file is loaded a statement at a time, with no keyboard and no screen. Its definitions
must work. Any other statement may be a table or an import that they need, or only a trial: so it is
run, without its calls to `print`, and is given up if it fails or asks a question.
"""

from __future__ import annotations

import ast
import builtins
import os
import sys
import types
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

BUILD = os.path.dirname(os.path.dirname(__file__))
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Each is told only if a name turns out to be missing.
FAILED_IMPORTS: list[BaseException] = []


class Question(BaseException):
    """What `input` raises while a student's file is being loaded."""


class Keyboard:
    """`input`, which refuses while a student's file is being loaded."""

    def __init__(self) -> None:
        self.read = builtins.input
        self.loading = 0

    def __call__(self, prompt: object = "") -> str:
        """Reads a line."""
        if self.loading:
            raise Question
        return self.read(prompt)


KEYBOARD = Keyboard()


class WithoutPrints(ast.NodeTransformer):
    """Drops the calls to `print` that are in no definition, which may take long to work out."""

    def visit(self, node: ast.AST) -> ast.AST:
        """`node`, or `pass` in its place."""
        if isinstance(node, ast.Expr) and ast.unparse(node).startswith("print("):
            return ast.copy_location(ast.Pass(), node)
        return node if isinstance(node, DEFINITIONS) else self.generic_visit(node)


def let_questions_through(statement: ast.stmt) -> None:
    """Keeps a bare `except` from catching a Question, and so from asking again for ever."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Try) and node.handlers:
            question = ast.Name("_juez_question", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(question, None, [ast.Raise(None, None)]))
    ast.fix_missing_locations(statement)


def statements(path: str) -> list[ast.stmt]:
    """Those at the top level of the script or the notebook at `path`."""
    if path.lower().endswith(".ipynb.py"):
        cells = [cell for _, cell in __import__("juez_notebook").cells(path)]
        return [it for cell in cells if isinstance(cell, ast.Module) for it in cell.body]
    with open(path, "rb") as file:
        return ast.parse(file.read(), path).body


def load(path: str, names: dict[str, object]) -> None:
    """Runs the file at `path` in `names`."""
    flags = 0
    for statement in statements(path):
        holder = ast.Module([statement], [])
        WithoutPrints().visit(holder)
        let_questions_through(holder.body[0])
        code = compile(holder, path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __import__("__future__").annotations.compiler_flag
        functions = {name: value for name, value in names.items() if callable(value)}
        try:
            exec(code, names)  # noqa: S102 (it is what this is for)
        except BaseException as error:
            if isinstance(statement, DEFINITIONS):
                raise
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                FAILED_IMPORTS.append(error)
        # A trial such as `area = area(2)` must not do away with the function.
        names.update({name: it for name, it in functions.items() if not callable(names.get(name))})


class QuietLoader(SourceFileLoader):
    """Loads a file of the student's."""

    def exec_module(self, module: types.ModuleType) -> None:
        """Loads it with stdin and stdout set aside."""
        sys.stdout.flush()
        kept, nothing = [os.dup(0), os.dup(1)], os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        KEYBOARD.loading += 1
        try:
            load(self.path, vars(module))
        finally:
            KEYBOARD.loading -= 1
            sys.stdout.flush()
            os.dup2(kept[0], 0)
            os.dup2(kept[1], 1)
            for descriptor in (*kept, nothing):
                os.close(descriptor)


class Finder:
    """Finds `entrega`, and the student's other modules."""

    def __init__(self, files: list[str]) -> None:
        self.files = files

    def find_spec(self, name: str, path: list[str] | None, _: object = None) -> ModuleSpec | None:
        """How to load the module of that `name`, if it is the student's."""
        found = PathFinder.find_spec(name, path)
        if found and found.origin in self.files:
            found.loader = QuietLoader(name, found.origin)
            return found
        return None


def run(principal: str, files: list[str]) -> None:
    """Runs `principal` over the student's `files`, the main one first."""
    try:
        start(principal, files)
    except Exception as caught:  # noqa: BLE001 (it is shown, as Python would)
        error = FAILED_IMPORTS[0] if FAILED_IMPORTS and isinstance(caught, NameError) else caught
        trace = error.__traceback__
        while trace and trace.tb_frame.f_code.co_filename == __file__:
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


def start(principal: str, files: list[str]) -> None:
    """Loads `entrega`, and then runs `principal` as a script."""
    principal, *files = [os.path.join(BUILD, path) for path in (principal, *files)]
    vars(builtins).update(input=KEYBOARD, _juez_question=Question)
    sys.meta_path.insert(0, Finder(files))  # type: ignore[arg-type]

    hand_in = sys.modules["entrega"] = types.ModuleType("entrega")
    hand_in.__file__ = files[0]
    QuietLoader("entrega", files[0]).exec_module(hand_in)
    # `import *` must not bring a variable such as `sum = 0` over a built-in that the teacher uses.
    vars(hand_in)["__all__"] = [
        name
        for name, value in vars(hand_in).items()
        if not name.startswith("_") and (callable(value) or name not in vars(builtins))
    ]

    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = os.path.join(BUILD, os.path.basename(principal))
    with open(principal, encoding="utf-8") as file:
        code = compile(file.read(), principal, "exec", dont_inherit=True)
    exec(code, vars(main))  # noqa: S102 (it is what this is for)
