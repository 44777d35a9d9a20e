"""The lazy knight always jumps to the square with the fewest exits, and never looks further."""

n, row, column = map(int, input().split())
free = {(x, y) for x in range(1, n + 1) for y in range(1, n + 1)}
order: dict[tuple[int, int], int] = {}


def exits(x: int, y: int) -> list[tuple[int, int]]:
    """The free squares that are one jump away."""
    return sorted(to for to in free if abs((to[0] - x) * (to[1] - y)) == 2)


choices = [(row, column)]
while choices:
    here = min(choices, key=lambda to: len(exits(*to)))
    free.discard(here)
    order[here] = len(order) + 1
    choices = exits(*here)
for x in range(1, n + 1):
    print(" ".join(str(order.get((x, y), 0)) for y in range(1, n + 1)))
