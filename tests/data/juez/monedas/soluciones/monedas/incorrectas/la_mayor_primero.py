"""Da siempre la moneda más grande que cabe, que no siempre es lo mejor."""

_, monto = map(int, input().split())
dadas = []
for valor in reversed(input().split()):
    cantidad, monto = divmod(monto, int(valor))
    dadas.append(cantidad)
print(*reversed(dadas))
