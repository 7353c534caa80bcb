/* client/terminal/ui/order.h
 *
 * An order is a command as a player types it, such as `build_road points="0,0;90,0" name=Mill
 * Lane`. Quotes keep words together, "" within them is one quote, and a word with no "="
 * continues the value before it.
 */
#pragma once
#include "protocol/replica.h"

typedef struct {
    VEC(char *) words; /* The first is the command's name. */
    Argument storage[COMMAND_MAX_ARGUMENTS];
    Arguments arguments;
    Command command;
} Order;

/* Free the order whether or not this succeeds. */
bool order_parse(Order *order, const char *line, Error *error);
void order_free(Order *order);

/* Appends ` key="value"`, so that the value stays one argument whatever it holds. */
void order_append_text(Text *line, const char *key, const char *value);
/* The line with its last value one step up or down, for the caller to free; or NULL if that
 * value is no number, choice or style. */
char *order_step(const char *line, bool up, const Replica *replica);
/* The road style after or before the named one, going round; NULL if there are none. */
const char *order_next_style(const char *style, bool forward, const Replica *replica);
