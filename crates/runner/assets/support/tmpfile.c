/* The C library's tmpfile insists on /tmp, which the sandbox hides. This one follows TMPDIR. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

__attribute__((weak)) FILE *tmpfile(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/.tmpXXXXXX", getenv("TMPDIR"));
    int descriptor = mkstemp(path);
    if (descriptor < 0) return NULL;
    remove(path);
    return fdopen(descriptor, "w+b");
}

#ifdef __cplusplus
}
#endif
