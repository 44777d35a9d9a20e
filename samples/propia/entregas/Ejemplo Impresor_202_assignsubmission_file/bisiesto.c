#include <stdio.h>

int main(void) {
    int anio;
    scanf("%d", &anio);
    puts(anio % 4 == 0 ? "es bisiesto" : "no es bisiesto");
    return 0;
}
