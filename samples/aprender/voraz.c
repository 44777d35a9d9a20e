/* The superstitious knight with no backtracking, for docs/aprender.md to find its fault: it always
 * jumps to the square with the fewest exits (Warnsdorff's rule), and never takes a jump back. */
#include <stdio.h>

static const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int RIGHT[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
static int size, unlucky, board[21][21];

static int is_free(int row, int column) {
    int is_on_board = row >= 1 && row <= size && column >= 1 && column <= size;
    return is_on_board && (row + column) % unlucky != 0 && !board[row][column];
}

static int exits(int row, int column) {
    int count = 0;
    for (int jump = 0; jump < 8; jump++) count += is_free(row + DOWN[jump], column + RIGHT[jump]);
    return count;
}

int main(void) {
    int row, column;
    if (scanf("%d %d %d %d", &size, &row, &column, &unlucky) != 4) return 1;
    for (int number = 1;; number++) {
        board[row][column] = number;
        int best = -1, fewest = 9;
        for (int jump = 0; jump < 8; jump++) {
            int to_row = row + DOWN[jump], to_column = column + RIGHT[jump];
            if (is_free(to_row, to_column) && exits(to_row, to_column) < fewest) {
                best = jump;
                fewest = exits(to_row, to_column);
            }
        }
        if (best < 0) break;
        row += DOWN[best];
        column += RIGHT[best];
    }
    for (row = 1; row <= size; row++) {
        for (column = 1; column <= size; column++) {
            printf("%d%c", board[row][column], column == size ? '\n' : ' ');
        }
    }
    return 0;
}
