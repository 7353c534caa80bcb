#include "world/network/build.h"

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

/* Keeps its memory, as fresh pages would cost a city a tenth of the work. */
static void clear(Network *network)
{
    network->steps.count = network->chains.count = network->junctions.count = 0;
    network->roads.count = network->entries.count = network->turns.count = 0;
    network->lanes.count = network->plans.count = network->bearings.count = 0;
    network->occupied = false;
}

void network_build(World *world)
{
    clear(&world->network);
    Build build = {
        world, &world->network, memory_copy(world->node.control, world->node.rows.end), {0}};
    build_chains(&build);
    build_junctions(&build);
    build_roads(&build);
    build_turns(&build);
    build_controls(&build);
    build_prints(&build);
    attach_congestion(world);
    world->network.has_cycle_lanes = false;
    FOR_EACH (road, &world->network.roads)
        world->network.has_cycle_lanes |= road->has_cycle_lane;
    world->network.stale = false;
    free(build.controls);
    vec_free(&build.ends);
}

void network_free(Network *network)
{
    vec_free(&network->steps);
    vec_free(&network->chains);
    vec_free(&network->junctions);
    vec_free(&network->roads);
    vec_free(&network->entries);
    vec_free(&network->turns);
    vec_free(&network->lanes);
    vec_free(&network->plans);
    vec_free(&network->bearings);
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
