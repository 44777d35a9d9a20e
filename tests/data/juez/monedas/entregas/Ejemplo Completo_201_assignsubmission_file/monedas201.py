"""Guarda el mejor pago de cada cantidad."""

k, m = map(int, input().split())
valores = [int(dato) for dato in input().split()]
pagos = [[0] * k]
for cantidad in range(1, m + 1):
    opciones = []
    for i, valor in enumerate(valores):
        if valor <= cantidad:
            pago = pagos[cantidad - valor].copy()
            pago[i] += 1
            opciones.append(pago)
    pagos.append(min(reversed(opciones), key=sum))
print(*pagos[m])
