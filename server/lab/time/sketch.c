#include "lab/time/sketch.h"
#include "protocol/command_line.h"
#include "run/orders.h"
#include "world/reload.h"

bool sketch_parse(Sketch *sketch, const char *text, Error *error)
{
    *sketch = (Sketch){0};
    char *copy = text_format("%s", text), *rest = copy;
    bool ok = true;
    for (char *line; ok && (line = command_list_next(&rest));) {
        Command command;
        if (sketch->count == SKETCH_MAX_COMMANDS)
            ok = error_set(error, "a sketch has at most %d commands", SKETCH_MAX_COMMANDS);
        else if (order_parse(&command, line, error))
            vec_push(sketch, command);
        else
            ok = error_context(error, "command %zu of the sketch", sketch->count + 1);
    }
    free(copy);
    return ok && (sketch->count > 0 || error_set(error, "the sketch has no commands"));
}

World *sketch_try(const Sketch *sketch, const World *world, bool with_history, Player player,
                  Error *error)
{
    World *copy = world_reload_tables(world, with_history);
    bool ok = world_open(copy, error);
    for (size_t i = 0; ok && i < sketch->count; i++)
        ok = order_run(copy, player, &sketch->items[i], error) ||
             error_context(error, "command %zu of the sketch", i + 1);
    if (ok)
        return copy;
    world_free(copy);
    return NULL;
}

json_t *sketch_review(const Sketch *sketch, World *world, Player player)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < sketch->count; i++) {
        Outcome outcome;
        bool ok = command_run(world, &(Controls){0}, player, &sketch->items[i], &outcome);
        char words[sizeof outcome.error.text];
        text_clean(words, sizeof words, ok ? outcome.summary : outcome.error.text);
        json_array_append_new(
            rows, json_pack("[Iss]", (json_int_t)i + 1, ok ? "allowed" : "refused", words));
    }
    return json_pack("{sI s[sss] so sb}", "tick", (json_int_t)world_tick(world), "columns", "step",
                     "verdict", "words", "rows", rows, "more", false);
}
