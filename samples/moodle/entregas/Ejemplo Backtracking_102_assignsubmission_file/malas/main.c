/* Plain backtracking: every walk is tried, until it tires and prints the best so far. */
#include <stdio.h>
#include <string.h>

long patience = 300000;
int n, m, record, board[21][21], best[21][21];

void jump(int row, int column, int step) {
    if (row < 1 || row > n || column < 1 || column > n) return;
    if ((row + column) % m == 0 || board[row][column] || patience-- <= 0) return;
    board[row][column] = step;
    if (step > record) {
        record = step;
        memcpy(best, board, sizeof board);
    }
    for (int down = -2; down <= 2; down++) {
        for (int right = -2; right <= 2; right++) {
            if (down * down + right * right == 5) jump(row + down, column + right, step + 1);
        }
    }
    board[row][column] = 0;
}

int main(void) {
    int row, column;
    if (scanf("%d %d %d %d", &n, &row, &column, &m) != 4) return 1;
    jump(row, column, 1);
    for (row = 1; row <= n; row++) {
        for (column = 1; column <= n; column++) printf("%d ", best[row][column]);
        printf("\n");
    }
    return 0;
}
