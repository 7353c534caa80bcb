#include "world/train_path.h"

/* Stops and nodes are both rounded to the centimetre. */
#define ON_TRACK_M 0.05
/* No bend, nor turning back, is taken more slowly. */
#define CRAWL_M_PER_S 4.0
/* Maps draw a switch or a curve with short straights, whose corners a real track rounds off. */
#define CURVE_LEAST_M 60.0

static void add_blocks(const World *world, Leg leg, double from_m, TrainPath *path)
{
    Row track = leg_track(world, leg);
    TrackWay way = world->track.way[track];
    Id node = track_leg_end(world, leg);
    double margin_m = world->rules->rail.safe_gap_m / 2;
    double to_m = from_m + world->track.length_m[track];
    vec_push(&path->blocks,
             (PathBlock){2 * track + (way == TRACK_DOUBLE && leg < 0),
                         way == TRACK_DOUBLE || way == (leg > 0 ? TRACK_FORWARD : TRACK_BACK),
                         false, from_m - margin_m, to_m + margin_m});
    if (track_node_legs(world, node).count > 2)
        vec_push(&path->blocks,
                 (PathBlock){2 * world->track.rows.end + table_row(&world->track_node.rows, node),
                             false, false, to_m - margin_m, to_m + margin_m});
}

static void add_crossings(const World *world, Leg leg, double from_m, TrainPath *path)
{
    Row track = leg_track(world, leg);
    CrossingSpots spots = crossings_on(&world->railway.on_tracks, world->track.rows.id[track]);
    FOR_EACH (spot, &spots) {
        double at_m =
            from_m + (leg > 0 ? spot->along_m : world->track.length_m[track] - spot->along_m);
        vec_push(&path->crossings,
                 (PathCrossing){spot->crossing, at_m - spot->half_m, at_m + spot->half_m});
    }
}

static bool lay_out(const World *world, Route route, TrainPath *path)
{
    double along_m = 0, side = world->rules->traffic.drive_on_left ? -1 : 1;
    Id node = 0;
    FOR_EACH (leg, &route) {
        Row track = table_find(&world->track.rows, (Id)(*leg < 0 ? -(int64_t)*leg : *leg));
        if (track == NO_ROW || (node && track_leg_end(world, -*leg) != node))
            return false;
        double limit = least(world->track.speed_limit_kmh[track], path->rules.top_kmh) / 3.6;
        vec_push(&path->points,
                 (PathPoint){track_leg_segment(world, *leg).a, along_m, along_m, limit, limit,
                             world->track.way[track] == TRACK_DOUBLE ? side * TRACK_SIDE_M : 0,
                             world->track.level[track]});
        add_blocks(world, *leg, along_m, path);
        add_crossings(world, *leg, along_m, path);
        along_m += world->track.length_m[track];
        node = track_leg_end(world, *leg);
    }
    if (node)
        vec_push(&path->points,
                 (PathPoint){track_node_point(world, node), .along_m = along_m, .slow_m = along_m});
    return node != 0;
}

static Segment piece(const TrainPath *path, size_t point)
{
    return (Segment){path->points.items[point].at, path->points.items[point + 1].at};
}

static void set_speeds(const World *world, TrainPath *path)
{
    for (size_t i = path->points.count - 2; i > 0; i--) {
        PathPoint *point = &path->points.items[i];
        double on_m = point[1].along_m - point->along_m,
               back_m = point->along_m - point[-1].along_m;
        /* About the angle, in radians. */
        double turn = point_distance(segment_direction(piece(path, i - 1)),
                                     segment_direction(piece(path, i)));
        double radius_m = most(least(on_m, back_m), CURVE_LEAST_M) / most(turn, 1e-6);
        double curve = most(sqrt(world->rules->rail.curve_m_per_s2 * radius_m), CRAWL_M_PER_S);
        point->slow_m_per_s = least(point->limit_m_per_s, curve);
        if (point[1].slow_m_per_s * point[1].slow_m_per_s +
                2 * path->rules.braking_m_per_s2 * (point[1].slow_m - point->along_m) <
            point->slow_m_per_s * point->slow_m_per_s) {
            point->slow_m = point[1].slow_m;
            point->slow_m_per_s = point[1].slow_m_per_s;
        }
    }
}

/* A train halts with its middle at the stop, as far as the track allows. */
static bool place_stops(Points stops, TrainPath *path)
{
    const PathPoint *points = path->points.items;
    double total_m = points[path->points.count - 1].along_m, last_m = 0;
    size_t i = 0;
    FOR_EACH (stop, &stops) {
        for (;; i++) {
            if (i + 1 == path->points.count)
                return false;
            double at_m = points[i].along_m + point_distance(points[i].at, *stop);
            if (segment_distance(piece(path, i), *stop) < ON_TRACK_M &&
                at_m > last_m - ON_TRACK_M) {
                last_m = most(at_m, last_m);
                break;
            }
        }
        double length_m = path->rules.length_m;
        vec_push(&path->stops_m, least(most(last_m + length_m / 2, length_m), total_m));
    }
    return path->stops_m.count > 0;
}

static void find_berths(TrainPath *path)
{
    double end_m = path->stops_m.items[path->stops_m.count - 1], fouled_m = -INFINITY;
    while (path->blocks.items[path->blocks.count - 1].from_m >= end_m)
        path->blocks.count--;
    FOR_EACH (block, &path->blocks) {
        block->after_berth = block > path->blocks.items && block[-1].from_m < block->from_m &&
                             fouled_m <= block->from_m - path->rules.length_m;
        if (!block->directed)
            fouled_m = block->to_m;
    }
}

bool train_path_build(const World *world, TrainKind kind, Route route, Points stops,
                      TrainPath *path)
{
    *path = (TrainPath){.rules = world->rules->train[kind]};
    if (!lay_out(world, route, path) || !place_stops(stops, path))
        return false;
    set_speeds(world, path);
    find_berths(path);
    return true;
}

bool train_path_of(const World *world, Row row, TrainPath *path)
{
    const TrainTable *train = &world->train;
    return train_path_build(world, train->kind[row], table_route(&train->rows, train->route[row]),
                            table_ring(&train->rows, train->stops[row]), path);
}

void train_path_free(TrainPath *path)
{
    vec_free(&path->points);
    vec_free(&path->stops_m);
    vec_free(&path->blocks);
    vec_free(&path->crossings);
}

size_t train_path_point(const TrainPath *path, double along_m)
{
    size_t low = 0, high = path->points.count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (path->points.items[middle].along_m <= along_m)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Pose train_path_pose(const TrainPath *path, double along_m)
{
    size_t i = train_path_point(path, along_m);
    const PathPoint *point = &path->points.items[i];
    double share = (along_m - point->along_m) / most(point[1].along_m - point->along_m, 0.01);
    return (Pose){segment_at(piece(path, i), clamp(share, 0, 1)),
                  segment_direction(piece(path, i))};
}

BlockRange train_path_blocks(const TrainPath *path, double front_m, double authority_m)
{
    const PathBlock *blocks = path->blocks.items;
    BlockRange range = {0, path->blocks.count};
    for (size_t low = 0; low < range.end;) {
        size_t middle = (low + range.end) / 2;
        if (blocks[middle].from_m < authority_m)
            low = middle + 1;
        else
            range.end = middle;
    }
    range.first = range.end;
    while (range.first > 0 && blocks[range.first - 1].to_m > front_m - path->rules.length_m)
        range.first--;
    return range;
}
