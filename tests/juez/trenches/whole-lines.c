/* A right game that reads whole lines, and waits for a bare Enter at the start and after a miss. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct { int fila, columna, vivo; } Soldado;
static Soldado tropa[5];

static Soldado *en(int fila, int columna) {
    for (int i = 0; i < 5; i++)
        if (tropa[i].vivo && tropa[i].fila == fila && tropa[i].columna == columna) return &tropa[i];
    return NULL;
}

static int numero(const char *nombre) {
    char linea[64];
    printf("%s (1-8): ", nombre);
    while (fgets(linea, sizeof linea, stdin)) {
        if (atoi(linea) >= 1 && atoi(linea) <= 8) return atoi(linea);
        printf("Debe ser de 1 a 8. Otra vez: ");
    }
    exit(1);
}

int main(void) {
    char jugador[32];
    int soldados = 5, bombas = 15, invadido = 0;
    srand((unsigned)time(NULL));
    printf("== TRINCHERAS ==\nPulse Enter para empezar");
    getchar();
    printf("Escriba su nombre: ");
    fgets(jugador, sizeof jugador, stdin);
    for (int i = 0; i < 5;) {
        Soldado nuevo = {5 + rand() % 4, 1 + rand() % 8, 1};
        if (!en(nuevo.fila, nuevo.columna)) tropa[i++] = nuevo;
    }
    do {
        int fila = numero("Fila");
        Soldado *blanco = en(fila, numero("Columna"));
        bombas--;
        if (blanco) {
            blanco->vivo = 0;
            soldados--;
        } else {
            printf("Agua. Pulse Enter");
            getchar();
        }
        for (Soldado *s = tropa; s < tropa + 5; s++) {
            int f = s->fila, c = s->columna, paso = rand() % 2 ? 1 : -1;
            if (rand() % 2) f += paso; else c += paso;
            if (!s->vivo || f < 1 || f > 8 || c < 1 || c > 8 || en(f, c)) continue;
            s->fila = f, s->columna = c;
            invadido |= f == 1;
        }
        printf("soldados=%d\nbombas=%d\ninvadido=%d\n", soldados, bombas, invadido);
    } while (soldados && bombas && !invadido);
    printf("Gana el %s\n", soldados ? "INVASOR" : "DEFENSOR");
    return 0;
}
