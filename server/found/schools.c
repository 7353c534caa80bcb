/* The first schools. */
#include "found/inhabitants.h"
#include "found/needs.h"
#include "found/society.h"
#include "sim/economy/companies.h"
#include "sim/life/staffing.h"
#include "sim/life/strangers.h"
#include "sim/life/study.h"
#include "sim/people/vacancies.h"
#include <string.h>

#define SPARE_SCHOOL_PLACES 0.15

enum {
    /* A town opens one of its map's schools for each so many children, at most. */
    LEAST_CHILDREN = 40
};

/* One that lorries cannot reach will do. */
static bool is_empty_school(const World *world, Row row)
{
    return world->building.kind[row] == BUILDING_SCHOOL && !world->building.company[row] &&
           (building_is_mapped(world, row) ? need_met_by(world, row) == BUILDING_SCHOOL
                                           : !world->building.region[row]);
}

static Vacancies empty_schools(const World *world)
{
    Vacancies premises = {0};
    FOR_ROWS (row, &world->building) {
        if (is_empty_school(world, row))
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

static SchoolLevel neediest_level(const Vacancies children[SCHOOL_LEVELS])
{
    double filled[2];
    for (SchoolLevel level = LEVEL_PRIMARY; level <= LEVEL_SECONDARY; level++)
        filled[level] =
            1 - (double)children[level].free / most((double)children[level].list.count, 1);
    return filled[LEVEL_SECONDARY] < filled[LEVEL_PRIMARY] ? LEVEL_SECONDARY : LEVEL_PRIMARY;
}

/* It provides for the nearest children. */
static void open_school(World *world, Row building, SchoolLevel level,
                        Vacancies children[SCHOOL_LEVELS])
{
    school_open(world, building, level);
    uint32_t places = (uint32_t)ceil(building_places(world, building) / (1 + SPARE_SCHOOL_PLACES));
    for (uint32_t place = 0; place < places && children[level].free; place++)
        vacancies_take(&children[level], building_point(world, building), 1);
}

/* Of a mapped school, or SCHOOL_LEVELS if its tag does not say. */
static SchoolLevel mapped_level(const World *world, Row building)
{
    const char *tag = text_of(world, building, mapped_as, building);
    return strcmp(tag, "amenity=kindergarten") == 0 ? LEVEL_PRIMARY
           : strcmp(tag, "amenity=college") == 0    ? LEVEL_TRADE
           : strcmp(tag, "amenity=university") == 0 ? LEVEL_UNIVERSITY
                                                    : SCHOOL_LEVELS;
}

/* Those nearest to homes open. The largest third of those with no level are secondary schools. */
static void open_mapped_schools(World *world, Vacancies children[SCHOOL_LEVELS])
{
    Rows schools = {0};
    FOR_ROWS (row, &world->building) {
        if (is_empty_school(world, row) && world->building.mapped_as[row].size)
            vec_push(&schools, row);
    }
    inhabitants_keep_nearest(world, &schools,
                             (children[LEVEL_PRIMARY].free + children[LEVEL_SECONDARY].free) /
                                 LEAST_CHILDREN);
    Heap largest = {0};
    FOR_EACH (row, &schools) {
        SchoolLevel level = mapped_level(world, *row);
        if (level == SCHOOL_LEVELS)
            heap_push(&largest, UINT32_MAX - building_places(world, *row), *row);
        else if (level == LEVEL_PRIMARY || inhabitants_learning(world->person.rows.count) > 0)
            open_school(world, *row, level, children);
    }
    for (size_t primary = largest.count - (largest.count + 1) / 3; largest.count;) {
        SchoolLevel level = largest.count > primary ? LEVEL_SECONDARY : LEVEL_PRIMARY;
        open_school(world, heap_pop(&largest).value, level, children);
    }
    vec_free(&largest);
    vec_free(&schools);
}

/* Each opens near a child who is still unprovided for. */
static void open_childrens_schools(World *world, Vacancies *premises,
                                   Vacancies children[SCHOOL_LEVELS], Luck *luck)
{
    while (premises->free) {
        SchoolLevel level = neediest_level(children);
        const Vacancy *child = vacancies_nearest(&children[level], some_home(world, luck), 1);
        if (!child)
            break;
        open_school(world, vacancies_take(premises, child->at, 1), level, children);
    }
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

void schools_found(World *world, bool by_census)
{
    Luck luck = luck_for(world_seed(world), "first schools", 0, 0);
    Vacancies children[SCHOOL_LEVELS] = {0};
    list_children(world, children);
    open_mapped_schools(world, children);
    Vacancies premises = empty_schools(world);
    open_childrens_schools(world, &premises, children, &luck);
    open_adults_schools(world, &premises, &luck);
    /* The rest of those that were built for a census open too. */
    for (size_t i = 0; by_census && i < premises.list.count; i++) {
        const Vacancy *left = &premises.list.items[i];
        if (left->free && !building_is_mapped(world, left->row))
            school_open(world, left->row, i % 2 ? LEVEL_SECONDARY : LEVEL_PRIMARY);
    }
    vacancies_free(&premises);
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        vacancies_free(&children[level]);
    enrol_students(world);
}
