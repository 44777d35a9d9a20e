/* Halla la mejor forma de pagar cada cantidad, de la menor a la mayor. */
#include <stdio.h>

static int valor[10], dadas[10];
static int minimo[10001]; /* Las monedas que bastan para cada cantidad */
static int ultima[10001]; /* y cuál es la última de ellas. */

int main(void) {
    int tipos, monto;
    if (scanf("%d %d", &tipos, &monto) != 2) return 1;
    for (int i = 0; i < tipos; i++)
        if (scanf("%d", &valor[i]) != 1) return 1;

    for (int m = 1; m <= monto; m++) {
        minimo[m] = m;
        for (int i = 0; i < tipos && valor[i] <= m; i++) {
            if (minimo[m - valor[i]] + 1 < minimo[m]) {
                minimo[m] = minimo[m - valor[i]] + 1;
                ultima[m] = i;
            }
        }
    }
    for (int m = monto; m > 0; m -= valor[ultima[m]]) dadas[ultima[m]]++;
    for (int i = 0; i < tipos; i++) printf("%d%c", dadas[i], i + 1 < tipos ? ' ' : '\n');
    return 0;
}
