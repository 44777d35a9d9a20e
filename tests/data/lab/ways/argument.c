/* The puzzle is in a file that is named on the command line, with dots for blanks. */
#include <stdio.h>

int celda[81], filas[9], columnas[9], cajas[9];

void cambia(int p, int d) {
    filas[p / 9] ^= 1 << d;
    columnas[p % 9] ^= 1 << d;
    cajas[p / 27 * 3 + p % 9 / 3] ^= 1 << d;
}

int busca(int p) {
    while (p < 81 && celda[p]) p++;
    if (p == 81) return 1;
    int usados = filas[p / 9] | columnas[p % 9] | cajas[p / 27 * 3 + p % 9 / 3];
    for (int d = 1; d <= 9; d++) {
        if (usados >> d & 1) continue;
        cambia(p, celda[p] = d);
        if (busca(p + 1)) return 1;
        cambia(p, d);
    }
    return celda[p] = 0;
}

int main(int argc, char **argv) {
    FILE *archivo = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!archivo) return puts("uso: sudoku ARCHIVO");
    for (int p = 0, c; p < 81 && (c = fgetc(archivo)) != EOF;) {
        if (c == '.') p++;
        if (c >= '1' && c <= '9') celda[p] = c - '0', cambia(p++, c - '0');
    }
    busca(0);
    for (int p = 0; p < 81; p++) printf("%d%c", celda[p], p % 9 == 8 ? '\n' : ' ');
    return 0;
}
