/* Merges the ends of short chains into junctions. */
#include "world/network/build.h"

/* A chain with less room than this between its stop lines cannot hold a waiting car. */
#define NO_ROOM_M 8.0
/* Signals this near one another are one junction's. */
#define ONE_SIGNAL_M 30.0
#define JUNCTION_MAX_M 60.0
/* What only minor ways have a part in takes up no more of a main road than this. */
#define MINOR_JUNCTION_MAX_M 30.0

typedef struct {
    Row parent;
    Box box;
    bool on_ring, on_main;
} Group;

static Row root_of(Group *groups, Row node)
{
    while (groups[node].parent != node)
        node = groups[node].parent = groups[groups[node].parent].parent;
    return node;
}

/* Whether it is there for the sake of a minor way. */
static bool is_for_minor(const World *world, const Chain *chain)
{
    for (int end = 0; end < 2; end++) {
        if (node_is_passed(world, chain->nodes[end]) &&
            node_driven_arms(world, chain->nodes[end]).count > 2)
            return true;
    }
    return chain->minor;
}

static bool is_short(const Build *build, const Chain *chain)
{
    const World *world = build->world;
    Row link = build->network->steps.items[chain->first_step].link;
    /* A ring keeps its own roads, so that it can have priority over its arms. */
    if (world->link.roundabout[link] || world->link.headway_s[link])
        return false;
    /* A stub holds nobody up, and a barrier must not seem to be on both of its sides. */
    for (int end = 0; end < 2; end++) {
        if (node_driven_arms(world, chain->nodes[end]).count == 1 ||
            ~node_passers(world, chain->nodes[end]) & ACCESS_VEHICLES)
            return false;
    }
    return room_m(chain) < NO_ROOM_M ||
           (chain->length_m < ONE_SIGNAL_M && build->controls[chain->nodes[0]] == CONTROL_SIGNALS &&
            build->controls[chain->nodes[1]] == CONTROL_SIGNALS);
}

static void merge_ends(const World *world, Group *groups, Chain *chain)
{
    Row a = root_of(groups, chain->nodes[0]), b = root_of(groups, chain->nodes[1]);
    Box box = box_join(groups[a].box, groups[b].box);
    bool both_on_ring = a != b && groups[a].on_ring && groups[b].on_ring;
    /* Or a car park's aisles would become part of the junction at its gate. */
    bool leaves_main = a != b && chain->minor && (groups[a].on_main || groups[b].on_main);
    if (both_on_ring || leaves_main ||
        point_distance(box.min, box.max) >
            (is_for_minor(world, chain) ? MINOR_JUNCTION_MAX_M : JUNCTION_MAX_M))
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

static int strictness(Control control)
{
    return control == CONTROL_MINI_ROUNDABOUT ? 2 * CONTROL_STOP + 1 : 2 * (int)control;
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
        if (strictness(build->controls[node]) > strictness(junction->control))
            junction->control = build->controls[node];
    }
}

void build_junctions(Build *build)
{
    World *world = build->world;
    Network *network = build->network;
    Group *groups = memory_new(world->node.rows.end, sizeof *groups);
    bool *is_end = memory_new(world->node.rows.end, sizeof *is_end);
    bool *ends_ban = find_ban_ends(build);
    Heap shortest = {0};
    for (uint32_t i = 0; i < network->chains.count; i++) {
        const Chain *chain = &network->chains.items[i];
        for (int end = 0; end < 2; end++) {
            Row node = chain->nodes[end];
            bool on_ring = groups[node].on_ring ||
                           world->link.roundabout[network->steps.items[chain->first_step].link];
            groups[node] = (Group){node, box_around(node_point(world, node), 0), on_ring,
                                   groups[node].on_main || !chain->minor};
            is_end[node] = true;
        }
        if (!ends_ban[i] && is_short(build, chain))
            heap_push(&shortest, (uint64_t)(chain->length_m * 100), i);
    }
    while (shortest.count)
        merge_ends(world, groups, &network->chains.items[heap_pop(&shortest).value]);

    number_junctions(build, groups, is_end);
    FOR_EACH (chain, &network->chains) {
        for (int end = 0; end < 2; end++)
            chain->junctions[end] = world->node.junction[chain->nodes[end]];
    }
    vec_free(&shortest);
    free(ends_ban);
    free(is_end);
    free(groups);
}
