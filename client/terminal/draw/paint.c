#include "client/terminal/draw/paint.h"
#include "common/text.h"
#define NCURSES_NOMACROS
#include <curses.h>
#include <stdarg.h>

enum {
    LONGEST_TEXT = 4096
};

static attr_t attributes_of(Style style)
{
    return (style.bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0) |
           (style.underline ? A_UNDERLINE : 0);
}

static short pair_of(Style style)
{
    /* COLORS stays 0 unless colour was started. */
    if (COLORS < 8)
        return 0;
    int pair = alloc_pair(palette_number(style.ink, COLORS), palette_number(style.ground, COLORS));
    return (short)(pair < 0 ? 0 : pair);
}

static void use_style(Style style)
{
    wattr_set(stdscr, attributes_of(style), pair_of(style), NULL);
}

bool paint_is_rich(void)
{
    return COLORS >= 256;
}

Box paint_begin(void)
{
    erase();
    return (Box){0, 0, COLS, LINES};
}

void paint_end(const Pen *caret)
{
    leaveok(stdscr, !caret);
    if (caret)
        move(caret->y, caret->x);
    curs_set(caret != NULL);
    refresh();
}

void paint_fill(Box box, Style style)
{
    use_style(style);
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++)
            mvaddch(y, x, ' ');
    }
}

void paint_glyph(int x, int y, wchar_t glyph, Style style)
{
    use_style(style);
    mvaddnwstr(y, x, &glyph, 1);
}

void paint_restyle(int x, int y, Style style)
{
    mvchgat(y, x, 1, attributes_of(style), pair_of(style), NULL);
}

int glyph_width(wchar_t glyph)
{
    int width = wcwidth(glyph);
    return width < 0 ? 1 : width;
}

/* `wide` holds LONGEST_TEXT. Returns the width. */
static int widen(wchar_t *wide, const char *text)
{
    char clean[LONGEST_TEXT];
    text_clean(clean, sizeof clean, text);
    if (mbstowcs(wide, clean, LONGEST_TEXT) == (size_t)-1)
        *wide = 0;
    int width = 0;
    wchar_t *kept = wide;
    for (const wchar_t *glyph = wide; *glyph; glyph++) {
        /* Terminals disagree on the width of joined and restyled emoji, which shifts the row. */
        if (*glyph == L'\uFE0F' || (*glyph == L'\u200D' && kept > wide && wcwidth(kept[-1]) == 2))
            continue;
        *kept = wcwidth(*glyph) < 0 ? L'\uFFFD' : *glyph;
        width += glyph_width(*kept++);
    }
    *kept = 0;
    return width;
}

int printed_width(const char *text)
{
    wchar_t wide[LONGEST_TEXT];
    return widen(wide, text);
}

void pen_print(Pen *pen, Style style, const char *format, ...)
{
    if (pen->x >= pen->end)
        return;
    char text[LONGEST_TEXT];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);

    wchar_t wide[LONGEST_TEXT];
    bool cut = pen->x + widen(wide, text) > pen->end;
    use_style(style);
    move(pen->y, pen->x);
    for (const wchar_t *glyph = wide; *glyph; glyph++) {
        if (pen->x + glyph_width(*glyph) > pen->end - cut)
            break;
        addnwstr(glyph, 1);
        pen->x += glyph_width(*glyph);
    }
    if (cut) {
        addwstr(L"…");
        pen->x = pen->end;
    }
}

void pen_print_right(Pen *pen, Style style, const char *text)
{
    int start = pen->end - printed_width(text);
    Pen right = {start > pen->x ? start : pen->x, pen->y, pen->end};
    pen->end = right.x;
    pen_print(&right, style, "%s", text);
}
