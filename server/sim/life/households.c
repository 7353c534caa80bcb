#include "sim/life/households.h"
#include "sim/economy/market.h"
#include "sim/life/car_ownership.h"
#include "sim/life/schedule.h"
#include "sim/people/biography.h"
#include "sim/people/person.h"
#include <inttypes.h>

Row household_add(World *world, Row home, uint64_t luck)
{
    Row row = table_add(&world->household.rows);
    world->household.home[row] = world->building.rows.id[home];
    world->household.luck[row] = (int64_t)(luck >> 1);
    world->household.comfort[row] = 1;
    return row;
}

static void go_to_live(World *world, Row person, Row home)
{
    Id old = world->person.home[person], id = world->building.rows.id[home];
    world->person.home[person] = id;
    if (!old || old == id)
        return;
    char *name = building_title(world, home);
    biography_note(world, person, LIFE_MOVED, id, name);
    free(name);
    world->person.commute_ticks[person] = 0;
    if (world->person.place[person] == old)
        schedule_send_home(world, person);
}

void household_leave(World *world, Row person)
{
    world->household.members[person_household(world, person)]--;
    world->building.residents[person_home(world, person)]--;
}

void household_join(World *world, Row person, Row row)
{
    HouseholdTable *household = &world->household;
    if (world->person.household[person]) {
        Row old = person_household(world, person);
        double food = household->pantry[old] / household->members[old];
        if (household->cash_cents[old] > 0)
            pay(world, PURSE(old), PURSE(row), household->cash_cents[old] / household->members[old],
                MONEY_FAMILY);
        amount_add(&household->pantry[old], -food);
        amount_add(&household->pantry[row], food);
        cars_follow(world, person, row);
        household_leave(world, person);
    }
    world->person.household[person] = household->rows.id[row];
    household->members[row]++;
    world->building.residents[household_home(world, row)]++;
    go_to_live(world, person, household_home(world, row));
}

void household_move(World *world, Row household, Members members, Row home)
{
    world->building.residents[household_home(world, household)] -= (uint32_t)members.count;
    world->building.residents[home] += (uint32_t)members.count;
    world->household.home[household] = world->building.rows.id[home];
    world->household.owned[household] = 0;
    world->household.arrears_cents[household] = world->household.waiting_days[household] = 0;
    FOR_EACH (member, &members)
        go_to_live(world, *member, home);
    cars_park_at_home(world, household);
}

void households_adopt_orphans(World *world)
{
    const PersonTable *person = &world->person;
    bool *has_adult = memory_new(world->household.rows.end, sizeof *has_adult);
    Rows guardians = {0};
    FOR_ROWS (row, person) {
        has_adult[person_household(world, row)] |=
            person->age[row] >= world->rules->work.from_years;
        if (person->partner[row] && is_of_working_age(world, row))
            vec_push(&guardians, row);
    }
    FOR_ROWS (row, person) {
        Row household = person_household(world, row);
        if (has_adult[household] || !guardians.count)
            continue;
        /* Brothers and sisters draw the same guardian. */
        Luck luck = household_luck(world, household, "adoption");
        Row parent = find_of(world, person, person->father[row]);
        Row guardian = parent != NO_ROW
                           ? parent
                           : guardians.items[luck_below(&luck, (uint32_t)guardians.count)];
        if (person_household(world, guardian) != household)
            household_join(world, row, person_household(world, guardian));
    }
    free(has_adult);
    vec_free(&guardians);
    households_tidy(world);
}

void households_tidy(World *world)
{
    FOR_ROWS (row, &world->household) {
        if (world->household.members[row])
            continue;
        int64_t cents = world->household.cash_cents[row];
        Account district = TREASURY(building_district(world, household_home(world, row)));
        pay(world, cents < 0 ? district : PURSE(row), cents < 0 ? PURSE(row) : district,
            llabs(cents), MONEY_ESTATES);
        table_remove(&world->household.rows, row);
    }
}

bool households_can_rehouse(const World *world, Row building, Error *error)
{
    uint32_t residents = world->building.residents[building];
    if (residents == 0)
        return true;
    Vacancies homes = vacant_homes(world, building);
    uint64_t places = homes.free;
    vacancies_free(&homes);
    return places >= residents ||
           error_set(error,
                     "its %u residents would be homeless, as the town has %" PRIu64
                     " free places; build homes first",
                     residents, places);
}

void households_rehouse(World *world, Row building)
{
    if (world->building.residents[building] == 0)
        return;
    Vacancies homes = vacant_homes(world, building);
    Census households = census_of_households(world, WHOLE);
    Point here = building_point(world, building);
    FOR_ROWS (row, &world->household) {
        if (household_home(world, row) != building)
            continue;
        Members members = census_members(&households, row);
        Vacancy *home = vacancies_nearest(&homes, here, (uint32_t)members.count);
        /* A family squeezes in rather than part. */
        home = home ? home : vacancies_nearest(&homes, here, 1);
        assert(home);
        vacancies_fill(&homes, home, (uint32_t)members.count);
        household_move(world, row, members, home->row);
    }
    census_free(&households);
    vacancies_free(&homes);
}
