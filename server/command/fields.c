/* The host's edit of one cell. It is made on a copy, which is then opened as a save would be: so it
 * passes every check that a save must, and no index is left over from before. */
#include "command/fields.h"
#include "command/handlers.h"
#include "world/check.h"
#include "world/kin.h"
#include "world/land.h"
#include "world/reload.h"
#include <string.h>

/* A column with room for more than this counts something, and needs room to go on counting. */
#define COUNTER_FROM 1e9

typedef struct {
    TableId table;
    const Column *column;
    size_t part; /* Of a LEVELS column. */
} Field;

static bool find_table(const char *name, TableId *table, Error *error)
{
    Nearest nearest = {.word = name};
    for (*table = 0; *table < TABLES; ++*table) {
        const TableInfo *info = table_info(*table);
        if (info->kind != TABLE_ACCESS && strcasecmp(info->name, name) == 0)
            return info->kind == TABLE_STATE ||
                   error_set(error, "%s is history, and cannot be edited", name);
        if (info->kind == TABLE_STATE)
            nearest_offer(&nearest, info->name);
    }
    return error_set(error, "there is no table '%s'; did you mean '%s'?", name, nearest.best);
}

static bool names_part(const Column *column, const char *name, size_t *part)
{
    size_t size = strlen(column->name);
    int64_t number;
    if (strncasecmp(column->name, name, size) != 0 || name[size] != '_' ||
        !text_to_int(name + size + 1, &number) || number < 1 || number > (int64_t)column->size)
        return false;
    *part = (size_t)number - 1;
    return true;
}

static bool find_field(const SetFieldCommand *command, Field *field, Error *error)
{
    *field = (Field){0};
    if (!find_table(command->table, &field->table, error))
        return false;
    Nearest nearest = {.word = command->field};
    FOR_EACH (column, table_info(field->table)) {
        field->column = column;
        if (column->type == COLUMN_LEVELS ? names_part(column, command->field, &field->part)
                                          : strcasecmp(column->name, command->field) == 0)
            return field_is_editable(field->table, column) ||
                   error_set(error, "%s.%s cannot be edited", command->table, column->name);
        if (column->type != COLUMN_LEVELS)
            nearest_offer(&nearest, column->name);
    }
    return error_set(error, "%s has no field '%s'; did you mean '%s'?", command->table,
                     command->field, nearest.best ? nearest.best : "");
}

bool field_is_editable(TableId table, const Column *column)
{
    /* The command log is ordered by the clock. */
    bool clock = table == TABLE_world &&
                 (strcmp(column->name, "tick") == 0 || strcmp(column->name, "day") == 0);
    return table_info(table)->kind == TABLE_STATE && table != TABLE_rule && !clock &&
           (column->type == COLUMN_TEXT || !column_has_spans(column));
}

static bool check_range(const Column *column, bool parsed, double value, const char *text,
                        Error *error)
{
    bool counts = column->max >= COUNTER_FROM && column->type != COLUMN_REF &&
                  column->type != COLUMN_FOREIGN_ID;
    double max = counts ? floor(column->max / 2) : column->max;
    double min = counts ? most(column->min, -max) : column->min;
    return (parsed && value >= min && value <= max) ||
           error_set(error, "'%.40s' is not a %snumber from %.15g to %.15g", text,
                     column->type == COLUMN_REAL ? "" : "whole ", min, max);
}

static bool parse_bytes(const char *text, uint8_t *bytes, size_t size, Error *error)
{
    if (strlen(text) != size * 2 || strspn(text, "0123456789abcdefABCDEF") != size * 2)
        return error_set(error, "it must be %zu hex digits", size * 2);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtol((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

static bool set_cell(Table *table, Row row, Field field, const char *text, Error *error)
{
    const Column *column = field.column;
    uint8_t *cell = table_cell(table, column, row);
    switch (column->type) {
    case COLUMN_TEXT:
        *(Span *)cell = table_store_text(table, text);
        return true;
    case COLUMN_BYTES:
        return parse_bytes(text, cell, column->size, error);
    case COLUMN_BOOL:
        return text_to_bool(text, (bool *)cell) ||
               error_set(error, "'%.40s' is not yes or no", text);
    case COLUMN_CHOICE: {
        int choice = 0;
        bool known = enum_parse(column->choices, text, &choice, error);
        *cell = (uint8_t)choice;
        return known;
    }
    case COLUMN_REAL: {
        double real = 0;
        bool parsed = text_to_real(text, &real);
        if (!check_range(column, parsed, real, text, error))
            return false;
        /* The save cannot hold -0, which a tiny number also becomes as a float. */
        table_set_real(table, column, row, real);
        table_set_real(table, column, row, table_get_real(table, column, row) + 0.0);
        return true;
    }
    default: {
        int64_t whole = 0;
        bool parsed = (column->optional && !*text) || text_to_int(text, &whole);
        if (!check_range(column, parsed, (double)whole, text, error))
            return false;
        if (column->type == COLUMN_LEVELS)
            cell[field.part] = (uint8_t)whole;
        else
            table_set_int(table, column, row, whole);
        return true;
    }
    }
}

/* NULL if the edit is refused. Its access tables are empty. */
static World *edited_copy(const World *world, const SetFieldCommand *command, Error *error)
{
    Field field;
    Row row;
    if (!find_field(command, &field, error) ||
        !find_row(world_table(world, field.table), command->id, &row, error))
        return NULL;
    assert(field.column);
    World *copy = world_reload_tables(world, true);
    Table *table = world_table(copy, field.table);
    if (!set_cell(table, table_row(table, (Id)command->id), field, command->value, error))
        error_context(error, "%s", command->field);
    else if (world_open(copy, error) && world_check(copy, error) &&
             (field.table != TABLE_person || kin_check_edit(world, copy, (Id)command->id, error)))
        return copy;
    else
        error_context(error, "that would break the town");
    world_free(copy);
    return NULL;
}

bool check_set_field(const World *world, const SetFieldCommand *command, Outcome *outcome)
{
    World *copy = edited_copy(world, command, &outcome->error);
    bool ok = copy != NULL;
    world_free(copy);
    return ok &&
           outcome_accept(outcome, "%s of %s %u", command->field, command->table, (Id)command->id);
}

static Box whole_map(const World *world)
{
    Box box = world->graph.bounds;
    FOR_ROWS (row, &world->building)
        box = box_join(box, box_around(building_point(world, row), 0));
    FOR_ROWS (row, &world->area)
        box = box_join(box, ring_box(area_outline(world, row)));
    return box;
}

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) held = (a);                                                                  \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

/* Leaves the old state in `copy`. The access tables stay where they are, with their caches. */
static void take_state(World *world, World *copy)
{
    SWAP(*world, *copy);
    SWAP(world->edits, copy->edits);
    SWAP(world->helpers, copy->helpers);
#define TABLE(name, ...)                                                                           \
    if (table_info(TABLE_##name)->kind == TABLE_ACCESS)                                            \
        SWAP(world->name, copy->name);
#include "schema/tables.def"
#undef TABLE
}

void apply_set_field(const Scene *scene, const SetFieldCommand *command)
{
    Error error;
    World *copy = edited_copy(scene->world, command, &error);
    assert(copy);
    take_state(scene->world, copy);
    world_free(copy);
    world_note_edit(scene->world, whole_map(scene->world));
}
