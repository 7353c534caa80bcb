#include "sim/traffic/router.h"
#include "world/roads.h"

/* Lanes are shorter than the way between their junctions, whose insides a turn crosses. */
#define LANE_SHARE 0.8

enum {
    /* One search by A* may take milliseconds, so few are made before each chance to prepare. */
    SMALL_ROUND = 3,
    SMALL_ROUNDS_UNTIL = 18,
    SEARCHES_AT_ONCE = 8, /* Fewer are not worth handing to another thread. */
};

typedef struct {
    const World *world;
    const Digraph *graph;
    const Costs *costs;
    const Place *from, *to;
} Search;

static bool may_use(const Search *search, uint32_t road)
{
    return search->world->network.roads.items[road].users & search->costs->user;
}

static uint32_t part_cost(const World *world, const Costs *costs, uint32_t road, float metres)
{
    double share = clamp(metres / world->network.roads.items[road].length_m, 0, 1);
    return (uint32_t)(costs->leaving.items[road] * share);
}

void router_terminals(const World *world, const Costs *costs, const Place *place, PlaceUse use,
                      Terminals *terminals)
{
    const Digraph *graph = routing_graph(world, profile_of(VEHICLE_CAR, 0));
    for (uint32_t tag = 0; tag < place->count; tag++) {
        uint32_t road = place->items[tag].road;
        uint32_t before = part_cost(world, costs, road, place->items[tag].offset_m);
        if (use == LEAVING) {
            FOR_ARCS (arc, graph, place->vertex ? place->vertex : road) {
                if (arc->users & costs->user)
                    vec_push(terminals, (Terminal){arc->head, arc_cost(costs, road, arc) - before,
                                                   tag, arc->fined & costs->user});
            }
        } else if (world->network.roads.items[road].users & costs->user) {
            for (uint32_t vertex = road; vertex != NO_VERTEX;
                 vertex = routing_next_vertex(world, vertex))
                vec_push(terminals, (Terminal){vertex, before, tag, false});
        }
    }
}

static bool has_restricted_goal(const Search *search)
{
    FOR_EACH (end, search->to) {
        if (search->world->network.roads.items[end->road].only_to_reach & search->costs->user)
            return true;
    }
    return false;
}

static void stay_on(const Search *search, RoadSpot start, float end_m, uint32_t cost,
                    Itinerary *way)
{
    vec_resize(&way->legs, 1);
    way->legs.items[0] = search->world->network.roads.items[start.road].key;
    way->start_m = start.offset_m;
    way->end_m = end_m;
    way->cost_ms = cost / COSTS_PER_MS;
    way->delay_ms = 0;
}

/* The best way that keeps to one road, if it costs less than the limit, which it then lowers. */
static bool find_on_one_road(const Search *search, uint32_t *limit, Itinerary *way)
{
    bool found = false;
    FOR_EACH (start, search->from) {
        FOR_EACH (end, search->to) {
            if (end->road != start->road || end->offset_m < start->offset_m ||
                !may_use(search, start->road))
                continue;
            uint32_t cost = part_cost(search->world, search->costs, start->road,
                                      end->offset_m - start->offset_m);
            if (cost < *limit) {
                stay_on(search, *start, end->offset_m, *limit = cost, way);
                found = true;
            }
        }
    }
    return found;
}

/* Already there, on any road that will hold it for a moment. */
static bool stay_in_junction(const Search *search, Itinerary *way)
{
    FOR_EACH (spot, search->from->count ? search->from : search->to) {
        if (may_use(search, spot->road)) {
            stay_on(search, *spot, spot->offset_m, 0, way);
            return true;
        }
    }
    return false;
}

static void follow(const Search *search, const PathQuery *query, const GraphPath *path,
                   Itinerary *way)
{
    const World *world = search->world;
    Terminal source = query->sources.items[path->source];
    RoadSpot start = search->from->items[source.tag];
    const Road *second = &world->network.roads.items[routing_road_of(world, source.vertex)];
    vec_resize(&way->legs, path->arcs.count + 2);
    Leg *legs = way->legs.items;
    *legs++ = world->network.roads.items[start.road].key;
    *legs++ = second->key;
    FOR_EACH (arc, &path->arcs)
        *legs++ = search->graph->arcs.items[*arc].label;
    uint64_t delay_ms = second->delay_ms + routing_delay_ms(world, path);
    way->delay_ms = delay_ms < UINT32_MAX ? (uint32_t)delay_ms : UINT32_MAX;
    way->cost_ms = path->cost / COSTS_PER_MS;
    way->start_m = start.offset_m;
    way->end_m = search->to->items[query->targets.items[path->target].tag].offset_m;
}

static bool is_start_or_main(const void *context, uint32_t road)
{
    const Search *search = context;
    const World *world = search->world;
    FOR_EACH (start, search->from) {
        if (start->road == road)
            return true;
    }
    Row link = table_row(&world->link.rows, leg_link(world->network.roads.items[road].key));
    return link_main_users(world, link) & search->costs->user;
}

/* A* would go over the whole town to find that out. */
static bool goal_is_cut_off(const Search *search)
{
    return place_find_road(search->world, search->to, ARRIVING, search->costs->user,
                           is_start_or_main, search) == NO_INDEX;
}

bool router_drive_as(Router *router, const World *world, Driver driver, const Place *from,
                     const Place *to, Itinerary *way)
{
    Profile profile = profile_of(driver.kind, driver.key);
    Search search = {world, routing_graph(world, profile), routing_costs(world, profile), from, to};
    if (from->junction && from->junction == to->junction)
        return stay_in_junction(&search, way);
    if (!routing_is_prepared(world, profile) && goal_is_cut_off(&search))
        return false;
    PathQuery *query = router_query(router);
    if (driver.limit_ms && driver.limit_ms < NO_WAY / COSTS_PER_MS)
        query->limit = (uint32_t)driver.limit_ms * COSTS_PER_MS;
    bool on_one_road = find_on_one_road(&search, &query->limit, way);
    router_terminals(world, search.costs, from, LEAVING, &query->sources);
    router_terminals(world, search.costs, to, ARRIVING, &query->targets);
    const GraphPath *path = router_find(router, world, profile, has_restricted_goal(&search));
    if (path)
        follow(&search, query, path, way);
    return path || on_one_road;
}

double router_least_s_per_m(const World *world, VehicleKind kind)
{
    bool among_cars = kind == VEHICLE_BICYCLE && !world->network.has_cycle_lanes;
    return 3.6 / world->rules->vehicle[kind].top_kmh *
           (among_cars ? most(LANE_SHARE * world->rules->travel.mixed_traffic_dislike, 1) : 1);
}

typedef struct {
    PoolTask *task;
    void *context;
    size_t first;
} Round;

static void run_part(void *context, size_t begin, size_t end, int worker)
{
    const Round *round = context;
    round->task(round->context, round->first + begin, round->first + end, worker);
}

void router_run(World *world, Pool *pool, size_t count, PoolTask *task, void *context)
{
    for (Round round = {task, context, 0}; round.first < count;) {
        size_t size = round.first < SMALL_ROUNDS_UNTIL ? SMALL_ROUND : round.first;
        size = size < count - round.first ? size : count - round.first;
        routing_prepare(world, pool, round.first ? (double)count / (double)round.first : 1);
        pool_run(pool, size, SEARCHES_AT_ONCE, run_part, &round);
        round.first += size;
    }
}
