"""Replays a Python program: python3 server.py PROGRAM.

Starting the interpreter and importing numpy take a hundred times as long as a game does. So both
are done once, and the program runs in forked copies of this process. A run sees a clock and other
sources of chance that depend only on its seed, and gets its input a line at a time. A program that
calls random.seed(42) still plays the same game every time, as it does for its author.

Even a fork takes ten times as long as a game. So if the program imports only libraries that carry
nothing over from one run to the next, one copy serves many runs, each with new globals.

src/replay/mod.rs describes the protocol, which server.c speaks too.
"""

from __future__ import annotations

import _thread
import ast
import builtins
import contextlib
import datetime
import gc
import importlib.machinery
import io
import os
import random
import signal
import sys
import time
import traceback
import types
from pathlib import Path
from typing import Any, BinaryIO, Callable

LINE_MARK = b"\0\x1e\0"
MOST_BYTES = 256 * 1024
UNCAUGHT_EXCEPTION = 101
SECOND = 10**9
# How a copy that stays alive ends a run's output. The status and the microseconds follow.
END_MARK = b"\0\x1f\0"
END_SIZE = len(END_MARK) + 24
RUNS_IN_A_COPY = 50
STATELESS = {
    *("__future__", "abc", "array", "bisect", "collections", "colorama", "copy"),
    *("dataclasses", "datetime", "enum", "functools", "heapq", "itertools", "json"),
    *("math", "numpy", "operator", "os", "pathlib", "platform", "pprint"),
    *("random", "re", "secrets", "statistics", "string", "sys", "tabulate"),
    *("termcolor", "textwrap", "time", "typing", "winsound"),
}


class Chance:
    """The clock and the entropy of one run."""

    def __init__(self) -> None:
        self.entropy = random.Random(0)
        self.nanoseconds = 0

    def fix(self, seed: int) -> None:
        """Makes all that follows depend on `seed` alone."""
        self.entropy.seed(seed)
        self.nanoseconds = self.entropy.randrange(1_600_000_000 * SECOND, 2_000_000_000 * SECOND)
        random.seed()
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(self.entropy.getrandbits(32))

    def advance(self, least: int = SECOND // 200) -> int:
        """Every look at the clock finds it later, so a loop that waits for it ends at once."""
        self.nanoseconds += least + self.entropy.getrandbits(40) % (3 * least)
        return self.nanoseconds

    def sleep(self, seconds: float) -> None:
        """Waiting takes no time."""
        self.nanoseconds += int(seconds * SECOND)

    def install(self) -> None:
        """Puts this in the place of the system's clock and entropy."""
        chance, real_seed = self, random.Random.seed

        def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
            real_seed(self, chance.entropy.getrandbits(64) if a is None else a, version)

        class Datetime(datetime.datetime):
            @classmethod
            def now(cls, tz: datetime.tzinfo | None = None) -> Any:
                return cls.fromtimestamp(chance.advance() / SECOND, tz)

        replacements: list[tuple[object, str, object]] = [
            (random.Random, "seed", seed),
            (random, "seed", types.MethodType(seed, vars(random)["_inst"])),
            # SystemRandom, and through it `secrets` and numpy's default_rng.
            (random, "_urandom", self.entropy.randbytes),
            (os, "urandom", self.entropy.randbytes),
            (os, "getpid", lambda: 2 + self.entropy.getrandbits(21)),
            (os, "system", lambda command: 0),
            (datetime, "datetime", Datetime),
            (time, "sleep", self.sleep),
        ]
        for clock in ("time", "monotonic", "perf_counter", "process_time"):
            replacements.append((time, clock, lambda: self.advance() / SECOND))
            replacements.append((time, clock + "_ns", self.advance))
        for owner, name, replacement in replacements:
            setattr(owner, name, replacement)


class Keyboard(io.RawIOBase):
    """Stdin: it gives a line at a time, and marks in the output where each was asked for."""

    def __init__(self, text: bytes, chance: Chance, stop: Callable[[], None]) -> None:
        self.text, self.chance, self.stop = io.BytesIO(text), chance, stop
        self.is_line_start = True

    def readable(self) -> bool:
        """It can be read."""
        return True

    def readinto(self, buffer: Any) -> int:
        """Gives at most the rest of a line. With none left, the run is over."""
        line = self.text.readline(len(buffer))
        if self.is_line_start:
            sys.stdout.flush()
            os.write(1, LINE_MARK)
            self.chance.advance(SECOND)  # A person takes a while to type.
        if not line:
            self.stop()
        self.is_line_start = line.endswith(b"\n")
        buffer[: len(line)] = line
        return len(line)


class Program:
    """The student's sources, compiled, with the libraries that they name already imported."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.code = compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
        self.keyboards: list[object] = []
        self.own_modules: set[str] = set()
        compiled: dict[str, types.CodeType] = {}
        imported: set[str] = set()
        for source in path.parent.rglob("*.py"):
            if source.parent == Path(__file__).parent:
                continue  # What juez put there is not the student's.
            self.own_modules.add(source.relative_to(path.parent).with_suffix("").parts[0])
            with contextlib.suppress(SyntaxError, ValueError):
                tree = ast.parse(source.read_bytes())
                compiled[str(source)] = compile(tree, str(source), "exec", dont_inherit=True)
                imported |= imports_of(tree)
        loader: Any = importlib.machinery.SourceFileLoader
        compile_anew = loader.get_code
        loader.get_code = lambda self, name: compiled.get(self.path) or compile_anew(self, name)

        libraries = {name for name in imported if package_of(name) not in self.own_modules}
        packages = {package_of(name) for name in libraries}
        if "numpy" in packages:
            libraries.add("numpy.random")
        for name in sorted(libraries):
            # The program meets the same error itself, if it ever comes to that import.
            with contextlib.suppress(Exception):
                importlib.import_module(name)
        self.runs_in_a_copy = RUNS_IN_A_COPY if packages <= STATELESS else 1
        self.loaded = set(sys.modules)

    def run(self, keyboard: Keyboard) -> int:
        """Runs it from a clean slate, as the interpreter would, and returns a wait status."""
        for name in sys.modules.keys() - self.loaded:
            if package_of(name) in self.own_modules:
                del sys.modules[name]
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        vars(main).update(__file__=str(self.path), __builtins__=builtins)
        sys.argv = [str(self.path)]
        sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), encoding="utf-8")
        # Closing an earlier run's stdin would wait for the thread that is blocked in it.
        self.keyboards.append(sys.stdin)
        sys.stdout = sys.stderr = os.fdopen(1, "w", encoding="utf-8", closefd=False)
        status = 0
        try:
            exec(self.code, vars(main))  # noqa: S102 (it is what this is for)
        except SystemExit as stop:
            if isinstance(stop.code, str):
                print(stop.code)
        except BaseException as error:  # noqa: BLE001 (as the interpreter does)
            frames = error.__traceback__
            traceback.print_exception(type(error), error, frames and frames.tb_next)
            status = UNCAUGHT_EXCEPTION << 8
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        return status


def imports_of(tree: ast.AST) -> set[str]:
    """The modules that a source imports, anywhere in it."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            names.add(node.module)
    return names


def package_of(module: str) -> str:
    """`numpy`, for `numpy.random`."""
    return module.partition(".")[0]


def answer_in_a_copy(program: Program, chance: Chance, requests: BinaryIO) -> None:
    """Reads one request and runs the program. It returns once the run is over.

    A program that waits for input cannot be stopped with an exception, which its own `except:`
    would catch. So it runs in a thread, and that thread is left blocked for good.
    """
    seed, limit, size = map(int, requests.readline().split())
    is_running = _thread.allocate_lock()
    is_running.acquire()
    started = time.clock_gettime_ns(time.CLOCK_PROCESS_CPUTIME_ID)

    def finish(status: int) -> None:
        spent = time.clock_gettime_ns(time.CLOCK_PROCESS_CPUTIME_ID) - started
        os.write(1, END_MARK + b"%11d %12d" % (status, spent // 1000))
        is_running.release()

    def stop() -> None:
        finish(0)
        if program.runs_in_a_copy == 1:
            os._exit(0)
        forever = _thread.allocate_lock()
        forever.acquire()
        forever.acquire()

    keyboard = Keyboard(requests.read(size), chance, stop)
    chance.fix(seed)
    signal.setitimer(signal.ITIMER_PROF, limit / 1e6)
    if program.runs_in_a_copy == 1:
        finish(program.run(keyboard))
    else:
        _thread.start_new_thread(lambda: finish(program.run(keyboard)), ())
    is_running.acquire()


class Copy:
    """A forked copy of this process, as the server sees it."""

    def __init__(self, program: Program, chance: Chance, private: list[int]) -> None:
        their_requests, self.requests = os.pipe()
        self.output, their_output = os.pipe()
        self.runs_left, self.microseconds = program.runs_in_a_copy, 0
        self.process = os.fork()
        if self.process == 0:
            try:
                os.dup2(their_output, 1)
                os.dup2(their_output, 2)
                for unused in (self.requests, self.output, their_output, *private):
                    os.close(unused)
                with open(their_requests, "rb") as requests:
                    for _ in range(program.runs_in_a_copy):
                        answer_in_a_copy(program, chance, requests)
            finally:
                os._exit(0)
        os.close(their_requests)
        os.close(their_output)

    def answer(self, request: bytes) -> tuple[int, int, bytes]:
        """The wait status, the microseconds and the output of one run."""
        os.write(self.requests, request)
        self.runs_left -= 1
        output = b""
        while more := os.read(self.output, min(MOST_BYTES - len(output), 65536)):
            output += more
            if output[-END_SIZE:].startswith(END_MARK):
                status, spent = map(int, output[-END_SIZE:][len(END_MARK) :].split())
                self.microseconds += spent
                if self.runs_left == 0:
                    self.bury()
                return status, spent, output[:-END_SIZE]
        return (*self.bury(), output)

    def bury(self) -> tuple[int, int]:
        """Waits for the copy's end. Returns its status, and the time that no run accounts for."""
        self.runs_left = 0
        os.close(self.requests)
        os.close(self.output)  # A copy that goes on printing now dies of SIGPIPE.
        _, status, usage = os.wait4(self.process, 0)
        return status, max(0, int((usage.ru_utime + usage.ru_stime) * 1e6) - self.microseconds)


def serve(path: Path) -> None:
    """Answers requests until stdin ends."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads do not survive a fork.
    _thread.stack_size(16 << 20)
    sys.modules["replay_server"] = sys.modules["__main__"]

    program, chance = Program(path), Chance()
    chance.install()
    sys.path.insert(0, str(path.parent))
    sys.stdout.flush()
    # The collector would touch every object, and so make each copy duplicate every page.
    gc.freeze()

    copy = None
    while header := requests.readline():
        if copy is None or copy.runs_left == 0:
            copy = Copy(program, chance, [requests.fileno(), answers.fileno()])
        status, microseconds, output = copy.answer(header + requests.read(int(header.split()[2])))
        answers.write(b"%d %d %d\n%b" % (status, microseconds, len(output), output))
        answers.flush()


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
