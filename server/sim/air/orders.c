/* Who sends what by drone, and what comes of it. */
#include "base/luck.h"
#include "sim/air/deliveries.h"
#include "sim/economy/care.h"
#include "sim/economy/shopping.h"
#include "sim/people/activity.h"
#include "world/disease.h"
#include "world/plans.h"
#include <string.h>

enum {
    ORDER_EVERY_TICKS = 4,
    DAY_MINUTES = 1440,
    BUILDINGS_PER_GUESS = 128,
};

/* By id, since rows move: the first who is alive from a random id on. */
static Row pick_person(const World *world, Luck *luck)
{
    const Table *persons = &world->person.rows;
    Id oldest = persons->id[table_next(persons, 0)];
    for (Id id = oldest + luck_below(luck, persons->next_id - oldest); id < persons->next_id;
         id++) {
        if (table_find(persons, id) != NO_ROW)
            return table_row(persons, id);
    }
    return table_row(persons, oldest);
}

static Row first_ill_at_home(const World *world, Row from, Row until)
{
    const PersonTable *person = &world->person;
    const bool *ill = person->ill;
    for (const bool *at = ill + from; (at = memchr(at, true, (size_t)(ill + until - at))); at++) {
        if (person->rows.id[at - ill] && person->activity[at - ill] == ACTIVITY_AT_HOME)
            return (Row)(at - ill);
    }
    return NO_ROW;
}

/* A severe case with no bed comes first, and then the next after `from` who has an ailment. */
static Row pick_patient(const World *world, Row from, Luck *luck)
{
    Row patient = NO_ROW;
    uint32_t waiting = 0;
    FOR_ROWS (illness, &world->illness) {
        if (lacks_bed(world, illness) && !world->illness.treated[illness] &&
            luck_below(luck, ++waiting) == 0)
            patient = illness_person(world, illness);
    }
    if (patient == NO_ROW)
        patient = first_ill_at_home(world, from, world->person.rows.end);
    return patient == NO_ROW ? first_ill_at_home(world, 0, from) : patient;
}

static bool can_send(const World *world, Row building, BuildingKind kind, Row home)
{
    return building != NO_ROW && building != home && building_use(world, building) == kind &&
           (kind == BUILDING_CLINIC ||
            (world->building.company[building] &&
             shop_sends_parcels(world,
                                row_of(world, company, world->building.company[building])))) &&
           point_distance(building_point(world, building), building_point(world, home)) <=
               world->rules->drones.range_m;
}

/* A fair pick among those in range, or 0. In a city, a few guesses spare a look at them all. */
static Id pick_sender(const World *world, BuildingKind kind, Row home, Luck *luck)
{
    const Table *buildings = &world->building.rows;
    for (uint32_t guess = 0; guess < buildings->count / BUILDINGS_PER_GUESS; guess++) {
        Id id = 1 + luck_below(luck, buildings->next_id - 1);
        if (can_send(world, table_find(buildings, id), kind, home))
            return id;
    }
    Id picked = 0;
    uint32_t offered = 0;
    const uint8_t *kinds = world->building.kind, *end = kinds + buildings->end;
    for (const uint8_t *at = kinds; (at = memchr(at, (int)kind, (size_t)(end - at))); at++) {
        Row row = (Row)(at - kinds);
        if (buildings->id[row] && can_send(world, row, kind, home) &&
            luck_below(luck, ++offered) == 0)
            picked = buildings->id[row];
    }
    return picked;
}

void deliveries_order(World *world)
{
    const DronesRules *rules = &world->rules->drones;
    if (world_tick(world) % ORDER_EVERY_TICKS || world->person.rows.count == 0)
        return;
    /* The hours may run past midnight; equal times mean all day. */
    int32_t open_minutes = (rules->closes - rules->opens + DAY_MINUTES - 1) % DAY_MINUTES + 1;
    if (((int32_t)world_minute(world) - rules->opens + DAY_MINUTES) % DAY_MINUTES >= open_minutes)
        return;
    double open_ticks = (double)world->world.day_ticks[0] * open_minutes / DAY_MINUTES;
    double per_day = rules->deliveries_per_person_day * world->person.rows.count;
    Luck luck = luck_for(world_seed(world), "delivery", 0, (uint64_t)world_tick(world));
    if (!luck_chance(&luck, per_day * ORDER_EVERY_TICKS / open_ticks))
        return;

    Row person = pick_person(world, &luck);
    bool medical = luck_chance(&luck, rules->clinic_share);
    Row patient = medical ? pick_patient(world, person, &luck) : NO_ROW;
    Row home = person_home(world, patient == NO_ROW ? person : patient);
    Id clinic = medical ? pick_sender(world, BUILDING_CLINIC, home, &luck) : 0;
    delivery_send(world, clinic ? clinic : pick_sender(world, BUILDING_SHOP, home, &luck),
                  world->building.rows.id[home],
                  clinic && patient == NO_ROW
                      ? 0
                      : world->person.rows.id[patient == NO_ROW ? person : patient]);
}

/* A clinic knows a parcel by its patient's id. */
static void give_medicine(World *world, const Arrival *arrival)
{
    Row patient = find_of(world, person, arrival->parcel),
        clinic = find_of(world, building, arrival->from);
    if (patient == NO_ROW || clinic == NO_ROW || building_use(world, clinic) != BUILDING_CLINIC ||
        !world->building.company[clinic] || world->person.place[patient] != arrival->to ||
        world->person.activity[patient] != ACTIVITY_AT_HOME)
        return;
    if (has_reached(world, patient, ILLNESS_IN_BED))
        world->illness.treated[illness_of(world, patient)] = true;
    bool was_ill = world->person.ill[patient];
    care_treat(world, patient, row_of(world, company, world->building.company[clinic]));
    /* They have no more need of the clinic, which was all that they had planned. */
    if (was_ill && !world->person.ill[patient])
        plan_clear(world, patient);
}

/* A shop knows one by its customer's, and is paid as it lands. */
static void sell_parcel(World *world, const Arrival *arrival)
{
    Row customer = find_of(world, person, arrival->parcel),
        shop = find_of(world, building, arrival->from);
    if (customer != NO_ROW && shop != NO_ROW && building_use(world, shop) == BUILDING_SHOP &&
        world->building.company[shop] && world->person.home[customer] == arrival->to)
        shopping_take_parcel(world, customer,
                             row_of(world, company, world->building.company[shop]));
}

void delivery_ended(World *world, const Arrival *arrival)
{
    if (arrival->outcome == DELIVERY_DELIVERED) {
        give_medicine(world, arrival);
        sell_parcel(world, arrival);
    }
    DeliveredTable *delivered = &world->delivered;
    Row row = table_add(&delivered->rows);
    delivered->outcome[row] = (uint8_t)arrival->outcome;
    delivered->from_building[row] = arrival->from;
    delivered->to_building[row] = arrival->to;
    delivered->parcel[row] = arrival->parcel;
    delivered->sent_tick[row] = arrival->sent_tick;
    delivered->tick[row] = world_tick(world);
}
