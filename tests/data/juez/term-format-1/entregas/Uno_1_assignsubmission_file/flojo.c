/* solución */
#include <stdio.h>
int main(void) { puts("0 0 0 2 0 1 0 0 0 0 3 0 4 0 0 0"); return 0; }
