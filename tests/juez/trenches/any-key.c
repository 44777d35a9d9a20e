/* A right game on a matrix with a border, which offers instructions and pauses as on Windows. */
#include <conio.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main() {
    int m[10][10] = {0}, df[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
    int f, c, n = 0, bombas = 15, invadido = 0, turno;
    char respuesta;
    srand(time(0));
    for (f = 0; f < 10; f++) m[f][0] = m[f][9] = m[0][f] = m[9][f] = -1;
    while (n < 5) {
        f = rand() % 4 + 5, c = rand() % 8 + 1;
        if (m[f][c] == 0) m[f][c] = 1, n++;
    }
    printf("Quieres ver las instrucciones? [S/N]: ");
    scanf(" %c", &respuesta);
    if (respuesta == 's' || respuesta == 'S') {
        puts("Destruye a los 5 soldados con tus 15 bombas.");
        system("pause");
    }
    for (turno = 1; n > 0 && bombas > 0 && invadido == 0; turno++) {
        system("cls");
        printf("--- Turno %d ---\nCoordenadas del disparo (fila columna): ", turno);
        scanf("%d %d", &f, &c);
        bombas--;
        if (f > 0 && f < 9 && c > 0 && c < 9 && m[f][c] > 0) m[f][c] = 0, n--;
        for (f = 1; f < 9; f++)
            for (c = 1; c < 9; c++) {
                int d = rand() % 4;
                if (m[f][c] != turno) continue;
                m[f][c] = turno + 1;
                if (m[f + df[d]][c + dc[d]] != 0) continue;
                m[f + df[d]][c + dc[d]] = turno + 1, m[f][c] = 0;
                if (f + df[d] == 1) invadido = 1;
            }
        printf("soldados=%d bombas=%d invadido=%d\nPresione una tecla...", n, bombas, invadido);
        getch();
    }
    puts(n == 0 ? "VICTORIA" : "DERROTA");
    getch();
}
