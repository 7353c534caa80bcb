/* Who sends what by drone, and what comes of it. */
#include "base/luck.h"
#include "sim/air/deliveries.h"
#include "sim/people/errands.h"
#include "world/disease.h"
#include <string.h>

enum {
    ORDER_EVERY_TICKS = 4,
    DAY_MINUTES = 1440,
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
    const PersonTable *person = &world->person;
    for (Row i = 0; patient == NO_ROW && i < person->rows.end; i++) {
        Row row = (from + i) % person->rows.end;
        if (person->rows.id[row] && person->ill[row] && person->activity[row] == ACTIVITY_AT_HOME)
            patient = row;
    }
    return patient;
}

/* A fair pick among the buildings in range that are offered to it. */
typedef struct {
    Luck *luck;
    Row home;
    uint32_t offered;
    Id picked;
} Draw;

static void offer(const World *world, Draw *draw, Row building)
{
    if (building != draw->home &&
        point_distance(building_point(world, building), building_point(world, draw->home)) <=
            world->rules->drones.range_m &&
        luck_below(draw->luck, ++draw->offered) == 0)
        draw->picked = world->building.rows.id[building];
}

static void offer_clinics(const World *world, Draw *draw)
{
    const uint8_t *kinds = world->building.kind, *end = kinds + world->building.rows.end;
    for (const uint8_t *at = kinds; (at = memchr(at, BUILDING_CLINIC, (size_t)(end - at))); at++) {
        if (world->building.rows.id[at - kinds])
            offer(world, draw, (Row)(at - kinds));
    }
}

static void offer_shops(const World *world, Draw *draw)
{
    FOR_ROWS (row, &world->company) {
        Row building = table_find(&world->building.rows, world->company.building[row]);
        if (building != NO_ROW && world->building.kind[building] == BUILDING_SHOP)
            offer(world, draw, building);
    }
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
    Id home = world->person.home[patient == NO_ROW ? person : patient];
    Draw draw = {.luck = &luck, .home = table_find(&world->building.rows, home)};
    if (draw.home == NO_ROW)
        return;
    if (medical)
        offer_clinics(world, &draw);
    Id parcel = draw.picked && patient != NO_ROW ? world->person.rows.id[patient] : 0;
    if (!draw.picked)
        offer_shops(world, &draw);
    delivery_send(world, draw.picked, home, parcel);
}

/* A clinic knows a parcel by its patient's id. */
static void give_medicine(World *world, const Arrival *arrival)
{
    Row patient = find_of(world, person, arrival->parcel),
        clinic = find_of(world, building, arrival->from);
    if (patient == NO_ROW || clinic == NO_ROW || world->building.kind[clinic] != BUILDING_CLINIC ||
        !world->building.company[clinic] || world->person.place[patient] != arrival->to ||
        world->person.activity[patient] != ACTIVITY_AT_HOME)
        return;
    if (has_reached(world, patient, ILLNESS_IN_BED))
        world->illness.treated[illness_of(world, patient)] = true;
    errand_treat(world, patient, row_of(world, company, world->building.company[clinic]));
    if (!world->person.ill[patient] && world->person.errand[patient] == ERRAND_CLINIC)
        errand_drop(world, patient);
}

void delivery_ended(World *world, const Arrival *arrival)
{
    if (arrival->outcome == DELIVERY_DELIVERED)
        give_medicine(world, arrival);
    DeliveredTable *delivered = &world->delivered;
    Row row = table_add(&delivered->rows);
    delivered->outcome[row] = (uint8_t)arrival->outcome;
    delivered->from_building[row] = arrival->from;
    delivered->to_building[row] = arrival->to;
    delivered->parcel[row] = arrival->parcel;
    delivered->sent_tick[row] = arrival->sent_tick;
    delivered->tick[row] = world_tick(world);
}
