#include "found/import/rail_feed.h"
#include "sim/rail/way.h"

#define SAMPLE_M 40.0
/* The line is taken to be on mapped track that is this near, and joins any end within the next. */
#define COVERED_M 30.0
#define JOIN_M 100.0
#define SAME_STATION_M 200.0

static bool can_run(const World *world, TrainKind kind, Points stops)
{
    RailWay way;
    bool found = rail_way_find(world, kind, stops, NULL, &way, &(Error){""});
    rail_way_free(&way);
    return found;
}

/* The first of the shape's stretches, from this one on, that comes nearest to a stop in reach. */
static size_t stretch_by(Points shape, size_t from, Point stop)
{
    size_t nearest = shape.count;
    double least_m = PLATFORM_REACH_M;
    for (size_t i = from; i + 1 < shape.count; i++) {
        double distance_m = segment_distance(ring_edge(shape, i), stop);
        if (nearest < shape.count && distance_m > PLATFORM_REACH_M)
            break;
        if (distance_m < least_m) {
            least_m = distance_m;
            nearest = i;
        }
    }
    return nearest;
}

static void go_to(PointList *line, Point to)
{
    to = point_on_map(to);
    Point from = line->count ? line->items[line->count - 1] : to;
    int steps = line->count ? (int)round(point_distance(from, to) / SAMPLE_M) : 1;
    for (int step = 1; step <= steps; step++)
        vec_push(line, segment_at((Segment){from, to}, (double)step / steps));
}

/* Along the shape wherever that passes both of two stops, and otherwise straight. */
static PointList line_through(Points stops, Points shape)
{
    PointList line = {0};
    size_t last = shape.count, from = 0;
    FOR_EACH (stop, &stops) {
        size_t at = stretch_by(shape, from, *stop);
        for (size_t i = last + 1; at < shape.count && i <= at; i++)
            go_to(&line, shape.items[i]);
        Segment stretch = at < shape.count ? ring_edge(shape, at) : (Segment){*stop, *stop};
        go_to(&line,
              at < shape.count ? segment_at(stretch, segment_nearest(stretch, *stop)) : *stop);
        from = at < shape.count ? at : from;
        last = at;
    }
    return line;
}

/* Joins a new line's end to the ends of track that point at it, or else to the nearest track. */
static void join(World *world, Id node, Point covered, const TrackPlan *plan, Row old_nodes)
{
    Point at = track_node_point(world, node);
    TrackPlan single = *plan;
    single.way = TRACK_SINGLE;
    bool joined = false;
    for (Row row = 0; row < old_nodes; row++) {
        Id end = world->track_node.rows.id[row];
        if (!end || point_distance(track_node_point(world, end), at) > JOIN_M ||
            track_node_legs(world, end).count != 1)
            continue;
        world->track_node.edge[row] = false;
        tracks_add(world, end, node, &single);
        joined = true;
    }
    if (!joined) {
        Row track = track_near(world, covered, COVERED_M);
        Segment old = track_segment(world, track);
        bool to_end = point_distance(old.b, at) > point_distance(old.a, at);
        tracks_add(world, (to_end ? world->track.to_node : world->track.from_node)[track], node,
                   plan);
    }
}

static void lay(World *world, TrainKind kind, const PointList *line, bool only_gaps)
{
    TrackPlan plan = {kind, kind == TRAIN_METRO ? TRACK_TUNNEL : TRACK_BRIDGE, .way = TRACK_DOUBLE};
    Row old_nodes = world->track_node.rows.end;
    Id last = 0;
    FOR_EACH (point, line) {
        bool covered = only_gaps && track_near(world, *point, COVERED_M) != NO_ROW;
        Id node = covered ? 0 : track_node_add(world, *point);
        if (last && node)
            tracks_add(world, last, node, &plan);
        else if (last || (node && point > line->items))
            join(world, last ? last : node, last ? *point : point[-1], &plan, old_nodes);
        last = node;
    }
    world_settle(world);
}

bool rail_provide(World *world, TrainKind kind, Points stops, const char *const *names,
                  Points shape)
{
    PointList line = line_through(stops, shape);
    bool runs = can_run(world, kind, stops);
    for (int only_gaps = 1; !runs && line.count > 1 && only_gaps >= 0; only_gaps--) {
        lay(world, kind, &line, only_gaps);
        runs = can_run(world, kind, stops);
    }
    vec_free(&line);
    for (size_t i = 0; runs && kind != TRAIN_TRAM && i < stops.count; i++) {
        Point stop = stops.items[i];
        if (names[i] && *names[i] && station_near(world, stop, SAME_STATION_M) == NO_ROW)
            station_add(
                world, track_point_near(world, track_near(world, stop, 2 * PLATFORM_REACH_M), stop),
                names[i]);
    }
    return runs;
}
