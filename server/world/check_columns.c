#include "common/text.h"
#include "world/check.h"

static bool check_range(const Column *column, double value, Error *error)
{
    return (value >= column->min && value <= column->max) ||
           error_set(error, "%.15g is not from %.15g to %.15g", value, column->min, column->max);
}

static bool check_reference(const World *world, TableId target, Id id, Error *error)
{
    return table_find(world_table(world, target), id) != NO_ROW ||
           error_set(error, "there is no %s %u", table_info(target)->name, id);
}

static bool check_points(Points ring, size_t least_count, Error *error)
{
    FOR_EACH (point, &ring) {
        if (!(fabs(point->x) <= MAP_LIMIT_M && fabs(point->y) <= MAP_LIMIT_M))
            return error_set(error, "a point is beyond the map's limit");
    }
    return ring.count >= least_count || error_set(error, "has under %zu points", least_count);
}

static bool check_cell(const World *world, const Table *table, const Column *column, Row row,
                       Error *error)
{
    const void *cell = table_cell(table, column, row);
    switch (column->type) {
    case COLUMN_INT:
    case COLUMN_BOOL:
        return check_range(column, (double)table_get_int(table, column, row), error);
    case COLUMN_REAL:
        return check_range(column, table_get_real(table, column, row), error);
    case COLUMN_REF:
        return (column->optional && *(const Id *)cell == 0) ||
               check_reference(world, column->target, *(const Id *)cell, error);
    case COLUMN_CHOICE:
        return *(const uint8_t *)cell < column->choices->count ||
               error_set(error, "is not a %s", column->choices->name);
    case COLUMN_TEXT: {
        Span span = *(const Span *)cell;
        if (span.size == 0)
            return column->optional || error_set(error, "is empty");
        return text_length(table_text(table, span), span.size) >= 0 ||
               error_set(error, "is not UTF-8 text");
    }
    case COLUMN_RING:
    case COLUMN_LINE:
        return check_points(table_ring(table, *(const Span *)cell),
                            column->type == COLUMN_RING ? 3 : 2, error);
    case COLUMN_LEVELS:
        for (size_t i = 0; i < column->size; i++) {
            if (!check_range(column, ((const uint8_t *)cell)[i], error))
                return false;
        }
        return true;
    default:
        return true;
    }
}

bool world_check_columns(const World *world, Error *error)
{
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        FOR_EACH (column, table->info) {
            for (Row row = table_next(table, 0); row < table->end;
                 row = table_next(table, row + 1)) {
                if (!check_cell(world, table, column, row, error))
                    return error_context(error, "%s %u, %s", table->info->name, table->id[row],
                                         column->name);
            }
        }
    }
    return true;
}
