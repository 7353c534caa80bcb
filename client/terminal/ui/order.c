#include "client/terminal/ui/order.h"
#include <math.h>
#include <string.h>

static void split_words(Order *order, const char *line)
{
    while (*(line += strspn(line, " "))) {
        Text word = {0};
        bool continues = order->words.count > 1 && line[strcspn(line, "= \"")] != '=';
        char *before = continues ? order->words.items[--order->words.count] : NULL;
        text_append(&word, "%s%s", before ? before : "", before ? " " : "");
        free(before);
        for (bool quoted = false; *line && (quoted || *line != ' '); line++) {
            bool doubled = quoted && line[0] == '"' && line[1] == '"';
            line += doubled;
            if (*line == '"' && !doubled)
                quoted = !quoted;
            else
                text_append(&word, "%c", *line);
        }
        vec_push(&order->words, word.items);
    }
}

bool order_parse(Order *order, const char *line, Error *error)
{
    *order = (Order){0};
    split_words(order, line);
    if (order->words.count == 0)
        return error_set(error, "there is no command");
    return arguments_split(&order->arguments, order->storage, order->words.items + 1,
                           order->words.count - 1, error) &&
           command_parse(&order->command, order->words.items[0], order->arguments, error);
}

void order_free(Order *order)
{
    FOR_EACH (word, &order->words)
        free(*word);
    vec_free(&order->words);
}

void order_append_text(Text *line, const char *key, const char *value)
{
    text_append(line, " %s=\"", key);
    for (; *value; value++)
        text_append(line, "%c%s", *value, *value == '"' ? "\"" : "");
    text_append(line, "\"");
}

const char *order_next_style(const char *style, bool forward, const Replica *replica)
{
    VEC(const char *) names = {0};
    size_t now = SIZE_MAX;
    ReplicaCursor rows = replica_rows(replica, LAYER_style);
    for (const StyleRow *row; (row = replica_next(&rows));) {
        now = strcmp(row->name, style) == 0 ? names.count : now;
        vec_push(&names, row->name);
    }
    size_t count = names.count;
    const char *next = NULL;
    if (count)
        next = names.items[now == SIZE_MAX ? 0 : (now + (forward ? 1 : count - 1)) % count];
    vec_free(&names);
    return next;
}

/* Steps grow with the number, so that a few presses reach any sensible value. */
static double step_number(double value, bool up, bool whole)
{
    double size = fabs(value) * (up ? 1.001 : 0.999);
    double step = size == 0 ? 0.1 : pow(10, floor(log10(size)));
    if (size < 200)
        step = !whole ? step / 2 : size < 20 ? 1 : 5;
    return (round(value / step) + (up ? 1 : -1)) * step;
}

static char *step_value(const Parameter *parameter, const char *value, bool up,
                        const Replica *replica)
{
    Error ignored;
    int choice;
    bool flag;
    double number;
    /* An argument named after a kind of thing is an id. */
    if (enum_parse(&enum_subject, parameter->name, &choice, &ignored))
        return NULL;
    const EnumInfo *choices = parameter->choices;
    if (choices && enum_parse(choices, value, &choice, &ignored))
        return text_format(
            "%s", choices->values[(choice + (up ? 1 : choices->count - 1)) % choices->count]);
    if (strcmp(parameter->name, "style") == 0) {
        const char *style = order_next_style(value, up, replica);
        return style ? text_format("%s", style) : NULL;
    }
    bool is_number = parameter->type != PARAMETER_BOOL && text_to_real(value, &number);
    if (!is_number)
        return text_to_bool(value, &flag) ? text_format("%s", flag ? "no" : "yes") : NULL;
    number = step_number(number, up, parameter->type == PARAMETER_INT);
    if (parameter->type != PARAMETER_TEXT)
        number = fmin(fmax(number, (double)parameter->min), (double)parameter->max);
    return text_format("%.10g", number + 0.0);
}

char *order_step(const char *line, bool up, const Replica *replica)
{
    Order order;
    Error ignored;
    char *value = NULL, *stepped = NULL;
    const char *equals = strrchr(line, '=');
    if (order_parse(&order, line, &ignored) && equals && !strchr(equals, '"')) {
        const Argument *last = &order.arguments.items[order.arguments.count - 1];
        FOR_EACH (parameter, command_info(order.command.kind)) {
            if (!value && strcmp(parameter->name, last->key) == 0)
                value = step_value(parameter, last->value, up, replica);
        }
    }
    if (value)
        stepped = text_format("%.*s=%s", (int)(equals - line), line, value);
    free(value);
    order_free(&order);
    return stepped;
}
