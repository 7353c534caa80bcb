/* Tracks, stations, level crossings and trains. */
#include "sim/rail/signals.h"
#include "sim/rail/trains.h"
#include "view/layers/layers.h"
#include "world/level_crossings.h"
#include "world/roads.h"

/* The town is flat, so heights are made up: a bridge's, and the ramp that leads to it. */
#define DECK_M 6.0
#define RAMP_M 90.0
#define PLATFORM_M 100.0
#define PLATFORM_SIDE_M 2.0
#define FORESEEN_S 6.0
#define SAME_BARRIER_M 3.0

/* How far it is from a node to a bridge, other than back along a leg; at most `reach_m`. */
static double to_bridge_m(const World *world, Id node, Leg back, double reach_m)
{
    Route legs = track_node_legs(world, node);
    FOR_EACH (leg, &legs) {
        Row track = leg_track(world, *leg);
        /* No step is so short that a tangle of switches takes long. */
        double step_m = most(world->track.length_m[track], RAMP_M / 8);
        if (world->track.level[track] == TRACK_BRIDGE)
            return 0;
        if (*leg != back && step_m < reach_m)
            reach_m =
                step_m + to_bridge_m(world, track_leg_end(world, *leg), -*leg, reach_m - step_m);
    }
    return reach_m;
}

static double node_height_m(const World *world, Id node)
{
    return DECK_M * (1 - to_bridge_m(world, node, 0, RAMP_M) / RAMP_M);
}

void list_track(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const TrackTable *track = &world->track;
    IdList ids = {0};
    grid_find(&world->railway.grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row row = row_of(world, track, *id);
        Segment ends = track_segment(world, row);
        if (channel->key.level <= 1 || !track->siding[row])
            rows_add(rows, &(TrackRow){*id,
                                       {(Point[]){ends.a, ends.b}, 2},
                                       track->level[row],
                                       track->way[row] == TRACK_DOUBLE,
                                       track->siding[row],
                                       llround(10 * node_height_m(world, track->from_node[row])),
                                       llround(10 * node_height_m(world, track->to_node[row]))});
    }
    vec_free(&ids);
}

/* One on each side of its track, unless that is where another runs. */
static void add_platforms(const World *world, Row track, Point at, PointList *ends)
{
    Point along = segment_direction(track_segment(world, track));
    for (int side = -1; side <= 1; side += 2) {
        Point middle = point_step(at, point_right(along),
                                  side * (track_width_m(world, track) / 2 + PLATFORM_SIDE_M));
        if (track_near(world, middle, TRACK_SIDE_M + 1) != NO_ROW)
            continue;
        vec_push(ends, point_step(middle, along, -PLATFORM_M / 2));
        vec_push(ends, point_step(middle, along, PLATFORM_M / 2));
    }
}

void list_station(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    PointList platforms = {0};
    FOR_ROWS (row, &world->station) {
        Point at = station_point(world, row);
        if (!tile_holds(channel->key, at))
            continue;
        Row track = track_near(world, at, PLATFORM_REACH_M);
        platforms.count = 0;
        if (track != NO_ROW && world->track.level[track] != TRACK_TUNNEL)
            add_platforms(world, track, track_point_near(world, track, at), &platforms);
        double height_m = platforms.count ? node_height_m(world, world->track.from_node[track]) : 0;
        rows_add(rows, &(StationRow){world->station.rows.id[row],
                                     text_of(world, station, name, row),
                                     {&at, 1},
                                     points_of(&platforms),
                                     llround(10 * height_m)});
    }
    vec_free(&platforms);
}

static Point spot_point(const World *world, const CrossingSpot *spot, double beyond_m)
{
    Segment road = link_segment(world, row_of(world, link, spot->way));
    return point_step(road.a, segment_direction(road), spot->along_m + beyond_m);
}

static void add_barriers(const World *world, const CrossingSpot *spot, PointList *ends)
{
    Row link = row_of(world, link, spot->way);
    Point kerb = point_scale(kerb_side(world, segment_direction(link_segment(world, link))),
                             link_width_m(world, link) / 2);
    for (int side = -1; side <= 1; side += 2) {
        Point middle = spot_point(world, spot, side * spot->half_m);
        bool needed = track_near(world, middle, TRACK_SIDE_M + 1) == NO_ROW;
        for (size_t i = 0; i < ends->count; i += 2)
            needed &= segment_distance((Segment){ends->items[i], ends->items[i + 1]}, middle) >
                      SAME_BARRIER_M;
        if (!needed)
            continue;
        vec_push(ends, point_step(middle, kerb, -side));
        vec_push(ends, point_step(middle, kerb, side));
    }
}

void list_level_crossing(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    PointList barriers = {0};
    FOR_ROWS (row, &world->level_crossing) {
        Point at = level_crossing_point(world, row);
        Id id = world->level_crossing.rows.id[row];
        if (!tile_holds(channel->key, at))
            continue;
        barriers.count = 0;
        FOR_EACH (spot, &world->railway.on_links.spots) {
            if (spot->crossing == id)
                add_barriers(world, spot, &barriers);
        }
        rows_add(rows, &(LevelCrossingRow){
                           id, {&at, 1}, world->level_crossing.state[row], points_of(&barriers)});
    }
    vec_free(&barriers);
}

typedef struct {
    PointList path, heights;
} Trace;

static void trace_at(const World *world, Row train, const TrainPath *path, double along_m,
                     Trace *trace)
{
    size_t i = train_path_point(path, along_m);
    const PathPoint *point = &path->points.items[i];
    Leg leg = table_route(&world->train.rows, world->train.route[train]).items[i];
    Pose pose = train_path_pose(path, along_m);
    double share =
        clamp((along_m - point->along_m) / most(point[1].along_m - point->along_m, 0.01), 0, 1);
    double height_m = (1 - share) * node_height_m(world, track_leg_end(world, -leg)) +
                      share * node_height_m(world, track_leg_end(world, leg));
    vec_push(&trace->path, point_step(pose.at, point_right(pose.heading), point->side_m));
    vec_push(&trace->heights, (Point){path_length_m(points_of(&trace->path)),
                                      point->level == TRACK_TUNNEL ? -1 : height_m});
}

static void add_train(const World *world, Row row, const TrainPath *path, RowSet *rows)
{
    const TrainTable *train = &world->train;
    double speed = train->speed_m_per_s[row], front_m = train->offset_m[row];
    double rear_m = most(front_m - path->rules.length_m, 0);
    double end_m = least(front_m + FORESEEN_S * speed,
                         least(train->authority_m[row], path->stops_m.items[train->call[row]]));
    Trace trace = {0};
    trace_at(world, row, path, rear_m, &trace);
    for (size_t i = train_path_point(path, rear_m) + 1;
         i < path->points.count && path->points.items[i].along_m < end_m; i++)
        trace_at(world, row, path, path->points.items[i].along_m, &trace);
    trace_at(world, row, path, end_m, &trace);
    rows_add(rows, &(TrainRow){train->rows.id[row], train->kind[row],
                               text_of(world, train, name, row), speed > 0 ? world_tick(world) : 0,
                               llround(10 * speed), llround(10 * (front_m - rear_m)),
                               points_of(&trace.path), points_of(&trace.heights)});
    vec_free(&trace.path);
    vec_free(&trace.heights);
}

void list_train(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    FOR_ROWS (row, &world->train) {
        if (!train_is_on_track(world, row) || !tile_holds(channel->key, train_point(world, row)))
            continue;
        TrainPath own = {0};
        if (world->railway.occupied || train_path_of(world, row, &own))
            add_train(world, row, world->railway.occupied ? train_path(world, row) : &own, rows);
        train_path_free(&own);
    }
}
