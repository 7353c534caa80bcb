/* schema/sheet_number.h
 *
 * Numbers as spreadsheets write them, such as 1234.5, 1234,5, 1.234,5 or 1 234.5. What the mark in
 * 1,234 means is told by the file's other numbers, so all are shown to a NumberStyle first.
 */
#pragma once
#include "common/error.h"

typedef enum {
    MARK_POINT,
    MARK_COMMA,
    MARKS
} Mark;

typedef struct {
    bool decimal[MARKS], grouping[MARKS]; /* What each has been seen to mean. */
    bool whole;                           /* A number with no mark has been seen. */
    bool semicolons;                      /* Between fields, as where the comma is decimal. */
} NumberStyle;

void number_style_learn(NumberStyle *style, const char *text);
/* How to read a column, from its own numbers and all of the file's. */
NumberStyle number_style_of_column(const NumberStyle *column, const NumberStyle *file);
/* Rewrites a number in place as C reads it, and leaves other text alone. Fails if it could mean
 * two things. */
bool number_make_plain(const NumberStyle *style, char *text, Error *error);
