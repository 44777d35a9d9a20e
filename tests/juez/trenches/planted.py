"""Trincheras as a student might write it, on a list.

The tests fill in SWITCHES: each word turns on a style, which is right, or a mistake.
"""

import random
import time

SWITCHES = []
WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
if "diagonal" in SWITCHES:
    WAYS += [(1, 1), (1, -1), (-1, 1), (-1, -1)]

if "no-srand" in SWITCHES:
    random.seed(42)
if "seeds-from-the-clock" in SWITCHES:
    random.seed(int(time.time()))
below = random.SystemRandom().randrange if "system-random" in SWITCHES else random.randrange
# LIBRARY


def hide():
    soldiers = []
    while len(soldiers) < 5:
        square = (below(8) if "wrong-rows" in SWITCHES else 4 + below(4), below(8))
        if square not in soldiers or "repeated-squares" in SWITCHES:
            soldiers.append(square)
    return soldiers


def step(soldiers, index):
    options = []
    for down, right in WAYS:
        row, column = soldiers[index][0] + down, soldiers[index][1] + right
        is_inside = (0 <= row < 8 and 0 <= column < 8) or "leaves-the-board" in SWITCHES
        if is_inside and ((row, column) not in soldiers or "steps-on-another" in SWITCHES):
            options.append((row, column))
    if options:
        soldiers[index] = options[below(len(options))]


def march(soldiers):
    if "sweep" in SWITCHES:
        for square in [(row, column) for row in range(8) for column in range(8)]:
            if square in soldiers:
                step(soldiers, soldiers.index(square))
    elif "no-movement" not in SWITCHES:
        for index in range(len(soldiers)):
            step(soldiers, index)


def ask():
    first = 0 if "from-zero" in SWITCHES else 1
    while True:
        try:
            if "one-line" in SWITCHES:
                row, column = map(int, input("Fila y columna: ").split())
            elif "column-first" in SWITCHES:
                column, row = int(input("Columna: ")), int(input("Fila: "))
            else:
                row, column = int(input("Fila: ")), int(input("Columna: "))
            if 0 <= row - first < 8 and 0 <= column - first < 8:
                return row - first, column - first
        except:  # noqa: E722 (students write it, and it catches whatever would stop them)
            print("Eso no son números.")
        print("No vale.")


def play():
    soldiers, shells, alive = hide(), 15, 5
    fatal = 15 - below(4) if "crashes-in-mid-game" in SWITCHES and below(10) > 0 else None
    while True:
        target = ask()
        if shells == fatal:
            print(soldiers[5])
        if "steps-first" in SWITCHES:
            march(soldiers)
        if target not in soldiers or "free-hits" not in SWITCHES:
            shells -= 1
        if target in soldiers and "immune" not in SWITCHES:
            alive -= 1
            if "survives" not in SWITCHES:
                soldiers.remove(target)
        if "steps-first" not in SWITCHES:
            march(soldiers)
        invaded = any(row == 0 for row, _ in soldiers)
        is_over = (
            (alive == 0 and "no-victory" not in SWITCHES)
            or (invaded and "no-invasion" not in SWITCHES)
            or (shells == 0 and "no-last-shell" not in SWITCHES)
            or ("ends-at-row-two" in SWITCHES and any(row == 1 for row, _ in soldiers))
        )
        if not (is_over and "omits-last-status" in SWITCHES):
            print(f"Soldados: {alive}, Bombas: {shells}, Invadido: {invaded}")
        if is_over:
            return
        time.sleep(1)


if "menu" in SWITCHES:
    print("Hola,", input("¿Cómo te llamas? "))
    input("Pulsa Enter para empezar")
play()
while "again" in SWITCHES and input("¿Otra vez? (s/n) ") != "n":
    play()
