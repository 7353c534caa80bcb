/* server/world/air_agents.h
 *
 * Reads agents and encounters, and keeps their indexes. sim/air/register.h changes them.
 *
 * An agent's box holds all of its flight from its boxed_tick for one and a half horizons, and is
 * renewed after half a horizon. So every box always reaches at least a horizon ahead.
 */
#pragma once
#include "world/world.h"

/* Names an agent. `owner` is a player or an arena, and empty for the town. */
typedef struct {
    Pilot pilot;
    const char *owner, *name;
} Callsign;

/* Seconds since founding. */
static inline double air_now_s(const World *world)
{
    return (double)world_tick(world) * TICK_S;
}

static inline int64_t air_renewal_ticks(const World *world)
{
    return (int64_t)(world->rules->air.horizon_s / TICK_S / 2);
}

/* When a box that was made at this tick ends. */
static inline double air_box_end_s(const World *world, int64_t boxed_tick)
{
    return (double)(boxed_tick + 3 * air_renewal_ticks(world)) * TICK_S;
}

static inline Flight agent_flight(const World *world, Row row)
{
    const AgentTable *agent = &world->agent;
    return (Flight){{agent->x_m[row], agent->y_m[row], agent->z_m[row]},
                    {agent->vx_m_per_s[row], agent->vy_m_per_s[row], agent->vz_m_per_s[row]},
                    (double)agent->since_tick[row] * TICK_S};
}

static inline Vector agent_position(const World *world, Row row)
{
    Flight flight = agent_flight(world, row);
    return flight_at(&flight, air_now_s(world));
}

/* Its text lasts until the agent table next changes. */
Callsign agent_callsign(const World *world, Row row);
uint64_t agent_key(Callsign callsign);
/* An outside agent, or NO_ROW. */
Row agent_find(const World *world, Callsign callsign);
uint32_t agents_owned(const World *world, Pilot pilot, const char *owner);

/* Holds a stretch of a flight, and a margin round it. */
SpaceBox flight_box(const Flight *flight, double from_s, double until_s, double margin_m);
/* Give an agent its slot and its name, and take them back. */
void agent_enrol(World *world, Row row);
void agent_dismiss(World *world, Row row);
/* File an enrolled agent's box as its row now has it, and take that box out again. */
void agent_box(World *world, Row row);
void agent_unbox(World *world, Row row);
/* The box that is, or would be, filed for its row. */
SpaceBox agent_space(const World *world, Row row);

/* When it is to be warned of or, once it has been, to happen. */
int64_t encounter_due_tick(const World *world, Row row);
void encounter_index(World *world, Row row);
/* Midway between the two, when they are nearest. */
Vector encounter_place(const World *world, Row row);
