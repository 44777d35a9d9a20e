#include <stdio.h>

int mcd(int a, int b) { return b == 0 ? a : mcd(b, a % b); }

int main(void) {
    printf("Prueba: %d\n", mcd(12, 18));
    return 0;
}
