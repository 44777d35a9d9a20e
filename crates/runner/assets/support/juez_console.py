"""Imported before a program under lenient rules, as console.c is linked into one.

It spends no time on sleeping or on clearing the screen, and finds the files that were handed in with it.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
import time

# Importing `typing` would cost every run more than the rest of this does.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

CONSOLE_COMMANDS = (
    *("cls", "clear", "reset", "tput", "color", "title"),
    *("mode", "chcp", "pause", "sleep", "timeout"),
)


def is_for_the_console(command: object) -> bool:
    """Whether `command`, a line or a list, only dresses the console or waits."""
    line = " ".join(map(str, command)) if isinstance(command, list) else str(command)
    words = "".join(c if c.isalpha() else " " for c in line.lower()).split()
    return not words or words[0] in CONSOLE_COMMANDS


def skipping_the_console(run: Callable[..., Any], result: object) -> Callable[..., Any]:
    """`run`, which gives `result` at once for a command that is for the console."""

    def wrapper(*arguments: Any, **options: Any) -> Any:
        if arguments and is_for_the_console(arguments[0]):
            return result
        return run(*arguments, **options)

    return wrapper


def skip_subprocesses() -> None:
    """Does for `subprocess` what is always done for `os.system`."""
    module: Any = __import__("subprocess")
    module.call = skipping_the_console(module.call, 0)
    module.run = skipping_the_console(module.run, module.CompletedProcess("", 0))


def found(path: object) -> object:
    """`path` may have the folders of the student's computer, where capitals did not matter."""
    whole = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(whole, str) or whole.startswith((sys.prefix, sys.base_prefix)):
        return path
    if os.access(whole, os.F_OK):
        return path
    name = whole.replace("\\", "/").rpartition("/")[2]
    alike = [other for other in os.listdir() if other.lower() == name.lower()]
    if not alike:
        return path
    return name if name in alike else min(alike)


class Finding:
    """A function whose first argument is a path. As a built-in, it is not bound by a class."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """Calls it on the path at which the file is."""
        if arguments:
            arguments = (found(arguments[0]), *arguments[1:])
        return self.function(*arguments, **options)


vars(time)["sleep"] = lambda _: None
vars(os)["system"] = skipping_the_console(os.system, 0)
vars(os)["stat"] = Finding(os.stat)
vars(io)["open"] = vars(builtins)["open"] = Finding(open)
