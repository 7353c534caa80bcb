#include "inspector/cells.h"
#include "world/row_image.h"
#include <string.h>

const Table *shown_table(const World *world, const char *name, Error *error)
{
    Nearest nearest = {.word = name};
    for (TableId id = 0; id < TABLES; id++) {
        if (table_info(id)->kind == TABLE_ACCESS)
            continue;
        if (strcasecmp(table_info(id)->name, name) == 0)
            return world_table(world, id);
        nearest_offer(&nearest, table_info(id)->name);
    }
    error_set(error, "there is no component '%.40s'; did you mean '%s'?", name, nearest.best);
    return NULL;
}

/* A column's name ends with its unit. */
static const char *unit_of(const Column *column)
{
    static const char *const units[][2] = {
        {"_m_per_s", "m/s"}, {"_m2", "m²"},       {"_m", "m"},        {"_km", "km"},
        {"_kmh", "km/h"},    {"_ms", "ms"},       {"_s", "s"},        {"_min", "min"},
        {"_deg", "°"},       {"_rad", "rad"},     {"_tick", "ticks"}, {"_ticks", "ticks"},
        {"_days", "days"},   {"_years", "years"}, {"_age", "years"},  {"_cents", "cents"},
        {"_percent", "%"},
    };
    char *name = text_format("_%s", column->name);
    const char *unit = NULL;
    for (size_t i = 0; !unit && i < COUNT_OF(units); i++) {
        size_t size = strlen(name), suffix = strlen(units[i][0]);
        if (size >= suffix && strcmp(name + size - suffix, units[i][0]) == 0)
            unit = units[i][1];
    }
    free(name);
    return column->type == COLUMN_RING || column->type == COLUMN_LINE ? "m" : unit;
}

json_t *column_json(const Column *column)
{
    static const char *const types[] = {
        [COLUMN_INT] = "integer",   [COLUMN_REAL] = "real",     [COLUMN_BOOL] = "boolean",
        [COLUMN_REF] = "reference", [COLUMN_FOREIGN_ID] = "id", [COLUMN_CHOICE] = "choice",
        [COLUMN_TEXT] = "text",     [COLUMN_RING] = "polygon",  [COLUMN_LINE] = "line",
        [COLUMN_ROUTE] = "route",   [COLUMN_BYTES] = "bytes",   [COLUMN_LEVELS] = "levels",
    };
    json_t *json = json_pack("{ss ss ss? ss}", "name", column->name, "type", types[column->type],
                             "unit", unit_of(column), "help", column->help);
    if (column->type == COLUMN_REF)
        json_object_set_new(json, "target", json_string(table_info(column->target)->name));
    if (column->type == COLUMN_INT || column->type == COLUMN_REAL || column->type == COLUMN_LEVELS)
        json_object_update_new(json, json_pack("{sf sf}", "min", column->min, "max", column->max));
    if (column->choices) {
        json_t *choices = json_array();
        for (int i = 0; i < column->choices->count; i++)
            json_array_append_new(choices, json_string(column->choices->values[i]));
        json_object_set_new(json, "choices", choices);
    }
    return json;
}

static json_t *list_json(const Table *table, const Column *column, const void *cell)
{
    json_t *list = json_array();
    if (column->type == COLUMN_LEVELS) {
        for (size_t i = 0; i < column->size; i++)
            json_array_append_new(list, json_integer(((const uint8_t *)cell)[i]));
    } else if (column->type == COLUMN_ROUTE) {
        Route route = table_route(table, *(const Span *)cell);
        FOR_EACH (leg, &route)
            json_array_append_new(list, json_integer(*leg));
    } else {
        Points points = table_ring(table, *(const Span *)cell);
        FOR_EACH (point, &points)
            json_array_append_new(list, json_pack("[ff]", point->x, point->y));
    }
    return list;
}

json_t *cell_json(const Table *table, const Column *column, Row row)
{
    const uint8_t *cell = table_cell(table, column, row);
    switch (column->type) {
    case COLUMN_REAL:
        return json_real(table_get_real(table, column, row));
    case COLUMN_BOOL:
        return json_boolean(*cell);
    case COLUMN_CHOICE:
    case COLUMN_BYTES:
        return cell_image(table, column, row);
    case COLUMN_TEXT: {
        Span span = *(const Span *)cell;
        return span.size ? json_string(table_text(table, span)) : json_null();
    }
    case COLUMN_RING:
    case COLUMN_LINE:
    case COLUMN_ROUTE:
    case COLUMN_LEVELS:
        return list_json(table, column, cell);
    default: {
        int64_t value = table_get_int(table, column, row);
        return value == 0 && column->optional ? json_null() : json_integer(value);
    }
    }
}

json_t *row_json(const Table *table, Row row)
{
    json_t *name = NULL;
    FOR_EACH (column, table->info) {
        if (column->type == COLUMN_TEXT && strcmp(column->name, "name") == 0)
            name = cell_json(table, column, row);
    }
    return json_pack("{so ss sI so?}", "eid",
                     json_sprintf("%s:%u", table->info->name, table->id[row]), "component",
                     table->info->name, "id", (json_int_t)table->id[row], "name", name);
}
