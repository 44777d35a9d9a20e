/* A stand-in for conio.h. Keys are never taken from stdin, which holds the case. */
#ifndef JUEZ_CONIO_H
#define JUEZ_CONIO_H
#include <stdio.h>

/* Any key ends a pause, and one of these ends a question such as «¿otra vez?». */
static inline int getch(void) {
    static unsigned presses;
    return "nN\r\033" "0q "[presses++ % 7];
}
static inline int _getch(void) { return getch(); }
static inline int getche(void) { return getch(); }
static inline int _getche(void) { return getch(); }
static inline int kbhit(void) { return 1; }
static inline int _kbhit(void) { return 1; }
#define putch putchar
#define _putch putchar
#define cprintf printf
#define _cprintf printf

#ifndef JUEZ_OWN_gotoxy
/* Output is read as lines, so a move to another row ends a line. */
static inline void gotoxy(int column, int row) {
    static int last_row;
    putchar(row == last_row ? ' ' : '\n');
    last_row = row;
}
#endif
#ifndef JUEZ_OWN_clrscr
static inline void clrscr(void) {}
#endif
#ifndef JUEZ_OWN_textcolor
#define textcolor(colour) ((void)0)
#endif
#ifndef JUEZ_OWN_textbackground
#define textbackground(colour) ((void)0)
#endif

#endif
