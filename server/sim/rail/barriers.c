#include "sim/rail/barriers.h"
#include "sim/people/activity.h"
#include "sim/rail/motion.h"
#include "sim/rail/signals.h"
#include "sim/traffic/crosswalks.h"
#include "world/course.h"
#include "world/level_crossings.h"
#include "world/walks.h"

/* Beyond its warning, a train allows this long for a crossing to clear. */
#define CLEARING_S 8.0
#define NEAR_M 60.0
/* One that a queue has not cleared by then opens again, as it may be what holds the queue. */
#define BLOCKED_S 120.0
#define LEAST_OPEN_S 15.0
#define BARRIER_M 0.5f

enum {
    /* A walker who is held looks again after this long. */
    WALKER_WAIT_TICKS = 8
};

const PathCrossing *barriers_call(World *world, Row train, double stand_m)
{
    LevelCrossingTable *table = &world->level_crossing;
    const TrainPath *path = train_path(world, train);
    double front_m = world->train.offset_m[train], speed = world->train.speed_m_per_s[train];
    double near_m = NEAR_M + braking_distance_m(path, speed) +
                    speed * (world->rules->rail.warning_s + CLEARING_S);
    const PathCrossing *open = NULL;
    FOR_EACH (crossing, &path->crossings) {
        if (crossing->to_m <= front_m - path->rules.length_m || crossing->from_m >= stand_m)
            continue;
        Row row = table_row(&table->rows, crossing->id);
        /* Once asked for, it does not open just because the train slows. */
        if (crossing->from_m - front_m < near_m * (table->state[row] == BARRIER_OPEN ? 1 : 1.5))
            table->wanted_tick[row] = world_tick(world);
        if (table->state[row] != BARRIER_CLOSED && (!open || crossing->from_m < open->from_m))
            open = crossing;
    }
    return open;
}

static const Lane *lane_of(const World *world, const CrossedRoad *crossed, uint32_t lane)
{
    return &world->network.lanes.items[world->network.roads.items[crossed->road].first_lane + lane];
}

static uint32_t lane_count(const World *world, const CrossedRoad *crossed)
{
    return world->network.roads.items[crossed->road].lane_count;
}

static bool lane_is_clear(const World *world, const Lane *lane, const CrossedRoad *crossed)
{
    const VehicleTable *vehicle = &world->vehicle;
    for (Row row = lane->head; row != NO_ROW; row = vehicle->behind[row]) {
        if (vehicle->offset_m[row] > crossed->from_m &&
            vehicle->offset_m[row] - vehicle->length_m[row] < crossed->to_m)
            return false;
    }
    for (Row row = lane->first_cleared; row != NO_ROW; row = vehicle->behind_next[row]) {
        if (crossed->from_m < 0 ? vehicle->offset_m[row] > vehicle_road(world, row)->length_m
                                : vehicle->offset_m[row] > vehicle->exit_m[row] + crossed->from_m)
            return false;
    }
    return true;
}

static bool is_clear(const World *world, Row crossing)
{
    CrossedRoads roads = level_crossing_roads(world, crossing);
    FOR_EACH (crossed, &roads) {
        for (uint32_t lane = 0; lane < lane_count(world, crossed); lane++) {
            if (!lane_is_clear(world, lane_of(world, crossed, lane), crossed))
                return false;
        }
    }
    return world->level_crossing.walkers_tick[crossing] <= world_tick(world);
}

/* `from_m` is in the vehicle's own offsets. */
static void hold(Traffic *traffic, const World *world, Row row, float from_m, bool closed)
{
    float gap_m = from_m - world->vehicle.offset_m[row], speed = world->vehicle.speed_m_per_s[row];
    if (gap_m >= 0 && (closed || speed * speed <= 2 * FIRM_BRAKING * gap_m))
        vec_push(&traffic->holds, (Hold){row, from_m - BARRIER_M});
}

static void hold_drivers(Traffic *traffic, const World *world, Row crossing)
{
    const VehicleTable *vehicle = &world->vehicle;
    bool closed = world->level_crossing.state[crossing] == BARRIER_CLOSED;
    CrossedRoads roads = level_crossing_roads(world, crossing);
    FOR_EACH (crossed, &roads) {
        for (uint32_t i = 0; crossed->from_m > 0 && i < lane_count(world, crossed); i++) {
            const Lane *lane = lane_of(world, crossed, i);
            for (Row row = lane->head; row != NO_ROW; row = vehicle->behind[row])
                hold(traffic, world, row, crossed->from_m, closed);
            for (Row row = lane->first_cleared; row != NO_ROW; row = vehicle->behind_next[row])
                hold(traffic, world, row, vehicle->exit_m[row] + crossed->from_m, closed);
        }
    }
}

static BarrierState next_state(const World *world, Row row)
{
    const LevelCrossingTable *crossing = &world->level_crossing;
    double lasted_s = (double)(world_tick(world) - crossing->since_tick[row]) * TICK_S;
    if (crossing->wanted_tick[row] != world_tick(world))
        return BARRIER_OPEN;
    if (crossing->state[row] == BARRIER_OPEN)
        return lasted_s >= LEAST_OPEN_S ? BARRIER_CLOSING : BARRIER_OPEN;
    if (crossing->state[row] == BARRIER_CLOSED ||
        (lasted_s >= world->rules->rail.warning_s && is_clear(world, row)))
        return BARRIER_CLOSED;
    return lasted_s >= world->rules->rail.warning_s + BLOCKED_S ? BARRIER_OPEN : BARRIER_CLOSING;
}

static void enter(World *world, Row row, BarrierState state)
{
    LevelCrossingTable *crossing = &world->level_crossing;
    if (crossing->state[row] == state)
        return;
    crossing->state[row] = (uint8_t)state;
    crossing->since_tick[row] = world_tick(world);
    crossing->closings[row] += state == BARRIER_CLOSED;
}

/* Puts off all the rest of their walk. */
static void hold_walker(World *world, Row first)
{
    WalkHaltTable *halt = &world->walk_halt;
    Row walk = table_row(&world->walk.rows, halt->walk[first]);
    Row person = table_row(&world->person.rows, world->walk.person[walk]);
    int64_t ticks = world_tick(world) + WALKER_WAIT_TICKS - halt->leave_tick[first];
    for (Row row = first; row != NO_ROW;
         row = walk_halt_from(world, walk, halt->rows.id[row] + 1)) {
        halt->reach_tick[row] += row == first ? 0 : ticks;
        halt->leave_tick[row] += ticks;
        halt->clear_tick[row] += ticks;
    }
    activity_end_at(world, person, world->person.until_tick[person] + ticks);
}

static void admit_walkers(World *world)
{
    WalkHaltTable *halt = &world->walk_halt;
    LevelCrossingTable *crossing = &world->level_crossing;
    Heap *due = &world->railway.walkers_due;
    while (due->count && due->items[0].key <= (uint64_t)world_tick(world)) {
        HeapItem item = heap_pop(due);
        Row row = table_find(&halt->rows, item.value);
        if (row == NO_ROW)
            continue;
        Row at = table_find(&crossing->rows, halt->level_crossing[row]);
        bool there = item.key == (uint64_t)halt->leave_tick[row];
        if (there && (at == NO_ROW || crossing->state[at] == BARRIER_OPEN)) {
            halt->level_crossing[row] = 0;
            if (at != NO_ROW && halt->clear_tick[row] > crossing->walkers_tick[at])
                crossing->walkers_tick[at] = halt->clear_tick[row];
            continue;
        }
        if (there)
            hold_walker(world, row);
        heap_push(due, (uint64_t)halt->leave_tick[row], item.value);
    }
}

void barriers_advance(Traffic *traffic, World *world)
{
    Railway *railway = &world->railway;
    railway->barred.count = 0;
    FOR_ROWS (row, &world->level_crossing) {
        enter(world, row, next_state(world, row));
        if (world->level_crossing.state[row] == BARRIER_OPEN)
            continue;
        vec_push(&railway->barred, row);
        hold_drivers(traffic, world, row);
    }
    if (railway->barred.count)
        holds_sort(traffic);
    admit_walkers(world);
}

void barriers_recheck(World *world)
{
    FOR_ROWS (row, &world->level_crossing) {
        if (world->level_crossing.state[row] == BARRIER_CLOSED && !is_clear(world, row))
            enter(world, row, BARRIER_CLOSING);
    }
}
