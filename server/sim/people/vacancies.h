/* server/sim/people/vacancies.h
 *
 * Hands out places in homes, schools or companies, nearest first. A zeroed Vacancies has none.
 */
#pragma once
#include "world/world.h"

typedef struct {
    Id id;
    Point at;
    uint32_t free;
} Vacancy;

typedef struct {
    VEC(Vacancy) list;
    Grid grid;
    uint64_t free;
} Vacancies;

/* Offers what `taken` leaves of `places`, under the given id, at a building. */
void vacancies_offer(Vacancies *vacancies, const World *world, Id id, Id building, uint32_t places,
                     uint32_t taken);
/* Takes one of the places nearest to a building. Returns its id, or 0 if none is left. */
Id vacancies_take(Vacancies *vacancies, const World *world, Id near_building);
void vacancies_free(Vacancies *vacancies);

/* Counts the persons who name each row of `table` in `column`, one of the person table's. The
 * caller frees the counts, which are by row. */
uint32_t *count_persons_by(const World *world, const Id *column, const Table *table);
/* Offers the free places of reachable homes but one, each place for `party` people together. */
Vacancies vacant_homes(const World *world, uint32_t party, Id except);
