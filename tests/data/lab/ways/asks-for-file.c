/* It asks for the name of a file, whose numbers are separated by commas. It has no recursion. */
#include <stdio.h>

int m[9][9], huecos[81][2], total;

int choca(int x, int y) {
    for (int a = 0; a < 9; a++)
        for (int b = 0; b < 9; b++) {
            int vecina = a == x || b == y || (a / 3 == x / 3 && b / 3 == y / 3);
            if (vecina && (a != x || b != y) && m[a][b] == m[x][y]) return 1;
        }
    return 0;
}

int main(void) {
    char nombre[100];
    printf("Archivo: ");
    scanf("%99s", nombre);
    FILE *entrada = fopen(nombre, "r");
    if (entrada == NULL) return 1;
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < 9; j++) {
            fscanf(entrada, "%d", &m[i][j]);
            if (j < 8 && fgetc(entrada) != ',') return 1;
            if (m[i][j] == 0) huecos[total][0] = i, huecos[total++][1] = j;
        }
    for (int k = 0; k >= 0 && k < total;) {
        int x = huecos[k][0], y = huecos[k][1];
        do m[x][y]++;
        while (m[x][y] <= 9 && choca(x, y));
        if (m[x][y] > 9) m[x][y] = 0, k--;
        else k++;
    }
    for (int i = 0; i < 9; i++) {
        for (int j = 0; j < 9; j++) printf("%d ", m[i][j]);
        printf("\n");
    }
    return 0;
}
