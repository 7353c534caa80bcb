#include "sim/roads/reachability.h"
#include "world/course.h"
#include "world/land.h"
#include "world/main_networks.h"
#include "world/transit.h"
#include <string.h>

typedef struct {
    const World *world;
    const PartChanges *changes;
    Map changed;       /* One more than each change's position, by link row. */
    LinkTrials trials; /* Who could travel all of each of those links. */
} Ways;

static bool is_partial(const World *world, const Part *part)
{
    return part->from_m > 0 || part->to_m < world->link.length_m[part->link];
}

static Ways ways_of(const World *world, const PartChanges *changes)
{
    Ways ways = {.world = world, .changes = changes};
    vec_resize(&ways.trials, changes ? changes->count : 0);
    for (size_t i = 0; changes && i < changes->count; i++) {
        const PartChange *change = &changes->items[i];
        LinkTrial trial = {change->part.link, {change->users[0], change->users[1]}};
        uint32_t earlier = map_get(&ways.changed, trial.link);
        for (int back = 0; back < 2 && is_partial(world, &change->part); back++)
            trial.users[back] &= earlier ? ways.trials.items[earlier - 1].users[back]
                                         : leg_access(world, trial.link, back ? -1 : 1).may;
        ways.trials.items[i] = trial;
        map_set(&ways.changed, trial.link, (uint32_t)i + 1);
    }
    return ways;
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

/* Who can come to a spot from a network, and go back. Short of a part that has changed, they may
 * come from their own end of the link and turn round. */
static uint8_t users_at(const Ways *ways, const uint8_t *network, LinkSpot spot)
{
    const World *world = ways->world;
    const PartChange *change = change_of(ways, spot.link);
    uint8_t users = network[spot.link], at_node = 0;
    if (!change || is_within(change, spot.along_m))
        return users;
    Leg out = spot.along_m > change->part.to_m ? 1 : -1;
    Row node = row_of(world, node, leg_end_node(world, spot.link, out));
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms)
        at_node |= network[arm->link];
    return users | (at_node & node_passers(world, node) & leg_access(world, spot.link, 1).may &
                    leg_access(world, spot.link, -1).may);
}

/* The change that a link has where it is nearest to a point, or NULL. */
static const PartChange *change_near(const Ways *ways, Row link, Point at)
{
    const PartChange *change = change_of(ways, link);
    if (!change || !is_partial(ways->world, &change->part))
        return change;
    return is_within(change, link_spot_near(ways->world, link, at).along_m) ? change : NULL;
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
static bool line_runs(const Ways *ways, const uint8_t *network, const Spots *stops)
{
    size_t served = count_served(ways, network, stops);
    Row link = stops->count ? stops->items[0].link : NO_ROW;
    if (served || link == NO_ROW)
        return served == stops->count;
    uint8_t *own = memory_new(ways->world->link.rows.end, sizeof *own);
    network_find_round(ways->world, &ways->trials, ACCESS_BUS, link, own);
    served = count_served(ways, own, stops);
    free(own);
    return served == stops->count;
}

static void find_lines(const Ways *ways, const uint8_t *network, Map *lines)
{
    const World *world = ways->world;
    Spots *stops = memory_new(world->line.rows.end, sizeof *stops);
    Map seen = {0};
    FOR_ROWS (call, &world->course_stop) {
        Row line = call_line(world, call);
        if (world->line.mode[line] == TRANSIT_BUS && !world->stop.edge[call_stop(world, call)] &&
            map_add(&seen, map_key(line + 1, world->course_stop.stop[call])))
            vec_push(&stops[line],
                     nearest_spot(ways, to_bus_road, call_point(world, call), STOP_REACH_M));
    }
    FOR_ROWS (line, &world->line) {
        map_set(lines, world->line.rows.id[line], line_runs(ways, network, &stops[line]));
        vec_free(&stops[line]);
    }
    map_free(&seen);
    free(stops);
}

Reachability reachability_find(const World *world, const PartChanges *changes)
{
    Ways ways = ways_of(world, changes);
    uint8_t *tried = changes ? memory_new(world->link.rows.end, sizeof *tried) : NULL;
    if (tried)
        main_networks_find(world, &ways.trials, tried);
    const uint8_t *network = tried ? tried : world->graph.main_users.items;
    Reachability found = {0};
    vec_resize(&found.buildings, world->building.rows.next_id);
    memset(found.buildings.items, 0, found.buildings.count);
    FOR_ROWS (row, &world->building)
        found.buildings.items[world->building.rows.id[row]] = building_users(&ways, network, row);
    find_lines(&ways, network, &found.lines);
    free(tried);
    map_free(&ways.changed);
    vec_free(&ways.trials);
    return found;
}

void reachability_free(Reachability *reachability)
{
    vec_free(&reachability->buildings);
    map_free(&reachability->lines);
}
