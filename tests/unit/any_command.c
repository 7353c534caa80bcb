#include "tests/unit/any_command.h"
#include "schema/rule_keys.h"
#include "world/roads.h"

#define PICK(luck, list) (list)[luck_below(luck, COUNT_OF(list))]

static const Player players[] = {{"Ann", ROLE_STEWARD},
                                 {"Bob", ROLE_STEWARD},
                                 {"Cy", ROLE_STEWARD},
                                 {"Di", ROLE_HOST},
                                 {HOST_NAME, ROLE_HOST}};

/* One of its limits, or anything between with small values favoured. */
static double any_number(Luck *luck, double min, double max)
{
    double choice = luck_share(luck), share = luck_share(luck);
    if (choice < 0.4)
        return choice < 0.2 ? min : max;
    return min + (choice < 0.6 ? max - min : least(max - min, 60)) * share;
}

char *any_rule(Luck *luck)
{
    RuleBook book = {0};
    rulebook_read_defaults(&book);
    char *rule = NULL;
    while (!rule) {
        const RuleLine *line = &book.lines.items[luck_below(luck, (uint32_t)book.lines.count)];
        RuleSectionId id = 0;
        size_t size = strcspn(line->section, ".");
        while (strncmp(rule_section(id)->name, line->section, size) != 0 ||
               rule_section(id)->name[size])
            id++;
        FOR_EACH (key, rule_section(id)) {
            if (strcmp(key->name, line->key) != 0)
                continue;
            double number = any_number(luck, key->min, key->type == KEY_BOOL ? 1 : key->max);
            if (key->type == KEY_TIME)
                rule = text_format("%s.%s=%02u:59", line->section, key->name, luck_below(luck, 24));
            else if (key->type == KEY_INT || key->type == KEY_REAL || key->type == KEY_BOOL)
                rule = text_format("%s.%s=%.10g", line->section, key->name,
                                   key->type == KEY_REAL ? number : round(number));
        }
    }
    rulebook_free(&book);
    return rule;
}

static Id any_id(const Table *table, Luck *luck)
{
    return table->count && luck_chance(luck, 0.97) ? table->id[random_row(table, luck)]
                                                   : table->next_id;
}

/* The table that an argument names a row of, or NULL. */
static const Table *table_named(const World *world, const char *name)
{
    name = strcmp(name, "to") == 0 ? "district" : name;
    for (TableId id = 0; id < TABLES; id++) {
        if (strcmp(table_info(id)->name, name) == 0)
            return world_table(world, id);
    }
    return NULL;
}

static char *any_points(const World *world, const Parameter *parameter, Luck *luck)
{
    Text text = {0};
    Point at = world->node.rows.count && luck_chance(luck, 0.97)
                   ? node_point(world, random_row(&world->node.rows, luck))
                   : (Point){MAP_LIMIT_M, -MAP_LIMIT_M};
    int64_t fewest = parameter->min ? parameter->min : parameter->max > 1 ? 2 : 1;
    int64_t count = fewest + (parameter->max > fewest ? luck_below(luck, 2) : 0);
    for (int64_t i = 0; i < count; i++) {
        at.x = clamp(at.x + luck_between(luck, -50, 50), -MAP_LIMIT_M, MAP_LIMIT_M);
        at.y = clamp(at.y + luck_between(luck, -50, 50), -MAP_LIMIT_M, MAP_LIMIT_M);
        text_append(&text, "%s%.2f,%.2f", i ? ";" : "", at.x, at.y);
    }
    return text.items;
}

/* A road command selects its links in just one way. */
static ParameterUse any_way_to_select(CommandKind kind, Luck *luck)
{
    static const ParameterUse ways[] = {USE_PLACE, USE_PLACE, USE_NEAR, USE_BETWEEN, USE_AREA};
    return command_parameter(kind, "between") ? PICK(luck, ways) : USE_NONE;
}

static char *any_value(const World *world, const Parameter *parameter, ParameterUse way, Luck *luck)
{
    static const char *const users[] = {"car", "motor", "lorry,bicycle", "vehicles"};
    const Table *table = table_named(world, parameter->name);
    bool selects = way && (parameter->use == USE_PLACE || parameter->type == PARAMETER_POINTS);
    if (parameter->use == USE_USERS)
        return text_format("%s", PICK(luck, users));
    if (way && strcmp(parameter->name, "until") == 0)
        return text_format("%u:30", luck_below(luck, 24));
    if (selects
            ? parameter->use != way
            : parameter->fallback && luck_chance(luck, parameter->type == PARAMETER_TEXT ? 1 : 0.4))
        return text_format("%s", parameter->fallback);
    switch (parameter->type) {
    case PARAMETER_POINTS:
        return any_points(world, parameter, luck);
    case PARAMETER_BOOL:
        return text_format("%u", luck_below(luck, 2));
    case PARAMETER_CHOICE:
        return text_format(
            "%s",
            parameter->choices->values[luck_below(luck, (uint32_t)parameter->choices->count)]);
    case PARAMETER_TEXT:
        if (table == &world->style.rows)
            return text_format("%s", text_of(world, style, name, random_row(table, luck)));
        return text_format("%s", PICK(luck, players).name);
    default:
        return text_format(
            "%.0f", table ? any_id(table, luck)
                          : any_number(luck, (double)parameter->min, (double)parameter->max));
    }
}

bool set_any_rule(World *world, Luck *luck)
{
    char *value = any_rule(luck), *rule = strsep(&value, "=");
    Outcome outcome;
    bool applied = try_command(world, &outcome, "set_rule rule=%s value=%s", rule, value);
    free(rule);
    return applied;
}

bool set_any_field(World *world, Luck *luck)
{
    const Table *table;
    do
        table = world_table(world, luck_below(luck, TABLES));
    while (table->info->kind != TABLE_STATE || table->count == 0);
    const Column *column = &table->info->items[luck_below(luck, (uint32_t)table->info->count)];
    double number =
        any_number(luck, column->min, column->max < 1e9 ? column->max : column->max / 2);
    char *value =
        column->choices
            ? text_format(
                  "%s", column->choices->values[luck_below(luck, (uint32_t)column->choices->count)])
            : text_format("%.0f", column->type == COLUMN_REF
                                      ? any_id(world_table(world, column->target), luck)
                                      : floor(number));
    Outcome outcome;
    bool applied = try_command(world, &outcome, "set_field table=%s id=%u field=%s value=%s",
                               table->info->name, any_id(table, luck), column->name, value);
    free(value);
    return applied;
}

bool any_command(World *world, Luck *luck)
{
    static const CommandKind kinds[] = {
#define TOWN_COMMAND(name, ...) COMMAND_##name,
#include "protocol/commands.def"
        /* More often, since these have the most ways to go wrong. */
        COMMAND_undo,
        COMMAND_undo,
        COMMAND_undo,
        COMMAND_redo,
        COMMAND_demolish_building,
        COMMAND_demolish_building,
        COMMAND_build_building,
        COMMAND_set_rule,
        COMMAND_set_field};
    CommandKind kind = PICK(luck, kinds);
    if (kind == COMMAND_set_rule || kind == COMMAND_set_field)
        return (kind == COMMAND_set_rule ? set_any_rule : set_any_field)(world, luck);

    const CommandInfo *info = command_info(kind);
    Argument arguments[COMMAND_MAX_ARGUMENTS];
    ParameterUse way = any_way_to_select(kind, luck);
    for (size_t i = 0; i < info->count; i++)
        arguments[i] =
            (Argument){info->items[i].name, any_value(world, &info->items[i], way, luck)};
    Command command;
    Outcome outcome;
    bool applied =
        command_parse(&command, info->name, (Arguments){arguments, info->count}, &outcome.error) &&
        command_run(world, &(Controls){0}, PICK(luck, players), &command, &outcome);
    for (size_t i = 0; i < info->count; i++)
        free((char *)arguments[i].value);
    return applied;
}
