"""A stand-in for Windows's keyboard module. Keys are never taken from stdin."""

import importlib
import itertools
import sys

# subprocess takes this module as a sign that it is on Windows, so it is loaded without it.
_myself = sys.modules[__name__]
sys.modules[__name__] = None  # type: ignore[assignment]
importlib.import_module("subprocess")
sys.modules[__name__] = _myself

# Any key ends a pause, and one of these ends a question such as «¿otra vez?».
_KEYS = itertools.cycle("nN\r\x1b0q ")


def getwch() -> str:
    """The next key."""
    return next(_KEYS)


def getch() -> bytes:
    """The next key, as a byte."""
    return getwch().encode()


def kbhit() -> bool:
    """Whether a key is waiting, as one always is."""
    return True


getche, getwche = getch, getwch
