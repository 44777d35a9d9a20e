"""Warnsdorff's rule with no search. It asks for each number, and prints lists."""

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def free_squares(row: int, column: int) -> list[tuple[int, int]]:
    """Where the knight may go next."""
    found = []
    for down, right in JUMPS:
        r, c = row + down, column + right
        if 0 <= r < size and 0 <= c < size and (r + c + 2) % unlucky and not board[r][c]:
            found.append((r, c))
    return found


def walk(row: int, column: int) -> None:
    """Numbers the squares, always going to the one with the fewest exits."""
    step = 1
    while True:
        board[row][column] = step
        options = free_squares(row, column)
        if not options:
            return
        row, column = min(options, key=lambda square: len(free_squares(*square)) or 9)
        step += 1


size = int(input("Tamaño: "))
first_row = int(input("Fila: ")) - 1
first_column = int(input("Columna: ")) - 1
unlucky = int(input("M: "))
board = [[0] * size for _ in range(size)]
walk(first_row, first_column)
for line in board:
    print(line)
