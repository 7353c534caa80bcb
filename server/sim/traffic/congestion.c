/* What drivers learn: how slow each road has been of late, and whether another way is now better.
 */
#include "sim/traffic/traffic.h"
#include "sim/traffic/vehicles.h"
#include "world/roads.h"

/* The weight of the newest observation. */
#define LEARNING 0.35

enum {
    SURVEY_EVERY_TICKS = 64,
    NOTICED_MS = 2000,     /* A shorter delay is forgotten. */
    THINKING_GROUPS = 128, /* One for each tick, so every driver thinks about once a minute. */
    GROUPS_AT_ONCE = 8,    /* Where there are few vehicles, which spares most ticks a pass. */
    FEW_VEHICLES = 4096,
    ALARMING_MS = 20000, /* Beyond a third more time ahead than they expected. */
};

/* The time beyond the usual that the foremost drivers have had on a road, on average. */
static double observed_ms(const World *world, const Road *road)
{
    double sum_ms = 0;
    int heads = 0;
    for (uint32_t lane = road->first_lane; lane < road->first_lane + road->lane_count; lane++) {
        Row head = world->network.lanes.items[lane].head;
        if (head == NO_ROW ||
            (world->network.lanes.items[lane].kind != LANE_TRAFFIC && !road_is_cycleway(road)))
            continue;
        sum_ms +=
            most((double)(world_tick(world) - world->vehicle.road_tick[head]) * TICK_S * 1000 -
                     road->usual_ms,
                 0);
        heads++;
    }
    return heads ? sum_ms / heads : 0;
}

static void survey(World *world)
{
    CongestionTable *congestion = &world->congestion;
    FOR_EACH (road, &world->network.roads) {
        double learnt_ms = road->delay_ms + LEARNING * (observed_ms(world, road) - road->delay_ms);
        if (learnt_ms < NOTICED_MS && !road->congestion)
            continue;
        routing_set_delay(world, (uint32_t)(road - world->network.roads.items),
                          learnt_ms < NOTICED_MS ? 0 : (uint32_t)least(learnt_ms, DELAY_MAX_MS));
        if (!road->congestion) {
            Row added = table_add(&congestion->rows);
            road->congestion = congestion->rows.id[added];
            congestion->road[added] = road->key;
        }
        Row row = table_row(&congestion->rows, road->congestion);
        congestion->delay_ms[row] = road->delay_ms;
        if (!road->delay_ms) {
            table_remove(&congestion->rows, row);
            road->congestion = 0;
        }
    }
}

static uint32_t delay_ahead_ms(const World *world, Row row, uint64_t *usual_ms)
{
    const Network *network = &world->network;
    Route route = vehicle_route(world, row);
    uint64_t sum_ms = 0;
    for (size_t leg = world->vehicle.leg[row] + 1; leg < route.count; leg++) {
        const Road *road = &network->roads.items[network_road(world, route.items[leg])];
        sum_ms += road->delay_ms;
        *usual_ms += road->usual_ms;
    }
    return sum_ms < UINT32_MAX ? (uint32_t)sum_ms : UINT32_MAX;
}

typedef struct {
    Row vehicle;
    bool alarmed;
    Itinerary way; /* Empty unless it should change. */
} Thought;

typedef struct {
    Traffic *traffic;
    World *world;
    VEC(Thought) thoughts;
} Thinking;

/* A driver forgets a delay that has eased, and is alarmed by one that has grown. */
static void look_ahead(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    Thinking *thinking = context;
    VehicleTable *vehicle = &thinking->world->vehicle;
    for (size_t i = begin; i < end; i++) {
        Thought *thought = &thinking->thoughts.items[i];
        uint64_t usual_ms = 0;
        uint32_t delay_ms = delay_ahead_ms(thinking->world, thought->vehicle, &usual_ms);
        uint64_t known_ms = vehicle->known_delay_ms[thought->vehicle];
        thought->alarmed = delay_ms > known_ms + (known_ms + usual_ms) / 3 + ALARMING_MS;
        if (delay_ms < known_ms || thought->alarmed)
            vehicle->known_delay_ms[thought->vehicle] = delay_ms;
    }
}

static void find_ways(void *context, size_t begin, size_t end, int worker)
{
    Thinking *thinking = context;
    for (size_t i = begin; i < end; i++) {
        Thought *thought = &thinking->thoughts.items[i];
        if (!vehicle_find_way(&thinking->traffic->routers[worker], thinking->world,
                              thought->vehicle, NO_INDEX, &thought->way))
            vec_free(&thought->way.legs);
    }
}

static void think_again(Traffic *traffic, World *world, uint32_t first_group, uint32_t groups)
{
    const VehicleTable *vehicle = &world->vehicle;
    Thinking thinking = {traffic, world, {0}};
    for (Row row = 0; row < vehicle->rows.end; row++) {
        if (vehicle->rows.id[row] % THINKING_GROUPS - first_group < groups &&
            vehicle->rows.id[row] && vehicle->turn[row] != NO_INDEX && !vehicle->run[row])
            vec_push(&thinking.thoughts, (Thought){.vehicle = row});
    }
    pool_run(traffic_pool(traffic), thinking.thoughts.count, 64, look_ahead, &thinking);

    size_t alarmed = 0;
    FOR_EACH (thought, &thinking.thoughts) {
        if (thought->alarmed)
            thinking.thoughts.items[alarmed++] = *thought;
    }
    thinking.thoughts.count = alarmed;
    router_run(world, traffic->pool, alarmed, find_ways, &thinking);
    FOR_EACH (thought, &thinking.thoughts) {
        if (thought->way.legs.count)
            vehicle_reroute(world, thought->vehicle, &thought->way);
        vec_free(&thought->way.legs);
    }
    vec_free(&thinking.thoughts);
}

void congestion_learn(Traffic *traffic, World *world)
{
    uint64_t tick = (uint64_t)world_tick(world);
    if (tick % SURVEY_EVERY_TICKS == 0 &&
        (world->vehicle.rows.count || world->congestion.rows.count))
        survey(world);
    uint32_t groups = world->vehicle.rows.count > FEW_VEHICLES ? 1 : GROUPS_AT_ONCE;
    if (tick % groups == 0 && world->vehicle.rows.count)
        think_again(traffic, world, (uint32_t)(tick % THINKING_GROUPS), groups);
}
