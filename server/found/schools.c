/* The first schools. */
#include "found/inhabitants.h"
#include "found/society.h"
#include "sim/economy/companies.h"
#include "sim/life/staffing.h"
#include "sim/life/strangers.h"
#include "sim/life/study.h"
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

static Point some_home(const World *world, Luck *luck)
{
    return building_point(world, person_home(world, luck_below(luck, world->person.rows.count)));
}

/* Each opens near a child who is still unprovided for, and provides for the nearest. */
static void open_childrens_schools(World *world, Vacancies *premises, Luck *luck)
{
    Vacancies children[SCHOOL_LEVELS] = {0};
    list_children(world, children);
    while (premises->free) {
        double filled[2];
        for (SchoolLevel level = LEVEL_PRIMARY; level <= LEVEL_SECONDARY; level++)
            filled[level] =
                1 - (double)children[level].free / most((double)children[level].list.count, 1);
        SchoolLevel level =
            filled[LEVEL_SECONDARY] < filled[LEVEL_PRIMARY] ? LEVEL_SECONDARY : LEVEL_PRIMARY;
        const Vacancy *child = vacancies_nearest(&children[level], some_home(world, luck), 1);
        if (!child)
            break;
        Row building = vacancies_take(premises, child->at, 1);
        school_open(world, building, level);
        uint32_t places =
            (uint32_t)ceil(building_places(world, building) / (1 + SPARE_SCHOOL_PLACES));
        for (uint32_t place = 0; place < places; place++)
            vacancies_take(&children[level], building_point(world, building), 1);
    }
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        vacancies_free(&children[level]);
}

static void open_adults_schools(World *world, Vacancies *premises, Luck *luck)
{
    static const SchoolLevel in_turn[] = {LEVEL_TRADE, LEVEL_UNIVERSITY, LEVEL_COLLEGE};
    double learning = inhabitants_learning(world->person.rows.count);
    int64_t lacking[SCHOOL_LEVELS];
    schools_count_lacking(world, lacking);
    for (bool opened = true; opened;) {
        opened = false;
        for (size_t i = 0; i < COUNT_OF(in_turn) && premises->free; i++) {
            SchoolLevel level = in_turn[i];
            if ((double)lacking[level] * learning < world->rules->school[level].least_pupils)
                continue;
            Row building = vacancies_take(premises, some_home(world, luck), 1);
            lacking[level] -= school_rooms(world, school_open(world, building, level));
            opened = true;
        }
    }
}

/* Students take their places before anyone takes a job, and are part of the way through. */
static void enrol_students(World *world)
{
    /* There are no companies yet, so they go by the plan. */
    vocations_survey(world);
    inhabitants_plan_careers(world, world->person.rows.count);
    curricula_choose(world);
    schools_take_applications(world, WHOLE);
    FOR_ROWS (row, &world->school)
        world->school.applicants[row] = 0;
    FOR_ROWS (row, &world->person) {
        Row school = find_of(world, school, world->person.school[row]);
        if (school == NO_ROW)
            continue;
        SchoolLevel level = world->school.level[school];
        stranger_train(world, row, level,
                       world->person.age[row] - world->rules->school[level].from_years,
                       inhabitants_learning(world->person.rows.count));
    }
}

void schools_found(World *world)
{
    Luck luck = luck_for(world_seed(world), "first schools", 0, 0);
    Vacancies premises = empty_schools(world);
    open_childrens_schools(world, &premises, &luck);
    open_adults_schools(world, &premises, &luck);
    vacancies_free(&premises);
    enrol_students(world);
}
