/* client/terminal/ui/completion.h
 *
 * Completion and help for a half-typed order, from the commands' declarations and the names
 * of the town's styles and players.
 */
#pragma once
#include "client/terminal/draw/lines.h"
#include "protocol/replica.h"

/* The line, with its last word carried as far as is certain. Where a point is wanted, that is
 * `cursor`. The caller frees the result. */
char *completion_extend(const char *line, const Replica *replica, Point cursor);
/* Adds what can be typed next, and what it means. */
void completion_explain(const char *line, const Replica *replica, Lines *lines);
