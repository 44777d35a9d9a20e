/* Linked into a program under lenient rules: it prints as at a console, and never sleeps. */
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What it has printed must be seen when it stops to read, since the run may end there. */
__attribute__((constructor)) static void juez_as_at_a_console(void) {
    setvbuf(stdin, NULL, _IOLBF, BUFSIZ);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

__attribute__((weak)) unsigned sleep(unsigned seconds) { return 0; }
__attribute__((weak)) int usleep(unsigned microseconds) { return 0; }
struct timespec;
__attribute__((weak)) int nanosleep(const struct timespec *wanted, struct timespec *left) { return 0; }

#ifdef __cplusplus
}
#endif
