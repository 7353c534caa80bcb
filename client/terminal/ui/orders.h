/* client/terminal/ui/orders.h
 *
 * Commands on their way to the server, and what came of them. An order is a line as a player
 * types it, such as `build_road points="0,0;90,0" name=Mill Lane`: quotes keep words together,
 * and a word with no "=" continues the value before it. A zeroed Orders is ready.
 */
#pragma once
#include "client/terminal/net/session.h"

typedef struct {
    bool ok;
    Error words; /* Empty if there is nothing to show. */
} Verdict;

typedef struct {
    Verdict notice; /* The latest outcome or remark. */
    double notice_until_s;
    Verdict preview;
    char *previewed;
    int64_t preview_id;   /* One at a time, so that a held key cannot flood the server. */
    int64_t awaited_id;   /* The latest order, until it is answered. */
    bool awaited_is_chat; /* Then the line itself shows that it went through. */
} Orders;

/* Returns the id that the result will carry, or 0 after leaving a notice. */
int64_t orders_give(Orders *orders, Session *session, const char *line);
/* Chats, with the text exactly as it is. */
void orders_say(Orders *orders, Session *session, const char *text);
/* Keeps `preview` in step with a changing line, or with NULL for none. Call it on every turn. */
void orders_preview(Orders *orders, Session *session, const char *line);
void orders_on_result(Orders *orders, const ResultMessage *result);
void orders_on_lost(Orders *orders);
void orders_free(Orders *orders);

/* Shows a remark for a few seconds. */
void orders_notify(Orders *orders, bool ok, const char *text);
