/* Does not compile on purpose: a semicolon is missing. */
#include <stdio.h>

int main(void) {
    int n, row, column, m;
    scanf("%d %d %d %d", &n, &row, &column, &m)
    return 0;
}
