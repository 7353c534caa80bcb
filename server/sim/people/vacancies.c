#include "sim/people/vacancies.h"

void vacancies_offer(Vacancies *vacancies, const World *world, Row row, Row building,
                     uint32_t places)
{
    if (places == 0)
        return;
    Vacancy vacancy = {row, building, building_point(world, building), places};
    vec_push(&vacancies->list, vacancy);
    point_tree_add(&vacancies->index, vacancy.at, places);
    vacancies->free += places;
}

Vacancy *vacancies_nearest(Vacancies *vacancies, Point from, uint32_t party)
{
    uint32_t number = point_tree_nearest(&vacancies->index, from, party);
    return number == NO_POINT ? NULL : &vacancies->list.items[number];
}

void vacancies_fill(Vacancies *vacancies, Vacancy *vacancy, uint32_t party)
{
    uint32_t taken = party < vacancy->free ? party : vacancy->free;
    vacancies->free -= taken;
    vacancy->free -= taken;
    point_tree_set_room(&vacancies->index, (uint32_t)(vacancy - vacancies->list.items),
                        vacancy->free);
}

Row vacancies_take(Vacancies *vacancies, Point from, uint32_t party)
{
    Vacancy *vacancy = vacancies_nearest(vacancies, from, party);
    if (!vacancy)
        return NO_ROW;
    vacancies_fill(vacancies, vacancy, party);
    return vacancy->row;
}

Vacancy *vacancies_near_home(Vacancies *vacancies, const World *world, Row person)
{
    Row home = person_home(world, person);
    Vacancy *nearest = vacancies_nearest(vacancies, building_point(world, home), 1);
    const uint32_t *region = world->building.region;
    return nearest && region[nearest->building] == region[home] ? nearest : NULL;
}

void vacancies_free(Vacancies *vacancies)
{
    vec_free(&vacancies->list);
    point_tree_free(&vacancies->index);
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
