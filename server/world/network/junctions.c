/* Merges the ends of short chains into junctions, and lays the roads between those. */
#include "world/network/build.h"
#include <string.h>

/* A chain with less room than this between its stop lines cannot hold a waiting car. */
#define NO_ROOM_M 8.0
/* Signals this near one another are one junction's. */
#define ONE_SIGNAL_M 30.0
#define JUNCTION_MAX_M 60.0

enum {
    RING_RANK = 20
};

typedef struct {
    Row parent;
    Box box;
    bool on_ring;
} Group;

static Row root_of(Group *groups, Row node)
{
    while (groups[node].parent != node)
        node = groups[node].parent = groups[groups[node].parent].parent;
    return node;
}

static double room_m(const Chain *chain)
{
    return chain->length_m - chain->trims_m[0] - chain->trims_m[1];
}

static bool is_short(const Build *build, const Chain *chain)
{
    const World *world = build->world;
    /* A ring keeps its own roads, so that it can have priority over its arms. */
    if (world->link.roundabout[build->network->steps.items[chain->first_step].link])
        return false;
    /* A stub holds nobody up. */
    if (graph_arms(&world->graph, chain->nodes[0]).count == 1 ||
        graph_arms(&world->graph, chain->nodes[1]).count == 1)
        return false;
    return room_m(chain) < NO_ROOM_M ||
           (chain->length_m < ONE_SIGNAL_M && build->controls[chain->nodes[0]] == CONTROL_SIGNALS &&
            build->controls[chain->nodes[1]] == CONTROL_SIGNALS);
}

static void merge_ends(Group *groups, Chain *chain)
{
    Row a = root_of(groups, chain->nodes[0]), b = root_of(groups, chain->nodes[1]);
    Box box = box_join(groups[a].box, groups[b].box);
    bool both_on_ring = a != b && groups[a].on_ring && groups[b].on_ring;
    if (both_on_ring || point_distance(box.min, box.max) > JUNCTION_MAX_M)
        return;
    groups[a].on_ring = groups[b].on_ring = groups[a].on_ring || groups[b].on_ring;
    groups[a > b ? a : b].parent = a < b ? a : b;
    groups[a < b ? a : b].box = box;
    chain->inner = true;
}

/* A place along a Z-order curve, in squares of 16 m. */
static uint64_t z_order(Point at)
{
    uint64_t place = 0;
    for (int axis = 0; axis < 2; axis++) {
        uint64_t bits = (uint32_t)(int32_t)((axis ? at.y : at.x) / 16) ^ 0x80000000u;
        bits = (bits | bits << 16) & 0x0000FFFF0000FFFFu;
        bits = (bits | bits << 8) & 0x00FF00FF00FF00FFu;
        bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0Fu;
        bits = (bits | bits << 2) & 0x3333333333333333u;
        place |= ((bits | bits << 1) & 0x5555555555555555u) << axis;
    }
    return place;
}

/* Neighbours on the map are numbered together, so that their roads share the cache. */
static void number_junctions(Build *build, Group *groups, const bool *is_end)
{
    World *world = build->world;
    Network *network = build->network;
    Heap order = {0};
    FOR_ROWS (node, &world->node) {
        world->node.junction[node] = NO_INDEX;
        if (is_end[node] && root_of(groups, node) == node)
            heap_push(&order, z_order(node_point(world, node)), node);
    }
    while (order.count) {
        Row root = heap_pop(&order).value;
        world->node.junction[root] = (uint32_t)network->junctions.count;
        vec_push(&network->junctions, (Junction){.node = root, .at = box_centre(groups[root].box)});
    }
    vec_free(&order);
    FOR_ROWS (node, &world->node) {
        if (!is_end[node])
            continue;
        world->node.junction[node] = world->node.junction[root_of(groups, node)];
        Junction *junction = &network->junctions.items[world->node.junction[node]];
        if (build->controls[node] > junction->control)
            junction->control = build->controls[node];
    }
}

void build_junctions(Build *build)
{
    World *world = build->world;
    Network *network = build->network;
    Group *groups = memory_new(world->node.rows.end, sizeof *groups);
    bool *is_end = memory_new(world->node.rows.end, sizeof *is_end);
    Heap shortest = {0};
    for (uint32_t i = 0; i < network->chains.count; i++) {
        const Chain *chain = &network->chains.items[i];
        for (int end = 0; end < 2; end++) {
            Row node = chain->nodes[end];
            bool on_ring = groups[node].on_ring ||
                           world->link.roundabout[network->steps.items[chain->first_step].link];
            groups[node] = (Group){node, box_around(node_point(world, node), 0), on_ring};
            is_end[node] = true;
        }
        if (is_short(build, chain))
            heap_push(&shortest, (uint64_t)(chain->length_m * 100), i);
    }
    while (shortest.count)
        merge_ends(groups, &network->chains.items[heap_pop(&shortest).value]);

    number_junctions(build, groups, is_end);
    vec_free(&shortest);
    free(is_end);
    free(groups);
}

/* A lane must hold the longest vehicle, or it could never be cleared to enter. */
static double shortest_lane_m(const Rules *rules)
{
    double longest_m = 0;
    for (int kind = 0; kind < VEHICLE_KINDS; kind++)
        longest_m = most(longest_m, rules->vehicle[kind].length_m);
    return longest_m + rules->traffic.gap_m + 1;
}

static uint8_t rank_of(const World *world, Row link)
{
    if (world->link.roundabout[link])
        return RING_RANK;
    bool slip_road = strstr(table_text(&world->link.rows, world->link.osm_highway[link]), "_link");
    return (uint8_t)(2 * (ROAD_KINDS - world->link.kind[link]) - slip_road);
}

static const DriveLanes *lanes_of(const Build *build, const Road *road)
{
    Step first = road_step(build->network, road, 0);
    return leg_lanes(build->world, first.link, first.leg);
}

static void finish_road(Build *build, Road *road)
{
    World *world = build->world;
    Network *network = build->network;
    const DriveLanes *lanes = lanes_of(build, road);
    Step first = road_step(network, road, 0);
    road->key = first.leg;
    LinkRoads *starting = &world->link.roads[first.link];
    *(first.leg > 0 ? &starting->along : &starting->against) =
        (uint32_t)(road - network->roads.items);
    road->length_m =
        (float)most(room_m(&network->chains.items[road->chain]), shortest_lane_m(world->rules));
    road->limit_m_per_s = (float)(world->link.speed_limit_kmh[first.link] / 3.6);
    road->rank = rank_of(world, road_step(network, road, 1).link);
    road->in_ring = world->link.roundabout[first.link];
    road->first_lane = (uint32_t)network->lanes.count;
    road->lane_count = lanes->count;
    for (int i = 0; i < lanes->count; i++) {
        vec_push(&network->lanes, (Lane){.kind = lanes->kinds[i], .side_cm = lanes->side_cm[i]});
        road->has_reserved_lane |= lanes->kinds[i] != LANE_TRAFFIC;
        road->has_cycle_lane |= lanes->kinds[i] == LANE_CYCLE;
        for (VehicleKind kind = 0; kind < VEHICLE_KINDS; kind++)
            road->users |= (uint8_t)(lane_admits(lanes->kinds[i], kind) << kind);
    }
    /* Where nobody may walk, a bicycle needs a lane of its own. */
    if (!link_style(world, first.link)->walkable && !road->has_cycle_lane)
        road->users &= (uint8_t) ~(1u << VEHICLE_BICYCLE);
    double side_m = (lanes->side_cm[0] + lanes->side_cm[lanes->count - 1]) / 200.0;
    vec_push(&build->ends, (RoadEnds){road_end_pose(world, road, 0, side_m),
                                      road_end_pose(world, road, 1, side_m)});
}

/* Returns whether that direction of the chain is a road. */
static bool sketch_road(const Build *build, uint32_t chain, bool backward, Road *road)
{
    *road = (Road){.chain = chain, .backward = backward};
    road->from = build->world->node.junction[road_node(build->network, road, 0)];
    road->to = build->world->node.junction[road_node(build->network, road, 1)];
    return !build->network->chains.items[chain].inner && lanes_of(build, road)->count > 0;
}

void build_roads(Build *build)
{
    Network *network = build->network;
    Junction *junctions = network->junctions.items;
    Road road;
    for (uint32_t i = 0; i < 2 * network->chains.count; i++) {
        if (sketch_road(build, i / 2, i % 2, &road)) {
            junctions[road.from].exit_count++;
            junctions[road.to].entry_count++;
        }
    }
    uint32_t exits = 0, entries = 0;
    FOR_EACH (junction, &network->junctions) {
        junction->first_exit = exits;
        junction->first_entry = entries;
        exits += junction->exit_count;
        entries += junction->entry_count;
        junction->exit_count = junction->entry_count = 0;
    }

    vec_resize(&network->roads, exits);
    vec_resize(&network->entries, entries);
    for (uint32_t i = 0; i < 2 * network->chains.count; i++) {
        if (!sketch_road(build, i / 2, i % 2, &road))
            continue;
        uint32_t index = junctions[road.from].first_exit + junctions[road.from].exit_count++;
        road.entry_bit = 1u << junctions[road.to].entry_count % 32;
        network->roads.items[index] = road;
        network->chains.items[i / 2].roads[i % 2] = index;
        network->entries.items[junctions[road.to].first_entry + junctions[road.to].entry_count++] =
            index;
    }
    FOR_EACH (each, &network->roads)
        finish_road(build, each);
}
