#include "sim/people/vacancies.h"

void vacancies_offer(Vacancies *vacancies, const World *world, Row row, Row building,
                     uint32_t places)
{
    if (places == 0)
        return;
    Vacancy vacancy = {row, building_point(world, building), places};
    vec_push(&vacancies->list, vacancy);
    grid_insert(&vacancies->grid, (uint32_t)vacancies->list.count, box_around(vacancy.at, 0));
    vacancies->free += places;
}

typedef struct {
    const Vacancies *vacancies;
    uint32_t party;
} Search;

static double to_room_enough(const void *context, uint32_t number, Point from)
{
    const Search *search = context;
    const Vacancy *vacancy = &search->vacancies->list.items[number - 1];
    return vacancy->free >= search->party ? point_distance(vacancy->at, from) : INFINITY;
}

Vacancy *vacancies_nearest(const Vacancies *vacancies, Point from, uint32_t party)
{
    if (vacancies->free < party)
        return NULL;
    uint32_t number = grid_nearest(&vacancies->grid, from, 3 * MAP_LIMIT_M,
                                   party > 1 ? to_room_enough : NULL, &(Search){vacancies, party});
    return number ? &vacancies->list.items[number - 1] : NULL;
}

void vacancies_fill(Vacancies *vacancies, Vacancy *vacancy, uint32_t party)
{
    uint32_t taken = party < vacancy->free ? party : vacancy->free;
    vacancies->free -= taken;
    vacancy->free -= taken;
    if (vacancy->free == 0)
        grid_remove(&vacancies->grid, (uint32_t)(vacancy - vacancies->list.items) + 1,
                    box_around(vacancy->at, 0));
}

Row vacancies_take(Vacancies *vacancies, Point from, uint32_t party)
{
    Vacancy *vacancy = vacancies_nearest(vacancies, from, party);
    if (!vacancy)
        return NO_ROW;
    vacancies_fill(vacancies, vacancy, party);
    return vacancy->row;
}

void vacancies_free(Vacancies *vacancies)
{
    vec_free(&vacancies->list);
    grid_free(&vacancies->grid);
}

Vacancies vacant_homes(const World *world, Row except)
{
    Vacancies homes = {0};
    const BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        if (row != except && building_is_home(world, row) && building_is_open(world, row) &&
            !building->region[row] && building_places(world, row) > building->residents[row])
            vacancies_offer(&homes, world, row, row,
                            building_places(world, row) - building->residents[row]);
    }
    return homes;
}
