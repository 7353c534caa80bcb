#include "world/network/build.h"
#include <string.h>

enum {
    SPARE_PARTS = 8
};

static void attach_congestion(World *world)
{
    const CongestionTable *congestion = &world->congestion;
    FOR_ROWS (row, congestion) {
        uint32_t road = network_road(world, (Leg)congestion->road[row]);
        if (road == NO_INDEX || world->network.roads.items[road].congestion) {
            table_remove(&world->congestion.rows, row);
            continue;
        }
        world->network.roads.items[road].congestion = congestion->rows.id[row];
        world->network.roads.items[road].delay_ms = congestion->delay_ms[row];
    }
}

#define EACH_LIST(DO)                                                                              \
    DO(steps);                                                                                     \
    DO(chains);                                                                                    \
    DO(junctions);                                                                                 \
    DO(roads);                                                                                     \
    DO(ends);                                                                                      \
    DO(entries);                                                                                   \
    DO(turns);                                                                                     \
    DO(banned_runs);                                                                               \
    DO(banned_roads);                                                                              \
    DO(lanes);                                                                                     \
    DO(plans)

static void *make_room(void *items, size_t *capacity, size_t wanted, size_t size)
{
    if (*capacity >= wanted)
        return items;
    items = memory_reserve(items, capacity, wanted + wanted / SPARE_PARTS, size);
    return memset(items, 0, wanted * size);
}

void network_reserve_spare(World *world)
{
    Network *spare = &world->spare_network;
#define MAKE_ROOM(list)                                                                            \
    spare->list.items = make_room(spare->list.items, &spare->list.capacity,                        \
                                  world->network.list.count, sizeof *spare->list.items)
    EACH_LIST(MAKE_ROOM);
#undef MAKE_ROOM
}

/* Keeps a network's memory for the next to be built in. */
static Network emptied(Network network)
{
#define EMPTY(list) network.list.count = 0
    EACH_LIST(EMPTY);
#undef EMPTY
    network.stale = network.occupied = network.all_routed = network.has_cycle_lanes = false;
    return network;
}

void network_build(World *world)
{
    Build build = {
        .world = world,
        .network = &world->network,
        .controls = memory_copy(world->node.control, world->node.rows.end),
        .old = world->network,
        .old_steps = memory_copy(world->link.step, world->link.rows.end * sizeof(uint32_t)),
        .undisturbed = memory_copy(world->node.shaped, world->node.rows.end * sizeof(bool)),
    };
    world->network = world->spare_network;
    shapes_update(world);
    build_chains(&build);
    build_junctions(&build);
    trace_bans(&build);
    find_kept(&build);
    build_roads(&build);
    build_turns(&build);
    build_banned_runs(&build);
    build_controls(&build);
    hash_roads(&build);
    attach_congestion(world);

    world->spare_network = emptied(build.old);
    map_free(&build.turn_bans);
    free(build.controls);
    free(build.old_steps);
    free(build.undisturbed);
    free(build.chain_was);
    free(build.junction_kept);
    free(build.road_was);
    free(build.road_is);
}

void network_free(Network *network)
{
#define FREE(list) vec_free(&network->list)
    EACH_LIST(FREE);
#undef FREE
    network->occupied = false;
}

static void renumber(Row *row, const Row *new_rows)
{
    if (*row != NO_ROW)
        *row = new_rows[*row];
}

/* A lane is renumbered by the vehicle at each of its ends, so empty ones cost nothing. */
void network_renumber_vehicles(World *world)
{
    VehicleTable *vehicle = &world->vehicle;
    Network *network = &world->network;
    if (!network->occupied)
        return;
    Row *new_rows = memory_new(vehicle->rows.end, sizeof *new_rows), count = 0;
    FOR_ROWS (row, vehicle)
        new_rows[row] = count++;

    FOR_ROWS (row, vehicle) {
        if (vehicle->motion[row] == MOTION_PARKED)
            continue;
        if (vehicle->ahead[row] == NO_ROW)
            vehicle_lane(world, row)->head = new_rows[row];
        if (vehicle->behind[row] == NO_ROW)
            vehicle_lane(world, row)->tail = new_rows[row];
        renumber(&vehicle->ahead[row], new_rows);
        renumber(&vehicle->behind[row], new_rows);
        if (vehicle->motion[row] != MOTION_CLEARED)
            continue;
        if (vehicle->ahead_next[row] == NO_ROW)
            vehicle_next_lane(world, row)->first_cleared = new_rows[row];
        if (vehicle->behind_next[row] == NO_ROW)
            vehicle_next_lane(world, row)->last_cleared = new_rows[row];
        renumber(&vehicle->ahead_next[row], new_rows);
        renumber(&vehicle->behind_next[row], new_rows);
    }
    free(new_rows);
}

uint32_t network_road(const World *world, Leg key)
{
    Row link = table_find(&world->link.rows, leg_link(key));
    if (link == NO_ROW)
        return NO_INDEX;
    return key > 0 ? world->link.roads[link].along : world->link.roads[link].against;
}

uint32_t network_turn(const Network *network, uint32_t road, Leg to_key)
{
    const Road *from = &network->roads.items[road];
    for (uint32_t turn = from->first_turn; turn < from->first_turn + from->turn_count; turn++) {
        if (network->turns.items[turn].to_key == to_key)
            return turn;
    }
    return NO_INDEX;
}
