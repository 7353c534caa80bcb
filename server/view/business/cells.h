/* server/view/business/cells.h
 *
 * Writes the lines that answers.h describes. Private to this folder.
 */
#pragma once
#include "common/text.h"
#include "world/society.h"

/* Begins a line, or adds to it. No value can hold a tab or a line break. */
void cell(Text *answer, const char *label, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* In dollars or, without money, in shifts. */
void cell_worth(Text *answer, const World *world, const char *label, double cents);
/* Nothing in a town without prices. */
void cell_price(Text *answer, const World *world, const char *label, double cents);
void cell_percent(Text *answer, const char *label, double share);
/* Its id under this label, then its name and its player if it has one. */
void cell_company(Text *answer, const World *world, const char *label, Row company);
void cell_person(Text *answer, const World *world, const char *label, Row person);
void line_end(Text *answer);
void line_end_with(Text *answer, const char *command_format, ...)
    __attribute__((format(printf, 2, 3)));
/* A whole line for each of the largest makers of a good, but for one, which may be NO_ROW. */
void list_makers(Text *answer, const World *world, const char *label, Row good, Row except);
