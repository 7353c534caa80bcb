#include "command/road_styles.h"
#include "command/handlers.h"
#include "schema/rule_keys.h"
#include "world/styles.h"
#include <string.h>

#define STYLE_LEAST_WIDTH_M 1.0

enum {
    STYLES_MAX = 500,
    PLAYERS_STYLES_MAX = 50,
};

bool find_style(const World *world, const char *name, Id *style, Error *error)
{
    *style = style_named(world, name);
    if (*style)
        return true;
    Nearest nearest = {.word = name};
    FOR_ROWS (row, &world->style)
        nearest_offer(&nearest, text_of(world, style, name, row));
    return error_set(error, "there is no style '%s'; did you mean '%s'?", name, nearest.best);
}

static bool is_by(const World *world, Row style, const char *player)
{
    return strcmp(text_of(world, style, player, style), player) == 0;
}

static int count_by(const World *world, const char *player)
{
    int count = 0;
    FOR_ROWS (row, &world->style)
        count += is_by(world, row, player);
    return count;
}

static bool is_in_rules(const World *world, Row style)
{
    const char *name = text_of(world, style, name, style);
    FOR_EACH (rules, &world->rules->style) {
        if (strcasecmp(rules->name, name) == 0)
            return true;
    }
    return enum_parse(&enum_road_kind, name, &(int){0}, &(Error){""});
}

IdList styles_unused(const World *world, const char *player)
{
    bool *used = memory_new(world->style.rows.end, sizeof *used);
    FOR_ROWS (link, &world->link)
        used[row_of(world, style, world->link.style[link])] = true;
    IdList ids = {0};
    FOR_ROWS (row, &world->style) {
        if (!used[row] && (!player || is_by(world, row, player)) && !is_in_rules(world, row))
            vec_push(&ids, world->style.rows.id[row]);
    }
    free(used);
    return ids;
}

/* The unused style that makes room in a full town: the newest of whoever has most. Or NO_ROW. */
static Row style_displaced(const World *world)
{
    IdList unused = styles_unused(world, NULL);
    Row found = NO_ROW;
    int greatest = 0;
    FOR_EACH (id, &unused) {
        Row row = row_of(world, style, *id);
        int count = count_by(world, text_of(world, style, player, row));
        if (count >= greatest) {
            greatest = count;
            found = row;
        }
    }
    vec_free(&unused);
    return found;
}

static bool is_full(const World *world)
{
    return world->style.rows.count >= STYLES_MAX;
}

bool check_define_style(const World *world, const DefineStyleCommand *command, Outcome *outcome)
{
    Error *error = &outcome->error;
    Style layout;
    char name[RULE_TEXT_SIZE];
    if (!rule_parse_name(command->name, name, error))
        return error_context(error, "name");
    if (style_named(world, name))
        return error_set(error, "there is a style '%s' already", name);
    if (outcome->role != ROLE_HOST && count_by(world, outcome->player) >= PLAYERS_STYLES_MAX)
        return error_set(error, "you have reached your limit of %d styles; remove_style makes room",
                         PLAYERS_STYLES_MAX);
    if (!style_parse(command->lanes, &layout, error))
        return error_context(error, "lanes");
    if (layout.width_m < STYLE_LEAST_WIDTH_M)
        return error_set(error, "lanes: %g m wide in all, and the least is %g m", layout.width_m,
                         STYLE_LEAST_WIDTH_M);
    outcome_accept(outcome, "%s: %g m wide, with lanes for vehicles %d up and %d down", name,
                   layout.width_m, layout.up.count, layout.down.count);
    if (!is_full(world))
        return true;
    Row displaced = style_displaced(world);
    if (displaced == NO_ROW)
        return error_set(error, "the town has reached its limit of %d styles, and all are in use",
                         STYLES_MAX);
    return outcome_accept(outcome, "%s, in place of the unused %s", outcome->summary,
                          text_of(world, style, name, displaced));
}

void apply_define_style(const Scene *scene, const DefineStyleCommand *command)
{
    World *world = scene->world;
    Style layout;
    Error error;
    char name[RULE_TEXT_SIZE];
    bool ok = rule_parse_name(command->name, name, &error) &&
              style_parse(command->lanes, &layout, &error);
    assert(ok);
    if (is_full(world))
        table_remove(&world->style.rows, style_displaced(world));
    Row row = row_of(world, style, style_add(world, name, &layout));
    world->style.player[row] = table_store_text(&world->style.rows, scene->player.name);
}

bool check_remove_style(const World *world, const RemoveStyleCommand *command, Outcome *outcome)
{
    Id id;
    if (!find_style(world, command->name, &id, &outcome->error))
        return false;
    Row row = row_of(world, style, id);
    const char *name = text_of(world, style, name, row);
    if (is_in_rules(world, row))
        return error_set(&outcome->error, "%s is one of the rules' styles", name);
    if (outcome->role != ROLE_HOST && !is_by(world, row, outcome->player))
        return error_set(&outcome->error, "you did not define %s; the host can remove it", name);
    FOR_ROWS (link, &world->link) {
        if (world->link.style[link] == id)
            return error_set(&outcome->error, "link %u has that style; restyle it first",
                             world->link.rows.id[link]);
    }
    return outcome_accept(outcome, "the style %s removed", name);
}

void apply_remove_style(const Scene *scene, const RemoveStyleCommand *command)
{
    table_remove(&scene->world->style.rows,
                 row_of(scene->world, style, style_named(scene->world, command->name)));
}
