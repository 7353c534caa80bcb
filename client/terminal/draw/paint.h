/* client/terminal/draw/paint.h
 *
 * Puts characters on the open terminal. Text is always passed through text_clean and clipped by
 * its width in columns, so callers may hand over whatever the server sent.
 */
#pragma once
#include "client/terminal/draw/palette.h"
#include <wchar.h>

/* In columns and rows from the top left corner. */
typedef struct {
    int x, y, width, height;
} Box;

/* Writes along one row, up to but not into the column `end`. */
typedef struct {
    int x, y, end;
} Pen;

static inline Pen box_pen(Box box, int row)
{
    return (Pen){box.x, box.y + row, box.x + box.width};
}

static inline bool box_holds(Box box, int x, int y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/* Whether the terminal has enough colours to tell the steps of a ramp apart. */
bool paint_is_rich(void);

/* Starts a picture and returns the whole screen. */
Box paint_begin(void);
/* Sends what has changed. The terminal's own cursor shows at `caret`, unless that is NULL. */
void paint_end(const Pen *caret);

void paint_fill(Box box, Style style);
/* The glyph is one of our own, one column wide. */
void paint_glyph(int x, int y, wchar_t glyph, Style style);
/* Changes the style of a cell and keeps its character. */
void paint_restyle(int x, int y, Style style);
/* Text that does not fit ends in an ellipsis. */
void pen_print(Pen *pen, Style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Prints at the pen's far end, and leaves it the room before that. */
void pen_print_right(Pen *pen, Style style, const char *text);

/* The columns that a character or a text takes when printed. */
int glyph_width(wchar_t glyph);
int printed_width(const char *text);
