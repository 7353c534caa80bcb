#include "found/transit/streets.h"
#include "world/roads.h"

/* A driveway beside a stop is seldom where the bus goes. */
#define MINOR_WAY_M 15.0
/* For each class of road below a motorway: the main roads are those that lead out of town. */
#define LESSER_EXIT_M 200.0
/* A side street seems so many times as long, and a turn round or a private road so much longer. */
#define SIDE_STREET_FACTOR 1.3
#define AWKWARD_M 100.0

/* The best way so far from the start of a road to the start of the goal. */
typedef struct Approach {
    uint32_t cost_dm; /* 0 if there is none. */
    uint32_t turn;    /* Its first. */
    bool settled;
} Approach;

static const Road *road_at(const Streets *streets, uint32_t index)
{
    return &streets->world->network.roads.items[index];
}

static StreetSpot spot_on(const Streets *streets, uint32_t road, double offset_m)
{
    StreetSpot spot = {.on = {road, (float)clamp(offset_m, 0, road_at(streets, road)->length_m)}};
    spot.pose =
        road_straight_pose(streets->world, road_at(streets, road), spot.on.offset_m, &spot.leg);
    return spot;
}

Streets streets_open(const World *world, VehicleKind kind)
{
    Streets streets = {.world = world, .kind = kind, .goal = NO_INDEX};
    const Network *network = &world->network;
    streets.approaches = memory_new(network->roads.count, sizeof(Approach));
    uint32_t *chains = memory_new(network->junctions.count, sizeof *chains); /* By junction. */
    FOR_EACH (chain, &network->chains) {
        for (int end = 0; end < 2 && !chain->inner && !chain->minor; end++)
            chains[chain->junctions[end]]++;
    }
    for (uint32_t i = 0; i < network->roads.count; i++) {
        const Road *road = road_at(&streets, i);
        RoadKind class = world->link.kind[table_row(&world->link.rows, leg_link(road->key))];
        for (int end = 0; end < 2 && road->users >> kind & 1 && road_kind_is_public(class); end++) {
            if (chains[end ? road->to : road->from] > 1)
                continue;
            StreetSpot spot = spot_on(&streets, i, end ? road->length_m : 0);
            spot.dislike_m = class * LESSER_EXIT_M;
            vec_push(end ? &streets.exits : &streets.entries, spot);
        }
    }
    free(chains);
    return streets;
}

void streets_close(Streets *streets)
{
    vec_free(&streets->entries);
    vec_free(&streets->exits);
    vec_free(&streets->legs);
    vec_free(&streets->links);
    vec_free(&streets->touched);
    vec_free(&streets->frontier);
    free(streets->approaches);
}

static void offer_spot(StreetSpots *spots, StreetSpot spot, Point wanted)
{
    FOR_EACH (other, spots) {
        if (other->on.road != spot.on.road)
            continue;
        if (point_distance(spot.pose.at, wanted) < point_distance(other->pose.at, wanted))
            *other = spot;
        return;
    }
    vec_push(spots, spot);
}

void streets_find_spots(Streets *streets, Point at, double within_m, StreetSpots *spots)
{
    const World *world = streets->world;
    grid_find(&world->link_grid, box_around(at, within_m), &streets->links);
    FOR_EACH (id, &streets->links) {
        Row link = table_row(&world->link.rows, *id);
        Segment segment = link_segment(world, link);
        RoadKind class = world->link.kind[link];
        if (class == ROAD_FERRY || segment_distance(segment, at) > within_m)
            continue;
        LinkSpot near = link_spot_near(world, link, at);
        for (int heading = 1; heading >= -1; heading -= 2) {
            StreetSpot spot = {
                .leg = heading * (Leg)*id,
                .pose = {link_point(world, link, near.along_m),
                         point_scale(segment_direction(segment), heading)},
                .dislike_m = road_kind_is_public(class) || class == ROAD_BUSWAY ? 0 : MINOR_WAY_M};
            if (link_road_spot(world, near, heading, &spot.on) &&
                road_at(streets, spot.on.road)->users >> streets->kind & 1)
                offer_spot(spots, spot, at);
        }
    }
}

static void reach_back_from(Streets *streets, uint32_t index, uint32_t cost_dm)
{
    const World *world = streets->world;
    const Network *network = &world->network;
    const Road *onto = road_at(streets, index);
    const Junction *junction = &network->junctions.items[onto->from];
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        uint32_t entry = network->entries.items[junction->first_entry + i];
        uint32_t by = network_turn(network, entry, onto->key);
        if (by == NO_INDEX || !(network->turns.items[by].users >> streets->kind & 1))
            continue;
        const Turn *turn = &network->turns.items[by];
        const Road *road = road_at(streets, entry);
        RoadKind class = world->link.kind[table_row(&world->link.rows, leg_link(road->key))];
        bool main = class <= ROAD_TERTIARY || class == ROAD_BUSWAY;
        bool awkward = turn->side == TURN_ROUND ||
                       (onto->only_to_reach & ~road->only_to_reach) >> streets->kind & 1;
        double more_m = road->length_m * (main ? 1 : SIDE_STREET_FACTOR) + turn->length_m +
                        (awkward ? AWKWARD_M : 0);
        uint32_t total_dm = (uint32_t)least(cost_dm + 10 * more_m + 1, UINT32_MAX);
        Approach *approach = &streets->approaches[entry];
        if (approach->cost_dm && approach->cost_dm <= total_dm)
            continue;
        vec_push(&streets->touched, entry);
        *approach = (Approach){total_dm, by, false};
        heap_push(&streets->frontier, total_dm, entry);
    }
}

/* The goal itself is reached by going round. */
static bool search_back(Streets *streets, uint32_t from, uint32_t goal, double limit_m)
{
    if (goal != streets->goal) {
        FOR_EACH (road, &streets->touched)
            streets->approaches[*road] = (Approach){0};
        streets->touched.count = streets->frontier.count = 0;
        reach_back_from(streets, streets->goal = goal, 0);
    }
    while (!streets->approaches[from].settled && streets->frontier.count &&
           (double)streets->frontier.items[0].key <=
               10 * (limit_m * SIDE_STREET_FACTOR + AWKWARD_M)) {
        uint32_t road = heap_pop(&streets->frontier).value;
        Approach *approach = &streets->approaches[road];
        if (!approach->settled && road != goal)
            reach_back_from(streets, road, approach->cost_dm);
        approach->settled = true;
    }
    return streets->approaches[from].settled;
}

double streets_find_way(Streets *streets, RoadSpot from, RoadSpot to, double limit_m)
{
    streets->legs.count = 0;
    vec_push(&streets->legs, road_at(streets, from.road)->key);
    double length_m = (double)to.offset_m - from.offset_m;
    if (from.road == to.road && length_m >= 0)
        return length_m;
    if (!search_back(streets, from.road, to.road, limit_m - length_m))
        return INFINITY;
    uint32_t road = from.road;
    do {
        const Turn *turn = &streets->world->network.turns.items[streets->approaches[road].turn];
        length_m += road_at(streets, road)->length_m + turn->length_m;
        vec_push(&streets->legs, turn->to_key);
        road = turn->to;
    } while (road != to.road);
    return length_m;
}

StreetSpot streets_move(const Streets *streets, StreetSpot spot, double by_m)
{
    return spot_on(streets, spot.on.road, spot.on.offset_m + by_m);
}
