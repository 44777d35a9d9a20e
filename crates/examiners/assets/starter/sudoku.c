/* Laboratorio de sudoku
 *
 * Nombre:
 * Página de la que tomé mi sudoku:
 *
 * Completa las funciones. Puedes agregar otras, y cambiar sus parámetros. */
#include <stdio.h>

/* Cambia este sudoku por el tuyo. Un 0 es una casilla vacía. */
int sudoku[9][9] = {
    {0, 0, 0, 0, 1, 0, 0, 0, 5},
    {0, 2, 0, 0, 0, 4, 8, 1, 0},
    {0, 0, 7, 6, 0, 9, 0, 0, 0},
    {0, 0, 0, 9, 7, 8, 0, 0, 4},
    {0, 4, 0, 0, 0, 0, 0, 7, 0},
    {5, 0, 0, 4, 2, 6, 0, 0, 0},
    {0, 0, 0, 5, 0, 2, 6, 0, 0},
    {0, 6, 2, 3, 0, 0, 0, 8, 0},
    {4, 0, 0, 0, 6, 0, 0, 0, 0},
};

/* Las matrices auxiliares: un renglón por cada sección, fila o columna, con los dígitos que le
 * faltan. Tú decides cómo anotarlos. */
int faltan_en_seccion[9][9];
int faltan_en_fila[9][9];
int faltan_en_columna[9][9];

/* Guarda en faltan_en_seccion los dígitos que le faltan a cada sección de 3 por 3. */
void revisar_secciones(void) {
}

/* Guarda en faltan_en_fila los dígitos que le faltan a cada fila. */
void revisar_filas(void) {
}

/* Guarda en faltan_en_columna los dígitos que le faltan a cada columna. */
void revisar_columnas(void) {
}

/* Llena las casillas vacías del sudoku, a partir de las tres matrices auxiliares. */
void llenar(void) {
}

/* Imprime el sudoku de modo que se vea como el juego. */
void imprimir(void) {
}

int main(void) {
    revisar_secciones();
    revisar_filas();
    revisar_columnas();
    llenar();
    imprimir();
    return 0;
}
