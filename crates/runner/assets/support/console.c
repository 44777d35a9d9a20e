/* Linked into a program under lenient rules. It prints as at a console, spends no time on sleeping
 * or on clearing the screen, and finds the files that were handed in with it. */
#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#ifndef RTLD_NEXT
#define RTLD_NEXT ((void *)-1)
#endif

/* What it has printed must be seen when it stops to read, since the run may end there. Output
 * that goes to a file may be long, and is not watched. */
__attribute__((constructor)) static void juez_as_at_a_console(void) {
    struct stat output;
    setvbuf(stdin, NULL, _IOLBF, BUFSIZ);
    if (fstat(1, &output) != 0 || !S_ISREG(output.st_mode)) setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

#ifdef __GLIBC__
/* At a console on Windows, fflush(stdin) and rewind(stdin) drop the rest of the line, and they are
 * taught for that. */
void __fpurge(FILE *);

static int juez_drops_the_line(FILE *stream) {
    struct stat input;
    if (stream != stdin || fstat(0, &input) != 0 || !S_ISCHR(input.st_mode)) return 0;
    __fpurge(stdin);
    return 1;
}

__attribute__((weak)) void rewind(FILE *stream) {
    if (!juez_drops_the_line(stream)) fseek(stream, 0, SEEK_SET);
    clearerr(stream);
}

__attribute__((weak)) int fflush(FILE *stream) {
    static int (*usual)(FILE *);
    if (juez_drops_the_line(stream)) return 0;
    if (usual == NULL) usual = (int (*)(FILE *))dlsym(RTLD_NEXT, "fflush");
    return usual(stream);
}
#endif

__attribute__((weak)) unsigned sleep(unsigned seconds) { return 0; }
__attribute__((weak)) int usleep(unsigned microseconds) { return 0; }
struct timespec;
__attribute__((weak)) int nanosleep(const struct timespec *wanted, struct timespec *left) { return 0; }

/* Whether `command` begins with a word that only dresses the console or waits. */
static int juez_is_for_the_console(const char *command) {
    char word[16] = " ";
    int length = 1;
    for (command += strspn(command, " @"); length < 14; command++) {
        char letter = *command | 0x20;
        if (letter < 'a' || letter > 'z') break;
        word[length++] = letter;
    }
    word[length] = ' ';
    return strstr(" cls clear reset tput color title mode chcp pause sleep timeout ", word) != NULL;
}

__attribute__((weak)) int system(const char *command) {
    if (command != NULL && juez_is_for_the_console(command)) return 0;
    return ((int (*)(const char *))dlsym(RTLD_NEXT, "system"))(command);
}

typedef FILE *(*JuezOpener)(const char *, const char *);

static int juez_can_read(const char *path) {
    FILE *file = ((JuezOpener)dlsym(RTLD_NEXT, "fopen"))(path, "r");
    if (file != NULL) fclose(file);
    return file != NULL;
}

/* `path` may have the folders of the student's computer, where capitals did not matter. */
static const char *juez_found(const char *path) {
    static char alike[256];
    const char *name = path;
    if (path == NULL || juez_can_read(path)) return path;
    for (const char *at = path; *at != '\0'; at++) {
        if (*at == '/' || *at == '\\') name = at + 1;
    }
    if (*name == '\0') return path;
    if (juez_can_read(name)) return name;
    DIR *folder = opendir(".");
    for (struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
        if (strcasecmp(entry->d_name, name) == 0) path = strncpy(alike, entry->d_name, sizeof alike - 1);
    }
    if (folder != NULL) closedir(folder);
    return path;
}

__attribute__((weak)) FILE *fopen(const char *path, const char *mode) {
    return ((JuezOpener)dlsym(RTLD_NEXT, "fopen"))(juez_found(path), mode);
}

__attribute__((weak)) FILE *freopen(const char *path, const char *mode, FILE *stream) {
    typedef FILE *(*Reopener)(const char *, const char *, FILE *);
    return ((Reopener)dlsym(RTLD_NEXT, "freopen"))(juez_found(path), mode, stream);
}

#ifdef __GLIBC__
/* An ifstream opens its file with this. */
__attribute__((weak)) FILE *fopen64(const char *path, const char *mode) {
    return ((JuezOpener)dlsym(RTLD_NEXT, "fopen64"))(juez_found(path), mode);
}
#endif
