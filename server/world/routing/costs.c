/* What each profile pays, from the build of the graphs to each change of a road's delay. */
#include "world/routing/state.h"

/* A profile's liking for a road makes it seem up to this much shorter or longer. */
#define LIKING 0.024

static VehicleKind kind_of(Profile profile)
{
    return profile >= PROFILE_OTHER_CARS ? VEHICLE_CAR : (VehicleKind)profile;
}

/* Cyclists mind cars the more, the faster those may go between these limits. */
#define CALM_KMH 20.0
#define FAST_KMH 70.0

/* As it seems: a minute among cars is longer to a cyclist. */
static double road_ms(const Rules *rules, VehicleKind kind, const Road *road, uint32_t delay_ms)
{
    double unease =
        kind == VEHICLE_BICYCLE && !road->has_cycle_lane && !road->minor
            ? clamp((road->limit_m_per_s * 3.6 - CALM_KMH) / (FAST_KMH - CALM_KMH), 0, 1)
            : 0;
    return road_usual_ms(rules, kind, road) *
               (1 + unease * (rules->travel.mixed_traffic_dislike - 1)) +
           (road_queues(kind, road) ? delay_ms : 0);
}

/* A byte for each profile but the walkers'. */
static uint64_t likings_for(const World *world, const Road *road)
{
    static_assert(PROFILES - 1 <= sizeof(uint64_t), "a byte for each");
    Luck luck = luck_for(world_seed(world), "way", (uint32_t)road->key, 0);
    return luck_bits(&luck);
}

static uint32_t road_cost(const World *world, Profile profile, const Road *road, uint64_t likings)
{
    unsigned byte = profile - (profile > PROFILE_FOOT);
    double liking = 1 + LIKING * ((double)(likings >> 8 * byte & 255) / 127.5 - 1);
    return cost_of_ms(road_ms(world->rules, kind_of(profile), road, road->delay_ms) * liking);
}

/* A* must find the same among equal paths in a town that has just been loaded, so its bound leaves
 * out the delays. */
static double least_per_m(const World *world, VehicleKind kind)
{
    Costs costs = {(uint8_t)(1u << kind), .penalty = 0};
    FOR_EACH (vertex, &world->routing->road_vertices) {
        const Road *road = &world->network.roads.items[vertex->road];
        vec_push(&costs.leaving, cost_of_ms(road_ms(world->rules, kind, road, 0)));
    }
    double per_m = digraph_least_per_m(&world->routing->turn_graph, &costs);
    vec_free(&costs.leaving);
    return per_m;
}

static void set_vehicle_costs(World *world)
{
    Routing *routing = world->routing;
    size_t count = routing->road_vertices.count;
    double per_m[VEHICLE_KINDS];
    for (VehicleKind kind = 0; kind < VEHICLE_KINDS; kind++)
        per_m[kind] = least_per_m(world, kind) * (1 - LIKING);
    for (Profile profile = 0; profile < PROFILES; profile++) {
        if (profile == PROFILE_FOOT)
            continue;
        vec_resize(&routing->profiles[profile].costs.leaving, count);
        routing->profiles[profile].costs.least_per_m = per_m[kind_of(profile)];
    }
    for (size_t vertex = 0; vertex < count; vertex++) {
        const Road *road = &world->network.roads.items[routing->road_vertices.items[vertex].road];
        uint64_t likings = likings_for(world, road);
        for (Profile profile = 0; profile < PROFILES; profile++) {
            if (profile != PROFILE_FOOT)
                routing->profiles[profile].costs.leaving.items[vertex] =
                    road_cost(world, profile, road, likings);
        }
    }
}

static Routing *routing_new(void)
{
    Routing *routing = memory_new(1, sizeof *routing);
    RoutingLayer *layers = routing->layers;
    layers[LAYER_MOTOR].graph = layers[LAYER_BICYCLE].graph = &routing->turn_graph;
    layers[LAYER_FOOT].graph = &routing->foot_graph;
    for (Profile index = 0; index < PROFILES; index++) {
        ProfileState *profile = &routing->profiles[index];
        uint8_t user = index == PROFILE_FOOT ? ACCESS_FOOT : (uint8_t)(1u << kind_of(index));
        profile->costs = (Costs){.user = user, .penalty = ENTRY_PENALTY};
        profile->layer = &layers[user == ACCESS_FOOT      ? LAYER_FOOT
                                 : user == ACCESS_BICYCLE ? LAYER_BICYCLE
                                                          : LAYER_MOTOR];
        profile->layer->users |= user;
    }
    return routing;
}

void routing_build(World *world)
{
    if (!world->routing)
        world->routing = routing_new();
    Routing *routing = world->routing;
    turn_graph_build(routing, world);
    foot_graph_build(routing, world);
    world->transit.road_changes++;
    set_vehicle_costs(world);
    for (size_t i = 0; i < ROUTING_LAYERS; i++) {
        routing->layers[i].state = HIERARCHY_STALE;
        routing->layers[i].astar_ns = 0;
    }
}

void routing_free(Routing *routing)
{
    if (!routing)
        return;
    digraph_free(&routing->turn_graph);
    digraph_free(&routing->foot_graph);
    vec_free(&routing->road_vertices);
    for (size_t i = 0; i < ROUTING_LAYERS; i++) {
        dissection_free(&routing->layers[i].dissection);
        hierarchy_free(&routing->layers[i].hierarchy);
    }
    for (size_t i = 0; i < PROFILES; i++) {
        vec_free(&routing->profiles[i].costs.leaving);
        metric_free(&routing->profiles[i].metric);
    }
    free(routing);
}

static void set_cost(ProfileState *profile, uint32_t vertex, uint32_t cost, int64_t tick)
{
    if (profile->costs.leaving.items[vertex] == cost)
        return;
    profile->costs.leaving.items[vertex] = cost;
    if (profile->layer->state == HIERARCHY_BUILT)
        metric_touch(&profile->metric, &profile->layer->hierarchy, profile->layer->graph, vertex);
    if (profile->changed_tick != tick) {
        profile->changed_tick = tick;
        profile->searches_before = atomic_exchange(&profile->searches, 0);
    }
}

void routing_set_delay(World *world, uint32_t road, uint32_t delay_ms)
{
    Routing *routing = world->routing;
    Road *changed = &world->network.roads.items[road];
    changed->delay_ms = delay_ms;
    uint64_t likings = likings_for(world, changed);
    for (uint32_t vertex = road; vertex != NO_VERTEX; vertex = routing_next_vertex(world, vertex)) {
        routing->road_vertices.items[vertex].delay_ms = delay_ms;
        for (Profile profile = 0; profile < PROFILES; profile++) {
            if (profile != PROFILE_FOOT)
                set_cost(&routing->profiles[profile], vertex,
                         road_cost(world, profile, changed, likings), world_tick(world));
        }
    }
}

const Digraph *routing_graph(const World *world, Profile profile)
{
    return world->routing->profiles[profile].layer->graph;
}

const Costs *routing_costs(const World *world, Profile profile)
{
    return &world->routing->profiles[profile].costs;
}

Costs routing_plain_costs(const World *world, VehicleKind kind)
{
    Costs costs = {(uint8_t)(1u << kind), ENTRY_PENALTY, .least_per_m = 0};
    FOR_EACH (vertex, &world->routing->road_vertices) {
        const Road *road = &world->network.roads.items[vertex->road];
        vec_push(&costs.leaving, cost_of_ms(road_true_ms(world->rules, kind, road)));
    }
    return costs;
}

uint32_t routing_road_of(const World *world, uint32_t vertex)
{
    return world->routing->road_vertices.items[vertex].road;
}

uint32_t routing_next_vertex(const World *world, uint32_t vertex)
{
    return world->routing->road_vertices.items[vertex].next;
}

uint64_t routing_delay_ms(const World *world, const GraphPath *path)
{
    const Routing *routing = world->routing;
    uint64_t sum_ms = 0;
    for (size_t i = 0; world->congestion.rows.count && i < path->arcs.count; i++)
        sum_ms +=
            routing->road_vertices.items[routing->turn_graph.arcs.items[path->arcs.items[i]].head]
                .delay_ms;
    return sum_ms;
}
