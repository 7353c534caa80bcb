/* server/sim/travel/riding/ride_plan.h
 *
 * The best way by transit for one traveller: of those that arrive soonest with each number of
 * rides, the one that they mind least. It only reads the world, whose planner must be fresh.
 */
#pragma once
#include "sim/travel/riding/planner.h"

/* A bicycle that was left at a stop is at hand from others this near. */
#define SAME_STATION_M 150.0

/* Only the first ride is settled. Riders plan again wherever they change. */
typedef struct {
    Id from_call, to_call;
    int64_t due_tick;   /* When that leaves. */
    int32_t walk_ticks; /* To its stop. */
    bool cycles;        /* They go there by bicycle instead. */
    uint8_t rides;
    int32_t ticks; /* From door to door. */
    double loss;   /* As choice.h weighs it, without what transit is worth in itself. */
} RidePlan;

typedef struct {
    /* From a building, or else from the call at which they stand, */
    Row from;
    Row from_call;
    bool alighted; /* having just left its run. */
    Row to;
    bool may_cycle;  /* To a station. */
    Id bicycle_stop; /* If not 0, they go on by bicycle from that. */
    int64_t tick;
    double per_cent; /* What they lose for each. */
    double limit;    /* The loss must be less. */
} RideQuery;

/* What someone loses by spending a cent. */
double loss_per_cent(const World *world, Row person);
bool ride_plan(Router *router, const World *world, const RideQuery *query, RidePlan *plan);
/* False only if there is no run at one of two buildings about then. */
bool ride_is_likely(const World *world, Row from, Row to, int64_t tick);
/* Whether the way between a building and a stop lies beyond the map. */
bool ride_ends_beyond(const World *world, Row building, Row stop);
/* What that way then takes. */
int32_t ride_beyond_ticks(const World *world, Row building, Point stop);
