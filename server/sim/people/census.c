#include "sim/people/census.h"

static inline Row group_of(const Table *table, Id id, Slice slice)
{
    return id && slice_has(slice, id) ? table_find(table, id) : NO_ROW;
}

Census census_of(const Table *grouped, const Id *column, const Table *table, Slice slice)
{
    /* Counted two places on, each start moves up to where it belongs as its rows are filed. */
    Census census = {memory_new(table->end + 2, sizeof *census.first),
                     memory_new(grouped->count, sizeof *census.rows)};
    for (Row row = 0; row < grouped->end; row++) {
        Row group = grouped->id[row] ? group_of(table, column[row], slice) : NO_ROW;
        if (group != NO_ROW)
            census.first[group + 2]++;
    }
    for (Row row = 0; row < table->end; row++)
        census.first[row + 2] += census.first[row + 1];
    for (Row row = 0; row < grouped->end; row++) {
        Row group = grouped->id[row] ? group_of(table, column[row], slice) : NO_ROW;
        if (group != NO_ROW)
            census.rows[census.first[group + 1]++] = row;
    }
    return census;
}

Census census_by(const World *world, const Id *column, const Table *table, Slice slice)
{
    return census_of(&world->person.rows, column, table, slice);
}

void census_free(Census *census)
{
    free(census->first);
    free(census->rows);
}
