/* The flat pass. For each block of rows it gathers what lies ahead of every vehicle, moves them
 * all with vector instructions, and lists those that need more. */
#include "base/vectorised.h"
#include "sim/traffic/idm.h"
#include "sim/traffic/traffic.h"
#include "world/course.h"

#define HARDEST_BRAKING 8.0f

enum {
    BLOCK_ROWS = 256,
    LOOK_EVERY_TICKS = 16,
    URGENT_LOOK_EVERY_TICKS = 2,
};

enum {
    AT_GOAL = 1,
    NEAR_LINE = 2,
    LOOKING = 4,
    WAITING = 8,
};

/* The vehicle ahead in its own lane, and whatever is beyond: the stop line, a crossing in use, or
 * the vehicle ahead in the lane that it is cleared for. Both in this lane's offsets. */
typedef struct {
    float rear_m[BLOCK_ROWS], speed[BLOCK_ROWS];
    float beyond_m[BLOCK_ROWS], beyond_speed[BLOCK_ROWS];
    uint32_t needs[BLOCK_ROWS];
} Block;

VECTORISED static void note_positions(Seen *restrict seen, const VehicleTable *vehicle,
                                      size_t begin, size_t end)
{
    const float *offset_m = vehicle->offset_m, *length_m = vehicle->length_m;
    const float *speed = vehicle->speed_m_per_s;
    for (size_t row = begin; row < end; row++)
        seen[row + 1] = (Seen){offset_m[row] - length_m[row], speed[row]};
}

static void note_chunk(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    const Pass *pass = context;
    note_positions(pass->traffic->seen.items, &pass->world->vehicle, begin, end);
}

static void gather(const Pass *pass, Row first, size_t count, Block *restrict block)
{
    const VehicleTable *vehicle = &pass->world->vehicle;
    const Seen *seen = pass->traffic->seen.items;
    const uint8_t *motion = vehicle->motion + first;
    const Row *ahead = vehicle->ahead + first;
    const float *line_m = vehicle->line_m + first;
    float past_line_m = (float)pass->world->rules->traffic.gap_m - STOP_SHORT_M;

    uint16_t cleared[BLOCK_ROWS] = {0};
    size_t cleared_count = 0;
    for (size_t i = 0; i < count; i++) {
        Seen leader = seen[(Row)(ahead[i] + 1)];
        block->rear_m[i] = leader.rear_m;
        block->speed[i] = leader.speed_m_per_s;
        cleared[cleared_count] = (uint16_t)i;
        cleared_count += motion[i] == MOTION_CLEARED;
    }
    for (size_t i = 0; i < count; i++) {
        float stop_m = line_m[i] + past_line_m;
        block->beyond_m[i] = motion[i] >= MOTION_AWAITING_SIGNAL ? stop_m : OPEN_ROAD_M;
        block->beyond_speed[i] = 0;
    }
    for (size_t k = 0; k < cleared_count; k++)
        __builtin_prefetch(vehicle_next_lane(pass->world, first + cleared[k]));
    for (size_t k = 0; k < cleared_count; k++) {
        Row row = first + cleared[k], before = vehicle->ahead_next[row];
        Row tail = vehicle_next_lane(pass->world, row)->tail;
        Seen leader = seen[(Row)((before == NO_ROW ? tail : before) + 1)];
        float its_exit_m = vehicle->exit_m[before == NO_ROW ? row : before];
        block->beyond_m[cleared[k]] =
            leader.rear_m + (vehicle->exit_m[row] - (before == NO_ROW ? 0 : its_exit_m));
        block->beyond_speed[cleared[k]] = leader.speed_m_per_s;
    }
}

/* The first hold of this row or a later one. */
static size_t first_hold(const Traffic *traffic, Row row)
{
    size_t low = 0, high = traffic->holds.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (traffic->holds.items[middle].vehicle < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void stop_for_walkers(const Traffic *traffic, Row first, size_t count, Block *block)
{
    for (size_t k = first_hold(traffic, first); k < traffic->holds.count; k++) {
        Hold hold = traffic->holds.items[k];
        size_t i = hold.vehicle - first;
        if (i >= count)
            return;
        if (hold.edge_m < block->beyond_m[i]) {
            block->beyond_m[i] = hold.edge_m;
            block->beyond_speed[i] = 0;
        }
    }
}

/* Returns how many of them are on the road. */
VECTORISED static uint32_t advance(const VehicleTable *vehicle, Row first, size_t count,
                                   Block *restrict block, Manner manner, uint32_t tick)
{
    const float dt = (float)TICK_S;
    float *offsets = vehicle->offset_m + first, *speeds = vehicle->speed_m_per_s + first;
    uint32_t *stopped = vehicle->stopped_ticks + first, *idle = vehicle->idle_ticks + first;
    const float *accelerations = vehicle->acceleration + first, *urges = vehicle->urge + first;
    const float *cruise = vehicle->cruise_m_per_s + first, *slow_m = vehicle->slow_m + first;
    const float *slow = vehicle->slow_m_per_s + first, *line_m = vehicle->line_m + first;
    const float *goal_m = vehicle->goal_m + first;
    const Id *ids = vehicle->rows.id + first;

    uint32_t on_road = 0;
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
    for (size_t i = 0; i < count; i++) {
        float offset = offsets[i], speed = speeds[i], a = accelerations[i];
        float eased =
            sqrtf(slow[i] * slow[i] + 2 * manner.braking * greater(slow_m[i] - offset, 0));
        float wanted = greater(lesser(cruise[i], eased), 0.01f), haste = speed / wanted;
        float free_road = greater(a * (1 - haste * haste * haste * haste), -2 * manner.braking);

        float caution = idm_caution(manner, a);
        float gap = block->rear_m[i] - offset, far_gap = block->beyond_m[i] - offset;
        float crowding = idm_crowding(manner, caution, speed, gap, block->speed[i]);
        float far_crowding = idm_crowding(manner, caution, speed, far_gap, block->beyond_speed[i]);
        float change = greater(free_road - a * greater(crowding, far_crowding), -HARDEST_BRAKING);

        float next = lesser(speed + change * dt, greater(wanted, speed - manner.braking * dt));
        next = greater(next, 0);
        /* Whatever the model says, nothing is run into and no line is crossed. */
        float room = greater(lesser(lesser(gap, far_gap), line_m[i] - offset), 0);
        float step = (speed + next) * (dt / 2);
        next = step > room ? lesser(next, room / dt) : next;
        offset = lesser(offset + lesser(step, room), line_m[i]);
        offsets[i] = offset;
        speeds[i] = next;

        uint32_t moving = cruise[i] > 0;
        uint32_t stood = (next < STANDING_M_PER_S) & moving ? stopped[i] + 1 : 0;
        uint32_t rest = idle[i] - (idle[i] > 0);
        stopped[i] = stood;
        idle[i] = rest;
        on_road += moving;

        uint32_t period = urges[i] < 0 ? URGENT_LOOK_EVERY_TICKS - 1 : LOOK_EVERY_TICKS - 1;
        uint32_t looking = (((ids[i] + tick) & period) == 0) & (crowding > urges[i]);
        /* Only a vehicle that is held has both a line and something beyond. */
        uint32_t held = (line_m[i] < OPEN_ROAD_M) & (block->beyond_m[i] < OPEN_ROAD_M);
        uint32_t near =
            (rest == 0) & (held | (line_m[i] - offset < asking_distance_m(manner, next)));
        block->needs[i] = (offset >= goal_m[i]) * AT_GOAL | near * NEAR_LINE | looking * LOOKING |
                          (stood >= WAITING_TICKS) * WAITING;
    }
    return on_road;
}

/* The driver ahead has yet to be cleared, and will stop for the junction if need be. */
static bool just_follows(const VehicleTable *vehicle, Row row)
{
    Row ahead = vehicle->ahead[row];
    return ahead != NO_ROW && vehicle->motion[row] == MOTION_DRIVING &&
           vehicle->line_m[ahead] < OPEN_ROAD_M;
}

static void list_needs(const World *world, Row row, uint32_t needs, Chunk *chunk)
{
    const VehicleTable *vehicle = &world->vehicle;
    Motion motion = vehicle->motion[row];
    uint32_t road = vehicle->road[row];
    if (needs & AT_GOAL) {
        vec_push(&chunk->events[EVENT_GOAL], (Event){row, {road}});
        vec_push(&chunk->events[motion == MOTION_CLEARED ? EVENT_ENTER : EVENT_END],
                 (Event){row, {vehicle_road(world, row)->to}});
        return;
    }
    if (motion == MOTION_PARKED) {
        if (vehicle->rows.id[row])
            vec_push(&chunk->events[EVENT_LOOK], (Event){row, {road}});
        return;
    }
    if (needs & LOOKING)
        vec_push(&chunk->events[EVENT_LOOK], (Event){row, {road}});
    if (needs & NEAR_LINE && !just_follows(vehicle, row))
        vec_push(&chunk->events[EVENT_ASK], (Event){row, {vehicle_road(world, row)->to}});
    if (needs & WAITING)
        vec_push(&chunk->events[EVENT_WAITING], (Event){row, {road}});
}

static void advance_chunk(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    const Pass *pass = context;
    const World *world = pass->world;
    Chunk *chunk = &pass->traffic->chunks.items[begin / CHUNK_ROWS];
    chunk->on_road = 0;
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        chunk->events[kind].count = 0;

    Block block;
    for (Row first = (Row)begin; first < end; first += BLOCK_ROWS) {
        size_t count = end - first < BLOCK_ROWS ? end - first : BLOCK_ROWS;
        gather(pass, first, count, &block);
        stop_for_walkers(pass->traffic, first, count, &block);
        chunk->on_road += advance(&world->vehicle, first, count, &block, manner_of(world->rules),
                                  (uint32_t)world_tick(world));
        uint16_t needy[BLOCK_ROWS];
        size_t needy_count = 0;
        for (size_t i = 0; i < count; i++) {
            needy[needy_count] = (uint16_t)i;
            needy_count += block.needs[i] != 0;
        }
        for (size_t k = 0; k < needy_count; k++)
            list_needs(world, first + needy[k], block.needs[needy[k]], chunk);
    }
}

void following_advance(Traffic *traffic, World *world, Tally *tally)
{
    size_t rows = world->vehicle.rows.count ? world->vehicle.rows.end : 0;
    traffic->chunks_used = (rows + CHUNK_ROWS - 1) / CHUNK_ROWS;
    if (rows == 0)
        return;
    while (traffic->chunks.count < traffic->chunks_used)
        vec_push(&traffic->chunks, (Chunk){0});
    vec_resize(&traffic->seen, rows + 1);
    traffic->seen.items[0] = (Seen){OPEN_ROAD_M, 0};

    Pool *pool = traffic_pool(traffic);
    Pass pass = {traffic, world};
    pool_run(pool, rows, CHUNK_ROWS, note_chunk, &pass);
    pool_run(pool, rows, CHUNK_ROWS, advance_chunk, &pass);
    for (size_t i = 0; i < traffic->chunks_used; i++)
        tally->vehicle_steps += traffic->chunks.items[i].on_road;
}
