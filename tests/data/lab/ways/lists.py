"""The puzzle is lists, with None for a blank. It goes through every solution."""

N = None
tablero = [
    [5, 3, N, N, 7, N, N, N, N],
    [6, N, N, 1, 9, 5, N, N, N],
    [N, 9, 8, N, N, N, N, 6, N],
    [8, N, N, N, 6, N, N, N, 3],
    [4, N, N, 8, N, 3, N, N, 1],
    [7, N, N, N, 2, N, N, N, 6],
    [N, 6, N, N, N, N, 2, 8, N],
    [N, N, N, 4, 1, 9, N, N, 5],
    [N, N, N, N, 8, N, N, 7, 9],
]


def posible(y, x, n):
    for i in range(9):
        if tablero[y][i] == n:
            return False
    for i in range(9):
        if tablero[i][x] == n:
            return False
    for i in range(3):
        for j in range(3):
            if tablero[y // 3 * 3 + i][x // 3 * 3 + j] == n:
                return False
    return True


def resolver():
    for y in range(9):
        for x in range(9):
            if tablero[y][x] is None:
                for n in range(1, 10):
                    if posible(y, x, n):
                        tablero[y][x] = n
                        resolver()
                        tablero[y][x] = None
                return
    for fila in tablero:
        print(fila)
    input("¿Otra solución?")


resolver()
