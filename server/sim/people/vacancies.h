/* server/sim/people/vacancies.h
 *
 * Hands out places in homes, schools, companies or shops, nearest first. A zeroed Vacancies has
 * none.
 */
#pragma once
#include "base/point_tree.h"
#include "world/society.h"

typedef struct {
    Row row, building;
    Point at;
    uint32_t free;
} Vacancy;

typedef struct {
    VEC(Vacancy) list;
    PointTree index;
    uint64_t free;
} Vacancies;

/* Offers places under a row of any table, at a building. */
void vacancies_offer(Vacancies *vacancies, const World *world, Row row, Row building,
                     uint32_t places);
/* The nearest with room for a party, or NULL. It holds until the next offer. */
Vacancy *vacancies_nearest(Vacancies *vacancies, Point from, uint32_t party);
/* Takes this many of its places, or all that it has. */
void vacancies_fill(Vacancies *vacancies, Vacancy *vacancy, uint32_t party);
/* Both of those. Returns the row, or NO_ROW. */
Row vacancies_take(Vacancies *vacancies, Point from, uint32_t party);
/* The nearest to a person's home; NULL if there is none, or the roads do not join the two. */
Vacancy *vacancies_near_home(Vacancies *vacancies, const World *world, Row person);
void vacancies_free(Vacancies *vacancies);

/* The free places of the open homes on the main piece of road, but for one, which may be NO_ROW. */
Vacancies vacant_homes(const World *world, Row except);
