"""Counts the work of the four ways to solve a sudoku in docs/aprender.md.

    python3 metodos.py < puzzle      takes nine rows of nine numbers, with 0 for a blank

A step is a digit written. A look is a cell of the grid, or of an auxiliary matrix, that is read to
learn whether a digit fits.
"""

from __future__ import annotations

import sys

METHODS = ["revisar al final", "revisar al escribir", "matrices auxiliares", "casilla más difícil"]
DIGITS = range(1, 10)
CELLS = range(81)


def units_of(cell: int) -> list[int]:
    """The cell's row (0 to 8), column (9 to 17) and section (18 to 26)."""
    row, column = divmod(cell, 9)
    return [row, 9 + column, 18 + row // 3 * 3 + column // 3]


UNITS = [units_of(cell) for cell in CELLS]
MEMBERS = [[cell for cell in CELLS if unit in UNITS[cell]] for unit in range(27)]


class Search:
    """A grid, and its three auxiliary matrices one under another."""

    def __init__(self, clues: list[int], method: str) -> None:
        self.method = method
        self.grid = [0] * 81
        self.lacks = [[True] * 10 for _ in range(27)]
        self.steps = self.looks = 0
        for cell, digit in enumerate(clues):
            if digit:
                self.mark(cell, digit, is_written=True)

    def mark(self, cell: int, digit: int, is_written: bool) -> None:
        """Writes or erases a digit, and keeps the matrices in step."""
        self.grid[cell] = digit if is_written else 0
        for unit in UNITS[cell]:
            self.lacks[unit][digit] = not is_written

    def fits_by_grid(self, cell: int, digit: int) -> bool:
        """Walks along the cell's row, column and section."""
        for unit in UNITS[cell]:
            for other in MEMBERS[unit]:
                self.looks += 1
                if other != cell and self.grid[other] == digit:
                    return False
        return True

    def fits_by_matrices(self, cell: int, digit: int) -> bool:
        """Asks whether the cell's row, column and section all lack the digit."""
        for unit in UNITS[cell]:
            self.looks += 1
            if not self.lacks[unit][digit]:
                return False
        return True

    def options(self, cell: int) -> list[int]:
        """The digits that the method tries in a blank."""
        if self.method == "revisar al final":
            return list(DIGITS)
        fits = self.fits_by_grid if self.method == "revisar al escribir" else self.fits_by_matrices
        return [digit for digit in DIGITS if fits(cell, digit)]

    def fill(self) -> bool:
        """Fills the blanks by backtracking. If that cannot be done, leaves them blank."""
        blanks = [cell for cell in CELLS if self.grid[cell] == 0]
        if not blanks:
            if self.method == "revisar al final":
                return all(self.fits_by_grid(cell, self.grid[cell]) for cell in CELLS)
            return True
        cell = blanks[0]
        if self.method == "casilla más difícil":
            cell = min(blanks, key=lambda blank: len(self.options(blank)))
        for digit in self.options(cell):
            self.steps += 1
            self.mark(cell, digit, is_written=True)
            if self.fill():
                return True
            self.mark(cell, digit, is_written=False)
        return False


def main() -> None:
    """Prints the work of each method."""
    clues = [int(word) for word in sys.stdin.read().split()]
    # Each blank more multiplies the work of the first method by nine.
    for method in METHODS if clues.count(0) <= 5 else METHODS[1:]:
        search = Search(clues, method)
        if not search.fill():
            sys.exit("sin solución")
        print(f"{method:<22}{search.steps:>8} pasos{search.looks:>10} consultas")


if __name__ == "__main__":
    main()
