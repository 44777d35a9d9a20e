/* The puzzle is a matrix of numbers. */
#include <stdio.h>

int sudoku[9][9] = {
    {5, 3, 0, 0, 7, 0, 0, 0, 0}, /* fila 1 */
    {6, 0, 0, 1, 9, 5, 0, 0, 0}, /* fila 2 */
    {0, 9, 8, 0, 0, 0, 0, 6, 0},
    {8, 0, 0, 0, 6, 0, 0, 0, 3},
    {4, 0, 0, 8, 0, 3, 0, 0, 1},
    {7, 0, 0, 0, 2, 0, 0, 0, 6},
    {0, 6, 0, 0, 0, 0, 2, 8, 0},
    {0, 0, 0, 4, 1, 9, 0, 0, 5},
    {0, 0, 0, 0, 8, 0, 0, 7, 9},
};

int valido(int fila, int columna, int n) {
    for (int i = 0; i < 9; i++) {
        if (sudoku[fila][i] == n || sudoku[i][columna] == n) return 0;
    }
    int arriba = fila - fila % 3;
    int izquierda = columna - columna % 3;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            if (sudoku[arriba + i][izquierda + j] == n) return 0;
        }
    }
    return 1;
}

int resolver(void) {
    for (int i = 0; i < 9; i++) {
        for (int j = 0; j < 9; j++) {
            if (sudoku[i][j] != 0) continue;
            for (int n = 1; n <= 9; n++) {
                if (valido(i, j, n)) {
                    sudoku[i][j] = n;
                    if (resolver()) return 1;
                    sudoku[i][j] = 0;
                }
            }
            return 0;
        }
    }
    return 1;
}

void imprimir(void) {
    for (int i = 0; i < 9; i++) {
        for (int j = 0; j < 9; j++) printf("%d ", sudoku[i][j]);
        printf("\n");
    }
}

int main(void) {
    imprimir();
    if (resolver()) imprimir();
    return 0;
}
