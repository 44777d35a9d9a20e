/* A stand-in for the part of windows.h that console programs use: waits, colours and the cursor. */
#ifndef JUEZ_WINDOWS_H
#define JUEZ_WINDOWS_H
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef long LONG;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned UINT;
typedef unsigned long DWORD;
typedef long long LONGLONG;
typedef char CHAR, TCHAR;
typedef const char *LPCSTR;
typedef struct { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct { LONGLONG QuadPart; } LARGE_INTEGER;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define TEXT(text) text
#define CP_UTF8 65001
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define STD_ERROR_HANDLE (-12)
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

static inline HANDLE GetStdHandle(int which) { return stdout; }
static inline void Sleep(DWORD milliseconds) {}
static inline BOOL Beep(DWORD hertz, DWORD milliseconds) { return 1; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, int colour) { return 1; }
static inline BOOL SetConsoleOutputCP(UINT page) { return 1; }
static inline BOOL SetConsoleCP(UINT page) { return 1; }
static inline BOOL SetConsoleTitle(const void *title) { return 1; }
static inline BOOL SetConsoleTitleA(const char *title) { return 1; }
static inline BOOL SetConsoleMode(HANDLE console, DWORD mode) { return 1; }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { *mode = 0; return 1; }
static inline BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *i) { return 1; }
static inline BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *i) { return 1; }
#define FillConsoleOutputCharacter(...) 1
#define FillConsoleOutputAttribute(...) 1

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    const CONSOLE_SCREEN_BUFFER_INFO usual = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    *info = usual;
    return 1;
}

/* Output is read as lines, so a move to another row ends a line. */
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) {
    static int last_row;
    putchar(place.Y == last_row ? ' ' : '\n');
    last_row = place.Y;
    return 1;
}

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *hertz) {
    hertz->QuadPart = 1000000;
    return 1;
}

static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *ticks) {
    struct timeval now;
    gettimeofday(&now, NULL);
    ticks->QuadPart = now.tv_sec * 1000000LL + now.tv_usec;
    return 1;
}

static inline DWORD GetTickCount(void) {
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    return (unsigned)(ticks.QuadPart / 1000);
}

#endif
