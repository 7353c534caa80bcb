#include "client/terminal/pane/grid.h"
#include <csv.h>
#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    MOST_FILES = 1000
};

Grid grid_of_message(const TableMessage *message)
{
    return (Grid){.columns = json_loads(message->columns, JSON_ALLOW_NUL, NULL),
                  .rows = json_loads(message->rows, JSON_ALLOW_NUL, NULL),
                  .volumes = json_loads(message->volumes, 0, NULL),
                  .more = message->more,
                  .paints = (Subject)message->paints};
}

double figure_in(const void *row, const Field *field)
{
    const void *cell = (const char *)row + field->offset;
    return field->type == FIELD_INT      ? (double)*(const int64_t *)cell
           : field->type == FIELD_CHOICE ? *(const int *)cell
                                         : *(const double *)cell;
}

json_t *grid_cell_of(const void *row, const Field *field)
{
    double value = figure_in(row, field);
    json_t *cell = field->type == FIELD_REAL ? json_real(value) : json_integer((json_int_t)value);
    return cell ? cell : json_null();
}

Grid grid_of_layer(const Replica *replica, Layer layer)
{
    const Shape *shape = layer_shape(layer);
    /* A day's id is one more than the day. */
    const Field *day = layer == LAYER_day ? shape->items : NULL;
    Grid grid = {.columns = json_array(), .rows = json_array()};
    FOR_EACH (field, shape)
        json_array_append_new(grid.columns, json_string(field == day ? "day" : field->name));
    ReplicaCursor rows = replica_rows(replica, layer);
    for (const void *source; (source = replica_next(&rows));) {
        json_t *row = json_array();
        FOR_EACH (field, shape)
            json_array_append_new(row, field == day ? json_integer(((const DayRow *)source)->id - 1)
                                                    : grid_cell_of(source, field));
        json_array_append_new(grid.rows, row);
    }
    return grid;
}

void grid_free(Grid *grid)
{
    json_decref(grid->columns);
    json_decref(grid->rows);
    json_decref(grid->volumes);
}

static int compare_paint(const void *a, const void *b)
{
    return COMPARE(((const PaintRow *)a)->id, ((const PaintRow *)b)->id);
}

static void paint_rows(const Grid *grid, const char *name, bool about_nought, Painting *painting)
{
    double low = INFINITY, high = -INFINITY;
    size_t count = json_array_size(grid->rows);
    for (size_t row = 0; row < count; row++) {
        const json_t *cell = grid_cell(grid, row, 1);
        low = json_is_number(cell) ? fmin(low, json_number_value(cell)) : low;
        high = json_is_number(cell) ? fmax(high, json_number_value(cell)) : high;
    }
    if (about_nought) {
        high = fmax(high, -low);
        low = -high;
    }
    painting->rows.count = 0;
    for (size_t row = 0; row < count; row++) {
        const json_t *cell = grid_cell(grid, row, 1);
        /* Halved, so that the widest range stays finite. */
        double share =
            high > low ? (json_number_value(cell) / 2 - low / 2) / (high / 2 - low / 2) : 1;
        if (json_is_number(cell))
            vec_push(&painting->rows, (PaintRow){json_integer_value(grid_cell(grid, row, 0)),
                                                 llround(share * UINT8_MAX)});
    }
    vec_sort(&painting->rows, compare_paint);
    text_clean(painting->title, sizeof painting->title, name ? name : "");
    painting->measure = (MeasureRow){.title = painting->title,
                                     .unit = "",
                                     .low = low,
                                     .high = high,
                                     .of_roads = grid->paints == SUBJECT_LINK};
    painting->revision++;
}

void grid_to_painting(const Grid *grid, Painting *painting)
{
    paint_rows(grid, json_string_value(json_array_get(grid->columns, 1)), false, painting);
}

void grid_volumes_to_painting(const Grid *grid, Painting *painting)
{
    paint_rows(&(Grid){.rows = grid->volumes, .paints = SUBJECT_LINK}, "More vehicles a day", true,
               painting);
}

static void write_cell(FILE *file, const json_t *cell)
{
    if (json_is_string(cell)) {
        const char *value = json_string_value(cell);
        /* A spreadsheet would run text that starts like a formula. */
        char first = value[strspn(value, " ")];
        char *text = text_format("%s%s", first && strchr("=+-@\t\r\n", first) ? "'" : "", value);
        csv_fwrite(file, text, strlen(text));
        free(text);
    } else if (json_is_number(cell)) {
        json_dumpf(cell, file, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    }
}

static void write_row(FILE *file, const json_t *row)
{
    for (size_t column = 0; column < json_array_size(row); column++) {
        fputs(column ? "," : "", file);
        write_cell(file, json_array_get(row, column));
    }
    fputs("\r\n", file);
}

static bool write_file(const Grid *grid, const char *name)
{
    FILE *file = fopen(name, "wx");
    if (!file)
        return false;
    write_row(file, grid->columns);
    for (size_t row = 0; row < json_array_size(grid->rows); row++)
        write_row(file, json_array_get(grid->rows, row));
    bool failed = ferror(file);
    if (fclose(file) == 0 && !failed)
        return true;
    int cause = errno;
    remove(name);
    errno = cause;
    return false;
}

char *grid_save_csv(const Grid *grid, Error *error)
{
    bool taken = true;
    for (int number = 1; taken && number <= MOST_FILES; number++) {
        char *name = text_format("borough-%d.csv", number);
        if (write_file(grid, name))
            return name;
        taken = errno == EEXIST;
        error_set(error, "Cannot write %s: %s", name, strerror(errno));
        free(name);
    }
    return NULL;
}
