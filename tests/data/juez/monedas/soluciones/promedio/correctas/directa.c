/* Escribe solo el resultado: de aquí salen las respuestas que falten. */
#include <stdio.h>

int main(void) {
    int cantidad, nota, suma = 0;
    if (scanf("%d", &cantidad) != 1) return 1;
    for (int i = 0; i < cantidad && scanf("%d", &nota) == 1; i++) suma += nota;
    printf("%.4f\n", (double)suma / cantidad);
    return 0;
}
