/* The lazy knight by iterative deepening: is there a trap in 0 jumps, in 1, in 2...? */
#include <stdio.h>

static const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int RIGHT[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static int n, step[20][20];

static int is_free(int row, int column) {
    return row >= 0 && row < n && column >= 0 && column < n && !step[row][column];
}

static int gets_stuck(int row, int column, int number, int jumps_left) {
    int exits = 0;
    step[row][column] = number;
    for (int i = 0; i < 8; i++) {
        if (!is_free(row + DOWN[i], column + RIGHT[i])) continue;
        exits++;
        if (jumps_left == 0) break;
        if (gets_stuck(row + DOWN[i], column + RIGHT[i], number + 1, jumps_left - 1)) return 1;
    }
    if (exits == 0) return 1;
    step[row][column] = 0;
    return 0;
}

int main(void) {
    int row, column;
    if (scanf("%d %d %d", &n, &row, &column) != 3) return 1;
    for (int jumps = 0; !gets_stuck(row - 1, column - 1, 1, jumps); jumps++) {}
    for (row = 0; row < n; row++) {
        for (column = 0; column < n; column++) {
            printf("%d%c", step[row][column], column == n - 1 ? '\n' : ' ');
        }
    }
    return 0;
}
