#include "world/air_agents.h"
#include "base/luck.h"
#include <string.h>

/* Rounding must never keep two boxes apart. */
#define SLACK_M 0.01
#define LEAST_SQUARE_M 512.0

enum {
    /* The fastest agent's box is about this many squares across. */
    MOST_SQUARES = 8
};

Callsign agent_callsign(const World *world, Row row)
{
    const AgentTable *agent = &world->agent;
    return (Callsign){agent->pilot[row], table_text(&agent->rows, agent->owner[row]),
                      table_text(&agent->rows, agent->name[row])};
}

uint64_t agent_key(Callsign callsign)
{
    uint64_t owner = luck_for(0, callsign.owner, callsign.pilot, 0).state;
    return luck_for(0, callsign.name, owner, 0).state;
}

Row agent_find(const World *world, Callsign callsign)
{
    Row row = table_find(&world->agent.rows, map_get(&world->air.agent_ids, agent_key(callsign)));
    if (row == NO_ROW)
        return NO_ROW;
    Callsign found = agent_callsign(world, row);
    return found.pilot == callsign.pilot && strcmp(found.owner, callsign.owner) == 0 &&
                   strcmp(found.name, callsign.name) == 0
               ? row
               : NO_ROW;
}

uint32_t agents_owned(const World *world, Pilot pilot, const char *owner)
{
    return map_get(&world->air.owned, agent_key((Callsign){pilot, owner, ""}));
}

/* An id of 0 gives the name up. */
static void set_name(World *world, Row row, Id id)
{
    Callsign callsign = agent_callsign(world, row);
    if (callsign.pilot == PILOT_TOWN)
        return;
    map_set(&world->air.agent_ids, agent_key(callsign), id);
    uint32_t owned = agents_owned(world, callsign.pilot, callsign.owner);
    callsign.name = "";
    map_set(&world->air.owned, agent_key(callsign), id ? owned + 1 : owned - 1);
}

void agent_enrol(World *world, Row row)
{
    Air *air = &world->air;
    if (air->slots.count == 0)
        air->boxes.square_m = most(
            world->rules->air.top_m_per_s * air_box_end_s(world, 0) / MOST_SQUARES, LEAST_SQUARE_M);
    if (air->free_slots.count == 0) {
        vec_push(&air->free_slots, (uint32_t)air->slots.count);
        vec_push(&air->slots, (AirSlot){0});
        vec_push(&air->tenants, (AirTenant){0});
    }
    uint32_t slot = world->agent.slot[row] = air->free_slots.items[--air->free_slots.count];
    air->tenants.items[slot].agent = world->agent.rows.id[row];
    set_name(world, row, world->agent.rows.id[row]);
}

void agent_dismiss(World *world, Row row)
{
    set_name(world, row, 0);
    vec_push(&world->air.free_slots, world->agent.slot[row]);
}

SpaceBox flight_box(const Flight *flight, double from_s, double until_s, double margin_m)
{
    Vector a = flight_at(flight, from_s), b = flight_at(flight, until_s);
    return (SpaceBox){
        {least(a.x, b.x) - margin_m, least(a.y, b.y) - margin_m, least(a.z, b.z) - margin_m},
        {most(a.x, b.x) + margin_m, most(a.y, b.y) + margin_m, most(a.z, b.z) + margin_m}};
}

static SpaceBox slot_box(const World *world, const AirSlot *slot)
{
    return flight_box(&slot->flight, (double)slot->boxed_tick * TICK_S,
                      air_box_end_s(world, slot->boxed_tick),
                      world->rules->air.near_miss_m / 2 + SLACK_M);
}

SpaceBox agent_space(const World *world, Row row)
{
    return slot_box(world, &(AirSlot){agent_flight(world, row), world->agent.boxed_tick[row]});
}

void agent_box(World *world, Row row)
{
    uint32_t slot = world->agent.slot[row];
    world->air.slots.items[slot] =
        (AirSlot){agent_flight(world, row), world->agent.boxed_tick[row]};
    box_index_insert(&world->air.boxes, slot, slot_box(world, &world->air.slots.items[slot]));
}

void agent_unbox(World *world, Row row)
{
    uint32_t slot = world->agent.slot[row];
    box_index_remove(&world->air.boxes, slot, slot_box(world, &world->air.slots.items[slot]));
}

int64_t encounter_due_tick(const World *world, Row row)
{
    double lead_s = world->encounter.warned[row] ? 0 : world->rules->air.warning_s;
    return (int64_t)ceil(most(world->encounter.time_s[row] - lead_s, 0) / TICK_S);
}

void encounter_index(World *world, Row row)
{
    Id id = world->encounter.rows.id[row];
    Id agents[] = {world->encounter.first[row], world->encounter.second[row]};
    for (size_t i = 0; i < COUNT_OF(agents); i++) {
        uint32_t slot = world->agent.slot[table_row(&world->agent.rows, agents[i])];
        vec_push(&world->air.tenants.items[slot].encounters, id);
    }
    heap_push(&world->air.due, (uint64_t)encounter_due_tick(world, row), id);
}

Vector encounter_place(const World *world, Row row)
{
    const EncounterTable *encounter = &world->encounter;
    Flight first = agent_flight(world, table_row(&world->agent.rows, encounter->first[row]));
    Flight second = agent_flight(world, table_row(&world->agent.rows, encounter->second[row]));
    Vector a = flight_at(&first, encounter->time_s[row]);
    return vector_along(a, vector_sub(flight_at(&second, encounter->time_s[row]), a), 0.5);
}
