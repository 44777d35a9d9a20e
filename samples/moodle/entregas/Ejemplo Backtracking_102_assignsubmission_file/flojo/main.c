/* Plain backtracking, written on Windows. A walk as long as the best so far is given up. */
#include <conio.h>
#include <stdio.h>
#include <string.h>

int n, record = 401, board[20][20], best[20][20];
int down[8] = {2, 1, -1, -2, -2, -1, 1, 2}, right[8] = {1, 2, 2, 1, -1, -2, -2, -1};

void jump(int row, int column, int step) {
    int exits = 0;
    if (step >= record) return;
    board[row][column] = step;
    for (int i = 0; i < 8; i++) {
        int r = row + down[i], c = column + right[i];
        if (r < 0 || r >= n || c < 0 || c >= n || board[r][c]) continue;
        exits++;
        jump(r, c, step + 1);
    }
    if (exits == 0) {
        record = step;
        memcpy(best, board, sizeof board);
    }
    board[row][column] = 0;
}

int main(void) {
    int row, column;
    scanf_s("%d %d %d", &n, &row, &column);
    jump(row - 1, column - 1, 1);
    for (row = 0; row < n; row++) {
        for (column = 0; column < n; column++) printf("%d ", best[row][column]);
        printf("\n");
    }
    getch();
    return 0;
}
