"""The sudoku lab in Python.

    python3 sudoku.py < puzzle      solves nine rows of nine numbers, with 0 for a blank
    python3 sudoku.py generar [S]   prints a random puzzle with one solution; S is a seed

Step 1 finds the digits missing from each section, row and column, and keeps them in three
auxiliary matrices. Step 2 fills the grid by backtracking. Step 3 prints it as a game board.
"""

from __future__ import annotations

import copy
import random
import sys

Cell = tuple[int, int]
CELLS = [(row, column) for row in range(9) for column in range(9)]
DIGITS = range(1, 10)


class Sudoku:
    """A grid, and the auxiliary matrices: for each unit, the digits that it lacks."""

    def __init__(self) -> None:
        self.grid = [[0] * 9 for _ in range(9)]
        self.section_lacks = [set(DIGITS) for _ in range(9)]
        self.row_lacks = [set(DIGITS) for _ in range(9)]
        self.column_lacks = [set(DIGITS) for _ in range(9)]

    def lacks(self, cell: Cell) -> tuple[set[int], set[int], set[int]]:
        """The digits missing from the cell's section, row and column."""
        row, column = cell
        section = row // 3 * 3 + column // 3
        return self.section_lacks[section], self.row_lacks[row], self.column_lacks[column]

    def options(self, cell: Cell) -> set[int]:
        """A digit fits in a cell when its section, its row and its column all lack it."""
        section, row, column = self.lacks(cell)
        return section & row & column

    def write(self, cell: Cell, digit: int) -> None:
        """Writes a digit that fits, and keeps the auxiliary matrices in step."""
        self.grid[cell[0]][cell[1]] = digit
        for missing in self.lacks(cell):
            missing.remove(digit)

    def erase(self, cell: Cell) -> int:
        """Undoes `write`, and returns the digit that was there."""
        digit = self.grid[cell[0]][cell[1]]
        self.grid[cell[0]][cell[1]] = 0
        for missing in self.lacks(cell):
            missing.add(digit)
        return digit

    def find_missing(self, clues: list[int]) -> bool:
        """Step 1. Fills the auxiliary matrices from the 81 clues. False if two of them clash."""
        for cell, digit in zip(CELLS, clues):
            if digit in self.options(cell):
                self.write(cell, digit)
            elif digit != 0:
                return False
        return True

    def fill(self) -> bool:
        """Step 2. Fills the blanks by backtracking. If that cannot be done, leaves them blank."""
        blanks = [(row, column) for row, column in CELLS if self.grid[row][column] == 0]
        if not blanks:
            return True
        cell = min(blanks, key=lambda blank: len(self.options(blank)))
        for digit in sorted(self.options(cell)):
            self.write(cell, digit)
            if self.fill():
                return True
            self.erase(cell)
        return False

    def print_board(self) -> None:
        """Step 3. Prints the grid as a game board, with a dot for a blank."""
        rule = "+-------+-------+-------+"
        for row, digits in enumerate(self.grid):
            if row % 3 == 0:
                print(rule)
            signs = [str(digit or ".") for digit in digits]
            print("|", *signs[:3], "|", *signs[3:6], "|", *signs[6:], "|")
        print(rule)

    def admits_another(self, cell: Cell, digit: int) -> bool:
        """Whether some solution has a digit other than `digit` in this blank cell."""
        for other in self.options(cell) - {digit}:
            trial = copy.deepcopy(self)
            trial.write(cell, other)
            if trial.fill():
                return True
        return False

    def generate(self) -> None:
        """The bonus: turns an empty grid into a random puzzle.

        The three sections on the diagonal share no row or column, so any random digits will do
        there. Backtracking completes the grid, and then every clue that is not needed is erased.
        """
        for corner in (0, 3, 6):
            for i, digit in enumerate(random.sample(DIGITS, 9)):
                self.write((corner + i // 3, corner + i % 3), digit)
        self.fill()
        for cell in random.sample(CELLS, 81):
            digit = self.erase(cell)
            if self.admits_another(cell, digit):
                self.write(cell, digit)


def read_clues() -> list[int] | None:
    """Reads exactly 81 digits, each standing alone, and nothing past the line of the last."""
    words: list[bytes] = []
    while len(words) < 81 and (line := sys.stdin.buffer.readline()):
        words += line.split()
    if len(words) != 81 or not all(len(word) == 1 and word.isdigit() for word in words):
        return None
    return [int(word) for word in words]


def main(args: list[str]) -> int:
    """Runs the program, and returns its exit status."""
    sudoku = Sudoku()
    if args[:1] == ["generar"] and len(args) <= 2:
        random.seed(args[1] if len(args) == 2 else None)
        sudoku.generate()
    elif args:
        print("uso: sudoku.py [generar [SEMILLA]]", file=sys.stderr)
        return 2
    elif (clues := read_clues()) is None:
        print("sudoku: se esperan nueve filas de nueve números del 0 al 9", file=sys.stderr)
        return 2
    elif not sudoku.find_missing(clues) or not sudoku.fill():
        print("sin solución")
        return 1
    sudoku.print_board()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
