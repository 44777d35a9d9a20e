/* Right but slow: it tries every walk, and stops early only if one meets the colour bound. */
#include <stdio.h>
#include <string.h>

static int n, m, bound, record, board[400], best[400];

static int can_jump(int from, int to) {
    int product = (to / n - from / n) * (to % n - from % n);
    return product * product == 4 && (to / n + to % n + 2) % m != 0 && !board[to];
}

static int exits(int from) {
    int count = 0;
    for (int to = 0; to < n * n; to++) count += can_jump(from, to);
    return count;
}

static void extend(int here, int length) {
    board[here] = length;
    if (length > record) {
        record = length;
        memcpy(best, board, sizeof board);
    }
    for (int fewest = 0; fewest < 8; fewest++) {
        for (int next = 0; next < n * n && record < bound; next++) {
            if (can_jump(here, next) && exits(next) == fewest) extend(next, length + 1);
        }
    }
    board[here] = 0;
}

int main(void) {
    int row, column, same = 0, other = 0;
    if (scanf("%d %d %d %d", &n, &row, &column, &m) != 4) return 1;
    for (int i = 0; i < n * n; i++) {
        int sum = i / n + i % n + 2;
        if (sum % m != 0 && sum % 2 == (row + column) % 2) same++;
        if (sum % m != 0 && sum % 2 != (row + column) % 2) other++;
    }
    bound = same > other ? 2 * other + 1 : 2 * same;
    extend((row - 1) * n + column - 1, 1);
    for (int i = 0; i < n * n; i++) printf("%d%s", best[i], (i + 1) % n ? " " : "\n");
    return 0;
}
