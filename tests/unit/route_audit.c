#include "tests/unit/route_audit.h"
#include <string.h>

uint32_t *plain_costs_from(const Digraph *graph, const Costs *costs, uint32_t source)
{
    uint32_t *best = memory_new(digraph_size(graph), sizeof *best);
    for (uint32_t vertex = 0; vertex < digraph_size(graph); vertex++)
        best[vertex] = vertex == source ? 0 : NO_WAY;
    Heap open = {0};
    for (heap_push(&open, 0, source); open.count;) {
        HeapItem next = heap_pop(&open);
        FOR_ARCS (arc, graph, next.value) {
            uint64_t cost = next.key + arc_cost(costs, next.value, arc);
            if (cost < best[arc->head])
                heap_push(&open, best[arc->head] = (uint32_t)cost, arc->head);
        }
    }
    vec_free(&open);
    return best;
}

static const GraphPath *route(Router *router, const World *world, Profile profile, uint32_t from,
                              uint32_t to)
{
    PathQuery *query = router_query(router);
    vec_push(&query->sources, (Terminal){.vertex = from});
    vec_push(&query->targets, (Terminal){.vertex = to});
    return router_find(router, world, profile, false);
}

/* Of its arcs, if they lead on from one another from one vertex to the other; or else NO_WAY. */
static uint32_t cost_along(const Digraph *graph, const Costs *costs, const GraphPath *path,
                           uint32_t from, uint32_t to)
{
    uint64_t cost = 0;
    FOR_EACH (index, &path->arcs) {
        const GraphVertex *tail = &graph->vertices.items[from];
        if (*index < tail->first_arc || *index >= tail[1].first_arc)
            return NO_WAY;
        cost += arc_cost(costs, from, &graph->arcs.items[*index]);
        from = graph->arcs.items[*index].head;
    }
    return from == to && cost < NO_WAY ? (uint32_t)cost : NO_WAY;
}

static uint64_t hash_of(const GraphPath *path)
{
    uint64_t hash = 1;
    FOR_EACH (arc, &path->arcs)
        hash = luck_mix(hash + *arc);
    return hash;
}

/* Folds each route into `hash`. */
static bool audit_profile(const World *world, Profile profile, Luck *luck, int targets,
                          size_t *found, uint64_t *hash, Error *error)
{
    const Digraph *graph = routing_graph(world, profile);
    const Costs *costs = routing_costs(world, profile);
    uint32_t from = luck_below(luck, digraph_size(graph));
    uint32_t *best = plain_costs_from(graph, costs, from);
    Router router = {0};
    bool ok = true;
    for (int i = 0; ok && i < targets; i++) {
        uint32_t to = luck_below(luck, digraph_size(graph));
        const GraphPath *path = route(&router, world, profile, from, to);
        uint32_t cost = path ? cost_along(graph, costs, path, from, to) : NO_WAY;
        ok = (cost == best[to] && !path == (cost == NO_WAY)) ||
             error_set(error, "profile %d from %u to %u costs %u, and not %u", (int)profile, from,
                       to, cost, best[to]);
        *found += path != NULL;
        *hash = luck_mix(*hash + (path ? hash_of(path) : 0));
    }
    router_free(&router);
    free(best);
    return ok;
}

bool route_audit(World *world, Luck *luck, int targets, size_t *found, Error *error)
{
    Luck start = *luck;
    uint64_t hashes[2] = {0};
    size_t before = 0;
    for (int prepared = 0; prepared < 2; prepared++) {
        *luck = start;
        if (prepared)
            routing_prepare_all(world, NULL);
        for (Profile profile = 0; profile < PROFILES; profile++) {
            if (!audit_profile(world, profile, luck, targets, prepared ? found : &before,
                               &hashes[prepared], error))
                return false;
        }
    }
    return hashes[0] == hashes[1] || error_set(error, "preparing changed a route");
}
