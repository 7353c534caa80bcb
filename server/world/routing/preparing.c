/* When to build a hierarchy or refresh a metric: once plain searches have cost, or are about to
 * cost, as much as that would. Times are estimates from counts of work. */
#include "world/routing/state.h"

enum {
    BUILD_NS_PER_ARC = 120,
    DISSECT_NS_PER_SITE = 8000,
    BUDGET_NS = 25000000,
};

static uint64_t build_ns(const RoutingLayer *layer)
{
    const Digraph *graph = layer->graph;
    return graph->arcs.count * BUILD_NS_PER_ARC + (dissection_is_outgrown(&layer->dissection, graph)
                                                       ? graph->sites.count * DISSECT_NS_PER_SITE
                                                       : 0);
}

static void build(Routing *routing, RoutingLayer *layer)
{
    dissection_update(&layer->dissection, layer->graph, layer->users);
    bool fits = hierarchy_build(&layer->hierarchy, layer->graph, layer->users, &layer->dissection);
    layer->state = fits ? HIERARCHY_BUILT : HIERARCHY_UNFIT;
    for (size_t i = 0; fits && i < PROFILES; i++) {
        if (routing->profiles[i].layer == layer)
            metric_reset(&routing->profiles[i].metric, &layer->hierarchy);
    }
}

static bool repays_refresh(const ProfileState *profile)
{
    if (profile->layer->state != HIERARCHY_BUILT || !profile->metric.stale_ns ||
        !profile->astar_searches)
        return false;
    uint64_t searches =
        profile->searches > profile->searches_before ? profile->searches : profile->searches_before;
    return searches * (profile->astar_ns / profile->astar_searches) >= profile->metric.stale_ns;
}

static void refresh_some(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    for (ProfileState **due = (ProfileState **)context + begin; begin < end; begin++, due++)
        metric_refresh(&(*due)->metric, &(*due)->layer->hierarchy, (*due)->layer->graph,
                       &(*due)->costs);
}

void routing_prepare(World *world, Pool *pool, double growth)
{
    Routing *routing = world->routing;
    uint64_t spent_ns = 0;
    for (size_t i = 0; i < ROUTING_LAYERS && spent_ns < BUDGET_NS; i++) {
        RoutingLayer *layer = &routing->layers[i];
        if (layer->state == HIERARCHY_STALE &&
            (double)layer->astar_ns * growth > (double)build_ns(layer)) {
            spent_ns += build_ns(layer);
            build(routing, layer);
        }
    }
    ProfileState *due[PROFILES];
    size_t count = 0;
    for (size_t i = 0; i < PROFILES && spent_ns < BUDGET_NS; i++) {
        if (repays_refresh(&routing->profiles[i])) {
            spent_ns += routing->profiles[i].metric.stale_ns;
            due[count++] = &routing->profiles[i];
        }
    }
    if (count)
        pool_run(spent_ns > BUDGET_NS / 100 ? pool : NULL, count, 1, refresh_some, due);
}

static void build_some(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    Routing *routing = context;
    for (size_t i = begin; i < end; i++) {
        if (routing->layers[i].state == HIERARCHY_STALE)
            build(routing, &routing->layers[i]);
    }
}

void routing_prepare_all(World *world, Pool *pool)
{
    Routing *routing = world->routing;
    pool_run(pool, ROUTING_LAYERS, 1, build_some, routing);
    ProfileState *due[PROFILES];
    size_t count = 0;
    for (size_t i = 0; i < PROFILES; i++) {
        if (routing->profiles[i].layer->state == HIERARCHY_BUILT)
            due[count++] = &routing->profiles[i];
    }
    pool_run(pool, count, 1, refresh_some, due);
}
