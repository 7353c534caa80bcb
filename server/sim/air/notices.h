/* server/sim/air/notices.h
 *
 * Tells agents what has fallen due. After each tick, a relay reads that tick's notices:
 *
 *     AirNotice notice;
 *     for (size_t at = 0; notices_next(world, &at, &notice);)
 *         if (notice.to.pilot == PILOT_RELAY)
 *             send(notice.to.owner, notice.to.name, ...);
 *
 * An encounter gives one to each of its two agents, and its warning always comes first. Notices and
 * their text last until the next tick, whatever commands are applied meanwhile.
 */
#pragma once
#include "world/air_agents.h"

typedef struct {
    AirEventKind kind;
    Id agent, other_agent, encounter; /* The last two are 0 for AIR_LOST. */
    Callsign to, other;
    double time_s, distance_m; /* When they are nearest, since founding, and how near. */
    Vector at;
} AirNotice;

bool notices_next(const World *world, size_t *at, AirNotice *notice);

/* For the register. Each also adds to air_event, and to what clients see. */
void notices_encounter(World *world, Row row, AirEventKind kind);
void notices_lost(World *world, Row agent);
