/* The superstitious knight by local search.
 *
 * The walk grows by Warnsdorff's rule. When it is stuck, its tail is turned round so that it ends
 * on another square, from which it may grow again. The search stops at the colour bound or after a
 * fixed effort. It finds the optimum of every default case but, unlike malasZZ, proves nothing. */
#include <stdio.h>
#include <string.h>

enum { MAX_SQUARES = 400, ROUNDS = 40, MOVES_PER_SQUARE = 200 };

static int jumps[MAX_SQUARES][8], jump_count[MAX_SQUARES];
static int walk[MAX_SQUARES], length;
static int step[MAX_SQUARES]; /* The number of each square in the walk, or 0. */
static int best_step[MAX_SQUARES], best_length;

/* A number below `bound`. Unlike rand(), it is the same with every C library. */
static int random_below(int bound) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)((state >> 32) * (unsigned long long)bound >> 32);
}

/* Lists the jumps of each square that can be reached, and counts those squares by colour. */
static void explore(int n, int m, int square, int colour, int reached[2]) {
    reached[colour]++;
    step[square] = 1;
    for (int next = 0; next < n * n; next++) {
        int product = (next / n - square / n) * (next % n - square % n);
        if ((product != 2 && product != -2) || (next / n + next % n + 2) % m == 0) continue;
        jumps[square][jump_count[square]++] = next;
        if (!step[next]) explore(n, m, next, !colour, reached);
    }
}

static void visit(int square) {
    walk[length++] = square;
    step[square] = length;
}

/* Jumps to a free square, if there is any: usually the one with the fewest free squares beyond. */
static int grow(void) {
    int last = walk[length - 1], chosen = -1, fewest = 0;
    for (int i = 0; i < jump_count[last]; i++) {
        int next = jumps[last][i], exits = 0;
        if (step[next]) continue;
        for (int j = 0; j < jump_count[next]; j++) exits += !step[jumps[next][j]];
        if (exits == 0 || random_below(16) == 0) exits = 8;
        exits = exits * 16 + random_below(16);
        if (chosen < 0 || exits < fewest) {
            chosen = next;
            fewest = exits;
        }
    }
    if (chosen >= 0) visit(chosen);
    return chosen >= 0;
}

/* If the last square z is a jump from b, the walk a b c ... y z becomes a b z y ... c. */
static void turn_tail(void) {
    int last = walk[length - 1];
    int pivot = step[jumps[last][random_below(jump_count[last])]];
    if (!pivot) return;
    for (int i = pivot, j = length - 1; i < j; i++, j--) {
        int square = walk[i];
        step[walk[i] = walk[j]] = i + 1;
        step[walk[j] = square] = j + 1;
    }
}

static void search_from(int start, int bound) {
    memset(step, 0, sizeof step);
    length = 0;
    visit(start);
    for (int move = 0; move < MOVES_PER_SQUARE * bound; move++) {
        while (grow()) {}
        if (length > best_length) {
            best_length = length;
            memcpy(best_step, step, sizeof step);
        }
        if (best_length == bound) return;
        /* Giving up a square now and then lets the walk leave a dead end. */
        while (length > 1 && random_below(4) == 0) step[walk[--length]] = 0;
        turn_tail();
    }
}

int main(void) {
    int n, row, column, m, reached[2] = {0, 0};
    if (scanf("%d %d %d %d", &n, &row, &column, &m) != 4) return 1;
    int start = (row - 1) * n + column - 1;
    explore(n, m, start, 0, reached);
    /* Jumps alternate colours, so the scarcer colour limits the walk. */
    int bound = reached[0] > reached[1] ? 2 * reached[1] + 1 : 2 * reached[0];
    for (int round = 0; round < ROUNDS && best_length < bound; round++) search_from(start, bound);
    for (int square = 0; square < n * n; square++) {
        printf("%d%c", best_step[square], square % n == n - 1 ? '\n' : ' ');
    }
    return 0;
}
