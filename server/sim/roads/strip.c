#include "sim/roads/strip.h"
#include "world/land.h"
#include "world/tracks.h"

/* Roads that meet at a smaller angle than this sine lie along one another. */
#define PARALLEL 0.26
/* Places are rounded to the centimetre, so a smaller difference is none. */
#define ROUNDING_M 0.02

enum {
    BUILDINGS_NAMED_MAX = 10
};

double node_reach_m(const World *world, Row node, Row except)
{
    double reach_m = 0;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (arm->link != except)
            reach_m = most(reach_m, link_width_m(world, arm->link) / 2);
    }
    return reach_m;
}

Strip link_strip(const World *world, Row link)
{
    Strip strip = {link_segment(world, link), world->link.right_of_way_m[link], {0}};
    const Id ends[] = {world->link.from_node[link], world->link.to_node[link]};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Row node = table_row(&world->node.rows, ends[i]);
        if (graph_arms(&world->graph, node).count > 2)
            strip.joined_m[i] = node_reach_m(world, node, link);
    }
    return strip;
}

/* How near a wall comes to the x axis between two values of x. */
static double wall_distance(Segment wall, double from_x, double to_x)
{
    if (most(wall.a.x, wall.b.x) < from_x || least(wall.a.x, wall.b.x) > to_x)
        return INFINITY;
    double run = wall.b.x - wall.a.x, first = wall.a.y, last = wall.b.y;
    if (run != 0) {
        first = segment_at(wall, (clamp(wall.a.x, from_x, to_x) - wall.a.x) / run).y;
        last = segment_at(wall, (clamp(wall.b.x, from_x, to_x) - wall.a.x) / run).y;
    }
    return first * last <= 0 ? 0 : least(fabs(first), fabs(last));
}

/* With x along the line from its start. */
static Point seen_from(Segment line, Point point)
{
    Point along = segment_direction(line), step = point_sub(point, line.a);
    return (Point){point_dot(along, step), point_cross(along, step)};
}

static double room_from_building_m(const World *world, Strip strip, Id building)
{
    Points walls = building_footprint(world, table_row(&world->building.rows, building));
    Segment line = strip.line;
    if (ring_contains(walls, segment_at(line, 0.5)))
        return 0;
    double length_m = point_distance(line.a, line.b), nearest_m = INFINITY;
    double from_m = least(strip.joined_m[0], length_m / 2);
    double to_m = length_m - least(strip.joined_m[1], length_m / 2);
    for (size_t i = 0; i < walls.count; i++) {
        Segment wall = ring_edge(walls, i);
        Segment seen = {seen_from(line, wall.a), seen_from(line, wall.b)};
        nearest_m = least(nearest_m, wall_distance(seen, from_m, to_m));
        if (strip.joined_m[0] == 0)
            nearest_m = least(nearest_m, segment_distance(wall, line.a));
        if (strip.joined_m[1] == 0)
            nearest_m = least(nearest_m, segment_distance(wall, line.b));
    }
    return 2 * nearest_m;
}

static IdList buildings_near(const World *world, Strip strip)
{
    IdList near = {0};
    grid_find(&world->building_grid, box_grow(segment_box(strip.line), strip.width_m / 2), &near);
    return near;
}

double strip_room_m(const World *world, Strip strip)
{
    double room_m = strip.width_m;
    IdList near = buildings_near(world, strip);
    FOR_EACH (id, &near)
        room_m = least(room_m, room_from_building_m(world, strip, *id));
    vec_free(&near);
    return room_m;
}

void strip_find_buildings(const World *world, Strip strip, Strips replaced, IdList *found)
{
    IdList near = buildings_near(world, strip);
    FOR_EACH (id, &near) {
        double room_m = room_from_building_m(world, strip, *id);
        bool is_new = room_m < strip.width_m;
        FOR_EACH (before, &replaced)
            is_new = is_new && room_m < room_from_building_m(world, *before, *id) - ROUNDING_M;
        for (size_t i = 0; is_new && i < found->count; i++)
            is_new = found->items[i] != *id;
        if (is_new)
            vec_push(found, *id);
    }
    vec_free(&near);
}

bool buildings_allow(const World *world, IdList *found, Error *error)
{
    size_t count = found->count;
    Text names = {0};
    for (size_t i = 0; i < count && i < BUILDINGS_NAMED_MAX; i++) {
        Row row = table_row(&world->building.rows, found->items[i]);
        text_append(&names, "%s%u (%s at %.0f,%.0f)", i ? ", " : "", found->items[i],
                    enum_building_kind.values[world->building.kind[row]], world->building.x_m[row],
                    world->building.y_m[row]);
    }
    if (count > BUILDINGS_NAMED_MAX)
        text_append(&names, " and %zu more", count - BUILDINGS_NAMED_MAX);
    if (count == 1)
        error_set(error, "building %s is in the way", names.items);
    else if (count > 1)
        error_set(error, "%zu buildings are in the way: %s", count, names.items);
    vec_free(&names);
    vec_free(found);
    return count == 0;
}

double room_beside_m(Segment line, Segment other, double other_width_m)
{
    if (fabs(point_cross(segment_direction(line), segment_direction(other))) > PARALLEL)
        return INFINITY;
    double first = segment_nearest(line, other.a), second = segment_nearest(line, other.b);
    double length_m = point_distance(line.a, line.b);
    if (fabs(second - first) * length_m <= least(LINK_SHORTEST_M, length_m / 2))
        return INFINITY;
    return 2 * segment_distance(other, segment_at(line, (first + second) / 2)) - other_width_m;
}

static Neighbour neighbour_among(const World *world, Strip strip, Row own, bool tunnels)
{
    const LinkTable *link = &world->link;
    Neighbour nearest = {0, strip.width_m};
    IdList near = {0};
    grid_find(&world->link_grid, box_grow(segment_box(strip.line), 2 * LINK_REACH_M), &near);
    FOR_EACH (id, &near) {
        Row row = table_row(&link->rows, *id);
        if (link->tunnel[row] != tunnels || link->kind[row] == ROAD_FERRY ||
            (own != NO_ROW && (link_ends_at(world, row, link->from_node[own]) ||
                               link_ends_at(world, row, link->to_node[own]))))
            continue;
        double room_m =
            room_beside_m(strip.line, link_segment(world, row), link->right_of_way_m[row]);
        if (room_m < nearest.room_m)
            nearest = (Neighbour){*id, room_m};
    }
    vec_free(&near);
    return nearest;
}

Neighbour strip_neighbour(const World *world, Strip strip, Row own)
{
    return neighbour_among(world, strip, own, false);
}

Neighbour strip_tunnel_beside(const World *world, Strip strip)
{
    return neighbour_among(world, strip, NO_ROW, true);
}

Row track_beside(const World *world, Segment line, double width_m, TrackLevel level)
{
    IdList near = {0};
    Row found = NO_ROW;
    grid_find(&world->railway.grid, box_grow(segment_box(line), width_m / 2 + 2 * TRACK_SIDE_M),
              &near);
    FOR_EACH (id, &near) {
        Row track = table_row(&world->track.rows, *id);
        if (world->track.level[track] == level &&
            room_beside_m(line, track_segment(world, track), track_width_m(world, track)) < width_m)
            found = track;
    }
    vec_free(&near);
    return found;
}
