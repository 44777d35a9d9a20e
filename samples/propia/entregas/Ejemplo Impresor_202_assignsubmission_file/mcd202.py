import math


def mcd(a: int, b: int) -> None:
    print("El resultado es", math.gcd(a, b))
