"""The lazy knight by backtracking, with the prunings of docs/aprender.md.

echo 4 2 2 | python3 flojo.py          prints a shortest walk that gets stuck
echo 4 2 2 | python3 flojo.py contar   counts the steps that each pruning leaves
"""

from __future__ import annotations

import sys

Square = tuple[int, int]
JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
PRUNINGS = ["sin poda", "récord", "límite creciente"]


class Search:
    """The walk so far, the shortest stuck one yet, and the squares that are still free."""

    def __init__(self, size: int, pruning: str) -> None:
        self.free = {(row, column) for row in range(1, size + 1) for column in range(1, size + 1)}
        self.pruning = pruning
        self.walk: list[Square] = []
        self.best: list[Square] = []
        self.limit = size * size  # No walk of more squares is worth trying.
        self.steps = 0

    def jumps(self, here: Square) -> list[Square]:
        """The free squares one jump away, in reading order."""
        landings = [(here[0] + down, here[1] + right) for down, right in JUMPS]
        return [square for square in landings if square in self.free]

    def explore(self, here: Square) -> None:
        """Steps on `here`, tries every way to go on, and steps back."""
        self.steps += 1
        self.walk.append(here)
        self.free.remove(here)
        jumps = self.jumps(here)
        if not jumps and (not self.best or len(self.walk) < len(self.best)):
            self.best = self.walk.copy()
            if self.pruning != "sin poda":
                self.limit = len(self.best) - 1
        for square in jumps:
            if len(self.walk) < self.limit:
                self.explore(square)
        self.free.add(here)
        self.walk.pop()

    def solve(self, start: Square) -> None:
        """Leaves the answer in `best`."""
        if self.pruning != "límite creciente":
            self.explore(start)
            return
        self.limit = 0
        while not self.best:
            self.limit += 1
            self.explore(start)


def main(mode: list[str]) -> None:
    """Reads N R C, and does what `mode` says."""
    size, row, column = map(int, input().split())
    if mode == ["contar"]:
        # From 5×5 on, trying every walk takes minutes or years.
        for pruning in PRUNINGS if size <= 4 else PRUNINGS[1:]:
            search = Search(size, pruning)
            search.solve((row, column))
            print(f"{pruning:<22}{search.steps:>8} pasos, {len(search.best)} casillas")
        return
    search = Search(size, PRUNINGS[-1])
    search.solve((row, column))
    number = {square: index for index, square in enumerate(search.best, 1)}
    for row in range(1, size + 1):
        print(*(number.get((row, column), 0) for column in range(1, size + 1)))


if __name__ == "__main__":
    main(sys.argv[1:])
