"""The trincheras exam in Python.

The computer hides five soldiers in the last four rows of an 8×8 board. Each turn the player fires
a shell, and then every soldier takes a random step. Rows and columns are counted from 1.
"""

from __future__ import annotations

import random
import sys

Square = tuple[int, int]
LINES = range(1, 9)
HIDING_ROWS = range(5, 9)
SOLDIERS = 5
SHELLS = 15


class Game:
    """Where the soldiers stand, and how many shells are left."""

    def __init__(self) -> None:
        hiding_places = [(row, column) for row in HIDING_ROWS for column in LINES]
        self.soldiers = random.sample(hiding_places, SOLDIERS)
        self.shells = SHELLS

    def fire(self, target: Square) -> None:
        """Spends a shell, and destroys the soldier on the target if there is one."""
        self.shells -= 1
        if target in self.soldiers:
            self.soldiers.remove(target)

    def is_free(self, square: Square) -> bool:
        """Whether the square is on the board, and nobody stands there."""
        row, column = square
        return row in LINES and column in LINES and square not in self.soldiers

    def move_soldiers(self) -> None:
        """Moves each soldier to a random free neighbour. One that is surrounded stays."""
        for index, (row, column) in enumerate(self.soldiers):
            neighbours = [
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            ]
            options = [square for square in neighbours if self.is_free(square)]
            if options:
                self.soldiers[index] = random.choice(options)

    def is_invaded(self) -> bool:
        """Whether a soldier has reached the first row."""
        return any(row == 1 for row, _ in self.soldiers)

    def ending(self) -> str | None:
        """How the game has ended, or None if it goes on."""
        if not self.soldiers:
            return "gana el DEFENSOR"
        if self.is_invaded():
            return "gana el INVASOR, llegó a la primera línea"
        if self.shells == 0:
            return "gana el INVASOR, no quedan bombas"
        return None


def ask(prompt: str) -> int:
    """Asks until it gets a number from 1 to 8."""
    while True:
        answer = input(f">> {prompt}: ").strip()
        if answer.isdecimal() and int(answer) in LINES:
            return int(answer)
        print("Escribe un número del 1 al 8.")


def main() -> None:
    """Plays one game."""
    game = Game()
    while game.ending() is None:
        game.fire((ask("Dispara mortero fila"), ask("columna")))
        game.move_soldiers()
        print(f">> Quedan: soldados={len(game.soldiers)} ,")
        print(f"bombas={game.shells}")
        print(f"invadido={int(game.is_invaded())}")
    print(f">> Fin: {game.ending()}")


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        sys.exit(2)
