/* client/terminal/draw/lines.h
 *
 * Text wrapped to a width, a style to each line, for panes that must know their height before
 * they paint. Set `width` in a zeroed Lines, add to it, then free it.
 */
#pragma once
#include "client/terminal/draw/paint.h"
#include "common/memory.h"

typedef struct {
    char *text;
    int indent;
    Style style;
} Line;

typedef struct {
    int width;
    Line *items;
    size_t count, capacity;
} Lines;

/* Adds at least one line, breaking at spaces where it can. Lines after the first are indented
 * by `hang` columns. */
void lines_add(Lines *lines, Style style, int hang, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Fills the row, with a margin of one column. */
void line_paint(const Line *line, Box row);
void lines_free(Lines *lines);
