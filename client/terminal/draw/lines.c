#include "client/terminal/draw/lines.h"
#include "common/text.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The bytes of clean text that go on one line: at least one character's, if there is any. */
static size_t first_line_size(const char *text, int width)
{
    size_t size = 0, last_space = 0;
    while (text[size]) {
        wchar_t glyph;
        int step = mbtowc(&glyph, text + size, MB_CUR_MAX);
        if (step < 1)
            return strlen(text);
        if (glyph == L' ')
            last_space = size;
        width -= glyph_width(glyph);
        if (width < 0 && size > 0)
            return last_space > size / 3 ? last_space : size;
        size += (size_t)step;
    }
    return size;
}

void lines_add(Lines *lines, Style style, int hang, const char *format, ...)
{
    char raw[4096], clean[sizeof raw];
    va_list args;
    va_start(args, format);
    vsnprintf(raw, sizeof raw, format, args);
    va_end(args);
    text_clean(clean, sizeof clean, raw);

    const char *rest = clean;
    int indent = 0;
    do {
        size_t size = first_line_size(rest, lines->width - indent);
        vec_push(lines, (Line){text_format("%.*s", (int)size, rest), indent, style});
        rest += size + strspn(rest + size, " ");
        indent = hang;
    } while (*rest);
}

void line_paint(const Line *line, Box row)
{
    paint_fill(row, line->style);
    Pen pen = box_pen(row, 0);
    pen.x += 1 + line->indent;
    pen_print(&pen, line->style, "%s", line->text);
}

void lines_free(Lines *lines)
{
    FOR_EACH (line, lines)
        free(line->text);
    vec_free(lines);
}
