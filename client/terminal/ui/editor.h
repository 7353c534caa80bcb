/* client/terminal/ui/editor.h
 *
 * One line of text being typed, with the usual keys of a shell. A zeroed Editor is empty.
 */
#pragma once
#include "client/terminal/draw/paint.h"
#include "client/terminal/draw/terminal.h"

enum {
    EDITOR_MAX_LENGTH = 4000
};

typedef struct {
    wchar_t glyphs[EDITOR_MAX_LENGTH + 1];
    size_t count, caret;
    size_t limit; /* In characters; 0 for as many as it holds. */
} Editor;

size_t editor_limit(const Editor *editor);
/* False if it is a character for which the line has no room. */
bool editor_key(Editor *editor, Key key);
/* Replaces the line, leaving the caret at its end. */
void editor_set(Editor *editor, const char *text);
/* The caller frees the text. */
char *editor_text(const Editor *editor);
/* Scrolls sideways to keep the caret in sight, and returns where that is. */
Pen editor_paint(const Editor *editor, Pen pen, Style style);
