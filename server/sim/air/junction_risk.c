#include "sim/air/junction_risk.h"
#include "world/course.h"
#include <string.h>

#define KMH_PER_M_PER_S 3.6
#define SIDE_ON_COSINE 0.75
#define FORGOTTEN_BELOW 0.1

enum {
    /* Signals seldom let crossing traffic run together, and have most of a city's vehicles. They
     * are watched in one sample of this many, and what is seen there counts as many times. */
    SIGNALS_EVERY = 4,
    PIECE_ROWS = 1024,
};

/* Where a vehicle's way through its junction starts and ends, in the order of lanes round it. */
typedef struct {
    uint32_t in, out;
} Ports;

static Ports ports_of(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    const Road *next = &network->roads.items[network->turns.items[vehicle->turn[row]].to];
    return (Ports){vehicle_road(world, row)->end_port - vehicle->lane[row],
                   next->start_port + vehicle->next_lane[row]};
}

static bool ways_cross(Ports a, Ports b)
{
    return a.out != b.out &&
           ((b.in > a.in) != (b.in > a.out)) != ((b.out > a.in) != (b.out > a.out));
}

static Flight flight_of(const World *world, Row row)
{
    Pose pose = vehicle_pose(world, row, 0);
    return (Flight){vector_above(pose.at, 0),
                    vector_above(point_scale(pose.heading, world->vehicle.speed_m_per_s[row]), 0),
                    0};
}

/* The last link of its road. */
static Id link_of(const World *world, Row row)
{
    const Road *road = vehicle_road(world, row);
    return world->link.rows.id[road_link_spot(world, road, road->length_m).link];
}

typedef struct {
    Row crossing, coming;
    double distance_m, closing_kmh;
} NearMiss;

typedef VEC(NearMiss) NearMisses;

static void record(World *world, const NearMiss *miss)
{
    Row crossing = miss->crossing, coming = miss->coming;
    JunctionRiskTable *risk = &world->junction_risk;
    const VehicleTable *vehicle = &world->vehicle;
    const Junction *junction = &world->network.junctions.items[vehicle_road(world, crossing)->to];
    Id node = world->node.rows.id[junction->node];
    Row row = table_find(&risk->rows, map_get(&world->air.risk_ids, node));
    if (row == NO_ROW) {
        row = table_add(&risk->rows);
        risk->node[row] = node;
        map_set(&world->air.risk_ids, node, risk->rows.id[row]);
    }
    /* The same two may be seen again, either way round. */
    int64_t a = vehicle->rows.id[crossing], b = vehicle->rows.id[coming];
    if ((risk->crossing_vehicle[row] == a && risk->coming_vehicle[row] == b) ||
        (risk->crossing_vehicle[row] == b && risk->coming_vehicle[row] == a))
        return;
    risk->near_misses[row] += junction->control == CONTROL_SIGNALS ? SIGNALS_EVERY : 1;
    risk->tick[row] = world_tick(world);
    risk->distance_m[row] = miss->distance_m;
    risk->closing_kmh[row] = miss->closing_kmh;
    risk->crossing_vehicle[row] = a;
    risk->crossing_kind[row] = vehicle->kind[crossing];
    risk->crossing_person[row] = vehicle->person[crossing];
    risk->crossing_link[row] = link_of(world, crossing);
    risk->coming_vehicle[row] = b;
    risk->coming_kind[row] = vehicle->kind[coming];
    risk->coming_person[row] = vehicle->person[coming];
    risk->coming_link[row] = link_of(world, coming);
}

static bool is_under_way(const World *world, Row row)
{
    return world->vehicle.speed_m_per_s[row] * KMH_PER_M_PER_S >=
           world->rules->road_safety.moving_kmh;
}

static bool bears_down(const World *world, const Road *road, Row row, Row crossing)
{
    const RoadSafetyRules *rules = &world->rules->road_safety;
    const VehicleTable *vehicle = &world->vehicle;
    return is_under_way(world, row) && vehicle->turn[row] != NO_INDEX &&
           road->length_m - vehicle->offset_m[row] <
               vehicle->speed_m_per_s[row] * rules->look_ahead_s + rules->near_miss_m &&
           ways_cross(ports_of(world, crossing), ports_of(world, row));
}

/* Those who face a stop sign, or a red light, are stopping whoever comes. */
static bool may_run_together(const Road *own, const Road *road)
{
    return road != own && !road->must_stop && (road->plan == NO_INDEX || road->green & own->green);
}

/* Oncoming traffic passes close and fast, in its own lane. */
static bool is_side_on(Vector a, Vector b)
{
    return fabs(vector_dot(a, b)) <= SIDE_ON_COSINE * vector_length(a) * vector_length(b);
}

static void watch_crossing(const World *world, Row crossing, NearMisses *seen)
{
    const Network *network = &world->network;
    const Road *own = vehicle_road(world, crossing);
    const Junction *junction = &network->junctions.items[own->to];
    Row comers[BATCH_FLIGHTS];
    FlightBatch batch;
    batch.count = 0;
    for (uint32_t entry = 0; entry < junction->entry_count; entry++) {
        const Road *road = junction_entry(network, junction, entry);
        for (uint32_t lane = 0; may_run_together(own, road) && lane < road->lane_count; lane++) {
            Row head = network->lanes.items[road->first_lane + lane].head;
            if (head == NO_ROW || batch.count == BATCH_FLIGHTS ||
                !bears_down(world, road, head, crossing))
                continue;
            Flight flight = flight_of(world, head);
            comers[batch.count] = head;
            batch_add(&batch, &flight);
        }
    }
    size_t count = batch.count;
    if (count == 0)
        return;

    const RoadSafetyRules *rules = &world->rules->road_safety;
    Flight flight = flight_of(world, crossing);
    batch_test(&batch, &flight);
    for (size_t i = 0; i < count; i++) {
        Vector velocity = {batch.vx[i], batch.vy[i], 0};
        double closing_kmh = KMH_PER_M_PER_S * vector_distance(flight.velocity, velocity);
        if (batch.time_s[i] > 0 && batch.time_s[i] <= rules->look_ahead_s &&
            batch.distance_m[i] <= rules->near_miss_m && closing_kmh >= rules->closing_kmh &&
            is_side_on(flight.velocity, velocity))
            vec_push(seen, (NearMiss){crossing, comers[i], batch.distance_m[i], closing_kmh});
    }
}

static void fade(World *world)
{
    JunctionRiskTable *risk = &world->junction_risk;
    FOR_ROWS (row, risk) {
        risk->near_misses[row] *= 1 - world->rules->road_safety.fading_per_day;
        if (risk->near_misses[row] < FORGOTTEN_BELOW ||
            table_find(&world->node.rows, (Id)risk->node[row]) == NO_ROW) {
            map_set(&world->air.risk_ids, (uint64_t)risk->node[row], 0);
            table_remove(&risk->rows, row);
        }
    }
}

typedef struct {
    const World *world;
    bool signals_too;
    NearMisses *seen; /* By piece. */
} Watch;

static void watch_piece(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    const Watch *watch = context;
    const World *world = watch->world;
    const uint8_t *motions = world->vehicle.motion;
    for (const uint8_t *at = motions + begin;
         (at = memchr(at, MOTION_CLEARED, (size_t)(motions + end - at))); at++) {
        Row row = (Row)(at - motions);
        if (!world->vehicle.rows.id[row] || !is_under_way(world, row))
            continue;
        const Road *road = vehicle_road(world, row);
        if (!road->must_stop && (watch->signals_too || road->plan == NO_INDEX))
            watch_crossing(world, row, &watch->seen[begin / PIECE_ROWS]);
    }
}

void junction_risk_watch(World *world, Pool *pool)
{
    const VehicleTable *vehicle = &world->vehicle;
    int32_t every = world->rules->road_safety.sample_ticks;
    if (world->world.day_tick[0] >= world->world.day_ticks[0])
        fade(world);
    if (vehicle->rows.count < 2 || every == 0 || world_tick(world) % every)
        return;
    size_t pieces = vehicle->rows.end / PIECE_ROWS + 1;
    Watch watch = {world, world_tick(world) / every % SIGNALS_EVERY == 0,
                   memory_new(pieces, sizeof(NearMisses))};
    pool_run(pool, vehicle->rows.end, PIECE_ROWS, watch_piece, &watch);
    for (size_t piece = 0; piece < pieces; piece++) {
        FOR_EACH (miss, &watch.seen[piece])
            record(world, miss);
        vec_free(&watch.seen[piece]);
    }
    free(watch.seen);
}
