#include "command/handlers.h"
#include "schema/rule_keys.h"
#include "world/styles.h"

enum {
    STYLES_MAX = 500
};

bool find_style(const World *world, const char *name, Id *style, Error *error)
{
    *style = style_named(world, name);
    if (*style)
        return true;
    Nearest nearest = {.word = name};
    FOR_ROWS (row, &world->style)
        nearest_offer(&nearest, table_text(&world->style.rows, world->style.name[row]));
    return error_set(error, "there is no style '%s'; did you mean '%s'?", name, nearest.best);
}

bool check_define_style(const World *world, const DefineStyleCommand *command, Outcome *outcome)
{
    Error *error = &outcome->error;
    Style layout;
    char name[RULE_TEXT_SIZE];
    if (!rule_parse_name(command->name, name, error))
        return error_context(error, "name");
    if (style_named(world, command->name))
        return error_set(error, "there is a style '%s' already", command->name);
    if (world->style.rows.count >= STYLES_MAX)
        return error_set(error, "the town has reached its limit of %d styles", STYLES_MAX);
    if (!style_parse(command->lanes, &layout, error))
        return error_context(error, "lanes");
    return outcome_accept(outcome, "%s: %g m wide, with lanes for vehicles %d up and %d down", name,
                          layout.width_m, layout.up.count, layout.down.count);
}

void apply_define_style(const Scene *scene, const DefineStyleCommand *command)
{
    Style layout;
    Error error;
    char name[RULE_TEXT_SIZE];
    bool ok = rule_parse_name(command->name, name, &error) &&
              style_parse(command->lanes, &layout, &error);
    assert(ok);
    style_add(scene->world, name, &layout);
}
