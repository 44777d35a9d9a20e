/* Divide dos enteros, y pierde los decimales. */
#include <stdio.h>

int main(void) {
    int cantidad, nota, suma = 0;
    if (scanf("%d", &cantidad) != 1) return 1;
    for (int i = 0; i < cantidad && scanf("%d", &nota) == 1; i++) suma += nota;
    printf("%.2f\n", (double)(suma / cantidad));
    return 0;
}
