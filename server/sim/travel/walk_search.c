#include "sim/travel/walk_search.h"
#include "world/walk_costs.h"

size_t walk_spots(const World *world, LinkSpot spot, LegSpot spots[2])
{
    size_t count = 0;
    double share = clamp(spot.along_m / most(world->link.length_m[spot.link], 0.01), 0, 1);
    for (int heading = 1; heading >= -1; heading -= 2) {
        Leg leg = heading * (Leg)world->link.rows.id[spot.link];
        Access access = leg_access(world, spot.link, leg);
        if (access.may & ACCESS_FOOT)
            spots[count++] = (LegSpot){
                leg,
                table_row(&world->node.rows, leg_start_node(world, spot.link, leg)),
                table_row(&world->node.rows, leg_end_node(world, spot.link, leg)),
                cost_of_ms(walk_leg_ms(world, spot.link, leg)),
                heading > 0 ? share : 1 - share,
                access.only_to_reach & ACCESS_FOOT,
            };
    }
    return count;
}

void walk_terminals(const World *world, const LegSpot *spots, size_t count, PlaceUse use,
                    Terminals *terminals)
{
    const Costs *costs = routing_costs(world, PROFILE_FOOT);
    for (uint32_t i = 0; i < count; i++) {
        const LegSpot *spot = &spots[i];
        uint32_t before = (uint32_t)(spot->cost * spot->share);
        if (use == LEAVING)
            vec_push(terminals, (Terminal){spot->end, spot->cost - before, i, false});
        else if (walk_node_ms(world, spot->start) != WALK_NEVER)
            vec_push(terminals,
                     (Terminal){spot->start, costs->leaving.items[spot->start] + before, i, false});
    }
}

bool walk_search(Router *router, const World *world, LinkSpot from, LinkSpot to, uint64_t limit_ms,
                 WalkRoute *route)
{
    LegSpot starts[2], ends[2];
    size_t start_count = walk_spots(world, from, starts), end_count = walk_spots(world, to, ends);
    PathQuery *query = router_query(router);
    query->limit = (uint32_t)least(((double)limit_ms + 1) * COSTS_PER_MS, NO_WAY);
    Leg along = 0;
    for (size_t i = 0; from.link == to.link && i < start_count; i++) {
        double cost = (ends[i].share - starts[i].share) * starts[i].cost;
        if (cost >= 0 && cost < query->limit) {
            query->limit = (uint32_t)cost;
            along = starts[i].leg;
        }
    }
    uint32_t along_cost = query->limit;
    walk_terminals(world, starts, start_count, LEAVING, &query->sources);
    walk_terminals(world, ends, end_count, ARRIVING, &query->targets);
    const GraphPath *path =
        router_find(router, world, PROFILE_FOOT, end_count && ends[0].restricted);
    if (!path && !along)
        return false;

    route->ms = (path ? path->cost : along_cost) / COSTS_PER_MS;
    route->legs.count = 0;
    vec_push(&route->legs, path ? starts[query->sources.items[path->source].tag].leg : along);
    if (path) {
        const Arc *arcs = routing_graph(world, PROFILE_FOOT)->arcs.items;
        FOR_EACH (arc, &path->arcs)
            vec_push(&route->legs, arcs[*arc].label);
        vec_push(&route->legs, ends[query->targets.items[path->target].tag].leg);
    }
    return true;
}
