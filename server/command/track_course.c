#include "command/track_course.h"
#include "sim/roads/strip.h"
#include "world/land.h"
#include "world/level_crossings.h"
#include "world/society.h"

#define SNAP_M 10.0
#define SHORTEST_M 5.0
#define LONGEST_M 50000.0
/* A bend may be little more than a right angle. */
#define SHARPEST_COSINE (-0.1)
/* A branch may run beside the track that it leaves for this far. */
#define PARTING_M 60.0

typedef struct {
    const World *world;
    TrackLevel level;
} Site;

static double at_level(const void *context, uint32_t id, Point from)
{
    const Site *site = context;
    Row track = row_of(site->world, track, id);
    return site->world->track.level[track] == site->level
               ? segment_distance(track_segment(site->world, track), from)
               : INFINITY;
}

static Row track_at_level(Site site, Point at, double reach_m)
{
    return find_of(site.world, track,
                   grid_nearest(&site.world->railway.grid, at, reach_m, at_level, &site));
}

static Id nearer_end(const World *world, Row track, Point at)
{
    Segment ends = track_segment(world, track);
    return point_distance(ends.a, at) < point_distance(ends.b, at) ? world->track.from_node[track]
                                                                   : world->track.to_node[track];
}

static TrackPoint point_on(const World *world, Row track, Point near)
{
    Point at = point_round_cm(track_point_near(world, track, near));
    Id node = nearer_end(world, track, at);
    return point_distance(track_node_point(world, node), at) < SHORTEST_M
               ? (TrackPoint){track_node_point(world, node), node, false}
               : (TrackPoint){at, 0, true};
}

/* Its ends also join the end of a track at another level, as a ramp. */
static TrackPoint snap(Site site, Point drawn, bool is_end)
{
    const World *world = site.world;
    Row any = is_end ? track_near(world, drawn, SNAP_M) : NO_ROW;
    Id node = any == NO_ROW ? 0 : nearer_end(world, any, drawn);
    if (node && track_node_legs(world, node).count == 1 &&
        point_distance(track_node_point(world, node), drawn) < 2 * SNAP_M)
        return (TrackPoint){track_node_point(world, node), node, false};
    Row track = track_at_level(site, drawn, SNAP_M);
    return track == NO_ROW ? (TrackPoint){point_round_cm(drawn), 0, false}
                           : point_on(world, track, drawn);
}

static bool joins(const TrackPoint *point)
{
    return point->node || point->splits;
}

/* Of two that are too close together, one that joins a track is kept. */
static void add(TrackCourse *course, TrackPoint point)
{
    if (!course->points.count) {
        vec_push(&course->points, point);
        return;
    }
    TrackPoint *last = &course->points.items[course->points.count - 1];
    if (point_distance(last->at, point.at) >= (joins(last) && joins(&point) ? 1 : SHORTEST_M))
        vec_push(&course->points, point);
    else if (!joins(last))
        *last = point;
}

static void add_crossed_tracks(Site site, Segment line, TrackCourse *course)
{
    const World *world = site.world;
    IdList near = {0};
    Heap by_share = {0};
    grid_find(&world->railway.grid, segment_box(line), &near);
    FOR_EACH (id, &near) {
        Row track = row_of(world, track, *id);
        double share;
        if (world->track.level[track] == site.level &&
            segments_cross(line, track_segment(world, track), &share))
            heap_push(&by_share, (uint64_t)(share * 1e9), track);
    }
    while (by_share.count) {
        HeapItem next = heap_pop(&by_share);
        add(course, point_on(world, next.value, segment_at(line, (double)next.key / 1e9)));
    }
    vec_free(&by_share);
    vec_free(&near);
}

static Segment piece(const TrackCourse *course, size_t i)
{
    return (Segment){course->points.items[i].at, course->points.items[i + 1].at};
}

static bool check_shape(const TrackCourse *course, double width_m, Error *error)
{
    size_t count = course->points.count - 1;
    bool is_ring = point_distance(piece(course, 0).a, piece(course, count - 1).b) == 0;
    for (size_t i = 1; i < count; i++) {
        Segment line = piece(course, i);
        if (point_dot(segment_direction(piece(course, i - 1)), segment_direction(line)) <
            SHARPEST_COSINE)
            return error_set(error, "the bend at %.0f,%.0f is sharper than a right angle", line.a.x,
                             line.a.y);
        double between_m = 0;
        for (size_t k = i; k-- > 0;
             between_m += point_distance(piece(course, k).a, piece(course, k).b)) {
            if (between_m > 3 * width_m && !(is_ring && k == 0 && i + 1 == count) &&
                segments_distance(piece(course, k), line) < width_m)
                return error_set(error, "it runs into itself; lay it in two parts");
        }
    }
    return true;
}

static bool check_roads(const World *world, Strip strip, PointList *crossings, Error *error)
{
    IdList near = {0};
    grid_find(&world->link_grid, box_grow(segment_box(strip.line), LINK_REACH_M), &near);
    bool ok = true;
    FOR_EACH (id, &near) {
        Row link = row_of(world, link, *id);
        Segment road = link_segment(world, link);
        const char *name = text_of(world, link, name, link);
        double share;
        if (!ok || !link_is_on_ground(world, link))
            continue;
        if (road_kind_is_public(world->link.kind[link]) &&
            room_beside_m(strip.line, road, link_width_m(world, link)) < strip.width_m)
            ok = error_set(error, "it runs along %.100s; lay it in the street, or further away",
                           *name ? name : "a road");
        else if (!segments_cross(strip.line, road, &share))
            continue;
        else if (world->link.kind[link] == ROAD_MOTORWAY)
            ok = error_set(error, "it crosses a motorway, which takes a bridge or a tunnel");
        else
            vec_push(crossings, segment_at(strip.line, share));
    }
    vec_free(&near);
    return ok;
}

/* How much more of its parting from a track is left at a point, going back (-1) or on (1). */
static double parting_left_m(const TrackCourse *course, const TrackPoint *point, int step)
{
    const TrackPoint *end = course->points.items + (step < 0 ? 0 : course->points.count - 1);
    double left_m = PARTING_M;
    for (; !joins(point) && point != end; point += step)
        left_m -= point_distance(point->at, point[step].at);
    return joins(point) ? most(left_m, 0) : 0;
}

static bool lies_on_track(Site site, const TrackCourse *course, size_t i, double width_m)
{
    const TrackPoint *from = &course->points.items[i];
    Segment line = piece(course, i);
    double length_m = point_distance(line.a, line.b);
    double start = parting_left_m(course, from, -1) / length_m,
           end = 1 - parting_left_m(course, from + 1, 1) / length_m;
    if (start < end)
        return track_beside(site.world, (Segment){segment_at(line, start), segment_at(line, end)},
                            width_m, site.level) != NO_ROW;
    return joins(from) && joins(from + 1) &&
           track_beside(site.world, line, 0, site.level) != NO_ROW;
}

static bool check_piece(Site site, const TrackCourse *course, size_t i, double width_m,
                        PointList *crossings, Error *error)
{
    const World *world = site.world;
    Strip strip = {piece(course, i), width_m, {0, 0}};
    if (lies_on_track(site, course, i, width_m))
        return error_set(error, "there is track along there already");
    if (site.level == TRACK_TUNNEL)
        return true;
    IdList buildings = {0};
    strip_find_buildings(world, strip, (Strips){0}, &buildings);
    if (!buildings_allow(world, &buildings, error))
        return false;
    if (site.level == TRACK_BRIDGE)
        return true;
    return land_water_on(world, strip.line)
               ? error_set(error, "it crosses water, which takes a bridge or a tunnel")
               : check_roads(world, strip, crossings, error);
}

static int count_apart(const PointList *points)
{
    int count = 0;
    FOR_EACH (point, points) {
        const Point *other = points->items;
        while (point_distance(*other, *point) > CROSSING_SHARED_M)
            other++;
        count += other == point;
    }
    return count;
}

bool track_course_plan(const World *world, Points drawn, const TrackPlan *plan, TrackCourse *course,
                       Error *error)
{
    Site site = {world, plan->level};
    *course = (TrackCourse){0};
    if (path_length_m(drawn) > LONGEST_M)
        return error_set(error, "at most %.0f km can be laid at once", LONGEST_M / 1000);
    for (size_t i = 0; i < drawn.count; i++) {
        TrackPoint point = snap(site, drawn.items[i], i == 0 || i + 1 == drawn.count);
        if (i > 2 && i + 1 == drawn.count &&
            point_distance(point.at, course->points.items[0].at) < SNAP_M)
            point = course->points.items[0];
        if (i > 0)
            add_crossed_tracks(
                site, (Segment){course->points.items[course->points.count - 1].at, point.at},
                course);
        add(course, point);
    }
    if (course->points.count < 2)
        return error_set(error, "it would be under %.0f m long", SHORTEST_M);

    double width_m = track_way_width_m(plan->way);
    PointList crossings = {0};
    bool ok = check_shape(course, width_m, error);
    for (size_t i = 0; ok && i + 1 < course->points.count; i++) {
        ok = check_piece(site, course, i, width_m, &crossings, error);
        course->length_m += point_distance(piece(course, i).a, piece(course, i).b);
    }
    FOR_EACH (point, &course->points)
        course->joins += joins(point);
    course->level_crossings = count_apart(&crossings);
    vec_free(&crossings);
    return ok;
}

/* Its track may have been split since it was planned. */
static Id split_at(World *world, Point at, TrackLevel level)
{
    railway_index_tracks(world);
    Row track = track_at_level((Site){world, level}, at, 1);
    Id node = nearer_end(world, track, at);
    return point_distance(track_node_point(world, node), at) < 0.5 ? node
                                                                   : track_split(world, track, at);
}

void track_course_build(World *world, const TrackCourse *course, const TrackPlan *plan)
{
    IdList nodes = {0};
    FOR_EACH (point, &course->points) {
        bool closes = nodes.count && point_distance(point->at, course->points.items[0].at) == 0;
        Id node = closes          ? nodes.items[0]
                  : point->node   ? point->node
                  : point->splits ? split_at(world, point->at, plan->level)
                                  : track_node_add(world, point->at);
        vec_push(&nodes, node);
    }
    for (size_t i = 1; i < nodes.count; i++) {
        if (nodes.items[i - 1] != nodes.items[i])
            tracks_add(world, nodes.items[i - 1], nodes.items[i], plan);
    }
    vec_free(&nodes);
}
