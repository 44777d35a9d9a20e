#include <stdio.h>

int main(void) {
    int n;
    float nota, total = 0;
    printf("Cantidad de notas (1 a 100): ");
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        printf("Nota %d: ", i);
        scanf("%f", &nota);
        total += nota;
    }
    printf("El promedio de las %d notas es %.2f\n", n, total / n);
    return 0;
}
