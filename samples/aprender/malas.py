"""The superstitious knight by backtracking, with the prunings of docs/aprender.md.

echo 5 1 1 3 | python3 malas.py          prints a longest walk
echo 5 1 1 3 | python3 malas.py contar   counts the steps that each pruning leaves
echo 4 1 1 3 | python3 malas.py arbol    draws the search tree
"""

from __future__ import annotations

import sys

Square = tuple[int, int]
JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
PRUNINGS = ["sin poda", "alcanzables", "alcanzables y colores"]


class Search:
    """The walk so far, the longest one yet, and the squares that are still free."""

    def __init__(self, size: int, unlucky: int, pruning: str) -> None:
        lines = range(1, size + 1)
        self.free = {(row, column) for row in lines for column in lines if (row + column) % unlucky}
        self.pruning = pruning
        self.walk: list[Square] = []
        self.best: list[Square] = []
        self.steps = 0
        self.draws_tree = False

    def jumps(self, here: Square) -> list[Square]:
        """The free squares one jump away, in reading order."""
        landings = [(here[0] + down, here[1] + right) for down, right in JUMPS]
        return [square for square in landings if square in self.free]

    def reachable(self, here: Square) -> set[Square]:
        """The free squares that some series of jumps leads to."""
        found: set[Square] = set()
        waiting = [here]
        while waiting:
            for square in self.jumps(waiting.pop()):
                if square not in found:
                    found.add(square)
                    waiting.append(square)
        return found

    def bound(self, here: Square) -> int:
        """No walk from here has more jumps than this."""
        squares = self.reachable(here)
        if self.pruning == "alcanzables":
            return len(squares)
        # Jumps alternate colours, and the first goes to the other one.
        same = sum(1 for square in squares if sum(square) % 2 == sum(here) % 2)
        other = len(squares) - same
        return 2 * same + 1 if other > same else 2 * other

    def explore(self, here: Square) -> None:
        """Steps on `here`, tries every way to go on, and steps back."""
        self.steps += 1
        self.walk.append(here)
        self.free.remove(here)
        is_record = len(self.walk) > len(self.best)
        if is_record:
            self.best = self.walk.copy()
        is_hopeless = self.pruning != "sin poda" and len(self.walk) + self.bound(here) <= len(
            self.best
        )
        self.draw(here, is_record, is_hopeless)
        if not is_hopeless:
            for square in self.jumps(here):
                self.explore(square)
        self.free.add(here)
        self.walk.pop()

    def draw(self, here: Square, is_record: bool, is_hopeless: bool) -> None:
        """Prints this step as a line of the tree, if the tree is wanted."""
        if not self.draws_tree:
            return
        note = ""
        if not self.jumps(here):
            note = f"  sin salida: {len(self.walk)}" + (", récord" if is_record else "")
        elif is_hopeless:
            note = f"  poda: {len(self.walk)} + {self.bound(here)} no pasa de {len(self.best)}"
        print("│  " * (len(self.walk) - 1) + f"{here[0]},{here[1]}{note}")


def main(mode: list[str]) -> None:
    """Reads N R C M, and does what `mode` says."""
    size, row, column, unlucky = map(int, input().split())
    if mode == ["contar"]:
        for pruning in PRUNINGS:
            search = Search(size, unlucky, pruning)
            search.explore((row, column))
            print(f"{pruning:<22}{search.steps:>8} pasos, {len(search.best)} casillas")
        return
    search = Search(size, unlucky, "alcanzables" if mode == ["arbol"] else PRUNINGS[-1])
    search.draws_tree = mode == ["arbol"]
    search.explore((row, column))
    if not search.draws_tree:
        number = {square: index for index, square in enumerate(search.best, 1)}
        for row in range(1, size + 1):
            print(*(number.get((row, column), 0) for column in range(1, size + 1)))


if __name__ == "__main__":
    main(sys.argv[1:])
