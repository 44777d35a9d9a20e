#include <stdio.h>

int main(void) {
    int k, m, v[10], c[10];
    scanf("%d %d", &k, &m);
    for (int i = 0; i < k; i++) scanf("%d", &v[i]);
    for (int i = k - 1; i >= 0; i--) {
        c[i] = m / v[i];
        m %= v[i];
    }
    for (int i = 0; i < k; i++) printf("%d ", c[i]);
    printf("\n");
    return 0;
}
