"""A right game that pauses only after a miss, and offers to surrender and to play again."""

from random import randint


def partida():
    soldados = []
    while len(soldados) < 5:
        casilla = [randint(5, 8), randint(1, 8)]
        if casilla not in soldados:
            soldados.append(casilla)
    for bombas in range(14, -1, -1):
        disparo = [int(n) for n in input("Disparo (fila,columna): ").split(",")]
        if disparo in soldados:
            soldados.remove(disparo)
        else:
            input("Fallaste. Presiona Enter...")
        for soldado in soldados:
            destino = soldado[:]
            destino[randint(0, 1)] += 2 * randint(0, 1) - 1
            if destino not in soldados and all(1 <= n <= 8 for n in destino):
                soldado[:] = destino
        invadido = any(fila == 1 for fila, _ in soldados)
        print("soldados =", len(soldados), "bombas =", bombas, "invadido =", int(invadido))
        if invadido or not soldados or bombas == 0:
            return not soldados
        if input("¿Te quieres rendir? (si/no) ") == "si":
            return False
    return False


while input("¿Empezamos una partida? (si/no) ") == "si":
    print("¡Ganaste!" if partida() else "Perdiste")
