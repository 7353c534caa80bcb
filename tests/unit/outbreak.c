/* How diseases spread, and what they do to people. */
#include "game/why.h"
#include "sim/disease/contacts.h"
#include "sim/disease/strains.h"
#include "sim/disease/wards.h"
#include "sim/travel/walking.h"
#include "tests/unit/fixtures.h"
#include "world/plans.h"
#include "world/roads.h"
#include "world/travellers.h"

#define SHORT_DAY "clock.day_ticks=1440 clock.days_per_year=365 "

static bool is_on_foot(const World *world, Row person)
{
    Activity activity = world->person.activity[person_leader(world, person)];
    return activity == ACTIVITY_WALKING || activity == ACTIVITY_WAITING;
}

/* The household that they are among, as one of it or as its guest; or 0. */
static Id household_around(const World *world, Row person)
{
    Row host = world->person.activity[person] == ACTIVITY_AT_HOME    ? person
               : world->person.activity[person] == ACTIVITY_VISITING ? plan_host(world, person)
                                                                     : NO_ROW;
    return host == NO_ROW ? 0 : world->person.household[host];
}

/* An escort, who has no errand, is only at the door. */
static bool is_in_public(const World *world, Row person)
{
    Activity activity = world->person.activity[person];
    return activity == ACTIVITY_AT_WORK || activity == ACTIVITY_AT_SCHOOL ||
           (activity == ACTIVITY_VISITING && world->person.errand[person] &&
            !household_around(world, person));
}

static bool are_together(const World *world, Row a, Row b)
{
    const PersonTable *person = &world->person;
    if (is_on_foot(world, a) && is_on_foot(world, b))
        return point_distance(person_point(world, a), person_point(world, b)) <=
               world->rules->contact.reach_m;
    if (is_in_public(world, a) && is_in_public(world, b))
        return person->place[a] == person->place[b];
    if (household_around(world, a))
        return household_around(world, a) == household_around(world, b);
    return a == b ||
           (person->activity[a] == ACTIVITY_RIDING && person->activity[b] == ACTIVITY_RIDING &&
            person_vehicle(world, a) == person_vehicle(world, b));
}

static void compare_with_all_pairs(const World *world, size_t pairs[VENUES])
{
    Contacts contacts = {.world = world};
    FOR_ROWS (person, &world->person) {
        if (venue_of(world, person) != VENUE_NONE)
            contacts_expect(&contacts, (Meeting){person, venue_of(world, person)});
    }
    contacts_gather(&contacts);
    FOR_ROWS (a, &world->person) {
        Venue venue = venue_of(world, a);
        Members found =
            venue == VENUE_NONE ? (Members){&a, 1} : contacts_at(&contacts, (Meeting){a, venue});
        size_t matched = 0;
        FOR_ROWS (b, &world->person) {
            if (are_together(world, a, b) &&
                (matched == found.count || found.items[matched++] != b))
                cr_assert_fail("rows %u and %u are together", a, b);
        }
        if (matched != found.count)
            cr_assert_fail("row %u has company that is not there", a);
        pairs[venue] += matched - 1;
    }
    contacts_free(&contacts);
}

static Point busy_door(const World *world, Row person, bool at_work)
{
    Row building =
        at_work ? company_building(world, row_of(world, company, world->person.company[person]))
                : person_home(world, person);
    return link_point(world, row_of(world, link, world->building.link[building]),
                      world->building.door_m[building]);
}

Test(outbreak, contacts_are_those_that_testing_all_pairs_finds)
{
    World *world = town(400, 3,
                        "clock.day_ticks=4800 contact.reach_m=12 "
                        "travel.car_overhead_s=3000 travel.bicycle_owners=0");
    Outcome outcome;
    FOR_ROWS (person, &world->person) {
        if (!world->person.company[person] || world->line.rows.count == 3)
            continue;
        Point from = busy_door(world, person, false), to = busy_door(world, person, true);
        if (point_distance(from, to) > 400)
            try_command(world, &outcome, "build_bus_line stops=%.1f,%.1f;%.1f,%.1f buses=3", from.x,
                        from.y, to.x, to.y);
    }
    size_t pairs[VENUES] = {0};
    for (int look = 0; look < 20; look++) {
        run_ticks(world, 130);
        compare_with_all_pairs(world, pairs);
    }
    const Venue expected[] = {VENUE_HOME, VENUE_SCHOOL, VENUE_WORK,
                              VENUE_SHOP, VENUE_BUS,    VENUE_STREET};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_expect_gt(pairs[expected[i]], 0, "%s", enum_venue.values[expected[i]]);
    world_free(world);
}

Test(outbreak, each_infection_is_from_an_ill_person_who_was_there)
{
    World *world = town(400, 1, SHORT_DAY "disease.flu.transmission_per_day=4");
    must_command(world, "start_outbreak disease=FLU cases=10");
    const InfectionTable *infection = &world->infection;
    size_t by_venue[VENUES] = {0}, longest = 0;
    for (Row row = infection->rows.end; world_day(world) < 3;) {
        run_ticks(world, 1);
        for (; row < infection->rows.end && world->world.day_tick[0]; row++) {
            Row person = row_of(world, person, infection->person[row]),
                source = row_of(world, person, infection->source[row]);
            cr_assert(person != source && are_together(world, person, source));
            Row before = infection_of(world, infection->source_illness[row]);
            cr_assert(before < row && infection->person[before] == infection->source[row]);
            cr_assert(infection->venue[row] != VENUE_CLASS ||
                      world->person.age[person] == world->person.age[source]);
            by_venue[infection->venue[row]]++;
            Why chain = why_chain(world, why_illness(world, person));
            Row first = row_of(world, infection, chain.items[chain.count - 1].id);
            cr_assert_eq(infection->venue[first], VENUE_NONE);
            longest = chain.count > longest ? chain.count : longest;
        }
        row = infection->rows.end;
    }
    cr_assert(by_venue[VENUE_HOME] && by_venue[VENUE_WORK] && longest >= 3);
    cr_assert_eq(world->disease.cases[0], infection->rows.count);
    cr_assert_eq(world->daily.infected[2], world->disease.ill[0]);
    assert_sound(world);
    world_free(world);
}

Test(outbreak, the_sick_keep_to_bed_and_the_severe_fill_the_clinic_and_die_without_it)
{
    World *world = town(
        900, 2,
        SHORT_DAY "disease.flu.transmission_per_day=0 disease.flu.severe_by_decade=1 "
                  "disease.flu.days_to_bed=0 disease.flu.infectious_days=2 "
                  "disease.flu.steps=50 disease.flu.fatality=1 disease.flu.treated_fatality=0 "
                  "disease.flu.immunity_days=0 drones.clinic_share=0 relief.fights_outbreaks=no");
    must_command(world, "start_outbreak cases=100");
    run_days(world, 1);
    run_ticks(world, 720);
    uint32_t beds = 0, lying = 0;
    FOR_ROWS (building, &world->building) {
        cr_assert_eq(ward_patients(world, building), ward_beds(world, building));
        beds += ward_beds(world, building);
    }
    FOR_ROWS (illness, &world->illness) {
        Row person = illness_person(world, illness);
        cr_assert_eq(world->person.place[person], has_bed(world, person)
                                                      ? world->person.errand_place[person]
                                                      : world->person.home[person]);
        lying += venue_of(world, person) == VENUE_CLINIC;
    }
    cr_assert(lying > 0 && beds < 50, "%u lie in %u beds", lying, beds);
    cr_assert_eq(world->disease.in_clinic[0], beds);
    cr_assert_gt(world->disease.lacking_bed[0], 40);
    run_days(world, 3);
    cr_assert_not(world->disease.raging[0]);
    cr_assert_geq(world->disease.immune[0], lying);
    cr_assert_gt(world->disease.deaths[0], 20);
    cr_assert_eq(world->disease.deaths[0] + world->disease.immune[0], 100);
    cr_assert_geq(world->departed.rows.count, world->disease.deaths[0]);
    assert_sound(world);
    world_free(world);
}

Test(outbreak, strains_have_a_lineage_and_the_sociable_go_out_to_the_healthy)
{
    World *world = town(400, 1,
                        SHORT_DAY "disease.flu.transmission_per_day=3 "
                                  "disease.flu.mutation_chance=0.5 "
                                  "disease.flu.sociable_chance=0.5");
    must_command(world, "start_outbreak cases=20");
    int minglings = 0;
    while (world_day(world) < 3) {
        run_ticks(world, 30);
        FOR_ROWS (illness, &world->illness) {
            if (world->person.errand[illness_person(world, illness)] != ERRAND_MINGLING)
                continue;
            cr_assert(illness_is_sociable(world, illness));
            minglings += venue_of(world, illness_person(world, illness)) == VENUE_OUTING;
        }
    }
    cr_assert_gt(minglings, 0);
    const InfectionTable *infection = &world->infection;
    const StrainTable *strain = &world->strain;
    Id grandchild = 0;
    FOR_ROWS (row, infection) {
        Row source = infection_of(world, infection->source_illness[row]);
        Id own = infection->strain[row], parent = strain->parent[own - 1];
        if (source == NO_ROW || infection->strain[source] == own)
            continue;
        cr_assert_eq(parent, infection->strain[source]);
        cr_assert_geq(strain->sociable[own - 1], strain->sociable[parent - 1]);
        grandchild = strain->parent[parent - 1] == 1 ? own : grandchild;
    }
    cr_assert(grandchild);
    Row person = table_next(&world->person.rows, 0);
    immunity_give(world, person, 1, false);
    cr_assert_eq(immunity_against(world, person, 1), 1);
    cr_assert_float_eq(immunity_against(world, person, grandchild), 0.94, 1e-9);
    assert_sound(world);
    world_free(world);
}
