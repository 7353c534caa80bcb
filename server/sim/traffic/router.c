#include "sim/traffic/router.h"
#include "world/roads.h"
#include <string.h>

#define UNREACHED UINT64_MAX

typedef struct {
    Router *router;
    const World *world;
    TravelMode mode;
    Point goal;
    double least_cost_per_m;
} Search;

bool door_spot(const World *world, Row building, RoadSpot *spot)
{
    *spot = (RoadSpot){table_find(&world->link.rows, world->building.link[building]),
                       world->building.door_m[building], 0};
    return spot->link != NO_ROW;
}

static Leg leg_of(const World *world, RoadSpot spot, int heading)
{
    return (Leg)world->link.rows.id[spot.link] * heading;
}

static double offset_of(const World *world, RoadSpot spot, int heading)
{
    return heading > 0 ? spot.along_m : world->link.length_m[spot.link] - spot.along_m;
}

static bool may_go(const Search *search, RoadSpot spot, int heading)
{
    return spot.heading != -heading &&
           (heading > 0 || search->mode == MODE_WALK || !search->world->link.oneway[spot.link]);
}

/* Milliseconds of driving, or centimetres of walking, for part of a link. */
static uint64_t part_cost(const Search *search, Row link, double metres)
{
    return (uint64_t)(search->mode == MODE_WALK
                          ? metres * 100
                          : metres * 3600 / search->world->link.speed_limit_kmh[link]);
}

static uint32_t arm_cost(const Search *search, const Arm *arm)
{
    if (search->mode == MODE_DRIVE)
        return arm->drive_ms;
    return search->world->link.kind[arm->link] == ROAD_MOTORWAY ? 0 : arm->length_cm;
}

static void reach(Search *search, Row node, uint64_t cost, Row previous, Leg leg)
{
    RouterNode *known = &search->router->nodes.items[node];
    if (known->search == search->router->search && (known->done || known->cost <= cost))
        return;
    *known = (RouterNode){cost, search->router->search, previous, leg, false};
    double left_m = point_distance(node_point(search->world, node), search->goal);
    heap_push(&search->router->open, cost + (uint64_t)(left_m * search->least_cost_per_m), node);
}

static void begin(Search *search, RoadSpot from)
{
    Router *router = search->router;
    const World *world = search->world;
    router->open.count = 0;
    if (++router->search == 0 || router->nodes.count < world->node.rows.end) {
        vec_resize(&router->nodes, world->node.rows.end);
        memset(router->nodes.items, 0, router->nodes.count * sizeof(RouterNode));
        router->search = 1;
    }
    for (int heading = 1; heading >= -1; heading -= 2) {
        if (!may_go(search, from, heading))
            continue;
        Leg leg = leg_of(world, from, heading);
        reach(search, table_row(&world->node.rows, leg_end_node(world, from.link, leg)),
              part_cost(search, from.link, offset_of(world, from, -heading)), NO_ROW, leg);
    }
}

/* Returns the heading on the last link, or 0 if there is no way, and the node before it. */
static int explore(Search *search, RoadSpot to, Row *last_node)
{
    Router *router = search->router;
    const World *world = search->world;
    uint64_t best = UNREACHED;
    int best_heading = 0;
    while (router->open.count && router->open.items[0].key < best) {
        Row node = heap_pop(&router->open).value;
        RouterNode *known = &router->nodes.items[node];
        if (known->done)
            continue;
        known->done = true;

        Arms arms = graph_arms(&world->graph, node);
        FOR_EACH (arm, &arms) {
            int heading = arm->leg > 0 ? 1 : -1;
            if (arm->link == to.link && may_go(search, to, heading)) {
                uint64_t cost =
                    known->cost + part_cost(search, to.link, offset_of(world, to, heading));
                if (cost < best) {
                    best = cost;
                    best_heading = heading;
                    *last_node = node;
                }
            }
            uint32_t cost = arm_cost(search, arm);
            if (cost)
                reach(search, arm->far_node, known->cost + cost, node, arm->leg);
        }
    }
    return best_heading;
}

static void measure(const World *world, RoadSpot from, RoadSpot to, Itinerary *itinerary)
{
    const Leg *legs = itinerary->legs.items;
    size_t last = itinerary->legs.count - 1;
    itinerary->start_m = offset_of(world, from, legs[0]);
    itinerary->end_m = offset_of(world, to, legs[last]);
    itinerary->length_m = itinerary->end_m - itinerary->start_m;
    for (size_t i = 0; i < last; i++)
        itinerary->length_m +=
            world->link.length_m[table_row(&world->link.rows, leg_link(legs[i]))];
}

static uint32_t piece_of(const World *world, RoadSpot spot)
{
    Row node = table_row(&world->node.rows, world->link.from_node[spot.link]);
    return world->graph.piece_of.items[node];
}

bool router_find(Router *router, const World *world, TravelMode mode, RoadSpot from, RoadSpot to,
                 Itinerary *itinerary)
{
    assert(!world->graph.stale);
    if (piece_of(world, from) != piece_of(world, to))
        return false;
    Search search = {router, world, mode, link_point(world, to.link, to.along_m),
                     mode == MODE_WALK ? 100 : 3600.0 / world->graph.top_speed_kmh};
    itinerary->legs.count = 0;

    int heading = to.along_m >= from.along_m ? 1 : -1;
    Row node = NO_ROW;
    if (from.link != to.link || !may_go(&search, from, heading)) {
        begin(&search, from);
        heading = explore(&search, to, &node);
    }
    if (!heading)
        return false;

    size_t count = 1;
    for (Row at = node; at != NO_ROW; at = router->nodes.items[at].previous)
        count++;
    vec_resize(&itinerary->legs, count);
    itinerary->legs.items[--count] = leg_of(world, to, heading);
    for (Row at = node; at != NO_ROW; at = router->nodes.items[at].previous)
        itinerary->legs.items[--count] = router->nodes.items[at].leg;
    measure(world, from, to, itinerary);
    return true;
}

void router_free(Router *router)
{
    vec_free(&router->nodes);
    vec_free(&router->open);
}
