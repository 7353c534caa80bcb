/* One search: in the hierarchy if that is ready and finds one best path, and otherwise by A*. */
#include "base/routing/astar.h"
#include "base/routing/climb.h"
#include "world/planner.h"
#include "world/routing/state.h"

enum {
    ASTAR_NS_PER_VERTEX = 80,
    SEARCHES_COUNTED = 4096, /* Past this, threads need not contend for the count. */
};

typedef struct RouteSearch {
    PathQuery query;
    GraphPath path;
    AStar astar;
    Climber climber;
} RouteSearch;

PathQuery *router_query(Router *router)
{
    if (!router->search)
        router->search = memory_new(1, sizeof *router->search);
    PathQuery *query = &router->search->query;
    query->sources.count = query->targets.count = 0;
    query->limit = NO_WAY;
    return query;
}

static bool profile_is_prepared(const ProfileState *profile)
{
    return profile->layer->state == HIERARCHY_BUILT && profile->metric.stale_ns == 0;
}

bool routing_is_prepared(const World *world, Profile profile)
{
    return profile_is_prepared(&world->routing->profiles[profile]);
}

static bool find(RouteSearch *search, ProfileState *profile)
{
    RoutingLayer *layer = profile->layer;
    if (profile->searches < SEARCHES_COUNTED)
        profile->searches++;
    if (profile_is_prepared(profile)) {
        ClimbResult result = climb_find(&search->climber, &layer->hierarchy, &profile->metric,
                                        &search->query, &search->path);
        if (result != CLIMB_UNDECIDED)
            return result == CLIMB_FOUND;
    }
    bool found =
        astar_find(&search->astar, layer->graph, &profile->costs, &search->query, &search->path);
    uint64_t took_ns = (uint64_t)search->astar.expanded * ASTAR_NS_PER_VERTEX;
    profile->astar_searches++;
    profile->astar_ns += took_ns;
    layer->astar_ns += took_ns;
    return found;
}

const GraphPath *router_find(Router *router, const World *world, Profile profile, bool restricted)
{
    RouteSearch *search = router->search;
    ProfileState *state = &world->routing->profiles[profile];
    uint32_t limit = search->query.limit;
    if (restricted)
        search->query.limit = limit < NO_WAY - ENTRY_PENALTY ? limit + ENTRY_PENALTY : NO_WAY;
    if (!search->query.sources.count || !search->query.targets.count || !find(search, state))
        return NULL;
    search->path.cost -= search->query.sources.items[search->path.source].fined ? ENTRY_PENALTY : 0;
    const Arc *arcs = state->layer->graph->arcs.items;
    for (size_t i = 0; search->path.cost >= ENTRY_PENALTY && i < search->path.arcs.count; i++)
        search->path.cost -=
            arcs[search->path.arcs.items[i]].fined & state->costs.user ? ENTRY_PENALTY : 0;
    return search->path.cost < limit ? &search->path : NULL;
}

void router_free(Router *router)
{
    ride_search_free(router->rides);
    router->rides = NULL;
    RouteSearch *search = router->search;
    if (!search)
        return;
    vec_free(&search->query.sources);
    vec_free(&search->query.targets);
    vec_free(&search->path.arcs);
    astar_free(&search->astar);
    climber_free(&search->climber);
    free(search);
    router->search = NULL;
}
