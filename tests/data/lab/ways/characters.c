/* The puzzle is a matrix of characters, with a space for a blank. */
#include <stdio.h>

char t[9][9] = {
    {'5', '3', ' ', ' ', '7', ' ', ' ', ' ', ' '}, {'6', ' ', ' ', '1', '9', '5', ' ', ' ', ' '},
    {' ', '9', '8', ' ', ' ', ' ', ' ', '6', ' '}, {'8', ' ', ' ', ' ', '6', ' ', ' ', ' ', '3'},
    {'4', ' ', ' ', '8', ' ', '3', ' ', ' ', '1'}, {'7', ' ', ' ', ' ', '2', ' ', ' ', ' ', '6'},
    {' ', '6', ' ', ' ', ' ', ' ', '2', '8', ' '}, {' ', ' ', ' ', '4', '1', '9', ' ', ' ', '5'},
    {' ', ' ', ' ', ' ', '8', ' ', ' ', '7', '9'}};

int repetido(int f, int c, char d) {
    for (int i = 0; i < 9; i++) {
        if (t[f][i] == d) return 1;
        if (t[i][c] == d) return 1;
        if (t[3 * (f / 3) + i / 3][3 * (c / 3) + i % 3] == d) return 1;
    }
    return 0;
}

int avanza(int f, int c) {
    if (c == 9) return f == 8 || avanza(f + 1, 0);
    if (t[f][c] != ' ') return avanza(f, c + 1);
    for (char d = '1'; d <= '9'; d++) {
        if (repetido(f, c, d)) continue;
        t[f][c] = d;
        if (avanza(f, c + 1)) return 1;
    }
    t[f][c] = ' ';
    return 0;
}

int main(void) {
    avanza(0, 0);
    for (int i = 0; i < 9; i++) printf("%.9s\n", t[i]);
    return 0;
}
