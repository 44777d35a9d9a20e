"""Warnsdorff's rule with no backtracking: always legal, often short of the optimum."""

Square = tuple[int, int]
JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]

n, row, column, m = map(int, input().split())
lines = range(1, n + 1)
free = {(x, y) for x in lines for y in lines if (x + y) % m != 0}
steps: dict[Square, int] = {}


def exits(square: Square) -> list[Square]:
    """The free squares that are one jump away."""
    targets = [(square[0] + down, square[1] + right) for down, right in JUMPS]
    return [target for target in targets if target in free]


options = [(row, column)]
while options:
    # A dead end is the last resort.
    here = min(options, key=lambda option: len(exits(option)) or 9)
    free.remove(here)
    steps[here] = len(steps) + 1
    options = exits(here)

for x in lines:
    print(*(steps.get((x, y), 0) for y in lines))
