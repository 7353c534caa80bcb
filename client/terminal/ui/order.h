/* client/terminal/ui/order.h
 *
 * An order is a command line (protocol/command_line.h). These change one by steps, for the keys
 * that turn a setting up or down.
 */
#pragma once
#include "protocol/replica.h"

/* The line with its last value one step up or down, for the caller to free; or NULL if that
 * value is no number, choice or style. */
char *order_step(const char *line, bool up, const Replica *replica);
/* The road style after or before the named one, going round; NULL if there are none. */
const char *order_next_style(const char *style, bool forward, const Replica *replica);
