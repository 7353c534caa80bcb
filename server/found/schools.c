/* The first schools. */
#include "sim/people/schools.h"
#include "found/society.h"
#include "sim/economy/companies.h"
#include "sim/people/vacancies.h"

#define SPARE_SCHOOL_PLACES 0.15

/* Those that lorries cannot reach will do. */
static Vacancies empty_schools(const World *world)
{
    Vacancies premises = {0};
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == BUILDING_SCHOOL && !world->building.company[row] &&
            !world->building.region[row])
            vacancies_offer(&premises, world, row, row, 1);
    }
    return premises;
}

/* By level, the homes of the children who want a place. */
static void list_children(const World *world, Vacancies children[SCHOOL_LEVELS])
{
    FOR_ROWS (row, &world->person) {
        SchoolLevel level = school_level_sought(world, row);
        if (level <= LEVEL_SECONDARY)
            vacancies_offer(&children[level], world, row, person_home(world, row), 1);
    }
}

/* Each opens near a child who is still unprovided for, and provides for the nearest. */
void schools_found(World *world)
{
    Luck luck = luck_for(world_seed(world), "first schools", 0, 0);
    Vacancies premises = empty_schools(world), children[SCHOOL_LEVELS] = {0};
    list_children(world, children);
    while (premises.free) {
        double filled[2];
        for (SchoolLevel level = LEVEL_PRIMARY; level <= LEVEL_SECONDARY; level++)
            filled[level] =
                1 - (double)children[level].free / most((double)children[level].list.count, 1);
        SchoolLevel level =
            filled[LEVEL_SECONDARY] < filled[LEVEL_PRIMARY] ? LEVEL_SECONDARY : LEVEL_PRIMARY;
        Point somewhere =
            building_point(world, person_home(world, luck_below(&luck, world->person.rows.count)));
        const Vacancy *child = vacancies_nearest(&children[level], somewhere, 1);
        if (!child)
            break;
        Row building = vacancies_take(&premises, child->at, 1);
        school_open(world, building, level);
        uint32_t places =
            (uint32_t)ceil(building_places(world, building) / (1 + SPARE_SCHOOL_PLACES));
        for (uint32_t place = 0; place < places; place++)
            vacancies_take(&children[level], building_point(world, building), 1);
    }
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        vacancies_free(&children[level]);
    vacancies_free(&premises);
}
