#include "sim/life/errands.h"
#include "sim/economy/shopping.h"
#include "sim/economy/visits.h"
#include "sim/people/schools.h"
#include "sim/people/vacancies.h"
#include "world/disease.h"

#define OUTINGS_KEPT 0.75
/* The share of days on which one has no other errand. */
#define FREE_DAYS 0.7

enum {
    OUTINGS_FROM_YEARS = 8,
    OUTING_JOY = 100,
    OUTINGS_RECALLED_DAYS = 12,
};

typedef struct {
    World *world;
    Slice slice;
    Shops *shops;
    Visits visits;
    Vacancies parks, venues;
} Morning;

static void open_doors(Morning *morning)
{
    const World *world = morning->world;
    FOR_ROWS (row, &world->building) {
        Row company = find_of(world, company, world->building.company[row]);
        if (world->building.kind[row] == BUILDING_PARK && building_is_open(world, row))
            vacancies_offer(&morning->parks, world, row, row, 1);
        else if (company != NO_ROW && company_process(world, company)->visited)
            vacancies_offer(&morning->venues, world, row, row, 1);
    }
}

static void send(World *world, Row person, ErrandKind errand, Row building)
{
    world->person.errand[person] = (uint8_t)errand;
    world->person.errand_place[person] = world->building.rows.id[building];
}

static bool is_free(const World *world, Row person)
{
    return world->person.activity[person] == ACTIVITY_AT_HOME && !world->person.errand[person] &&
           !world->person.ill[person];
}

/* One with no job, if there is one. */
static Row find_shopper(const World *world, Members members)
{
    Row shopper = NO_ROW;
    FOR_EACH (member, &members) {
        if (is_free(world, *member) && !is_confined(world, *member) &&
            world->person.age[*member] >= world->rules->work.from_years &&
            (shopper == NO_ROW || !world->person.company[*member]))
            shopper = *member;
    }
    return shopper;
}

static void plan_shopping(Morning *morning, Row household, Members members)
{
    World *world = morning->world;
    morning->visits.count = 0;
    shops_plan(morning->shops, household, members, find_shopper(world, members) != NO_ROW,
               &morning->visits);
    FOR_EACH (visit, &morning->visits) {
        Row person = visit->patient == NO_ROW ? find_shopper(world, members) : visit->patient;
        if (person != NO_ROW && world->person.activity[person] == ACTIVITY_AT_HOME)
            send(world, person, visit->patient == NO_ROW ? ERRAND_SHOPPING : ERRAND_CLINIC,
                 row_of(world, building, visit->building));
    }
}

static void enjoy_outing(World *world, Row person)
{
    world->person.outings[person] =
        (uint8_t)least(world->person.outings[person] + OUTING_JOY, UINT8_MAX);
}

static void fade_outings(World *world, Row person)
{
    world->person.outings[person] = (uint8_t)(world->person.outings[person] * OUTINGS_KEPT);
}

static void plan_outing(Morning *morning, Row person)
{
    World *world = morning->world;
    Luck luck = person_luck(world, person, "outing");
    if (!luck_chance(&luck, world->rules->life.outings_per_day))
        return;
    bool outdoors =
        world->building.near_park[person_home(world, person)] && luck_chance(&luck, 0.6);
    const Vacancy *place = outdoors ? vacancies_near_home(&morning->parks, world, person) : NULL;
    /* A map's parks have no door to go to. */
    place = place ? place : vacancies_near_home(&morning->venues, world, person);
    if (place)
        send(world, person, ERRAND_OUTING, place->row);
}

static void plan_appointments(Morning *morning)
{
    World *world = morning->world;
    PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        if (!slice_has(morning->slice, person->household[row]))
            continue;
        fade_outings(world, row);
        if (person->activity[row] != ACTIVITY_AT_HOME)
            continue;
        errand_drop(world, row);
        if (!person->ill[row] && person->school[row] && !is_pupil(world, row))
            send(world, row, ERRAND_CLASS,
                 school_building(world, row_of(world, school, person->school[row])));
    }
}

void errands_plan(World *world, Slice slice)
{
    Morning *morning = memory_new(1, sizeof *morning);
    morning->world = world;
    morning->slice = slice;
    morning->shops = shops_open(world, slice);
    open_doors(morning);
    plan_appointments(morning);
    Census households = census_of_households(world, slice);
    /* Whoever comes last finds the shelves empty, so the queue starts somewhere else each day. */
    Rows queue = households_in_turn(world, slice, "larders");
    FOR_EACH (household, &queue)
        plan_shopping(morning, *household, census_members(&households, *household));
    FOR_ROWS (row, &world->person) {
        if (slice_has(slice, world->person.household[row]) && is_free(world, row) &&
            world->person.age[row] >= OUTINGS_FROM_YEARS)
            plan_outing(morning, row);
    }

    vec_free(&queue);
    census_free(&households);
    vacancies_free(&morning->parks);
    vacancies_free(&morning->venues);
    vec_free(&morning->visits);
    shops_close(morning->shops);
    free(morning);
}

void errands_begin(World *world)
{
    pantries_begin(world);
    FOR_ROWS (row, &world->person) {
        Luck luck = person_luck(world, row, "past outings");
        for (int day = 0;
             day < OUTINGS_RECALLED_DAYS && world->person.age[row] >= OUTINGS_FROM_YEARS; day++) {
            fade_outings(world, row);
            if (luck_chance(&luck, FREE_DAYS * world->rules->life.outings_per_day))
                enjoy_outing(world, row);
        }
    }
}

double errand_leaving_min(const World *world, Row person)
{
    Luck luck = person_luck(world, person, "errand");
    switch (world->person.errand[person]) {
    case ERRAND_CLASS:
        return world->rules->school[LEVEL_COLLEGE].opens - luck_between(&luck, 30, 90);
    case ERRAND_OUTING:
        return luck_between(&luck, 10 * 60, 19 * 60);
    default:
        return luck_between(&luck, 9 * 60, 15 * 60);
    }
}

int64_t errand_arrive(World *world, Row person)
{
    Luck luck = person_luck(world, person, "visit");
    double minutes = luck_between(&luck, 15, 35);
    switch (world->person.errand[person]) {
    case ERRAND_SHOPPING:
    case ERRAND_CLINIC:
        shopping_visit(world, person);
        break;
    case ERRAND_WARD: /* They see again then whether they may go. */
        break;
    case ERRAND_CLASS:
        return tick_today(world, world->rules->school[LEVEL_COLLEGE].closes + minutes / 2);
    default:
        enjoy_outing(world, person);
        minutes *= 3;
    }
    return world_tick(world) + (int64_t)ticks_in(world, minutes);
}

void errand_finish(World *world, Row person)
{
    const SchoolRules *college = &world->rules->school[LEVEL_COLLEGE];
    if (world->person.errand[person] == ERRAND_CLASS && world->person.school[person])
        school_teach(world, person,
                     least((double)(world_tick(world) - world->person.since_tick[person]) /
                               most(ticks_in(world, college->closes - college->opens), 1),
                           1));
    errand_drop(world, person);
}
