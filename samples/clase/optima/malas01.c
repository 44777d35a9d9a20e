/* The superstitious knight, by the method of malasZZ (docs/knights.md explains it).
 *
 * A walk of L squares is a path of L jumps from the start to an imaginary exit. A cover is any L
 * jumps with one at the start, one at the exit and at most two elsewhere. The search adds rules
 * until the cover is a walk, or no cover is left. */
#include <stdio.h>
#include <string.h>

/* Squares are numbered as they are reached. The exit and a pool for each colour come after. */
enum { START = 0, EXIT = 400, POOL = 401, VERTICES = 403, NOBODY = -1 };
enum { IMPOSSIBLE, FOUND, UNFINISHED };

static int squares, row[EXIT], column[EXIT], colour[POOL];
static int neighbours[POOL][EXIT], degree[POOL];
static int mates[POOL][2], count[POOL], least[POOL], most[POOL];
static char avoided[POOL][POOL];
static long patience;

static void add(int a, int b) { mates[a][count[a]++] = b, mates[b][count[b]++] = a; }
static int other_mate(int a, int mate) { return mates[a][mates[a][0] == mate]; }
static int has_jump(int a, int b) { return mates[a][0] == b || mates[a][1] == b; }
static int is_loose(int a) { return least[a] < count[a] && count[a] < most[a]; }

static void drop(int a, int b) {
    mates[a][0] = other_mate(a, b), mates[a][1] = NOBODY, count[a]--;
    mates[b][0] = other_mate(b, a), mates[b][1] = NOBODY, count[b]--;
}

static int may_jump(int a, int b) {
    if (a == EXIT || b == EXIT) return !avoided[a][b];
    int product = (row[a] - row[b]) * (column[a] - column[b]);
    return product * product == 4 && !avoided[a][b];
}

static int came_from[VERTICES], queue[VERTICES], queued;

static void reach(int vertex, int from) {
    if (came_from[vertex] == NOBODY) came_from[vertex] = from, queue[queued++] = vertex;
}

/* Looks for an alternating path, which adds a jump whenever it leaves the colour `adding`. */
static int find_path(int adding, int from, int to) {
    int door[2] = {NOBODY, NOBODY};
    memset(came_from, NOBODY, sizeof came_from);
    queued = 0;
    reach(from, from);
    for (int next = 0; came_from[to] == NOBODY; next++) {
        if (next == queued && to >= POOL && door[to - POOL] != NOBODY) reach(to, door[to - POOL]);
        for (int c = 0; c < 2 && next == queued; c++) {
            if (door[c] != NOBODY) reach(POOL + c, door[c]);
        }
        if (next == queued) return 0;
        int here = queue[next];
        if (here >= POOL) {
            for (int a = 0; a < squares; a++) {
                int can_change = colour[a] == adding ? count[a] < most[a] : count[a] > least[a];
                if (POOL + colour[a] == here && can_change) reach(a, here);
            }
            continue;
        }
        int adds = colour[here] == adding;
        for (int i = 0; i < (adds ? degree[here] : count[here]); i++) {
            int there = adds ? neighbours[here][i] : mates[here][i];
            if (!adds || (!has_jump(here, there) && !avoided[here][there])) reach(there, here);
        }
        if (adds ? count[here] > least[here] : count[here] < most[here]) {
            door[colour[here]] = here;
            if (to == POOL + colour[here] && (is_loose(here) || from >= POOL)) reach(to, here);
        }
    }
    return 1;
}

/* Applies such a path. One between two squares replaces the jump that joins them. */
static int shift(int adding, int from, int to) {
    if (!find_path(adding, from, to)) return 0;
    if (from < POOL && to < POOL) drop(from, to);
    for (int adds = 0; adds < 2; adds++) {
        for (int here = to; here != from; here = came_from[here]) {
            int before = came_from[here];
            if (before >= POOL || here >= POOL || (colour[before] == adding) != adds) continue;
            (adds ? add : drop)(before, here);
        }
    }
    return 1;
}

/* Lists the piece through `first`. The path ends with the exit, and a cycle where it began. */
static int trace(int first, int *piece) {
    int length = 2;
    piece[0] = first, piece[1] = mates[first][0];
    for (; piece[length - 1] != first && piece[length - 1] != EXIT; length++) {
        piece[length] = other_mate(piece[length - 1], piece[length - 2]);
    }
    return length;
}

/* Exchanges a-b and c-d for a-c and b-d, for any c and d in another piece. */
static int exchange(int a, const int *label) {
    for (int i = 0; i < degree[a]; i++) {
        int c = neighbours[a][i];
        if (count[c] == 0 || label[c] == label[a] || avoided[a][c]) continue;
        for (int j = 0; j < count[a] * count[c]; j++) {
            int b = mates[a][j / count[c]], d = mates[c][j % count[c]];
            if (!may_jump(b, d)) continue;
            drop(a, b), drop(c, d), add(a, c), add(b, d);
            return 1;
        }
    }
    return 0;
}

/* Joins what it can. Lists the shortest piece that remains, and returns 0 if it is the only one. */
static int join(int *piece) {
    for (;;) {
        int label[POOL] = {0}, pieces = 0, shortest = START, fewest = VERTICES, joined = 0;
        for (int a = 0; a < squares; a++) {
            if (label[a] || count[a] == 0) continue;
            int length = trace(a, piece);
            pieces++;
            for (int i = 0; i < length; i++) label[piece[i]] = pieces;
            if (length < fewest) fewest = length, shortest = a;
        }
        for (int a = 0; a < squares && !joined; a++) joined = label[a] && exchange(a, label);
        if (!joined) return pieces == 1 ? 0 : trace(shortest, piece);
    }
}

static int backtrack(void);

/* Goes on if the cover was `repaired` to obey the latest rule. */
static int go_on(int repaired) {
    patience -= !repaired;
    return repaired ? backtrack() : IMPOSSIBLE;
}

static int skip_or_visit(int a) {
    most[a] = 0;
    int outcome = go_on(shift(!colour[a], a, POOL + colour[a]));
    most[a] = 2;
    if (outcome != IMPOSSIBLE) return outcome;
    least[a] = 2;
    while (count[a] < 2 && shift(colour[a], a, POOL + colour[a])) {}
    outcome = go_on(count[a] == 2);
    least[a] = 0;
    return outcome;
}

static int backtrack(void) {
    if (patience <= 0) return UNFINISHED;
    int loose = NOBODY, piece[VERTICES];
    for (int a = 0; a < squares; a++) {
        if (is_loose(a) && (loose == NOBODY || degree[a] < degree[loose])) loose = a;
    }
    if (loose != NOBODY) return skip_or_visit(loose);

    int length = join(piece), outcome = length == 0 ? FOUND : IMPOSSIBLE;
    patience--;
    for (int i = 1; i < length && outcome == IMPOSSIBLE; i++) {
        int a = piece[i - 1], b = piece[i];
        avoided[a][b] = avoided[b][a] = 1;
        outcome = go_on(!has_jump(a, b) || shift(colour[a], a, b));
        avoided[a][b] = avoided[b][a] = 0;
    }
    return outcome;
}

static int has_walk_of(int length) {
    colour[EXIT] = length % 2;
    memset(mates, NOBODY, sizeof mates);
    memset(count, 0, sizeof count);
    memset(degree, 0, sizeof degree);
    for (int a = 0; a < squares; a++) {
        least[a] = 0, most[a] = 2;
        for (int b = 0; b < squares; b++) {
            if (may_jump(a, b)) neighbours[a][degree[a]++] = b;
        }
        if (colour[a] == colour[EXIT]) continue;
        neighbours[a][degree[a]++] = EXIT, neighbours[EXIT][degree[EXIT]++] = a;
    }
    least[START] = most[START] = least[EXIT] = most[EXIT] = 1;
    /* The shortest walk that ends on the right colour is a cover to grow from. */
    int last = length % 2 ? START : neighbours[START][0];
    if (last != START) add(START, last);
    add(last, EXIT);
    for (int jumps = 2 - length % 2; jumps < length; jumps++) {
        if (!shift(0, POOL, POOL + 1)) return 0;
    }
    for (long allowed = 20;; allowed += allowed / 4) {
        patience = allowed;
        int outcome = backtrack();
        if (outcome != UNFINISHED) return outcome == FOUND;
    }
}

int main(void) {
    static int seen[21][21], step[21][21], walk[VERTICES];
    int n, m, of_colour[2] = {0, 0};
    if (scanf("%d %d %d %d", &n, &row[START], &column[START], &m) != 4) return 1;
    seen[row[START]][column[START]] = squares = 1;
    for (int a = 0; a < squares; a++) {
        of_colour[colour[a]]++;
        for (int i = 0; i < 25; i++) {
            int down = i / 5 - 2, right = i % 5 - 2, r = row[a] + down, c = column[a] + right;
            if (down * down + right * right != 5 || r < 1 || r > n || c < 1 || c > n) continue;
            if ((r + c) % m == 0 || seen[r][c]++) continue;
            row[squares] = r, column[squares] = c, colour[squares++] = !colour[a];
        }
    }
    int length = of_colour[0] > of_colour[1] ? 2 * of_colour[1] + 1 : 2 * of_colour[0];
    while (!has_walk_of(length)) length--;

    trace(START, walk);
    for (int i = 0; i < length; i++) step[row[walk[i]]][column[walk[i]]] = i + 1;
    for (int r = 1; r <= n; r++) {
        for (int c = 1; c <= n; c++) printf("%d%c", step[r][c], c == n ? '\n' : ' ');
    }
    return 0;
}
