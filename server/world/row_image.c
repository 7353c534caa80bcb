#include "world/row_image.h"
#include "base/geometry.h"
#include <jansson.h>
#include <sodium.h>
#include <string.h>

static json_t *points_image(Points points)
{
    json_t *numbers = json_array();
    FOR_EACH (point, &points) {
        json_array_append_new(numbers, json_real(point->x));
        json_array_append_new(numbers, json_real(point->y));
    }
    return numbers;
}

static json_t *route_image(Route route)
{
    json_t *legs = json_array();
    FOR_EACH (leg, &route)
        json_array_append_new(legs, json_integer(*leg));
    return legs;
}

static json_t *bytes_image(const void *bytes, size_t size)
{
    char *hex = memory_new(size * 2 + 1, 1);
    json_t *image = json_string(sodium_bin2hex(hex, size * 2 + 1, bytes, size));
    free(hex);
    return image;
}

json_t *cell_image(const Table *table, const Column *column, Row row)
{
    const void *cell = table_cell(table, column, row);
    assert(column->type != COLUMN_LEVELS);
    switch (column->type) {
    case COLUMN_TEXT:
        return json_string(table_text(table, *(const Span *)cell));
    case COLUMN_RING:
    case COLUMN_LINE:
        return points_image(table_ring(table, *(const Span *)cell));
    case COLUMN_ROUTE:
        return route_image(table_route(table, *(const Span *)cell));
    case COLUMN_REAL:
        return json_real(table_get_real(table, column, row) + 0.0);
    case COLUMN_CHOICE:
        return json_string(column->choices->values[*(const uint8_t *)cell]);
    case COLUMN_BYTES:
        return bytes_image(cell, column->size);
    default:
        return json_integer(table_get_int(table, column, row));
    }
}

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

/* Takes the object. */
static char *text_of_image(json_t *object)
{
    char *image = json_dumps(object, JSON_COMPACT);
    json_decref(object);
    return image;
}

char *row_image_of(const Table *table, Row row, const char *const *columns)
{
    json_t *object = json_object();
    FOR_EACH (column, table->info) {
        if (!columns || is_among(column->name, columns))
            json_object_set_new(object, column->name, cell_image(table, column, row));
    }
    return text_of_image(object);
}

char *row_image_beside(const Table *table, Row row, const Table *base, Row base_row)
{
    json_t *object = json_object();
    FOR_EACH (column, table->info) {
        if (table_cells_differ(column, table, row, base, base_row))
            json_object_set_new(object, column->name, cell_image(table, column, row));
    }
    return text_of_image(object);
}

char *row_image(const Table *table, Row row)
{
    return row_image_of(table, row, NULL);
}

static bool cell_matches(const Table *table, const Column *column, Row row, const json_t *value)
{
    if (column->type == COLUMN_REAL)
        return json_number_value(value) == table_get_real(table, column, row);
    json_t *own = cell_image(table, column, row);
    bool same = json_equal(own, value);
    json_decref(own);
    return same;
}

bool row_matches_image_beside(const Table *table, Row row, const char *image, const Table *base,
                              Row base_row)
{
    json_t *object = json_loads(image, 0, NULL);
    bool same = json_is_object(object);
    FOR_EACH (column, table->info) {
        const json_t *value = json_object_get(object, column->name);
        same = same && (value ? cell_matches(table, column, row, value)
                              : base_row == NO_ROW ||
                                    !table_cells_differ(column, table, row, base, base_row));
    }
    json_decref(object);
    return same;
}

bool row_matches_image(const Table *table, Row row, const char *image)
{
    return row_matches_image_beside(table, row, image, NULL, NO_ROW);
}

double image_number(const char *image, const char *column)
{
    json_t *object = json_loads(image, 0, NULL);
    double number = json_number_value(json_object_get(object, column));
    json_decref(object);
    return number;
}

static bool points_from_image(Table *table, Span *span, const json_t *numbers, size_t least_count)
{
    size_t count = json_array_size(numbers) / 2;
    if (count < least_count)
        return false;
    Point *points = memory_new(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = (Point){json_number_value(json_array_get(numbers, 2 * i)),
                            json_number_value(json_array_get(numbers, 2 * i + 1))};
    *span = table_store_points(table, (Points){points, count});
    free(points);
    return true;
}

static bool route_from_image(Table *table, Span *span, const json_t *numbers)
{
    size_t count = json_array_size(numbers);
    Leg *legs = memory_new(count, sizeof *legs);
    bool ok = json_is_array(numbers);
    for (size_t i = 0; i < count; i++) {
        json_int_t leg = json_integer_value(json_array_get(numbers, i));
        ok = ok && leg != 0 && leg >= -INT32_MAX && leg <= INT32_MAX;
        legs[i] = (Leg)leg;
    }
    *span = table_store(table, legs, count * sizeof *legs);
    free(legs);
    return ok;
}

static bool number_from_image(Table *table, const Column *column, Row row, const json_t *value)
{
    double number = json_number_value(value);
    if (!json_is_number(value) || number < column->min || number > column->max)
        return false;
    if (column->type == COLUMN_REAL)
        table_set_real(table, column, row, number);
    else
        table_set_int(table, column, row, json_integer_value(value));
    return true;
}

static bool cell_from_image(Table *table, const Column *column, Row row, const json_t *value)
{
    void *cell = table_cell(table, column, row);
    const char *text = json_string_value(value);
    int choice;
    switch (column->type) {
    case COLUMN_TEXT:
        *(Span *)cell = table_store_text(table, text);
        return column->optional || column->type == COLUMN_ROUTE || ((Span *)cell)->size;
    case COLUMN_RING:
    case COLUMN_LINE:
        return points_from_image(table, cell, value, column->type == COLUMN_RING ? 3 : 2);
    case COLUMN_ROUTE:
        return route_from_image(table, cell, value);
    case COLUMN_CHOICE:
        if (!text || !enum_parse(column->choices, text, &choice, &(Error){""}))
            return false;
        *(uint8_t *)cell = (uint8_t)choice;
        return true;
    case COLUMN_BYTES:
        return json_string_length(value) == column->size * 2 &&
               sodium_hex2bin(cell, column->size, text, column->size * 2, NULL, NULL, NULL) == 0;
    default:
        return number_from_image(table, column, row, value);
    }
}

static bool can_be_zero(const Column *column)
{
    return column->optional || column->type == COLUMN_ROUTE ||
           (!column_has_spans(column) && column->type != COLUMN_REF && column->min <= 0);
}

bool row_from_image(Table *table, Row row, const char *image)
{
    json_t *object = json_loads(image, 0, NULL);
    bool ok = json_is_object(object);
    FOR_EACH (column, table->info) {
        const json_t *value = json_object_get(object, column->name);
        ok = ok && (value ? cell_from_image(table, column, row, value) : can_be_zero(column));
    }
    json_decref(object);
    return ok;
}
