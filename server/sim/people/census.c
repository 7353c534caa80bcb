#include "sim/people/census.h"

Census census_by(const World *world, const Id *column, const Table *table, Slice slice)
{
    /* Counted two places on, each start moves up to where it belongs as its persons are filed. */
    Census census = {memory_new(table->end + 2, sizeof *census.first),
                     memory_new(world->person.rows.count, sizeof *census.persons)};
    FOR_ROWS (row, &world->person) {
        if (column[row] && slice_has(slice, column[row]))
            census.first[table_row(table, column[row]) + 2]++;
    }
    for (Row row = 0; row < table->end; row++)
        census.first[row + 2] += census.first[row + 1];
    FOR_ROWS (row, &world->person) {
        if (column[row] && slice_has(slice, column[row]))
            census.persons[census.first[table_row(table, column[row]) + 1]++] = row;
    }
    return census;
}

void census_free(Census *census)
{
    free(census->first);
    free(census->persons);
}
