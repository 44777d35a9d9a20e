/* The sudoku lab in C.
 *
 *   ./sudoku < puzzle      solves nine rows of nine numbers, with 0 for a blank
 *   ./sudoku generar [S]   prints a random puzzle with one solution; S is a seed
 *
 * Step 1 finds the digits missing from each section, row and column, and keeps them in three
 * auxiliary matrices. Step 2 fills the grid by backtracking. Step 3 prints it as a game board. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    int grid[9][9];
    /* The auxiliary matrices: row_lacks[r][d] says that digit d is missing from row r. */
    bool section_lacks[9][10], row_lacks[9][10], column_lacks[9][10];
} Sudoku;

static int section_of(int row, int column) { return row / 3 * 3 + column / 3; }

/* A digit fits in a cell when its section, its row and its column all lack it. */
static bool fits(const Sudoku *s, int row, int column, int digit) {
    return s->section_lacks[section_of(row, column)][digit] && s->row_lacks[row][digit] &&
           s->column_lacks[column][digit];
}

/* Writes or erases a digit, and keeps the auxiliary matrices in step. */
static void mark(Sudoku *s, int row, int column, int digit, bool written) {
    s->grid[row][column] = written ? digit : 0;
    s->section_lacks[section_of(row, column)][digit] = !written;
    s->row_lacks[row][digit] = !written;
    s->column_lacks[column][digit] = !written;
}

/* Step 1. Fills the auxiliary matrices from the grid. Returns false if two clues clash. */
static bool find_missing(Sudoku *s) {
    for (int unit = 0; unit < 9; unit++) {
        for (int digit = 1; digit <= 9; digit++) {
            s->section_lacks[unit][digit] = true;
            s->row_lacks[unit][digit] = true;
            s->column_lacks[unit][digit] = true;
        }
    }
    for (int cell = 0; cell < 81; cell++) {
        int row = cell / 9, column = cell % 9, digit = s->grid[row][column];
        if (digit == 0) continue;
        if (!fits(s, row, column, digit)) return false;
        mark(s, row, column, digit, true);
    }
    return true;
}

/* The blank cell in which the fewest digits fit, or -1 if the grid is full. */
static int tightest_blank(const Sudoku *s) {
    int tightest = -1, fewest = 10;
    for (int cell = 0; cell < 81 && fewest > 1; cell++) {
        if (s->grid[cell / 9][cell % 9] != 0) continue;
        int options = 0;
        for (int digit = 1; digit <= 9; digit++) options += fits(s, cell / 9, cell % 9, digit);
        if (options < fewest) {
            fewest = options;
            tightest = cell;
        }
    }
    return tightest;
}

/* Step 2. Fills the blanks by backtracking. If that cannot be done, leaves them blank. */
static bool fill(Sudoku *s) {
    int cell = tightest_blank(s);
    if (cell < 0) return true;
    for (int digit = 1; digit <= 9; digit++) {
        if (!fits(s, cell / 9, cell % 9, digit)) continue;
        mark(s, cell / 9, cell % 9, digit, true);
        if (fill(s)) return true;
        mark(s, cell / 9, cell % 9, digit, false);
    }
    return false;
}

/* Step 3. Prints the grid as a game board, with a dot for a blank. */
static void print_board(const Sudoku *s) {
    const char *rule = "+-------+-------+-------+";
    for (int row = 0; row < 9; row++) {
        if (row % 3 == 0) puts(rule);
        for (int column = 0; column < 9; column++) {
            printf("%s%c ", column % 3 == 0 ? "| " : "", ".123456789"[s->grid[row][column]]);
        }
        puts("|");
    }
    puts(rule);
}

/* Puts the numbers 0 to count - 1 in a random order. */
static void shuffle(int numbers[], int count) {
    for (int i = 0; i < count; i++) {
        int j = rand() % (i + 1);
        numbers[i] = i;
        numbers[i] = numbers[j];
        numbers[j] = i;
    }
}

/* Whether some solution has a digit other than `digit` in this blank cell. */
static bool admits_another(const Sudoku *s, int row, int column, int digit) {
    for (int other = 1; other <= 9; other++) {
        if (other == digit || !fits(s, row, column, other)) continue;
        Sudoku trial = *s;
        mark(&trial, row, column, other, true);
        if (fill(&trial)) return true;
    }
    return false;
}

/* The bonus. The three sections on the diagonal share no row or column, so any random digits will
 * do there. Backtracking completes the grid, and then every clue that is not needed is erased. */
static void generate(Sudoku *s) {
    int order[81];
    for (int corner = 0; corner < 9; corner += 3) {
        shuffle(order, 9);
        for (int i = 0; i < 9; i++) s->grid[corner + i / 3][corner + i % 3] = order[i] + 1;
    }
    find_missing(s);
    fill(s);
    shuffle(order, 81);
    for (int i = 0; i < 81; i++) {
        int row = order[i] / 9, column = order[i] % 9, digit = s->grid[row][column];
        mark(s, row, column, digit, false);
        if (admits_another(s, row, column, digit)) mark(s, row, column, digit, true);
    }
}

/* Reads exactly 81 digits, each standing alone. */
static bool read_grid(Sudoku *s) {
    char word[3];
    int count = 0;
    for (; count < 81 && scanf("%2s", word) == 1; count++) {
        if (word[0] < '0' || word[0] > '9' || word[1] != '\0') return false;
        s->grid[count / 9][count % 9] = word[0] - '0';
    }
    /* Nothing may follow on the last line. Reading no further lets a person type the puzzle. */
    int next = getchar();
    while (next == ' ' || next == '\t' || next == '\r') next = getchar();
    return count == 81 && (next == '\n' || next == EOF);
}

int main(int argc, char *argv[]) {
    Sudoku s = {0};
    if (argc > 1 && argc <= 3 && strcmp(argv[1], "generar") == 0) {
        srand((unsigned)(argc == 3 ? atol(argv[2]) : time(NULL) + clock()));
        generate(&s);
    } else if (argc > 1) {
        fputs("uso: sudoku [generar [SEMILLA]]\n", stderr);
        return 2;
    } else if (!read_grid(&s)) {
        fputs("sudoku: se esperan nueve filas de nueve números del 0 al 9\n", stderr);
        return 2;
    } else if (!find_missing(&s) || !fill(&s)) {
        puts("sin solución");
        return 1;
    }
    print_board(&s);
    return 0;
}
