/* Trincheras as a student might write it, on a matrix. The tests put `#define SWITCHES "…"` above
 * this text: each word turns on a style, which is right, or a mistake. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define HAS(word) (strstr(" " SWITCHES " ", " " word " ") != NULL)

int board[8][8], fired[8][8], soldiers, shells, invaded;

void hide(void) {
    memset(board, 0, sizeof board);
    memset(fired, 0, sizeof fired);
    invaded = 0;
    shells = HAS("sixteen-shells") ? 16 : 15;
    for (soldiers = 0; soldiers < 5;) {
        if (HAS("srand-in-a-loop")) srand(time(NULL));
        int row = HAS("wrong-rows") ? 3 + rand() % 4 : 4 + rand() % 4, column = rand() % 8;
        if (board[row][column] && !HAS("repeated-squares")) continue;
        board[row][column] = 1;
        soldiers++;
    }
}

void step(int row, int column) {
    static const int DOWN[] = {-1, 1, 0, 0, 1, 1, -1, -1}, RIGHT[] = {0, 0, -1, 1, 1, -1, 1, -1};
    for (int tries = HAS("stays-if-blocked") ? 1 : 50; tries > 0; tries--) {
        int way = rand() % (HAS("diagonal") ? 8 : 4), r = row + DOWN[way], c = column + RIGHT[way];
        int is_inside = r >= 0 && r < 8 && c >= 0 && c < 8;
        if (is_inside ? board[r][c] && !HAS("steps-on-another") : !HAS("leaves-the-board")) continue;
        board[row][column] = 0;
        if (is_inside) board[r][c] = 1;
        if (r == 0 && !HAS("no-invasion")) invaded = 1;
        return;
    }
}

void march(void) {
    int before[8][8];
    memcpy(before, board, sizeof board);
    for (int i = 0; i < 64 && !HAS("no-movement"); i++) {
        if (HAS("sweep") ? board[i / 8][i % 8] : before[i / 8][i % 8]) step(i / 8, i % 8);
    }
}

void status(void) {
    for (int i = 0; i < 64 && HAS("board"); i++) {
        printf("%d%c", board[i / 8][i % 8], i % 8 == 7 ? '\n' : ' ');
    }
    if (HAS("synonyms")) {
        printf("\033[32mMUNICIONES\033[0m: %d | Invasores restantes: %d | Invadido: %s\n", shells,
               soldiers, invaded ? "True" : "False");
    } else {
        printf(">> Quedan: soldados=%d ,\nbombas=%d\ninvadido=%d\n", soldiers, shells, invaded);
    }
}

void pause_here(void) {
    printf("Presiona Enter para continuar...");
    while (getchar() != '\n') {}
    getchar();
}

void ask(int *row, int *column) {
    if (HAS("one-line")) {
        printf("Disparo (fila,columna): ");
        scanf("%d,%d", row, column);
    } else if (HAS("column-first")) {
        printf("x: ");
        scanf("%d", column);
        printf("y: ");
        scanf("%d", row);
    } else {
        printf(">> Dispara mortero fila: ");
        scanf("%d", row);
        printf(">> columna: ");
        scanf("%d", column);
    }
    if (!HAS("from-zero")) --*row, --*column;
}

int is_over(void) {
    return (soldiers == 0 && !HAS("no-victory")) || invaded || (shells == 0 && !HAS("no-last-shell"));
}

void play(void) {
    hide();
    while (!is_over()) {
        int row = -1, column = -1;
        if (HAS("status-first")) status();
        ask(&row, &column);
        if (row == 8 && HAS("ghosts-in-row-eight")) {
            /* What an unchecked read past the matrix may do, without the undefined behaviour. */
            soldiers -= column < 3, shells--;
            status();
        }
        if (row < 0 || row > 7 || column < 0 || column > 7) continue;
        if (fired[row][column]++ && HAS("refuses-repeats")) continue;
        if (HAS("steps-first")) march();
        shells--;
        if (board[row][column]) {
            if (!HAS("survives")) board[row][column] = 0;
            soldiers--;
            puts("¡Impacto!");
            if (HAS("pauses-on-a-hit")) pause_here();
            if (HAS("crashes-on-a-hit") && soldiers == 2) abort();
        }
        if (!HAS("steps-first")) march();
        if (!HAS("status-first")) status();
        if (HAS("pauses")) pause_here();
    }
    puts(soldiers == 0 ? "Ganaste" : "Perdiste");
}

int main(void) {
    int choice = 1;
    if (HAS("seeds-from-an-address")) srand((unsigned)((size_t)&choice >> 4));
    else if (!HAS("no-srand")) srand(time(NULL));
    if (HAS("crashes-at-the-start") && rand() % 10 > 0) *(volatile int *)NULL = 1;
    if (HAS("menu")) {
        char name[32];
        printf("Empiezas con soldados=5 y bombas=15.\nTu nombre: ");
        scanf("%31s", name);
        printf("1. Jugar\n2. Salir\nOpción: ");
        scanf("%d", &choice);
    }
    while (choice != 2) {
        play();
        if (!HAS("again")) break;
        printf("¿Otra vez? (2 para salir): ");
        scanf("%d", &choice);
    }
    return 0;
}
