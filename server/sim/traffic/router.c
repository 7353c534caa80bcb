#include "sim/traffic/router.h"
#include "base/vectorised.h"
#include <string.h>

/* A bound above this means that there is no way. */
#define HOPELESS_MS 500000000
#define LAST_ROAD_MAX_MS 10000000
/* Lanes are shorter than the way between their junctions, whose insides a turn crosses. */
#define GOAL_REACH_M 20.0
#define LANE_SHARE 0.8

typedef struct {
    Router *router;
    const World *world;
    VehicleKind kind;
    const Place *from, *to;
    LandmarkTimes goal; /* Of its spots, each slot the greatest. */

    Point goal_at;
    double ms_per_m; /* For a bicycle, which the landmarks bound too loosely: the least that a metre
                        costs. */

    uint64_t best;
    uint32_t last; /* The road before the goal's, or NO_INDEX if there is none. */
    RoadSpot end;
} Search;

void router_begin(Router *router, size_t labels)
{
    router->open.count = 0;
    if (++router->search == 0 || router->labels.count < labels) {
        vec_resize(&router->labels, labels);
        memset(router->labels.items, 0, labels * sizeof(Label));
        router->search = 1;
    }
}

void router_free(Router *router)
{
    vec_free(&router->labels);
    vec_free(&router->open);
}

static uint64_t cycling_cost(const World *world, const Road *road)
{
    const Rules *rules = world->rules;
    double speed = least(road->limit_m_per_s, rules->vehicle[VEHICLE_BICYCLE].top_kmh / 3.6);
    double ms =
        road->usual_ms + 1000 * (road->length_m / speed - road->length_m / road->limit_m_per_s);
    return (uint64_t)(road->has_cycle_lane
                          ? ms
                          : ms * rules->travel.mixed_traffic_dislike + road->delay_ms);
}

static uint64_t road_cost(const Search *search, uint32_t road)
{
    const Network *network = &search->world->network;
    return search->kind == VEHICLE_BICYCLE
               ? cycling_cost(search->world, &network->roads.items[road])
               : network->road_entries.items[road].ms;
}

static uint64_t part_cost(const Search *search, uint32_t road, float metres)
{
    float length_m = search->world->network.roads.items[road].length_m;
    return (uint64_t)((float)road_cost(search, road) * (metres > 0 ? metres / length_m : 0));
}

static inline __attribute__((always_inline)) int32_t least_ms(const Search *search,
                                                              uint32_t junction)
{
    if (search->world->network.landmark_times.count == 0)
        return 0;
    const LandmarkTimes *here = &search->world->network.landmark_times.items[junction];
    int32_t bound = 0;
    for (int i = 0; i < 2 * LANDMARKS; i++) {
        int32_t apart = here->ms[i] - search->goal.ms[i];
        bound = apart > bound ? apart : bound;
    }
    return bound;
}

/* `cost` is to the road's end. */
static inline __attribute__((always_inline)) void reach(Search *search, uint32_t road,
                                                        uint64_t cost, uint32_t previous)
{
    Router *router = search->router;
    const Network *network = &search->world->network;
    Label *label = &router->labels.items[road];
    if (label->search == router->search && label->cost <= cost + 1)
        return;
    const RoadEntry *entry = &network->road_entries.items[road];
    int32_t left_ms = least_ms(search, entry->to);
    if (left_ms > HOPELESS_MS)
        return;
    if (search->ms_per_m > 0) {
        double metres = point_distance(network->junctions.items[entry->to].at, search->goal_at);
        left_ms = (int32_t)clamp((metres - GOAL_REACH_M) * search->ms_per_m, left_ms, HOPELESS_MS);
    }
    *label = (Label){cost + 1, router->search, previous};
    __builtin_prefetch(&network->turn_entries.items[entry->first_turn]);
    heap_push(&router->open, cost + (uint64_t)left_ms + (uint64_t)left_ms / GREED, road);
}

static bool may_use(const Search *search, uint32_t road)
{
    return search->world->network.road_entries.items[road].users >> search->kind & 1;
}

static void offer(Search *search, uint64_t cost, uint32_t last, RoadSpot end)
{
    if (cost < search->best) {
        search->best = cost;
        search->last = last;
        search->end = end;
    }
}

static void find_goal_times(Search *search)
{
    const Network *network = &search->world->network;
    for (int i = 0; i < 2 * LANDMARKS; i++)
        search->goal.ms[i] = INT32_MIN;
    FOR_EACH (end, search->to) {
        const Road *road = &network->roads.items[end->road];
        /* Without this, a jam at the very end would have every other way tried first. */
        int32_t last_ms =
            (int32_t)least((double)part_cost(search, end->road, end->offset_m), LAST_ROAD_MAX_MS);
        for (int i = 0; i < 2 * LANDMARKS; i++) {
            int32_t ms = network->landmark_times.items[road->from].ms[i] - last_ms;
            search->goal.ms[i] = ms > search->goal.ms[i] ? ms : search->goal.ms[i];
        }
    }
    /* A junction's spots are all at the junction itself, which bounds them more tightly. */
    if (search->to->junction)
        search->goal = network->landmark_times.items[search->to->junction - 1];
}

static void set_out(Search *search)
{
    const Network *network = &search->world->network;
    if (network->landmark_times.count)
        find_goal_times(search);
    if (search->kind == VEHICLE_BICYCLE) {
        search->goal_at = road_pose(search->world, &network->roads.items[search->to->items[0].road],
                                    search->to->items[0].offset_m, 0)
                              .at;
        search->ms_per_m = 1000 * router_least_s_per_m(search->world, VEHICLE_BICYCLE);
    }
    FOR_EACH (start, search->from) {
        uint32_t road = start->road;
        if (!may_use(search, road))
            continue;
        FOR_EACH (end, search->to) {
            if (end->road == road && end->offset_m >= start->offset_m)
                offer(search, part_cost(search, road, end->offset_m - start->offset_m), NO_INDEX,
                      *end);
        }
        reach(search, road,
              part_cost(search, road, network->roads.items[road].length_m - start->offset_m),
              NO_INDEX);
    }
}

VECTORISED static void expand(Search *search, uint32_t index)
{
    const Network *network = &search->world->network;
    const RoadEntry *roads = network->road_entries.items, *road = &roads[index];
    const TurnEntry *turns = network->turn_entries.items;
    Label *labels = search->router->labels.items, label = labels[index];
    labels[index].cost = 0;
    /* These miss the cache in a city, and may as well do so together. */
    for (uint32_t turn = road->first_turn;
         network->landmark_times.count && turn < road[1].first_turn; turn++) {
        const LandmarkTimes *next = &network->landmark_times.items[roads[turns[turn].to].to];
        __builtin_prefetch(&labels[turns[turn].to]);
        __builtin_prefetch(next);
        __builtin_prefetch(&next->ms[2 * LANDMARKS - 1]);
    }
    uint32_t came_by = label.previous == NO_INDEX ? search->from->came_by : label.previous;
    for (uint32_t turn = road->first_turn; turn < road[1].first_turn; turn++) {
        uint32_t next = turns[turn].to;
        if (!may_use(search, next) ||
            (road->has_bans && turn_is_banned(network, &network->turns.items[turn], came_by)))
            continue;
        uint64_t cost = label.cost - 1 + turns[turn].cost_ms;
        FOR_EACH (end, search->to) {
            if (end->road == next)
                offer(search, cost + part_cost(search, next, end->offset_m), index, *end);
        }
        reach(search, next, cost + road_cost(search, next), index);
    }
}

static void trace(const Search *search, Itinerary *way)
{
    const Road *roads = search->world->network.roads.items;
    const Label *labels = search->router->labels.items;
    size_t count = 1;
    for (uint32_t road = search->last; road != NO_INDEX; road = labels[road].previous)
        count++;
    vec_resize(&way->legs, count);

    uint32_t first = search->end.road;
    uint64_t delay_ms = 0;
    way->legs.items[--count] = roads[first].key;
    for (uint32_t road = search->last; road != NO_INDEX; road = labels[road].previous) {
        delay_ms += roads[first].delay_ms;
        way->legs.items[--count] = roads[first = road].key;
    }
    way->delay_ms = delay_ms < UINT32_MAX ? (uint32_t)delay_ms : UINT32_MAX;
    way->cost_ms = search->best;
    way->start_m = way->end_m = search->end.offset_m;
    FOR_EACH (start, search->from) {
        if (start->road == first)
            way->start_m = start->offset_m;
    }
}

double router_least_s_per_m(const World *world, VehicleKind kind)
{
    bool among_cars = kind == VEHICLE_BICYCLE && !world->network.has_cycle_lanes;
    return 3.6 / world->rules->vehicle[kind].top_kmh *
           (among_cars ? most(LANE_SHARE * world->rules->travel.mixed_traffic_dislike, 1) : 1);
}

bool router_drive(Router *router, const World *world, VehicleKind kind, const Place *from,
                  const Place *to, Itinerary *way)
{
    return router_drive_within(router, world, kind, from, to, UINT64_MAX, way);
}

bool router_drive_within(Router *router, const World *world, VehicleKind kind, const Place *from,
                         const Place *to, uint64_t limit_ms, Itinerary *way)
{
    const Network *network = &world->network;
    Search search = {router, world, kind, from, to, .best = limit_ms};
    router_begin(router, network->roads.count);
    if (from->junction && from->junction == to->junction) {
        /* Already there, on any road that will hold it for a moment. */
        const Place *either = from->count ? from : to;
        FOR_EACH (spot, either) {
            if (may_use(&search, spot->road))
                offer(&search, 0, NO_INDEX, *spot);
        }
    } else if (to->count) {
        set_out(&search);
    }

    while (router->open.count && router->open.items[0].key < search.best) {
        uint32_t road = heap_pop(&router->open).value;
        if (router->labels.items[road].cost)
            expand(&search, road);
    }
    if (search.best < limit_ms)
        trace(&search, way);
    return search.best < limit_ms;
}
