/* server/sim/people/census.h
 *
 * The persons of each household, company or school, as they stand at one moment.
 */
#pragma once
#include "sim/slice.h"
#include "world/society.h"

typedef struct {
    uint32_t *first; /* By row of the table, with one more at the end. */
    Row *rows;
} Census;

/* Rows of person, in order of id. */
typedef struct {
    const Row *items;
    size_t count;
} Members;

/* Groups persons by `column`, one of theirs that names rows of `table`. Rows outside the slice get
 * nobody. */
Census census_by(const World *world, const Id *column, const Table *table, Slice slice);
/* Likewise for the rows of any table, leaving out those that name a row which has gone. */
Census census_of(const Table *grouped, const Id *column, const Table *table, Slice slice);
void census_free(Census *census);

/* For a row that was there when the census was taken. */
static inline Members census_members(const Census *census, Row row)
{
    return (Members){census->rows + census->first[row],
                     census->first[row + 1] - census->first[row]};
}

static inline Census census_of_households(const World *world, Slice slice)
{
    return census_by(world, world->person.household, &world->household.rows, slice);
}
