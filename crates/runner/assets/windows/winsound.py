"""A silent stand-in for Windows's sound module."""

SND_ASYNC = SND_FILENAME = SND_ALIAS = MB_OK = 0


def Beep(*arguments: object) -> None:
    """Does nothing."""


MessageBeep = PlaySound = Beep
