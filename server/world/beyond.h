/* server/world/beyond.h
 *
 * What lies beyond the gateways. The class of a gateway's road says how much traffic it carries,
 * and so how much there is behind it. A place beyond is a gateway's building, with some way further
 * to go. A town with no gateways has none.
 */
#pragma once
#include "world/gateways.h"
#include "world/week.h"

typedef struct {
    Row building;
    uint32_t beyond_m;
    double draw; /* As a share of all that the town itself offers. */
} PlaceBeyond;

typedef VEC(PlaceBeyond) PlacesBeyond;

/* Those behind the gateways that serve the town. The caller frees them. */
PlacesBeyond places_beyond(const World *world);

typedef struct {
    Id building; /* 0 if they have no job beyond, or its gateway is shut or cut off. */
    uint32_t beyond_m, opens_min;
} JobBeyond;

#define JOB_BEYOND_NAME "a company out of town"

JobBeyond job_beyond(const World *world, Row person);
uint32_t residents_working_beyond(const World *world);

/* Whether traffic may pass it. A strike stops only goods. */
bool gateway_is_open(const World *world, Row gateway);
/* Whether it also has a way to the town and back. Through traffic needs none. */
bool gateway_serves_town(const World *world, Row gateway);

/* Vehicles in a true day, both ways together. */
typedef struct {
    double local, through;
} GatewayTraffic;

/* What its road would carry; none unless it is open, and none local unless it serves the town. */
GatewayTraffic gateway_traffic(const World *world, Row gateway);
/* The vehicles that wait to come in by it. */
uint32_t gateway_queue(const World *world, Row gateway);
/* Whether a gateway's node is in this junction. `nodes` is the column of in_node or out_node. */
bool junction_is_gateway(const World *world, uint32_t junction, const int64_t *nodes);
/* The share of the usual dealings with the outside that the gateways can carry, up to 1. */
double beyond_openness(const World *world);
/* The gateway of someone who lives or works beyond, and comes to this building or from it:
 * more likely a near one, and a busy one. NO_ROW if there is none. */
Row gateway_draw(const World *world, Row building, Luck *luck);

/* The buildings at the ends of their drive, either of which may have gone. */
static inline Id outsider_origin(const World *world, Row row)
{
    const OutsiderTable *outsider = &world->outsider;
    return (Id)(outsider->in_town[row] ? outsider->place : outsider->gateway)[row];
}

static inline Id outsider_destination(const World *world, Row row)
{
    const OutsiderTable *outsider = &world->outsider;
    return (Id)(outsider->in_town[row] ? outsider->gateway : outsider->place)[row];
}

/* The street's time in a day, as a share of a true day's. */
static inline double street_day_share(const World *world)
{
    return (double)world->world.day_ticks[0] / TRUE_DAY_TICKS;
}
