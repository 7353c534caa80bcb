/* An entity is a row. Its components are that row and the rows that belong to it. */
#include "command/fields.h"
#include "inspector/cells.h"
#include <string.h>

enum {
    PAGE_ROWS = 100,
    PARTS_MAX = 12, /* More rows than this of one table are a link to their list. */
};

const char *query_value(Arguments query, const char *key)
{
    FOR_EACH (argument, &query) {
        if (strcmp(argument->key, key) == 0)
            return argument->value;
    }
    return NULL;
}

bool eid_parse(const World *world, const char *eid, const Table **table, Row *row, Error *error)
{
    char *copy = text_format("%s", eid), *text = text_trim(copy), *gap = strpbrk(text, ": ");
    if (gap)
        *gap = '\0';
    int64_t id = 0;
    *table = NULL;
    if (text_to_int(gap ? gap + 1 : text, &id))
        *table = shown_table(world, gap ? text : "person", error);
    else
        error_set(error, "'%.40s' is not an entity's id, such as person:12", eid);
    free(copy);
    if (!*table)
        return false;
    *row = id > 0 && id <= INT32_MAX ? table_find(*table, (Id)id) : NO_ROW;
    return *row != NO_ROW ||
           error_set(error, "there is no %s %lld", (*table)->info->name, (long long)id);
}

/* Which rows a list holds. */
typedef struct {
    const Table *table;   /* NULL for those of every table. */
    const Column *column; /* A reference that must be to `id`, or NULL. */
    int64_t id, page;
} Selection;

static bool parse_selection(const World *world, Arguments query, Selection *selection, Error *error)
{
    const char *component = query_value(query, "component"), *page = query_value(query, "page");
    const char *field = query_value(query, "field"), *value = query_value(query, "value");
    *selection = (Selection){.page = 1};
    if (page && (!text_to_int(page, &selection->page) || selection->page < 1 ||
                 selection->page > INT32_MAX))
        return error_set(error, "there is no page '%.40s'; pages count from 1", page);
    if (!component)
        return true;
    selection->table = shown_table(world, component, error);
    if (!selection->table || !field)
        return selection->table != NULL;
    FOR_EACH (column, selection->table->info) {
        if (column->type == COLUMN_REF && strcmp(column->name, field) == 0)
            selection->column = column;
    }
    return (selection->column && value && text_to_int(value, &selection->id)) ||
           error_set(error, "field must name a reference of %s, and value the id that it leads to",
                     selection->table->info->name);
}

static json_t *listed_json(const Table *table, Row row, bool with_values)
{
    json_t *json = row_json(table, row);
    if (!with_values)
        return json;
    json_t *values = json_object();
    FOR_EACH (column, table->info) {
        if (column->type == COLUMN_TEXT || !column_has_spans(column))
            json_object_set_new(values, column->name, cell_json(table, column, row));
    }
    json_object_set_new(json, "values", values);
    return json;
}

/* Appends those that fall on the page, and counts them all. */
static void list_rows(const Table *table, const Selection *selection, json_t *list, int64_t *total)
{
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        if (selection->column && table_get_int(table, selection->column, row) != selection->id)
            continue;
        if ((*total)++ / PAGE_ROWS + 1 == selection->page)
            json_array_append_new(list, listed_json(table, row, selection->table != NULL));
    }
}

json_t *inspect_entities(const World *world, Arguments query, Error *error)
{
    Selection selection;
    if (!parse_selection(world, query, &selection, error))
        return NULL;
    json_t *list = json_array(), *counts = json_object(), *fields = json_array();
    int64_t total = 0;
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        if (table->info->kind == TABLE_ACCESS)
            continue;
        json_object_set_new(counts, table->info->name, json_integer(table->count));
        if (selection.table ? selection.table == table : table->info->kind == TABLE_STATE)
            list_rows(table, &selection, list, &total);
    }
    for (size_t i = 0; selection.table && i < selection.table->info->count; i++)
        json_array_append_new(fields, column_json(&selection.table->info->items[i]));
    json_int_t pages = total ? (total + PAGE_ROWS - 1) / PAGE_ROWS : 1;
    return json_pack("{sI ss? ss? so? sI sI sI so so so}", "tick", (json_int_t)world_tick(world),
                     "component", selection.table ? selection.table->info->name : NULL, "field",
                     selection.column ? selection.column->name : NULL, "value",
                     selection.column ? json_integer(selection.id) : NULL, "page",
                     (json_int_t)selection.page, "pages", pages, "total", (json_int_t)total,
                     "counts", counts, "fields", fields, "entities", list);
}

/* As the save has them, a field each. */
static void add_levels(const World *world, json_t *fields, json_t *field, const Column *column)
{
    for (size_t i = 0; i < column->size; i++) {
        json_t *level = json_copy(field);
        json_object_set_new(level, "name", json_sprintf("%s_%zu", column->name, i + 1));
        json_object_set(level, "value", json_array_get(json_object_get(field, "value"), i));
        Row skill = table_find(&world->skill.rows, (Id)i + 1);
        if (strcmp(column->name, "skill") == 0 && skill != NO_ROW)
            json_object_set_new(level, "help",
                                json_sprintf("Level in %s.", table_text(&world->skill.rows,
                                                                        world->skill.name[skill])));
        json_array_append_new(fields, level);
    }
    json_decref(field);
}

static TableId id_of(const Table *table)
{
    TableId id = 0;
    while (table_info(id) != table->info)
        id++;
    return id;
}

static json_t *component_json(const World *world, const Table *table, Row row)
{
    json_t *json = row_json(table, row), *fields = json_array();
    FOR_EACH (column, table->info) {
        json_t *field = column_json(column);
        json_object_set_new(field, "value", cell_json(table, column, row));
        json_object_set_new(field, "editable",
                            json_boolean(field_is_editable(id_of(table), column)));
        if (column->type == COLUMN_REF) {
            const Table *target = world_table(world, column->target);
            Row found = table_find(target, (Id)table_get_int(table, column, row));
            json_object_set_new(field, "refers_to",
                                found == NO_ROW ? json_null() : row_json(target, found));
        }
        if (column->type == COLUMN_LEVELS)
            add_levels(world, fields, field, column);
        else
            json_array_append_new(fields, field);
    }
    json_object_set_new(json, "help", json_string(table->info->help));
    json_object_set_new(json, "fields", fields);
    return json;
}

/* A table whose first column is a reference, such as a company's stock, is part of its target. */
static void add_referrers(const World *world, const Table *table, const Column *column, Id id,
                          json_t *entity)
{
    Row parts[PARTS_MAX], count = 0;
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        if (table_get_int(table, column, row) == id && count++ < PARTS_MAX)
            parts[count - 1] = row;
    }
    bool is_part = column == table->info->items && count <= PARTS_MAX;
    for (Row i = 0; is_part && i < count; i++)
        json_array_append_new(json_object_get(entity, "components"),
                              component_json(world, table, parts[i]));
    if (!is_part && count > 0)
        json_array_append_new(json_object_get(entity, "referred_to_by"),
                              json_pack("{ss ss sI}", "component", table->info->name, "field",
                                        column->name, "count", (json_int_t)count));
}

json_t *inspect_entity(const World *world, const char *eid, Error *error)
{
    const Table *own;
    Row row;
    if (!eid_parse(world, eid, &own, &row, error))
        return NULL;
    json_t *entity = row_json(own, row);
    json_object_update_new(entity, json_pack("{sI s[o] s[]}", "tick", (json_int_t)world_tick(world),
                                             "components", component_json(world, own, row),
                                             "referred_to_by"));
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        FOR_EACH (column, table->info) {
            if (table->info->kind != TABLE_ACCESS && column->type == COLUMN_REF &&
                column->target == id_of(own))
                add_referrers(world, table, column, own->id[row], entity);
        }
    }
    return entity;
}
