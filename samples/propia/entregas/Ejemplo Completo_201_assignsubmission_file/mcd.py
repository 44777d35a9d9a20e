def mcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return a


print("Prueba:", mcd(12, 18))
primero = int(input("Un número: "))
print(mcd(primero, int(input("Otro: "))))
