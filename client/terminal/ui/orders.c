#include "client/terminal/ui/orders.h"
#include "common/stopwatch.h"
#include <string.h>

#define NOTICE_S 6.0

typedef struct {
    VEC(char *) words;
    Argument storage[COMMAND_MAX_ARGUMENTS];
    Arguments arguments;
} Order;

static void split_words(Order *order, const char *line)
{
    while (*(line += strspn(line, " "))) {
        Text word = {0};
        bool continues = order->words.count > 1 && line[strcspn(line, "= \"")] != '=';
        char *before = continues ? order->words.items[--order->words.count] : NULL;
        text_append(&word, "%s%s", before ? before : "", before ? " " : "");
        free(before);
        for (bool quoted = false; *line && (quoted || *line != ' '); line++) {
            if (*line == '"')
                quoted = !quoted;
            else
                text_append(&word, "%c", *line);
        }
        vec_push(&order->words, word.items);
    }
}

static void order_free(Order *order)
{
    FOR_EACH (word, &order->words)
        free(*word);
    vec_free(&order->words);
}

/* Returns the command's id, or 0. */
static int64_t send_command(Session *session, const char *name, Arguments arguments, bool preview,
                            Error *error)
{
    Command command;
    if (!command_parse(&command, name, arguments, error))
        return 0;
    int64_t id = session_command(session, name, arguments, preview);
    if (!id)
        error_set(error, "not connected");
    return id;
}

static int64_t send_line(Session *session, const char *line, bool preview, Error *error)
{
    Order order = {0};
    int64_t id = 0;
    split_words(&order, line);
    if (order.words.count == 0)
        error_set(error, "there is no command");
    else if (arguments_split(&order.arguments, order.storage, order.words.items + 1,
                             order.words.count - 1, error))
        id = send_command(session, order.words.items[0], order.arguments, preview, error);
    order_free(&order);
    return id;
}

static void await(Orders *orders, int64_t id, bool chat, const Error *error)
{
    orders->awaited_id = id;
    orders->awaited_is_chat = chat;
    orders_notify(orders, false, id ? "" : error->text);
}

int64_t orders_give(Orders *orders, Session *session, const char *line)
{
    Error error;
    await(orders, send_line(session, line, false, &error), false, &error);
    return orders->awaited_id;
}

void orders_say(Orders *orders, Session *session, const char *text)
{
    Error error;
    Arguments arguments = {&(Argument){"text", text}, 1};
    await(orders, send_command(session, "chat", arguments, false, &error), true, &error);
}

static void forget_preview(Orders *orders)
{
    free(orders->previewed);
    orders->previewed = NULL;
    orders->preview_id = 0;
    orders->preview = (Verdict){0};
}

void orders_preview(Orders *orders, Session *session, const char *line)
{
    if (!line || session->state != SESSION_JOINED) {
        forget_preview(orders);
        return;
    }
    if (orders->preview_id || (orders->previewed && strcmp(line, orders->previewed) == 0))
        return;
    free(orders->previewed);
    orders->previewed = text_format("%s", line);
    /* A line that is still being typed is not yet a mistake. */
    Error unfinished;
    orders->preview_id = send_line(session, line, true, &unfinished);
    if (!orders->preview_id)
        orders->preview = (Verdict){0};
}

void orders_on_result(Orders *orders, const ResultMessage *result)
{
    const char *words = result->ok ? result->summary : result->error;
    if (result->id == orders->preview_id) {
        orders->preview_id = 0;
        orders->preview.ok = result->ok;
        error_set(&orders->preview.words, "%s", words);
    } else if (result->id == orders->awaited_id) {
        orders->awaited_id = 0;
        if (result->ok && orders->awaited_is_chat)
            return;
        /* The town has changed, so the same line may now get another answer. */
        forget_preview(orders);
        char *text =
            text_format("%s%s%s", result->ok ? "Done" : "Refused", *words ? ": " : ".", words);
        orders_notify(orders, result->ok, text);
        free(text);
    }
}

void orders_on_lost(Orders *orders)
{
    if (orders->awaited_id)
        orders_notify(orders, false, "Your last command got no answer, and may not have applied.");
    orders->awaited_id = 0;
}

void orders_free(Orders *orders)
{
    forget_preview(orders);
}

void orders_notify(Orders *orders, bool ok, const char *text)
{
    orders->notice.ok = ok;
    error_set(&orders->notice.words, "%s", text);
    orders->notice_until_s = stopwatch_s() + NOTICE_S;
}
