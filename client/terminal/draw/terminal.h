/* client/terminal/draw/terminal.h
 *
 * Takes over the terminal, reads its keys and mouse and gives it back. This and paint.c are the
 * only users of curses. The terminal is treated as UTF-8 whatever the locale says.
 */
#pragma once
#include "common/error.h"

/* A Unicode character, or one of these. */
typedef int Key;

#define CONTROL(letter) ((letter)&0x1F)

enum {
    INPUT_NONE = 0,
    INPUT_TAB = '\t',
    INPUT_ENTER = '\n',
    INPUT_ESCAPE = 0x1B,
    INPUT_BACKSPACE = 0x7F,
    INPUT_OTHER = 0x110000, /* Also a change of size. */
    INPUT_LEFT,
    INPUT_RIGHT,
    INPUT_UP,
    INPUT_DOWN,
    INPUT_SHIFT_LEFT,
    INPUT_SHIFT_RIGHT,
    INPUT_SHIFT_UP,
    INPUT_SHIFT_DOWN,
    INPUT_SHIFT_TAB,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_HOME,
    INPUT_END,
    INPUT_DELETE,
    /* The mouse. */
    INPUT_PRESS,
    INPUT_DRAG,
    INPUT_RELEASE,
    INPUT_HOVER,
    INPUT_RIGHT_PRESS,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
};

typedef struct {
    Key key;
    int x, y;    /* Of the mouse. */
    bool pasted; /* Then a line break comes as a space. */
} Input;

/* Whether there is a terminal to open. Changes nothing on it. */
bool terminal_check(Error *error);
bool terminal_open(Error *error);
void terminal_close(void);
/* What is waiting; its key is INPUT_NONE if nothing is. */
Input terminal_input(void);
