"""Promedio de notas."""

n = int(input("Número de notas: "))
suma = 0
for _ in range(n):
    suma += int(input("Nota: "))
print("Promedio:", suma / n)
