#include "sim/traffic/crosswalks.h"
#include "sim/traffic/idm.h"
#include "world/approaches.h"
#include "world/walks.h"

#define HALF_CROSSWALK_M 1.5f

CrossingKind crosswalk_at(const World *world, Row node)
{
    return node_has_junction_signals(world, node) ? CROSSING_SIGNALS : world->node.crossing[node];
}

static LinkSpot end_of(const World *world, Row link, Row node)
{
    bool at_start = world->link.from_node[link] == world->node.rows.id[node];
    return (LinkSpot){link, at_start ? 0 : world->link.length_m[link]};
}

/* The approach to a road's first junction whose traffic comes straight on into it, or NULL. */
static const Road *feeder_of(const Network *network, const Road *road)
{
    const Junction *junction = &network->junctions.items[road->from];
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        const Road *entry = junction_entry(network, junction, i);
        uint32_t turn = network_turn(network, (uint32_t)(entry - network->roads.items), road->key);
        if (turn != NO_INDEX && network->turns.items[turn].side == TURN_STRAIGHT)
            return entry;
    }
    return NULL;
}

/* The approach whose red is the walkers' green, if the spot is at a junction with signals. */
static const Road *signalled_approach(const World *world, LinkSpot spot)
{
    const Road *found = NULL;
    for (int heading = -1; heading <= 1; heading += 2) {
        RoadSpot on;
        if (!link_road_spot(world, spot, heading, &on))
            continue;
        const Road *road = &world->network.roads.items[on.road];
        if (road->plan != NO_INDEX && road->length_m - on.offset_m < GUARD_REACH_M)
            return road;
        if (on.offset_m < GUARD_REACH_M &&
            world->network.junctions.items[road->from].control == CONTROL_SIGNALS)
            found = feeder_of(&world->network, road);
    }
    return found;
}

/* Walkers start as a red begins, or later if it leaves them time. -1 if it is never red. */
static int64_t next_red(const Network *network, const Road *road, int64_t from, int64_t ticks)
{
    int64_t start = from;
    bool whole = false;
    for (int64_t tick = from; tick <= from + 2 * (int64_t)road->cycle_ticks;) {
        Aspect aspect = network_aspect(network, road, tick);
        tick += aspect.for_ticks;
        if (!aspect.green && (whole || tick - start >= ticks))
            return start;
        if (aspect.green) {
            start = tick;
            whole = true;
        }
    }
    return -1;
}

int64_t crosswalk_green_tick(const World *world, Row node, Row link, int64_t tick,
                             int64_t crossing_ticks)
{
    const Road *approach = signalled_approach(world, end_of(world, link, node));
    int64_t red = approach ? next_red(&world->network, approach, tick, crossing_ticks) : -1;
    if (red >= 0)
        return red;
    /* All keep one time, so that the two halves of a divided road's crossing change together. */
    int64_t cycle = (int64_t)(crosswalk_cycle_s(world) / TICK_S), into = tick % cycle;
    return (double)into * TICK_S < INVITATION_S ? tick : tick + cycle - into;
}

/* `edge_m` is in the vehicle's own offsets. A driver whose patience has run out edges over, so
 * that a stream of walkers cannot hold a road for good. */
static bool hold(Traffic *traffic, const World *world, Row row, float edge_m)
{
    const VehicleTable *vehicle = &world->vehicle;
    const TrafficRules *rules = &world->rules->traffic;
    float gap_m = edge_m - vehicle->offset_m[row], speed = vehicle->speed_m_per_s[row];
    if (speed * speed >= 2 * FIRM_BRAKING * gap_m ||
        vehicle->stopped_ticks[row] * TICK_S >= rules->patience_s ||
        (speed >= STANDING_M_PER_S && gap_m < rules->gap_m))
        return false;
    vec_push(&traffic->holds, (Hold){row, edge_m});
    return true;
}

static void hold_lane(Traffic *traffic, const World *world, const Lane *lane, float edge_m)
{
    const VehicleTable *vehicle = &world->vehicle;
    for (Row row = edge_m > 0 ? lane->head : NO_ROW; row != NO_ROW; row = vehicle->behind[row]) {
        if (hold(traffic, world, row, edge_m))
            return;
    }
    for (Row row = lane->first_cleared; row != NO_ROW; row = vehicle->behind_next[row]) {
        if (hold(traffic, world, row, vehicle->exit_m[row] + edge_m))
            return;
    }
}

static void hold_link(Traffic *traffic, const World *world, Row link, Row node)
{
    for (int heading = -1; heading <= 1; heading += 2) {
        RoadSpot on;
        if (!link_road_spot(world, end_of(world, link, node), heading, &on))
            continue;
        const Road *road = &world->network.roads.items[on.road];
        /* At a junction, people cross beyond the stop line. */
        float edge_m = on.offset_m < road->length_m
                           ? on.offset_m - HALF_CROSSWALK_M
                           : road->length_m + (float)world->rules->traffic.gap_m - STOP_SHORT_M;
        for (uint32_t lane = 0; lane < road->lane_count; lane++)
            hold_lane(traffic, world, &world->network.lanes.items[road->first_lane + lane], edge_m);
    }
}

static void hold_crossing(Traffic *traffic, const World *world, Row halt)
{
    Row node = table_find(&world->node.rows, (Id)world->walk_halt.node[halt]);
    Row link = table_find(&world->link.rows, (Id)world->walk_halt.link[halt]);
    if (node == NO_ROW || link == NO_ROW)
        return;
    hold_link(traffic, world, link, node);
    /* Where a road's lanes or limit change, one ends and another begins. */
    DrivenArms driven = node_driven_arms(world, node);
    if (driven.count == 2 && world->node.junction[node] != NO_INDEX)
        hold_link(traffic, world, driven.first[driven.first[0]->link == link]->link, node);
}

static int by_vehicle(const void *a, const void *b)
{
    return COMPARE(((const Hold *)a)->vehicle, ((const Hold *)b)->vehicle);
}

void holds_sort(Traffic *traffic)
{
    vec_sort(&traffic->holds, by_vehicle);
}

void crosswalks_hold(Traffic *traffic, World *world)
{
    const WalkHaltTable *halt = &world->walk_halt;
    Heap *due = &world->crossings_due;
    int64_t tick = world_tick(world);
    while (due->count && due->items[0].key <= (uint64_t)tick)
        vec_push(&world->crossings_now, heap_pop(due).value);

    traffic->holds.count = 0;
    size_t kept = 0;
    FOR_EACH (id, &world->crossings_now) {
        Row row = table_find(&halt->rows, *id);
        if (row == NO_ROW || halt->clear_tick[row] <= tick)
            continue;
        world->crossings_now.items[kept++] = *id;
        /* A level crossing may have put it off. */
        if (halt->leave_tick[row] - CROSSING_NOTICE_TICKS <= tick)
            hold_crossing(traffic, world, row);
    }
    world->crossings_now.count = kept;
    holds_sort(traffic);
}
