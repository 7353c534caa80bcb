/* client/terminal/ui/orders.h
 *
 * Orders on their way to the server, and what came of them: a notice, a preview, or a page in
 * the pane. A zeroed Orders is ready.
 */
#pragma once
#include "client/terminal/net/session.h"
#include "client/terminal/pane/pane.h"

typedef struct {
    bool ok;
    Error words; /* Empty if there is nothing to show. */
} Verdict;

typedef struct {
    int64_t id;
    CommandKind kind;
    char *line;
} Awaited;

typedef struct {
    Verdict notice; /* The latest outcome or remark. */
    double notice_until_s;
    Verdict preview;
    VEC(Point) selected; /* Both ends of each link that the preview is of. */
    char *previewed;
    double previewed_s;
    char *done;         /* The last order carried out, if it took land. */
    int64_t preview_id; /* One at a time, so that a held key cannot flood the server. */
    VEC(Awaited) awaited;
    uint64_t given; /* How many have been sent. */
} Orders;

/* The page that shows a command's result, or none if a notice is enough. */
PageKind orders_page_for(CommandKind kind);
/* Returns the id that the result will carry, or 0 after leaving a notice. */
int64_t orders_give(Orders *orders, Session *session, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Gives a command whose one argument is the text, exactly as it is. */
void orders_give_text(Orders *orders, Session *session, const char *name, const char *key,
                      const char *text);
bool orders_await(const Orders *orders, int64_t id);
bool orders_await_line(const Orders *orders, const char *line);
/* Whether a query or a trial is still running. */
bool orders_await_table(const Orders *orders);
/* Keeps `preview` in step with a changing line, or with NULL for none. Call it on every turn. */
void orders_preview(Orders *orders, Session *session, const char *line);
void orders_on_result(Orders *orders, const Session *session, const ResultMessage *result,
                      Pane *pane);
void orders_free(Orders *orders);

/* Shows a remark for a few seconds. */
void orders_notify(Orders *orders, bool ok, const char *text);
