"""The puzzle is nine strings, with a dot for a blank."""

FILAS = [
    "53..7....",
    "6..195...",
    ".98....6.",
    "8...6...3",
    "4..8.3..1",
    "7...2...6",
    ".6....28.",
    "...419..5",
    "....8..79",
]


def vecinas(p):
    f, c = divmod(p, 9)
    caja = [(f // 3 * 3 + i // 3) * 9 + c // 3 * 3 + i % 3 for i in range(9)]
    return [*range(f * 9, f * 9 + 9), *range(c, 81, 9), *caja]


def soluciones(texto):
    p = texto.find(".")
    if p < 0:
        yield texto
        return
    for digito in sorted(set("123456789") - {texto[q] for q in vecinas(p)}):
        yield from soluciones(texto[:p] + digito + texto[p + 1 :])


print(next(soluciones("".join(FILAS))))
