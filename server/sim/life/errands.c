#include "sim/life/errands.h"
#include "sim/economy/labour.h"
#include "sim/economy/shopping.h"
#include "sim/life/health.h"
#include "sim/people/schools.h"
#include "sim/people/vacancies.h"
#include "world/crises.h"
#include "world/prices.h"

/* A household goes shopping when it has food for less than this many days. */
#define LOW_PANTRY_DAYS 1.3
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
    Market *market;
    Vacancies counters[RULE_SECTIONS_MAX]; /* By good: the sellers of food and of care, in units. */
    Vacancies parks, venues;
    Rows foods;
} Morning;

static void open_doors(Morning *morning)
{
    const World *world = morning->world;
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        if (rules->food && rules->wanted_per_day > 0)
            vec_push(&morning->foods, good);
        FOR_EACH (stock, &morning->market->makers[good]) {
            /* Each slice of the town has its share of every counter. */
            uint32_t units = (uint32_t)least(world->stock.amount[*stock], 1e9);
            if (rules->food || rules->care)
                vacancies_offer(&morning->counters[good], world, *stock,
                                stock_building(world, *stock),
                                (units + (morning->slice.index + world->stock.rows.id[*stock]) %
                                             morning->slice.count) /
                                    morning->slice.count);
        }
    }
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

/* Sends them to the nearest counter that will have enough, unless they know of a much better buy,
 * or notes what their household lacks. */
static bool send_to_buy(Morning *morning, Row person, ErrandKind errand, Row good, uint32_t units,
                        Luck *luck)
{
    World *world = morning->world;
    Row home = person_home(world, person), household = person_household(world, person);
    Vacancy *counter = vacancies_near_home(&morning->counters[good], world, person);
    if (counter) {
        Row better = market_better_buy(morning->market, world, &(Want){good, home, false, luck},
                                       counter->row, units);
        if (better == NO_ROW)
            vacancies_fill(&morning->counters[good], counter, units);
        send(world, person, errand,
             better == NO_ROW ? counter->building : stock_building(world, better));
        return true;
    }
    good_want_in_vain(world, good,
                      errand == ERRAND_CLINIC ? units : units / (PANTRY_DAYS + hoard_days(world)));
    if (!world->person.hungry[person]) {
        world->household.lacks[household] = good + 1;
        set_cause(&world->household, household,
                  market_lack(morning->market, world, &(Want){good, home, false, luck}));
    }
    return false;
}

static bool is_free(const World *world, Row person)
{
    return world->person.activity[person] == ACTIVITY_AT_HOME && !world->person.errand[person] &&
           !world->person.ill[person];
}

static void plan_shopping(Morning *morning, Row household, Members members)
{
    World *world = morning->world;
    assert(members.items && members.count > 0);
    double pantry = world->household.pantry[household], mouths = (double)members.count;
    Row shopper = NO_ROW;
    /* The oldest go hungry first. */
    if (household_lacks_food(world, household) && !world->person.hungry[members.items[0]])
        household_lack_nothing(world, household);
    FOR_EACH (member, &members) {
        if (is_free(world, *member) &&
            world->person.age[*member] >= world->rules->work.from_years &&
            (shopper == NO_ROW || !world->person.company[*member]))
            shopper = *member;
    }
    if (shopper == NO_ROW || pantry >= (LOW_PANTRY_DAYS + hoard_days(world)) * mouths)
        return;
    Luck luck = household_luck(world, household, "larder");
    size_t first = food_draw(world, &morning->foods, &luck), count = morning->foods.count;
    for (size_t i = 0; i < count; i++) {
        if (send_to_buy(
                morning, shopper, ERRAND_SHOPPING, morning->foods.items[(first + i) % count],
                (uint32_t)((PANTRY_DAYS + hoard_days(world)) * mouths - pantry + 0.5), &luck))
            return;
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
    Row care = care_good(world);
    FOR_ROWS (row, person) {
        if (!slice_has(morning->slice, person->household[row]))
            continue;
        fade_outings(world, row);
        if (person->activity[row] != ACTIVITY_AT_HOME)
            continue;
        errand_drop(world, row);
        Luck luck = person_luck(world, row, "clinic");
        if (person->ill[row] && care != NO_ROW)
            send_to_buy(morning, row, ERRAND_CLINIC, care, TREATMENT_UNITS, &luck);
        else if (!person->ill[row] && person->school[row] && !is_pupil(world, row))
            send(world, row, ERRAND_CLASS,
                 school_building(world, row_of(world, school, person->school[row])));
    }
}

void errands_plan(World *world, Slice slice)
{
    Morning *morning = memory_new(1, sizeof *morning);
    morning->world = world;
    morning->slice = slice;
    morning->market = market_open(world);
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
    for (size_t good = 0; good < COUNT_OF(morning->counters); good++)
        vacancies_free(&morning->counters[good]);
    vacancies_free(&morning->parks);
    vacancies_free(&morning->venues);
    vec_free(&morning->foods);
    market_close(morning->market);
    free(morning);
}

/* The mornings between two trips to the shops. */
static uint32_t shopping_interval_days(void)
{
    return (uint32_t)ceil(PANTRY_DAYS - LOW_PANTRY_DAYS);
}

void errands_begin(World *world)
{
    FOR_ROWS (row, &world->household)
        world->household.pantry[row] =
            world->household.members[row] * (PANTRY_DAYS - 1 - row % shopping_interval_days());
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

/* Nobody is turned away for want of money: the district makes up what they cannot pay. */
void errand_treat(World *world, Row patient, Row clinic)
{
    FOR_EACH (output, &company_process(world, clinic)->outputs) {
        Row stock = stock_of(world, clinic, output->good);
        if (!world->rules->good.items[output->good].care || !world->person.ill[patient] ||
            world->stock.amount[stock] < TREATMENT_UNITS / 2)
            continue;
        Row district = building_district(world, person_home(world, patient));
        Account purse = PURSE(person_household(world, patient));
        double cents = stock_sell(world, stock, TREATMENT_UNITS) * world->stock.price_cents[stock];
        int64_t own = (int64_t)least(
            least(cents * health_own_share(world, patient), funds(world, purse)), 1e12);
        pay(world, purse, TILL(clinic), own, MONEY_PURCHASES);
        pay(world, TREASURY(district), TILL(clinic), whole_cents(cents - (double)own), MONEY_CARE);
        world->person.ill[patient] = false;
    }
}

int64_t errand_arrive(World *world, Row person)
{
    Row company =
        find_of(world, company,
                world->building.company[row_of(world, building, world->person.place[person])]);
    Luck luck = person_luck(world, person, "visit");
    double minutes = luck_between(&luck, 15, 35);
    switch (world->person.errand[person]) {
    case ERRAND_SHOPPING:
        if (company != NO_ROW)
            shopping_visit(world, person, company);
        break;
    case ERRAND_CLINIC:
        if (company != NO_ROW)
            errand_treat(world, person, company);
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
