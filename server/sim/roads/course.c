#include "sim/roads/course.h"
#include "sim/roads/edit.h"
#include "world/land.h"

#define SNAP_M 8.0
#define SHORTEST_M 3.0
#define LONGEST_M 20000.0
/* Roads that meet at a smaller angle than this sine lie along one another. */
#define PARALLEL 0.26

typedef struct {
    const World *world;
    const LinkPlan *plan;
    double width_m;
    IdList near;
} Survey;

typedef struct {
    double share;
    Waypoint waypoint;
} Crossing;

static bool is_on_ground(const World *world, Row link)
{
    return !world->link.bridge[link] && !world->link.tunnel[link];
}

static double to_joinable(const void *context, uint32_t id, Point from)
{
    const Survey *survey = context;
    const World *world = survey->world;
    Row link = table_row(&world->link.rows, id);
    Segment segment = link_segment(world, link);
    if (is_on_ground(world, link) || (survey->plan->bridge && world->link.bridge[link]))
        return segment_distance(segment, from);
    /* A road on the ground meets a bridge only at its ends. */
    return world->link.tunnel[link]
               ? INFINITY
               : least(point_distance(segment.a, from), point_distance(segment.b, from));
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

static Waypoint snap(const Survey *survey, const Course *course, Point drawn)
{
    FOR_EACH (earlier, &course->waypoints) {
        if (point_distance(earlier->at, drawn) < SHORTEST_M)
            return *earlier;
    }
    const World *world = survey->world;
    Id id = grid_nearest(&world->link_grid, drawn, SNAP_M, to_joinable, survey);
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

static void add_crossings(Survey *survey, Course *course, Point to)
{
    const World *world = survey->world;
    Segment line = {last_point(course), to};
    VEC(Crossing) crossings = {0};
    grid_find(&world->link_grid, segment_box(line), &survey->near);
    FOR_EACH (id, &survey->near) {
        Row link = table_row(&world->link.rows, *id);
        double share;
        if (is_on_ground(world, link) && segments_cross(line, link_segment(world, link), &share))
            vec_push(&crossings, (Crossing){share, waypoint_on(world, link, segment_at(line, share),
                                                               SHORTEST_M)});
    }
    vec_sort(&crossings, compare_crossings);
    FOR_EACH (crossing, &crossings) {
        Point at = crossing->waypoint.at;
        if (point_distance(at, last_point(course)) >= 1 && point_distance(at, to) >= 1)
            vec_push(&course->waypoints, crossing->waypoint);
    }
    vec_free(&crossings);
}

/* Whether `other` runs along `line`, nearer than `apart_m`, for more than a moment. */
static bool runs_along(Segment line, Segment other, double apart_m)
{
    if (fabs(point_cross(segment_direction(line), segment_direction(other))) > PARALLEL)
        return false;
    double first = segment_nearest(line, other.a), second = segment_nearest(line, other.b);
    double length_m = point_distance(line.a, line.b);
    return fabs(second - first) * length_m > least(SHORTEST_M, length_m / 2) &&
           segment_distance(other, segment_at(line, (first + second) / 2)) < apart_m;
}

static bool same_point(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static Segment stretch(const Course *course, size_t index)
{
    return (Segment){course->waypoints.items[index].at, course->waypoints.items[index + 1].at};
}

static bool check_against_itself(const Survey *survey, const Course *course, size_t index,
                                 Error *error)
{
    Segment line = stretch(course, index);
    for (size_t i = 0; i < index; i++) {
        Segment other = stretch(course, i);
        bool joined = same_point(line.a, other.a) || same_point(line.a, other.b) ||
                      same_point(line.b, other.a) || same_point(line.b, other.b);
        double share;
        if (runs_along(line, other, survey->width_m) ||
            (!joined && segments_cross(line, other, &share)))
            return error_set(error, "the road runs over itself; build it in two parts");
    }
    return true;
}

static bool check_stretch(Survey *survey, Segment line, Error *error)
{
    const World *world = survey->world;
    grid_find(&world->link_grid, box_grow(segment_box(line), 2 * LINK_REACH_M), &survey->near);
    FOR_EACH (id, &survey->near) {
        Row link = table_row(&world->link.rows, *id);
        double apart_m = (survey->width_m + link_width_m(world, link)) / 2 - 4.5;
        if (!world->link.tunnel[link] && runs_along(line, link_segment(world, link), apart_m))
            return error_set(error, "the road would lie on top of link %u", *id);
    }

    grid_find(&world->building_grid, box_grow(segment_box(line), survey->width_m), &survey->near);
    FOR_EACH (id, &survey->near) {
        Row building = table_row(&world->building.rows, *id);
        if (ring_distance(building_footprint(world, building), line) < survey->width_m / 2)
            return error_set(error, "building %u (%s at %.0f,%.0f) is in the way", *id,
                             enum_building_kind.values[world->building.kind[building]],
                             world->building.x_m[building], world->building.y_m[building]);
    }
    if (!survey->plan->bridge && land_water_on(world, line))
        return error_set(error, "the road would cross water; make it a bridge");
    return true;
}

static bool lay_out(Survey *survey, Points drawn, Course *course, Error *error)
{
    double drawn_m = 0;
    for (size_t i = 1; i < drawn.count; i++)
        drawn_m += point_distance(drawn.items[i - 1], drawn.items[i]);
    if (drawn_m > LONGEST_M)
        return error_set(error, "the road is %.0f m long; the limit is %.0f m at a time", drawn_m,
                         LONGEST_M);

    FOR_EACH (point, &drawn) {
        Waypoint next = snap(survey, course, *point);
        if (course->waypoints.count && point_distance(last_point(course), next.at) < SHORTEST_M)
            continue;
        if (course->waypoints.count && !survey->plan->bridge)
            add_crossings(survey, course, next.at);
        vec_push(&course->waypoints, next);
    }
    return course->waypoints.count >= 2 ||
           error_set(error, "the road is too short: its ends snap to the same spot");
}

bool course_plan(const World *world, Points drawn, const LinkPlan *plan, Course *course,
                 Error *error)
{
    *course = (Course){0};
    Survey survey = {
        .world = world,
        .plan = plan,
        .width_m = style_layout(world, plan->style)->width_m,
    };
    bool ok = lay_out(&survey, drawn, course, error);
    for (size_t i = 0; ok && i + 1 < course->waypoints.count; i++) {
        Segment line = stretch(course, i);
        course->length_m += point_distance(line.a, line.b);
        ok = check_stretch(&survey, line, error) && check_against_itself(&survey, course, i, error);
    }
    vec_free(&survey.near);
    return ok;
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
