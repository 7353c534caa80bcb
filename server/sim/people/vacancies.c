#include "sim/people/vacancies.h"
#include "world/land.h"

static Point point_of(const World *world, Id building)
{
    return building_point(world, table_row(&world->building.rows, building));
}

void vacancies_offer(Vacancies *vacancies, const World *world, Id id, Id building, uint32_t places,
                     uint32_t taken)
{
    if (taken >= places)
        return;
    Vacancy vacancy = {id, point_of(world, building), places - taken};
    vec_push(&vacancies->list, vacancy);
    grid_insert(&vacancies->grid, (uint32_t)vacancies->list.count, box_around(vacancy.at, 0));
    vacancies->free += vacancy.free;
}

Id vacancies_take(Vacancies *vacancies, const World *world, Id near_building)
{
    uint32_t number =
        grid_nearest(&vacancies->grid, point_of(world, near_building), 3 * MAP_LIMIT_M, NULL, NULL);
    if (!number)
        return 0;
    Vacancy *vacancy = &vacancies->list.items[number - 1];
    vacancies->free--;
    if (--vacancy->free == 0)
        grid_remove(&vacancies->grid, number, box_around(vacancy->at, 0));
    return vacancy->id;
}

void vacancies_free(Vacancies *vacancies)
{
    vec_free(&vacancies->list);
    grid_free(&vacancies->grid);
}

uint32_t *count_persons_by(const World *world, const Id *column, const Table *table)
{
    uint32_t *counts = memory_new(table->end, sizeof *counts);
    FOR_ROWS (row, &world->person) {
        if (column[row])
            counts[table_row(table, column[row])]++;
    }
    return counts;
}

Vacancies vacant_homes(const World *world, uint32_t party, Id except)
{
    Vacancies homes = {0};
    uint32_t *residents = count_persons_by(world, world->person.home, &world->building.rows);
    FOR_ROWS (row, &world->building) {
        Id id = world->building.rows.id[row];
        if (id == except || !building_is_home(world, row) || !building_is_reachable(world, row))
            continue;
        uint32_t places = building_places(world, row);
        if (places > residents[row])
            vacancies_offer(&homes, world, id, id, (places - residents[row]) / party, 0);
    }
    free(residents);
    return homes;
}
