/* client/terminal/ui/completion.h
 *
 * Completion and help for a half-typed order, all from the commands' declarations.
 */
#pragma once
#include "client/terminal/draw/lines.h"
#include "common/point.h"

/* The line, with its last word carried as far as is certain. Where a point is wanted, that is
 * `cursor`. The caller frees the result. */
char *completion_extend(const char *line, Point cursor);
/* Adds what can be typed next, and what it means. */
void completion_explain(const char *line, Lines *lines);
