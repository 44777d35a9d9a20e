/* The trincheras exam in C.
 *
 * The computer hides five soldiers in the last four rows of an 8×8 board. Each turn the player
 * fires a shell, and then every soldier takes a random step. The player counts rows and columns
 * from 1, and the matrix counts them from 0. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIZE = 8, SOLDIERS = 5, SHELLS = 15, HIDING_ROWS = 4 };

typedef struct {
    int row, column;
} Square;

typedef struct {
    bool occupied[SIZE][SIZE];
    int soldiers, shells;
} Game;

/* Draws squares of the last rows until five different ones have come up. */
static void hide_soldiers(Game *game) {
    while (game->soldiers < SOLDIERS) {
        int row = SIZE - HIDING_ROWS + rand() % HIDING_ROWS, column = rand() % SIZE;
        if (game->occupied[row][column]) continue;
        game->occupied[row][column] = true;
        game->soldiers++;
    }
}

/* Spends a shell, and destroys the soldier on the target if there is one. */
static void fire(Game *game, Square target) {
    game->shells--;
    if (game->occupied[target.row][target.column]) {
        game->occupied[target.row][target.column] = false;
        game->soldiers--;
    }
}

static bool is_free(const Game *game, Square square) {
    bool is_on_board =
        square.row >= 0 && square.row < SIZE && square.column >= 0 && square.column < SIZE;
    return is_on_board && !game->occupied[square.row][square.column];
}

/* Moves one soldier to a random free neighbour. Drawing from a list of the free ones, and not
 * until a free one comes up, is what keeps a surrounded soldier from hanging the game. */
static void step(Game *game, Square from) {
    static const Square DIRECTIONS[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    Square options[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        Square to = {from.row + DIRECTIONS[i].row, from.column + DIRECTIONS[i].column};
        if (is_free(game, to)) options[count++] = to;
    }
    if (count == 0) return;
    Square to = options[rand() % count];
    game->occupied[from.row][from.column] = false;
    game->occupied[to.row][to.column] = true;
}

/* Lists the soldiers before it moves any. Moving them while sweeping the matrix would meet those
 * that went down or right a second time. */
static void move_soldiers(Game *game) {
    Square soldiers[SOLDIERS];
    int count = 0;
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            if (game->occupied[row][column]) soldiers[count++] = (Square){row, column};
        }
    }
    for (int i = 0; i < count; i++) step(game, soldiers[i]);
}

static bool is_invaded(const Game *game) {
    for (int column = 0; column < SIZE; column++) {
        if (game->occupied[0][column]) return true;
    }
    return false;
}

/* Asks until it gets a number from 1 to 8, and returns it counted from 0. */
static int ask(const char *prompt) {
    for (;;) {
        char word[16], *rest;
        printf(">> %s: ", prompt);
        if (scanf("%15s", word) != 1) exit(2);
        long number = strtol(word, &rest, 10);
        if (*rest == '\0' && number >= 1 && number <= SIZE) return (int)number - 1;
        printf("Escribe un número del 1 al %d.\n", SIZE);
    }
}

/* How the game has ended, or NULL if it goes on. */
static const char *ending(const Game *game) {
    if (game->soldiers == 0) return "gana el DEFENSOR";
    if (is_invaded(game)) return "gana el INVASOR, llegó a la primera línea";
    if (game->shells == 0) return "gana el INVASOR, no quedan bombas";
    return NULL;
}

int main(void) {
    Game game = {.shells = SHELLS};
    srand((unsigned)time(NULL));
    hide_soldiers(&game);
    while (!ending(&game)) {
        Square target;
        target.row = ask("Dispara mortero fila");
        target.column = ask("columna");
        fire(&game, target);
        move_soldiers(&game);
        printf(">> Quedan: soldados=%d ,\nbombas=%d\ninvadido=%d\n", game.soldiers, game.shells,
               is_invaded(&game));
    }
    printf(">> Fin: %s\n", ending(&game));
    return 0;
}
