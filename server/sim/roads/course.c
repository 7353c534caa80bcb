#include "sim/roads/course.h"
#include "sim/roads/edit.h"
#include "sim/roads/strip.h"
#include "world/carriageways.h"
#include "world/land.h"

#define SNAP_M 8.0
#define LONGEST_M 20000.0

enum {
    JUNCTIONS_MAX = 200
};

typedef struct {
    const World *world;
    const Sketch *sketch;
    IdList near;
    bool only_roads; /* For a first try at snapping. */
} Corridor;

typedef struct {
    double share;
    Waypoint waypoint;
} Crossing;

static bool is_on_ground(const Sketch *sketch)
{
    return !sketch->bridge && !sketch->tunnel;
}

/* Whether a bridge, a tunnel or a ferry comes to the ground at one of its link's nodes. */
static bool is_landing(const World *world, Id node)
{
    Arms arms = graph_arms(&world->graph, table_row(&world->node.rows, node));
    FOR_EACH (arm, &arms) {
        if (link_is_on_ground(world, arm->link) && world->link.kind[arm->link] != ROAD_FERRY)
            return true;
    }
    return arms.count == 1;
}

static double to_joinable(const void *context, uint32_t id, Point from)
{
    const Corridor *corridor = context;
    const World *world = corridor->world;
    const LinkTable *links = &world->link;
    Row link = table_row(&links->rows, id);
    Segment segment = link_segment(world, link);
    if (corridor->only_roads && !link_is_carriageway(world, link))
        return INFINITY;
    if ((link_is_on_ground(world, link) && links->kind[link] != ROAD_FERRY) ||
        (corridor->sketch->bridge && links->bridge[link]) ||
        (corridor->sketch->tunnel && links->tunnel[link]))
        return segment_distance(segment, from);
    return least(
        is_landing(world, links->from_node[link]) ? point_distance(segment.a, from) : INFINITY,
        is_landing(world, links->to_node[link]) ? point_distance(segment.b, from) : INFINITY);
}

/* The spot on a link, or one of its nodes if that is within reach. */
static Waypoint waypoint_on(const World *world, Row link, Point at, double reach_m)
{
    Segment segment = link_segment(world, link);
    double to_a = point_distance(at, segment.a), to_b = point_distance(at, segment.b);
    if (least(to_a, to_b) > reach_m)
        return (Waypoint){point_round_cm(at), 0, world->link.rows.id[link]};
    return to_a <= to_b ? (Waypoint){segment.a, world->link.from_node[link], 0}
                        : (Waypoint){segment.b, world->link.to_node[link], 0};
}

static Waypoint snap(Corridor *corridor, const Course *course, Point drawn)
{
    FOR_EACH (earlier, &course->waypoints) {
        if (point_distance(earlier->at, drawn) < LINK_SHORTEST_M)
            return *earlier;
    }
    const World *world = corridor->world;
    corridor->only_roads = corridor->sketch->for_motors;
    Id id = grid_nearest(&world->link_grid, drawn, SNAP_M, to_joinable, corridor);
    corridor->only_roads = false;
    if (!id)
        id = grid_nearest(&world->link_grid, drawn, SNAP_M, to_joinable, corridor);
    if (!id)
        return (Waypoint){drawn, 0, 0};
    Row link = table_row(&world->link.rows, id);
    Segment segment = link_segment(world, link);
    return waypoint_on(world, link, segment_at(segment, segment_nearest(segment, drawn)), SNAP_M);
}

static int compare_crossings(const void *a, const void *b)
{
    const Crossing *first = a, *second = b;
    if (first->share != second->share)
        return COMPARE(first->share, second->share);
    return COMPARE(map_key(first->waypoint.node, first->waypoint.link),
                   map_key(second->waypoint.node, second->waypoint.link));
}

static Point last_point(const Course *course)
{
    return course->waypoints.items[course->waypoints.count - 1].at;
}

static void add_crossings(Corridor *corridor, Course *course, Point to)
{
    const World *world = corridor->world;
    Segment line = {last_point(course), to};
    VEC(Crossing) crossings = {0};
    grid_find(&world->link_grid, segment_box(line), &corridor->near);
    FOR_EACH (id, &corridor->near) {
        Row link = table_row(&world->link.rows, *id);
        double share;
        if (link_is_on_ground(world, link) && world->link.kind[link] != ROAD_FERRY &&
            segments_cross(line, link_segment(world, link), &share))
            vec_push(&crossings, (Crossing){share, waypoint_on(world, link, segment_at(line, share),
                                                               LINK_SHORTEST_M)});
    }
    vec_sort(&crossings, compare_crossings);
    FOR_EACH (crossing, &crossings) {
        Point at = crossing->waypoint.at;
        if (point_distance(at, last_point(course)) >= 1 && point_distance(at, to) >= 1)
            vec_push(&course->waypoints, crossing->waypoint);
    }
    vec_free(&crossings);
}

/* A bridge goes above every way that it crosses, and a tunnel below. */
static void pass_clear(Corridor *corridor, Course *course, Point to)
{
    const World *world = corridor->world;
    Segment line = {last_point(course), to};
    int rise = corridor->sketch->bridge ? 1 : -1;
    grid_find(&world->link_grid, segment_box(line), &corridor->near);
    FOR_EACH (id, &corridor->near) {
        Row link = table_row(&world->link.rows, *id);
        double share;
        if (!segments_cross(line, link_segment(world, link), &share) ||
            least(share, 1 - share) * point_distance(line.a, line.b) < 1)
            continue;
        course->passed++;
        if (link_layer(world, link) * rise >= course->layer * rise)
            course->layer = link_layer(world, link) + rise;
    }
}

static bool same_point(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static Segment stretch(const Course *course, size_t index)
{
    return (Segment){course->waypoints.items[index].at, course->waypoints.items[index + 1].at};
}

static bool check_against_itself(const Corridor *corridor, const Course *course, size_t index,
                                 Error *error)
{
    Segment line = stretch(course, index);
    for (size_t i = 0; i < index; i++) {
        Segment other = stretch(course, i);
        bool joined = same_point(line.a, other.a) || same_point(line.a, other.b) ||
                      same_point(line.b, other.a) || same_point(line.b, other.b);
        double share;
        if (room_beside_m(line, other, corridor->sketch->needed_m) < corridor->sketch->needed_m ||
            (!joined && segments_cross(line, other, &share)))
            return error_set(error, "the road runs over itself; build it in two parts");
    }
    return true;
}

static double joined_m(const World *world, const Waypoint *waypoint)
{
    if (waypoint->node)
        return node_reach_m(world, table_row(&world->node.rows, waypoint->node), NO_ROW);
    return waypoint->link ? link_width_m(world, table_row(&world->link.rows, waypoint->link)) / 2
                          : 0;
}

static Strip strip_of(const World *world, const Course *course, size_t index, double width_m)
{
    const Waypoint *start = &course->waypoints.items[index];
    return (Strip){
        stretch(course, index), width_m, {joined_m(world, start), joined_m(world, start + 1)}};
}

/* Narrows the course's right of way to what this stretch has room for. */
static bool check_stretch(const Corridor *corridor, Course *course, size_t index, Error *error)
{
    const World *world = corridor->world;
    Strip strip = strip_of(world, course, index, course->right_of_way_m);
    bool tunnel = corridor->sketch->tunnel;
    Neighbour beside =
        tunnel ? strip_tunnel_beside(world, strip) : strip_neighbour(world, strip, NO_ROW);
    if (beside.link && beside.room_m < corridor->sketch->needed_m)
        return error_set(error, "the road would lie on top of link %u or its right of way",
                         beside.link);
    if (is_on_ground(corridor->sketch) && land_water_on(world, strip.line))
        return error_set(error, "the road would cross water; make it a bridge or a tunnel");
    double room_m = least(beside.room_m, tunnel ? INFINITY : strip_room_m(world, strip));
    if (room_m < course->right_of_way_m)
        course->right_of_way_m = most(floor(room_m * 10) / 10, corridor->sketch->needed_m);
    return check_against_itself(corridor, course, index, error);
}

static bool check_buildings(const Corridor *corridor, const Course *course, Error *error)
{
    IdList found = {0};
    for (size_t i = 0; !corridor->sketch->tunnel && i + 1 < course->waypoints.count; i++)
        strip_find_buildings(corridor->world,
                             strip_of(corridor->world, course, i, corridor->sketch->needed_m),
                             (Strips){0}, &found);
    return buildings_allow(corridor->world, &found, error);
}

int course_junctions(const Course *course)
{
    int count = 0;
    FOR_EACH (waypoint, &course->waypoints)
        count += waypoint->node || waypoint->link;
    return count;
}

static bool lay_out(Corridor *corridor, Points drawn, Course *course, Error *error)
{
    double drawn_m = path_length_m(drawn);
    if (drawn_m > LONGEST_M)
        return error_set(error, "the road is %.0f m long; the limit is %.0f m at a time", drawn_m,
                         LONGEST_M);

    FOR_EACH (point, &drawn) {
        Waypoint next = snap(corridor, course, *point);
        if (course->waypoints.count &&
            point_distance(last_point(course), next.at) < LINK_SHORTEST_M)
            continue;
        if (course->waypoints.count)
            (is_on_ground(corridor->sketch) ? add_crossings : pass_clear)(corridor, course,
                                                                          next.at);
        vec_push(&course->waypoints, next);
        if (course_junctions(course) > JUNCTIONS_MAX)
            return error_set(error, "the road makes too many junctions; the limit is %d at a time",
                             JUNCTIONS_MAX);
    }
    if (abs(course->layer) > LAYER_MAX)
        return error_set(error, "the limit is %d levels above or below the ground", LAYER_MAX);
    return course->waypoints.count >= 2 ||
           error_set(error, "the road is too short: its ends snap to the same spot");
}

bool course_plan(const World *world, const Sketch *sketch, Course *course, Error *error)
{
    *course =
        (Course){.right_of_way_m = sketch->wanted_m, .layer = sketch->bridge - sketch->tunnel};
    Corridor corridor = {.world = world, .sketch = sketch};
    bool ok = lay_out(&corridor, sketch->drawn, course, error);
    for (size_t i = 0; ok && i + 1 < course->waypoints.count; i++) {
        Segment line = stretch(course, i);
        course->length_m += point_distance(line.a, line.b);
        ok = check_stretch(&corridor, course, i, error);
    }
    vec_free(&corridor.near);
    return ok && check_buildings(&corridor, course, error);
}

/* Gives a waypoint its node, and tells the later ones what has become of their spot or link. */
static void make_node(World *world, Course *course, Waypoint *waypoint)
{
    Id second_half = 0;
    Row node = node_add(world, waypoint->at);
    waypoint->node = world->node.rows.id[node];
    if (waypoint->link)
        second_half = road_split(world, waypoint->link, waypoint->node);

    for (Waypoint *later = waypoint + 1; later < course->waypoints.items + course->waypoints.count;
         later++) {
        if (same_point(later->at, waypoint->at) && !later->node)
            later->node = waypoint->node;
        else if (second_half && later->link == waypoint->link &&
                 segment_nearest(link_segment(world, table_row(&world->link.rows, second_half)),
                                 later->at) > 0)
            later->link = second_half;
    }
}

void course_build(World *world, Course *course, const LinkPlan *plan)
{
    FOR_EACH (waypoint, &course->waypoints) {
        if (!waypoint->node)
            make_node(world, course, waypoint);
    }
    for (size_t i = 0; i + 1 < course->waypoints.count; i++)
        link_add(world, course->waypoints.items[i].node, course->waypoints.items[i + 1].node, plan);
}
