"""Juzga una respuesta de «monedas», como un validador de salidas de Kattis.

Se llama con tres rutas: la entrada, la respuesta del docente y una carpeta
para sus mensajes. Lo que escribió el alumno llega por la entrada estándar.
"""

import sys
from pathlib import Path

ACEPTADA = 42
RECHAZADA = 43


def juzgar(entrada: str, respuesta: str, salida: list[bytes]) -> tuple[float, str]:
    """El puntaje, de 0 a 1, y lo que se le dice al alumno."""
    _, monto, *valores = map(int, entrada.split())
    son_cantidades = all(dato.isdigit() and len(dato) < 10 for dato in salida)
    if len(salida) != len(valores) or not son_cantidades:
        return 0, f"se esperaban {len(valores)} cantidades, y nada más"

    cantidades = [int(dato) for dato in salida]
    pagado = sum(cantidades[i] * valor for i, valor in enumerate(valores))
    if pagado != monto:
        return 0, f"paga {pagado} en vez de {monto}"

    usadas, minimo = sum(cantidades), sum(map(int, respuesta.split()))
    if usadas < minimo:
        # Al terminar con otro estado, la nota queda pendiente.
        sys.exit("la respuesta del docente no es la mejor")
    if usadas > minimo:
        return 0.5, f"usa {usadas} monedas, y bastan {minimo}"
    return 1, "usa el menor número de monedas"


def main() -> int:
    """Deja el mensaje y el puntaje en la carpeta, y da el veredicto."""
    entrada, respuesta, carpeta = map(Path, sys.argv[1:4])
    salida = sys.stdin.buffer.read().split()
    puntaje, mensaje = juzgar(entrada.read_text(), respuesta.read_text(), salida)
    (carpeta / "teammessage.txt").write_text(mensaje, encoding="utf-8")
    if puntaje == 0:
        return RECHAZADA
    (carpeta / "score.txt").write_text(str(puntaje))
    return ACEPTADA


sys.exit(main())
