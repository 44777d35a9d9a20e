"""Pregunta y rotula, como hacen los alumnos."""

cantidad = int(input("¿Cuántas notas son? "))
notas = [int(input(f"Ingrese la nota {i + 1}: ")) for i in range(cantidad)]
print(f"El promedio es {sum(notas) / cantidad:.2f}")
