/* Lays the roads between the junctions, and their lanes. */
#include "world/network/build.h"
#include <string.h>

/* Each class has two ranks, the lower for its slip roads. */
enum {
    SIGNED_MINOR_RANK = 1,
    SIGNED_RANK = 2 * (ROAD_KINDS - ROAD_BUSWAY) - 1,
    RING_RANK = 2 * ROAD_KINDS + 2,
};

/* A lane must hold the longest vehicle that may use it, or that could never be cleared to enter. */
static double shortest_lane_m(const Rules *rules, uint8_t users)
{
    double longest_m = 0;
    for (int kind = 0; kind < VEHICLE_KINDS; kind++)
        longest_m = most(longest_m, users >> kind & 1 ? rules->vehicle[kind].length_m : 0);
    return longest_m + rules->traffic.gap_m + 1;
}

bool link_is_slip_road(const World *world, Row link)
{
    return road_kind_is_public(world->link.kind[link]) &&
           strstr(table_text(&world->link.rows, world->link.osm_highway[link]), "_link");
}

/* A road with a sign gives way to every main road without, but not to a driveway. */
static uint8_t rank_of(const World *world, const Road *road, Row link)
{
    if (road->sign != SIGN_NONE)
        return road->minor ? SIGNED_MINOR_RANK : SIGNED_RANK;
    if (world->link.roundabout[link])
        return RING_RANK;
    return (uint8_t)(2 * (ROAD_KINDS - world->link.kind[link]) - link_is_slip_road(world, link));
}

static const DriveLanes *lanes_of(const Build *build, const Road *road)
{
    Step first = road_step(build->network, road, 0);
    return leg_lanes(build->world, first.link, first.leg);
}

static void derive_road(Build *build, Road *road)
{
    World *world = build->world;
    Network *network = build->network;
    const DriveLanes *lanes = lanes_of(build, road);
    Step first = road_step(network, road, 0), last = road_step(network, road, 1);
    Access access = leg_access(world, first.link, first.leg);
    road->key = first.leg;
    road->length_m =
        (float)most(room_m(&network->chains.items[road->chain]),
                    shortest_lane_m(world->rules, (road->minor ? lanes->users : ACCESS_VEHICLES) |
                                                      (access.may & ACCESS_TRAM)));
    road->limit_m_per_s = (float)(leg_limit_kmh(world, first.link, first.leg) / 3.6);
    road->sign = (last.leg > 0 ? world->link.sign : world->link.sign_back)[last.link];
    road->rank = rank_of(world, road, last.link);
    road->headway_s = world->link.headway_s[first.link];
    road->in_ring = world->link.roundabout[first.link];
    road->first_lane = (uint32_t)network->lanes.count;
    road->lane_count = lanes->count;
    for (int i = 0; i < lanes->count; i++) {
        vec_push(&network->lanes, (Lane){.kind = lanes->kinds[i], .side_cm = lanes->side_cm[i]});
        road->has_reserved_lane |= lanes->kinds[i] != LANE_TRAFFIC;
        road->has_cycle_lane |= lanes->kinds[i] == LANE_CYCLE;
    }
    road->users = access.may & ACCESS_ROUTED;
    road->only_to_reach = access.only_to_reach & ACCESS_VEHICLES;
    double side_m = (lanes->side_cm[0] + lanes->side_cm[lanes->count - 1]) / 200.0;
    vec_push(&network->ends, (RoadEnds){road_end_pose(world, road, 0, side_m),
                                        road_end_pose(world, road, 1, side_m)});
}

/* Takes from the old road what derive_road would find, its ports and its hashes. */
static void copy_road(Build *build, Road *road, uint32_t was)
{
    Network *network = build->network;
    const Road *old = &build->old.roads.items[was];
    road->key = old->key;
    road->length_m = old->length_m;
    road->limit_m_per_s = old->limit_m_per_s;
    road->sign = old->sign;
    road->rank = old->rank;
    road->headway_s = old->headway_s;
    road->in_ring = old->in_ring;
    road->first_lane = (uint32_t)network->lanes.count;
    road->lane_count = old->lane_count;
    road->has_reserved_lane = old->has_reserved_lane;
    road->has_cycle_lane = old->has_cycle_lane;
    road->users = old->users;
    road->only_to_reach = old->only_to_reach;
    road->shape_hash = old->shape_hash;
    road->exits_hash = old->exits_hash;
    road->start_port = old->start_port;
    road->end_port = old->end_port;
    for (uint32_t i = 0; i < old->lane_count; i++) {
        const Lane *lane = &build->old.lanes.items[old->first_lane + i];
        vec_push(&network->lanes, (Lane){.kind = lane->kind, .side_cm = lane->side_cm});
    }
    vec_push(&network->ends, build->old.ends.items[was]);
}

/* Marks each direction of a chain that is a road, and counts it at its junctions. */
static void count_roads(Build *build)
{
    Network *network = build->network;
    for (uint32_t i = 0; i < 2 * network->chains.count; i++) {
        Chain *chain = &network->chains.items[i / 2];
        bool backward = i % 2;
        if (chain->inner || !lanes_of(build, &(Road){.chain = i / 2, .backward = backward})->count)
            continue;
        chain->roads[backward] = 0;
        network->junctions.items[chain->junctions[backward]].exit_count++;
        network->junctions.items[chain->junctions[!backward]].entry_count++;
    }
    uint32_t roads = 0, entries = 0;
    FOR_EACH (junction, &network->junctions) {
        junction->first_exit = roads;
        junction->first_entry = entries;
        roads += junction->exit_count;
        entries += junction->entry_count;
        junction->exit_count = junction->entry_count = 0;
    }
    vec_resize(&network->roads, roads);
    vec_resize(&network->entries, entries);
}

static void number_road(Build *build, uint32_t chain_index, bool backward)
{
    Network *network = build->network;
    Chain *chain = &network->chains.items[chain_index];
    Junction *from = &network->junctions.items[chain->junctions[backward]];
    Junction *to = &network->junctions.items[chain->junctions[!backward]];
    uint32_t index = chain->roads[backward] = from->first_exit + from->exit_count++;
    Road road = {.chain = chain_index,
                 .backward = backward,
                 .minor = chain->minor,
                 .from = chain->junctions[backward],
                 .to = chain->junctions[!backward]};
    network->roads.items[index] = road;
    network->entries.items[to->first_entry + to->entry_count++] = index;

    Step first = road_step(network, &road, 0);
    LinkRoads *starting = &build->world->link.roads[first.link];
    *(first.leg > 0 ? &starting->along : &starting->against) = index;
    uint32_t was = build->chain_was[chain_index];
    build->road_was[index] =
        was == NO_INDEX ? NO_INDEX : build->old.chains.items[was].roads[backward];
}

/* Notes what each road finds at its end. The turns into a road depend on whether it passes_minor.
 */
static void survey_junctions(Build *build)
{
    Network *network = build->network;
    struct {
        uint32_t main, minor;
        bool ferry;
    } *chains = memory_new(network->junctions.count, sizeof *chains);
    FOR_EACH (chain, &network->chains) {
        for (int end = 0; end < 2 && !chain->inner; end++) {
            chains[chain->junctions[end]].main += !chain->minor;
            chains[chain->junctions[end]].minor += chain->minor;
        }
    }
    FOR_EACH (road, &network->roads)
        chains[road->from].ferry |= road->headway_s > 0;
    FOR_EACH (road, &network->roads) {
        road->meets_ferry = chains[road->to].ferry && !road->headway_s;
        road->passes_minor = !road->minor && chains[road->to].main == 2 && chains[road->to].minor &&
                             network->junctions.items[road->to].control == CONTROL_PRIORITY;
        uint32_t was = build->road_was[road - network->roads.items];
        if (was != NO_INDEX && build->old.roads.items[was].passes_minor != road->passes_minor)
            build->junction_kept[road->from] = false;
    }
    free(chains);
}

void build_roads(Build *build)
{
    Network *network = build->network;
    count_roads(build);
    build->road_was = memory_new(network->roads.count, sizeof *build->road_was);
    build->road_is = memory_new(build->old.roads.count, sizeof *build->road_is);
    for (uint32_t i = 0; i < 2 * network->chains.count; i++) {
        if (network->chains.items[i / 2].roads[i % 2] != NO_INDEX)
            number_road(build, i / 2, i % 2);
    }
    for (uint32_t i = 0; i < network->roads.count; i++) {
        if (build->road_was[i] == NO_INDEX) {
            derive_road(build, &network->roads.items[i]);
            continue;
        }
        copy_road(build, &network->roads.items[i], build->road_was[i]);
        build->road_is[build->road_was[i]] = i;
    }
    FOR_EACH (road, &network->roads)
        network->has_cycle_lanes |= road->has_cycle_lane || road->minor;
    survey_junctions(build);
}
