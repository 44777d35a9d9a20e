"""A right game with a menu in every turn, a name that must be letters, and the column first."""

import random


class Campo:
    def __init__(self):
        casillas = [(f, c) for f in range(5, 9) for c in range(1, 9)]
        self.soldados = set(random.sample(casillas, 5))
        self.bombas = 15

    def avanzar(self):
        for f, c in sorted(self.soldados):
            vecinas = {(f - 1, c), (f + 1, c), (f, c - 1), (f, c + 1)} - self.soldados
            libres = sorted(v for v in vecinas if 1 <= min(v) and max(v) <= 8)
            if libres:
                self.soldados.remove((f, c))
                self.soldados.add(random.choice(libres))

    @property
    def invadido(self):
        return int(any(f == 1 for f, _ in self.soldados))


while not input("Nombre del defensor: ").isalpha():
    print("Solo letras.")
campo = Campo()
while campo.soldados and campo.bombas and not campo.invadido:
    if input("1) Disparar\n2) Rendirse\n> ") == "2":
        break
    columna = int(input("¿Columna? "))
    fila = int(input("¿Fila? "))
    campo.bombas -= 1
    campo.soldados.discard((fila, columna))
    campo.avanzar()
    print(f"💣 soldados={len(campo.soldados)} | bombas={campo.bombas} | invadido={campo.invadido}")
print("Gana el", "INVASOR" if campo.soldados else "DEFENSOR")
