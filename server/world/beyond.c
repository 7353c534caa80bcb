#include "world/beyond.h"

/* A quarter as many come by a gateway that is this far from where they are going. */
#define GATEWAY_NEAR_M 3000.0

/* Behind each gateway are villages, a town and a city. */
static const struct {
    double distance; /* In outside.distance_km. */
    double draw, jobs;
} rings[] = {{0.5, 0.1, 0.3}, {1, 0.3, 0.4}, {2.5, 0.6, 0.3}};

bool gateway_is_open(const World *world, Row gateway)
{
    return world->rules->port.open && gateway_building(world, gateway) != NO_ROW;
}

bool gateway_serves_town(const World *world, Row gateway)
{
    return gateway_is_open(world, gateway) &&
           building_is_served(world, gateway_building(world, gateway));
}

GatewayTraffic gateway_traffic(const World *world, Row gateway)
{
    if (!gateway_is_open(world, gateway))
        return (GatewayTraffic){0, 0};
    const GatewayRules *rules = &world->rules->gateway;
    const struct {
        double per_day, through;
    } classes[] = {
        [ROAD_MOTORWAY] = {rules->motorway_per_day, rules->motorway_through},
        [ROAD_TRUNK] = {rules->trunk_per_day, rules->trunk_through},
        [ROAD_PRIMARY] = {rules->primary_per_day, rules->primary_through},
        [ROAD_SECONDARY] = {rules->secondary_per_day, rules->secondary_through},
        [ROAD_TERTIARY] = {rules->tertiary_per_day, rules->tertiary_through},
        [ROAD_STREET] = {rules->street_per_day, rules->street_through},
    };
    RoadKind kind = world->gateway.kind[gateway];
    kind = kind < ROAD_STREET ? kind : ROAD_STREET;
    double all =
        least(classes[kind].per_day, 2 * world->gateway.lanes[gateway] * rules->lane_per_day);
    return (GatewayTraffic){gateway_serves_town(world, gateway) ? all * (1 - classes[kind].through)
                                                                : 0,
                            all * classes[kind].through};
}

static uint32_t junction_at(const World *world, int64_t node_id)
{
    Row node = find_of(world, node, node_id);
    return node == NO_ROW ? NO_INDEX : world->node.junction[node];
}

uint32_t gateway_queue(const World *world, Row gateway)
{
    uint32_t index = junction_at(world, world->gateway.in_node[gateway]), waiting = 0;
    if (index == NO_INDEX)
        return 0;
    const Junction *junction = &world->network.junctions.items[index];
    for (uint32_t i = 0; i < junction->exit_count; i++)
        waiting += world->network.roads.items[junction->first_exit + i].parked;
    return waiting;
}

bool junction_is_gateway(const World *world, uint32_t junction, const int64_t *nodes)
{
    FOR_ROWS (row, &world->gateway) {
        if (junction_at(world, nodes[row]) == junction)
            return true;
    }
    return false;
}

static double local_traffic(const World *world)
{
    double all = 0;
    FOR_ROWS (row, &world->gateway)
        all += gateway_traffic(world, row).local;
    return all;
}

double beyond_openness(const World *world)
{
    /* A short day's streets carry fewer, but its residents make fewer trips too. */
    double carried = local_traffic(world) * sqrt(street_day_share(world));
    return least(
        carried / most(world->person.rows.count, 1) / world->rules->outside.crossings_per_day, 1);
}

Row gateway_draw(const World *world, Row building, Luck *luck)
{
    Row drawn = NO_ROW;
    double total = 0;
    FOR_ROWS (row, &world->gateway) {
        double pull = gateway_traffic(world, row).local;
        if (pull <= 0)
            continue;
        double far = 1 + point_distance(building_point(world, gateway_building(world, row)),
                                        building_point(world, building)) /
                             GATEWAY_NEAR_M;
        pull /= far * far;
        total += pull;
        drawn = luck_share(luck) * total < pull ? row : drawn;
    }
    return drawn;
}

static uint32_t ring_m(const World *world, size_t ring)
{
    return (uint32_t)(rings[ring].distance * world->rules->outside.distance_km * 1000);
}

PlacesBeyond places_beyond(const World *world)
{
    PlacesBeyond places = {0};
    double draw = world->rules->outside.draw * beyond_openness(world), all = local_traffic(world);
    FOR_ROWS (row, &world->gateway) {
        double local = gateway_traffic(world, row).local;
        for (size_t ring = 0; ring < COUNT_OF(rings) && draw * local > 0; ring++)
            vec_push(&places, (PlaceBeyond){gateway_building(world, row), ring_m(world, ring),
                                            draw * rings[ring].draw * local / all});
    }
    return places;
}

JobBeyond job_beyond(const World *world, Row person)
{
    Row gateway = find_of(world, gateway, world->person.gateway[person]);
    if (gateway == NO_ROW || !gateway_serves_town(world, gateway))
        return (JobBeyond){0};
    Luck luck = luck_for(world_seed(world), "job beyond", (uint64_t)world->person.luck[person],
                         world->person.gateway[person]);
    size_t ring = 0;
    for (double share = luck_share(&luck); ring + 1 < COUNT_OF(rings) && share >= rings[ring].jobs;)
        share -= rings[ring++].jobs;
    const WorkRules *work = &world->rules->work;
    double opens_min = luck_between(&luck, work->earliest_start, work->latest_start);
    return (JobBeyond){(Id)world->gateway.building[gateway], ring_m(world, ring),
                       (uint32_t)opens_min / 15 * 15};
}

uint32_t residents_working_beyond(const World *world)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->person)
        count += world->person.gateway[row] != 0;
    return count;
}
