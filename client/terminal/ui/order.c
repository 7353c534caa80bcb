#include "client/terminal/ui/order.h"
#include "protocol/command_line.h"
#include <math.h>
#include <string.h>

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
    /* The next id is no more or less of anything. */
    if (parameter->subject)
        return NULL;
    const EnumInfo *choices = parameter->choices;
    if (choices && enum_parse(choices, value, &choice, &ignored))
        return text_format(
            "%s", choices->values[(choice + (up ? 1 : choices->count - 1)) % choices->count]);
    if (parameter->use == USE_STYLE) {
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
    CommandLine words;
    Command command;
    Error ignored;
    char *value = NULL, *stepped = NULL;
    const char *equals = strrchr(line, '=');
    if (command_line_split(&words, line, &ignored) &&
        command_parse(&command, words.name, words.arguments, &ignored) && equals &&
        !strpbrk(equals, "\"'")) {
        const Argument *last = &words.arguments.items[words.arguments.count - 1];
        FOR_EACH (parameter, command_info(command.kind)) {
            if (!value && strcmp(parameter->name, last->key) == 0)
                value = step_value(parameter, last->value, up, replica);
        }
    }
    if (value)
        stepped = text_format("%.*s=%s", (int)(equals - line), line, value);
    free(value);
    command_line_free(&words);
    return stepped;
}
