/* Stand-ins for the functions that Visual Studio makes students call. */
#ifndef JUEZ_MICROSOFT_H
#define JUEZ_MICROSOFT_H
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define __int64 long long
#define _sleep(milliseconds) ((void)0)
#define _countof(array) (sizeof(array) / sizeof *(array))
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define strcpy_s(target, size, source) (strcpy(target, source), 0)
#define strcat_s(target, size, source) (strcat(target, source), 0)
#define scanf_s(...) juez_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) juez_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) juez_scan(NULL, text, __VA_ARGS__)

typedef int errno_t;

static inline errno_t fopen_s(FILE **file, const char *path, const char *mode) {
    *file = fopen(path, mode);
    return *file ? 0 : errno;
}

static inline char *gets_s(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}

#define _tmain main
#define _TCHAR char

/* Students also write their own with these names, so each is there only when it is missing. */
#if defined JUEZ_CALLS_itoa || defined JUEZ_CALLS__itoa
#define _itoa itoa
static inline char *itoa(int value, char *text, int base) {
    sprintf(text, base == 16 ? "%x" : base == 8 ? "%o" : "%d", value);
    return text;
}
#endif
#ifdef JUEZ_CALLS_strrev
static inline char *strrev(char *text) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++) {
        const char kept = text[--right];
        text[right] = text[left];
        text[left] = kept;
    }
    return text;
}
#endif
#ifdef JUEZ_CALLS_strupr
static inline char *strupr(char *text) {
    for (char *at = text; *at; at++) *at = (char)toupper((unsigned char)*at);
    return text;
}
#endif
#ifdef JUEZ_CALLS_strlwr
static inline char *strlwr(char *text) {
    for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
    return text;
}
#endif

/* As fscanf or sscanf, but the target of each %c, %s and %[ is followed by its size. */
static inline int juez_scan(FILE *file, const char *text, const char *format, ...) {
    void *t[16] = {0};
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; count < 16 && (at = strchr(at, '%')) && at[1]; at++) {
        const int is_stored = at[1] != '%' && at[1] != '*';
        at += 1 + strspn(at + 1, "*0123456789hlLz");
        if (!*at) break;
        if (is_stored) t[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
#define JUEZ_TARGETS t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8], t[9], t[10], t[11], \
                     t[12], t[13], t[14], t[15]
    return file ? fscanf(file, format, JUEZ_TARGETS) : sscanf(text, format, JUEZ_TARGETS);
}

#endif
