#include "client/terminal/ui/editor.h"
#include "common/text.h"
#include <wctype.h>

static void cut(Editor *editor, size_t from, size_t to)
{
    wmemmove(editor->glyphs + from, editor->glyphs + to, editor->count - to + 1);
    editor->count -= to - from;
    editor->caret = from;
}

size_t editor_limit(const Editor *editor)
{
    return editor->limit && editor->limit < EDITOR_MAX_LENGTH ? editor->limit : EDITOR_MAX_LENGTH;
}

static bool insert(Editor *editor, Key key)
{
    if (key >= INPUT_OTHER || !iswprint((wint_t)key))
        return true;
    if (editor->count >= editor_limit(editor))
        return false;
    wchar_t *place = editor->glyphs + editor->caret;
    wmemmove(place + 1, place, editor->count - editor->caret + 1);
    *place = key;
    editor->count++;
    editor->caret++;
    return true;
}

static size_t word_start(const Editor *editor)
{
    size_t start = editor->caret;
    while (start > 0 && editor->glyphs[start - 1] == L' ')
        start--;
    while (start > 0 && editor->glyphs[start - 1] != L' ')
        start--;
    return start;
}

bool editor_key(Editor *editor, Key key)
{
    size_t before = editor->caret - (editor->caret > 0);
    size_t after = editor->caret + (editor->caret < editor->count);
    switch (key) {
    case INPUT_LEFT:
        editor->caret = before;
        break;
    case INPUT_RIGHT:
        editor->caret = after;
        break;
    case INPUT_HOME:
    case CONTROL('A'):
        editor->caret = 0;
        break;
    case INPUT_END:
    case CONTROL('E'):
        editor->caret = editor->count;
        break;
    case INPUT_BACKSPACE:
        cut(editor, before, editor->caret);
        break;
    case INPUT_DELETE:
        cut(editor, editor->caret, after);
        break;
    case CONTROL('W'):
        cut(editor, word_start(editor), editor->caret);
        break;
    case CONTROL('U'):
        cut(editor, 0, editor->caret);
        break;
    case CONTROL('K'):
        cut(editor, editor->caret, editor->count);
        break;
    default:
        return insert(editor, key);
    }
    return true;
}

void editor_set(Editor *editor, const char *text)
{
    size_t count = mbstowcs(editor->glyphs, text, EDITOR_MAX_LENGTH);
    editor->count = editor->caret = count == (size_t)-1 ? 0 : count;
    editor->glyphs[editor->count] = 0;
    for (wchar_t *glyph = editor->glyphs; (glyph = wcschr(glyph, L'\n'));)
        *glyph = L' ';
}

char *editor_text(const Editor *editor)
{
    return text_format("%ls", editor->glyphs);
}

Pen editor_paint(const Editor *editor, Pen pen, Style style)
{
    Pen caret = pen;
    size_t first = editor->caret;
    while (first > 0 && caret.x + glyph_width(editor->glyphs[first - 1]) < pen.end - 1)
        caret.x += glyph_width(editor->glyphs[--first]);
    pen_print(&pen, style, "%ls", editor->glyphs + first);
    return caret;
}
