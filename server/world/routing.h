/* server/world/routing.h
 *
 * The graphs on which routes are found, and what each kind of traveller pays on them. world_settle
 * derives them. A search finds the cheapest path, and the same one whether or not a hierarchy has
 * been prepared for it; so what has been prepared decides only how long it takes.
 *
 * Vehicles use the *turn graph*, whose vertices are the starts of roads, numbered alike, and whose
 * arcs are a road and a turn off it. A road that is part of a banned run has further vertices, for
 * those who have driven that run so far. Walkers use the *foot graph*, of nodes, numbered by row,
 * and legs. An arc's label is the key of the road that it leads onto, or its leg.
 */
#pragma once
#include "base/pool.h"
#include "base/routing/digraph.h"
#include "world/world.h"

enum {
    /* Finer than is needed for time, so that two ways seldom cost the same. */
    COSTS_PER_MS = 8,
    /* For entering ways that are only for reaching an address, which keeps through traffic out
     * unless the way round is this much longer. */
    ENTRY_PENALTY = 30 * 60 * 1000 * COSTS_PER_MS,
};

static inline uint32_t cost_of_ms(double ms)
{
    return (uint32_t)least(ms * COSTS_PER_MS, COST_MAX);
}

/* A set of costs. The first are numbered as the VehicleKinds. */
typedef enum {
    PROFILE_FOOT = VEHICLE_KINDS,
    PROFILE_OTHER_CARS, /* Each with its own liking for each road. */
    PROFILES = PROFILE_OTHER_CARS + 3,
} Profile;

/* That of a driver who is known by any number. */
static inline Profile profile_of(VehicleKind kind, uint64_t driver)
{
    uint32_t habit = (uint32_t)(driver % (PROFILES - PROFILE_OTHER_CARS + 1));
    return (Profile)(kind == VEHICLE_CAR && habit ? PROFILE_OTHER_CARS + habit - 1 : kind);
}

/* A road's usual time for a vehicle that may be too slow for its limit. */
static inline double road_usual_ms(const Rules *rules, VehicleKind kind, const Road *road)
{
    double top_m_per_s = rules->vehicle[kind].top_kmh / 3.6;
    return road->usual_ms +
           (top_m_per_s < road->limit_m_per_s
                ? 1000.0 * road->length_m * (1 / top_m_per_s - 1 / road->limit_m_per_s)
                : 0);
}

/* Whether its traffic is of bicycles alone. */
static inline bool road_is_cycleway(const Road *road)
{
    return road->has_cycle_lane && !(road->users & ACCESS_MOTOR);
}

/* Whether it waits with the road's traffic. */
static inline bool road_queues(VehicleKind kind, const Road *road)
{
    return kind != VEHICLE_BICYCLE || !road->has_cycle_lane || road_is_cycleway(road);
}

static inline double road_true_ms(const Rules *rules, VehicleKind kind, const Road *road)
{
    return road_usual_ms(rules, kind, road) + (road_queues(kind, road) ? road->delay_ms : 0);
}

void routing_build(World *world);
void routing_free(struct Routing *routing);
/* What drivers have learnt of a road: in the network, and in their costs. */
void routing_set_delay(World *world, uint32_t road, uint32_t delay_ms);

const Digraph *routing_graph(const World *world, Profile profile);
const Costs *routing_costs(const World *world, Profile profile);
/* A vehicle's costs by the true times, without anyone's likings or dislikes. The caller frees
 * `leaving`. */
Costs routing_plain_costs(const World *world, VehicleKind kind);
/* Of the turn graph. Each road's vertices are listed from its own, and end with NO_VERTEX. */
uint32_t routing_road_of(const World *world, uint32_t vertex);
uint32_t routing_next_vertex(const World *world, uint32_t vertex);
/* The delays on the roads that a path's arcs lead onto. */
uint64_t routing_delay_ms(const World *world, const GraphPath *path);

/* Brings up to date, within some tens of milliseconds, whichever hierarchies have been wanted
 * enough to repay it, given that the searches so far are about to grow so many times over. The pool
 * may be NULL. */
void routing_prepare(World *world, Pool *pool, double growth);
/* Prepares them all, however long it takes, so that no later call has much to do. */
void routing_prepare_all(World *world, Pool *pool);
/* Whether the profile's searches are answered from a hierarchy. */
bool routing_is_prepared(const World *world, Profile profile);

/* Scratch space for one thread's searches. A zeroed Router is ready. */
typedef struct {
    struct RouteSearch *search;
    struct RideSearch *rides;
} Router;

/* An empty query to fill. */
PathQuery *router_query(Router *router);
/* The answer to that query, which lasts until the next; or NULL. Its cost, and the query's limit,
 * leave out the penalties. `restricted` says that the goal lies where one must be paid. Routers may
 * search side by side. */
const GraphPath *router_find(Router *router, const World *world, Profile profile, bool restricted);
void router_free(Router *router);
