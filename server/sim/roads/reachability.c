#include "sim/roads/reachability.h"
#include "sim/travel/passengers.h"
#include "world/course.h"
#include "world/land.h"
#include <string.h>

enum {
    /* The town's main network is nearly always the first or the second that is tried. */
    TRIES_MAX = 24,
    SEED_STRIDE = 1000003, /* A prime, which spreads the tries over the map. */
    BITS = 8,
};

/* A leg's place in the lists here. The opposite leg's differs in the last bit. */
static size_t place_of(Row link, Leg leg)
{
    return 2 * (size_t)link + (leg < 0);
}

typedef struct {
    const World *world;
    size_t legs;
    uint8_t *open;    /* By leg: who can travel all of it. */
    uint8_t *passers; /* By node row. */
    bool *has_bans;   /* Likewise. */
    Map bans;         /* The users, by the ids of the two links. */
    const PartChanges *changes;
    Map changed; /* One more than each change's position, by link row. */
    VEC(const Arm *) queue;
} Ways;

static bool is_partial(const World *world, const Part *part)
{
    return part->from_m > 0 || part->to_m < world->link.length_m[part->link];
}

static void note_bans(Ways *ways)
{
    const World *world = ways->world;
    const TurnBanTable *ban = &world->turn_ban;
    FOR_ROWS (row, ban) {
        if (ban->via[row].size)
            continue;
        uint64_t key = map_key(ban->from_link[row], ban->to_link[row]);
        map_set(&ways->bans, key, map_get(&ways->bans, key) | turn_ban_users(world, row));
        ways->has_bans[row_of(world, node, ban->node[row])] = true;
    }
}

static Ways ways_of(const World *world, const PartChanges *changes)
{
    Ways ways = {
        .world = world,
        .legs = 2 * (size_t)world->link.rows.end,
        .open = memory_new(world->link.rows.end, 2),
        .passers = memory_new(world->node.rows.end, 1),
        .has_bans = memory_new(world->node.rows.end, sizeof(bool)),
        .changes = changes,
    };
    FOR_EACH (arm, &world->graph.arms)
        ways.open[place_of(arm->link, arm->leg)] = arm->access.may;
    FOR_ROWS (node, &world->node)
        ways.passers[node] =
            world->node.barrier[node].size ? node_passers(world, node) : ACCESS_ALL;
    note_bans(&ways);
    for (size_t i = 0; changes && i < changes->count; i++) {
        const PartChange *change = &changes->items[i];
        uint8_t *open = &ways.open[place_of(change->part.link, 1)];
        for (int back = 0; back < 2; back++)
            open[back] =
                change->users[back] & (is_partial(world, &change->part) ? open[back] : ACCESS_ALL);
        map_set(&ways.changed, change->part.link, (uint32_t)i + 1);
    }
    return ways;
}

static void ways_free(Ways *ways)
{
    free(ways->open);
    free(ways->passers);
    free(ways->has_bans);
    map_free(&ways->bans);
    map_free(&ways->changed);
    vec_free(&ways->queue);
}

/* Passes users on from an arm to those at its far end or, going backwards, to those before it. */
static void spread(Ways *ways, const Arm *by, uint8_t users, bool backwards, uint8_t *reached)
{
    Row node = by->far_node;
    Arms arms = graph_arms(&ways->world->graph, node);
    FOR_EACH (arm, &arms) {
        size_t leg = place_of(arm->link, arm->leg) ^ backwards;
        uint8_t fresh = users & ways->open[leg] & (uint8_t)~reached[leg];
        if (arm->link != by->link)
            fresh &= ways->passers[node];
        if (fresh && ways->has_bans[node]) {
            Id first = leg_link(by->leg), second = leg_link(arm->leg);
            fresh &= (uint8_t)~map_get(&ways->bans,
                                       backwards ? map_key(second, first) : map_key(first, second));
        }
        if (fresh) {
            reached[leg] |= fresh;
            vec_push(&ways->queue, arm);
        }
    }
}

/* A leg for each user, by the position of their bit; 0 for those who are left out. */
typedef struct {
    Leg of[BITS];
} Seeds;

static uint8_t *flood(Ways *ways, const Seeds *seeds, bool backwards)
{
    const World *world = ways->world;
    uint8_t *reached = memory_new(ways->legs, 1);
    ways->queue.count = 0;
    for (int bit = 0; bit < BITS; bit++) {
        Leg leg = backwards ? -seeds->of[bit] : seeds->of[bit];
        if (!leg)
            continue;
        Row link = row_of(world, link, leg_link(leg));
        Arm seed = {.leg = leg,
                    .link = link,
                    .far_node = row_of(world, node, leg_end_node(world, link, leg))};
        spread(ways, &seed, (uint8_t)(1u << bit), backwards, reached);
    }
    for (size_t i = 0; i < ways->queue.count; i++) {
        const Arm *arm = ways->queue.items[i];
        spread(ways, arm, reached[place_of(arm->link, arm->leg) ^ backwards], backwards, reached);
    }
    return reached;
}

/* By leg: the users who can get there from their seed, and back. The caller frees it. */
static uint8_t *find_round_trips(Ways *ways, const Seeds *seeds)
{
    uint8_t *there = flood(ways, seeds, false), *back = flood(ways, seeds, true);
    for (size_t leg = 0; leg < ways->legs; leg++)
        there[leg] &= back[leg];
    free(back);
    return there;
}

/* Adds up the metres of the legs that each user has in a list. */
static void measure(const Ways *ways, const uint8_t *users, uint64_t metres[BITS])
{
    uint64_t by_set[1 << BITS] = {0};
    for (size_t leg = 0; leg < ways->legs; leg++)
        by_set[users[leg]] += (uint64_t)ways->world->link.length_m[leg / 2] + 1;
    for (int bit = 0; bit < BITS; bit++) {
        metres[bit] = 0;
        for (unsigned set = 0; set < COUNT_OF(by_set); set++)
            metres[bit] += set >> bit & 1 ? by_set[set] : 0;
    }
}

static Seeds next_seeds(const Ways *ways, uint8_t *untried, uint8_t users)
{
    Seeds seeds = {0};
    for (size_t i = 0; users && i < ways->legs; i++) {
        size_t leg = i * SEED_STRIDE % ways->legs;
        uint8_t found = users & untried[leg];
        for (int bit = 0; found >> bit; bit++) {
            if (found >> bit & 1)
                seeds.of[bit] = (Leg)ways->world->link.rows.id[leg / 2] * (leg % 2 ? -1 : 1);
        }
        users &= (uint8_t)~found;
        untried[leg] &= (uint8_t)~found;
    }
    return seeds;
}

/* By leg: the users for whom it is in the longest set that they can get round. */
static uint8_t *find_main_networks(Ways *ways)
{
    uint8_t *best = memory_new(ways->legs, 1), *untried = memory_copy(ways->open, ways->legs);
    uint64_t best_m[BITS] = {0}, found_m[BITS], left_m[BITS];
    for (int try = 0; try < TRIES_MAX; try++) {
        uint8_t undecided = 0, better = 0;
        measure(ways, untried, left_m);
        for (int bit = 0; bit < BITS; bit++)
            undecided |= (uint8_t)((left_m[bit] > best_m[bit]) << bit);
        if (!undecided)
            break;
        Seeds seeds = next_seeds(ways, untried, undecided);
        uint8_t *found = find_round_trips(ways, &seeds);
        measure(ways, found, found_m);
        for (int bit = 0; bit < BITS; bit++) {
            if (found_m[bit] > best_m[bit]) {
                best_m[bit] = found_m[bit];
                better |= (uint8_t)(1u << bit);
            }
        }
        for (size_t leg = 0; leg < ways->legs; leg++) {
            best[leg] = (uint8_t)((best[leg] & ~better) | (found[leg] & better));
            untried[leg] &= (uint8_t)~found[leg];
        }
        free(found);
    }
    free(untried);
    return best;
}

/* The change that a link has, or NULL. */
static const PartChange *change_of(const Ways *ways, Row link)
{
    uint32_t position = map_get(&ways->changed, link);
    return position ? &ways->changes->items[position - 1] : NULL;
}

static bool is_within(const PartChange *change, double along_m)
{
    return change && part_length_m(&change->part) > 0 && along_m >= change->part.from_m &&
           along_m <= change->part.to_m;
}

static uint8_t either_way(const uint8_t *users, Row link)
{
    return users[place_of(link, 1)] | users[place_of(link, -1)];
}

/* Who can come to a spot from a network, and go back. Short of a part that has changed, they may
 * come from their own end of the link and turn round. */
static uint8_t users_at(const Ways *ways, const uint8_t *network, LinkSpot spot)
{
    const World *world = ways->world;
    const PartChange *change = change_of(ways, spot.link);
    uint8_t users = either_way(network, spot.link), at_node = 0;
    if (!change || is_within(change, spot.along_m))
        return users;
    Leg out = spot.along_m > change->part.to_m ? 1 : -1;
    Row node = row_of(world, node, leg_end_node(world, spot.link, out));
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms)
        at_node |= either_way(network, arm->link);
    return users | (at_node & ways->passers[node] & leg_access(world, spot.link, 1).may &
                    leg_access(world, spot.link, -1).may);
}

/* The change that a link has where it is nearest to a point, or NULL. */
static const PartChange *change_near(const Ways *ways, Row link, Point at)
{
    const PartChange *change = change_of(ways, link);
    return change && is_within(change, link_spot_near(ways->world, link, at).along_m) ? change
                                                                                      : NULL;
}

/* These three are as land.c will find doors and stops, once the changes are made. */
static double to_street(const void *context, uint32_t id, Point from)
{
    const World *world = ((const Ways *)context)->world;
    Row link = row_of(world, link, id);
    const PartChange *change = change_near(context, link, from);
    uint8_t users = change ? change->users[0] | change->users[1] : link_users(world, link);
    return link_is_on_ground(world, link) && !(~users & (ACCESS_FOOT | ACCESS_CAR | ACCESS_LORRY))
               ? land_door_distance(world, link, from)
               : INFINITY;
}

static double to_any_way(const void *context, uint32_t id, Point from)
{
    const World *world = ((const Ways *)context)->world;
    const PartChange *change = change_near(context, row_of(world, link, id), from);
    return change && !(change->users[0] | change->users[1]) ? INFINITY
                                                            : link_distance(world, id, from);
}

static double to_bus_road(const void *context, uint32_t id, Point from)
{
    const World *world = ((const Ways *)context)->world;
    Row link = row_of(world, link, id);
    const PartChange *change = change_near(context, link, from);
    uint8_t users = change && !change->is_closure ? change->users[0] | change->users[1]
                                                  : link_lawful_users(world, link);
    return users & ACCESS_BUS ? land_stop_distance(world, link, from) : INFINITY;
}

static LinkSpot nearest_spot(const Ways *ways, GridMeasure *measure_to, Point at, double reach_m)
{
    Id id = grid_nearest(&ways->world->link_grid, at, reach_m, measure_to, ways);
    return link_spot_near(ways->world, find_of(ways->world, link, id), at);
}

static uint8_t building_users(const Ways *ways, const uint8_t *network, Row building)
{
    const World *world = ways->world;
    LinkSpot door = {find_of(world, link, world->building.link[building]),
                     world->building.door_m[building]};
    const PartChange *change = door.link == NO_ROW ? NULL : change_of(ways, door.link);
    if (is_within(change, door.along_m) && change->moves_doors) {
        Point at = building_point(world, building);
        door = nearest_spot(ways, to_street, at, DOOR_REACH_M);
        if (door.link == NO_ROW)
            door = nearest_spot(ways, to_any_way, at, DOOR_REACH_M);
    }
    return door.link == NO_ROW ? 0 : users_at(ways, network, door);
}

typedef VEC(LinkSpot) Spots;

static size_t count_served(const Ways *ways, const uint8_t *network, const Spots *stops)
{
    size_t count = 0;
    FOR_EACH (stop, stops)
        count += stop->link != NO_ROW && users_at(ways, network, *stop) & ACCESS_BUS;
    return count;
}

/* A line may run wholly outside the main network. */
static bool line_runs(Ways *ways, const uint8_t *network, const Spots *stops)
{
    size_t served = count_served(ways, network, stops);
    Row link = stops->count ? stops->items[0].link : NO_ROW;
    if (served || link == NO_ROW)
        return served == stops->count;
    Seeds seeds = {0};
    seeds.of[VEHICLE_BUS] = (Leg)ways->world->link.rows.id[link] *
                            (ways->open[place_of(link, 1)] & ACCESS_BUS ? 1 : -1);
    uint8_t *own = find_round_trips(ways, &seeds);
    served = count_served(ways, own, stops);
    free(own);
    return served == stops->count;
}

static void find_lines(Ways *ways, const uint8_t *network, Map *lines)
{
    const World *world = ways->world;
    const BusStopTable *stop = &world->bus_stop;
    Spots *stops = memory_new(world->bus_line.rows.end, sizeof *stops);
    FOR_ROWS (row, stop)
        vec_push(
            &stops[row_of(world, bus_line, stop->line[row])],
            nearest_spot(ways, to_bus_road, stop_point(world, stop->rows.id[row]), STOP_REACH_M));
    FOR_ROWS (line, &world->bus_line) {
        map_set(lines, world->bus_line.rows.id[line], line_runs(ways, network, &stops[line]));
        vec_free(&stops[line]);
    }
    free(stops);
}

Reachability reachability_find(const World *world, const PartChanges *changes)
{
    Ways ways = ways_of(world, changes);
    uint8_t *network = find_main_networks(&ways);
    Reachability found = {0};
    vec_resize(&found.buildings, world->building.rows.next_id);
    memset(found.buildings.items, 0, found.buildings.count);
    FOR_ROWS (row, &world->building)
        found.buildings.items[world->building.rows.id[row]] = building_users(&ways, network, row);
    find_lines(&ways, network, &found.lines);
    free(network);
    ways_free(&ways);
    return found;
}

void reachability_free(Reachability *reachability)
{
    vec_free(&reachability->buildings);
    map_free(&reachability->lines);
}
