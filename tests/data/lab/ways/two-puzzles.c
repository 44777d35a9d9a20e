/* Of its two puzzles it solves the second, where -1 is a blank. */
#include <stdio.h>

int facil[81] = {
    5, 3, -1, 6, 7, 8, 9, 1, 2,  6, 7, 2, 1, 9, 5, 3, 4, 8,  1, 9, 8, 3, 4, 2, 5, 6, 7,
    8, 5, 9, 7, 6, 1, 4, 2, 3,  4, 2, 6, 8, -1, 3, 7, 9, 1,  7, 1, 3, 9, 2, 4, 8, 5, 6,
    9, 6, 1, 5, 3, 7, 2, 8, 4,  2, 8, 7, 4, 1, 9, 6, 3, 5,  3, 4, 5, 2, 8, 6, 1, 7, -1};
int dificil[81] = {
    5, 3, -1, -1, 7, -1, -1, -1, -1,  6, -1, -1, 1, 9, 5, -1, -1, -1,  -1, 9, 8, -1, -1, -1, -1, 6, -1,
    8, -1, -1, -1, 6, -1, -1, -1, 3,  4, -1, -1, 8, -1, 3, -1, -1, 1,  7, -1, -1, -1, 2, -1, -1, -1, 6,
    -1, 6, -1, -1, -1, -1, 2, 8, -1,  -1, -1, -1, 4, 1, 9, -1, -1, 5,  -1, -1, -1, -1, 8, -1, -1, 7, 9};

void tacha(const int *s, int casilla, int *tachado) {
    const int *fila = s + casilla / 9 * 9, *esquina = s + casilla / 27 * 27 + casilla % 9 / 3 * 3;
    for (int k = 0; k < 9; k++) {
        tachado[fila[k] + 1] = tachado[s[casilla % 9 + 9 * k] + 1] = 1;
        tachado[esquina[k / 3 * 9 + k % 3] + 1] = 1;
    }
}

int completa(int *s) {
    int casilla = 0, tachado[11] = {0};
    while (s[casilla] > 0)
        if (++casilla > 80) return 1;
    tacha(s, casilla, tachado);
    for (s[casilla] = 1; s[casilla] < 10; s[casilla]++)
        if (!tachado[s[casilla] + 1] && completa(s)) return 1;
    s[casilla] = -1;
    return 0;
}

int main(void) {
    if (!completa(dificil)) return 1;
    for (int k = 0; k < 81; k++) printf(k % 9 ? " %d" : "\n%d", dificil[k]);
    return 0;
}
