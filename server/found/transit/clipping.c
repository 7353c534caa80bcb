#include "found/transit/clipping.h"
#include "found/import/rail_feed.h"
#include "found/import/stages.h"
#include "sim/rail/trains.h"
#include "sim/transit/carriers.h"

/* So that a stop which was put on the edge is on the map when it is imported again. */
#define LEEWAY_M 2.0
/* A shape that leaves the map this near to a track that does so is on that track. */
#define SAME_TRACK_M 600.0

typedef struct {
    const World *world;
    Box map;
    bool shaped, on_tracks;
} Clipper;

/* Moves the place where a line crosses the edge to the end of the track that it must be on. */
static Point onto_edge_track(const Clipper *clipper, Point crossing, Segment outward)
{
    const TrackNodeTable *node = &clipper->world->track_node;
    Point wanted = clipper->shaped ? crossing : outward.b, best = crossing;
    double best_m = clipper->shaped ? SAME_TRACK_M : point_distance(outward.a, outward.b);
    FOR_ROWS (row, node) {
        Point at = {node->x_m[row], node->y_m[row]};
        if (node->edge[row] && point_distance(at, wanted) < best_m) {
            best_m = point_distance(at, wanted);
            best = at;
        }
    }
    return best;
}

static double share_until(double from, double to, double low, double high)
{
    return to < low ? (low - from) / (to - from) : to > high ? (high - from) / (to - from) : 1;
}

static MatchedHalt edge_halt(const Clipper *clipper, const Waypoint *inside,
                             const Waypoint *outside)
{
    Box map = clipper->map;
    double share = least(share_until(inside->at.x, outside->at.x, map.min.x, map.max.x),
                         share_until(inside->at.y, outside->at.y, map.min.y, map.max.y));
    /* A gap in a shape has no place of its own. */
    Point at =
        share < 1 ? segment_at((Segment){inside->at, outside->at}, most(share, 0)) : inside->at;
    if (clipper->on_tracks)
        at = onto_edge_track(clipper, at, (Segment){inside->at, outside->at});
    double span_m = outside->along_m - inside->along_m;
    double way_m = least(point_distance(inside->at, at), fabs(span_m));
    return (MatchedHalt){
        .stop = NO_STOP, .along_m = inside->along_m + copysign(way_m, span_m), .at = at};
}

static void pass(Passage *passage, Point at)
{
    if (!passage->count)
        return;
    MatchedHalt *last = &passage->items[passage->count - 1];
    last->onward_m += point_distance(last->path.items[last->path.count - 1], at);
    vec_push(&last->path, at);
}

static void halt_at(Passage *passage, MatchedHalt halt)
{
    pass(passage, halt.at);
    vec_push(&halt.path, halt.at);
    vec_push(passage, halt);
}

static Match clip(const World *world, Guideway guideway, const Pattern *pattern)
{
    Clipper clipper = {world, box_grow(world->graph.bounds, FRAME_MARGIN_M),
                       .on_tracks = guideway == GUIDEWAY_TRACK};
    Waypoints points = waypoints_of(pattern, box_grow(clipper.map, LEEWAY_M));
    clipper.shaped = points.shaped;
    Match match = match_begin(guideway, &points);
    Passage passage = {0};
    for (size_t i = 0; i < points.count; i++) {
        const Waypoint *point = &points.items[i];
        if (point->beyond)
            continue;
        if (i > 0 && point[-1].beyond)
            halt_at(&passage, edge_halt(&clipper, point, point - 1));
        if (point->stop == NO_STOP) {
            pass(&passage, point->at);
        } else {
            match.fates.items[point->stop] = STOP_OUT_OF_THE_WAY;
            halt_at(&passage, (MatchedHalt){point->stop, point->along_m,
                                            .at = pattern->stops.items[point->stop]});
        }
        if (i + 1 < points.count && point[1].beyond)
            halt_at(&passage, edge_halt(&clipper, point, point + 1));
        if (i + 1 == points.count || point[1].beyond) {
            match_add_passage(&match, passage);
            passage = (Passage){0};
        }
    }
    vec_free(&points);
    return match;
}

static bool provide_track(World *world, TrainKind kind, Passage *passage, Points shape,
                          const char *const *stop_names)
{
    PointList stops = {0};
    VEC(const char *) names = {0};
    FOR_EACH (halt, passage) {
        vec_push(&stops, halt->at);
        vec_push(&names, halt->stop == NO_STOP ? NULL : stop_names[halt->stop]);
        vec_free(&halt->path);
    }
    RailPlan plan = {0};
    Error error;
    bool ok = rail_provide(world, kind, points_of(&stops), names.items, shape) &&
              train_plan(world, kind, points_of(&stops), &plan, &error);
    for (size_t i = 0; ok && i < plan.hops.count; i++)
        passage->items[i].onward_s = plan.hops.items[i].seconds * (1 + world->rules->lines.slack);
    rail_plan_free(&plan);
    vec_free(&stops);
    vec_free(&names);
    return ok;
}

Match match_to_tracks(World *world, TransitMode mode, const Pattern *pattern,
                      const char *const *names)
{
    Match match = clip(world, GUIDEWAY_TRACK, pattern);
    PointList shape = {0};
    FOR_EACH (point, &pattern->shape)
        vec_push(&shape, point->at);
    size_t kept = 0;
    FOR_EACH (passage, &match.passages) {
        if (provide_track(world, train_kind_of(mode), passage, points_of(&shape), names)) {
            match.passages.items[kept++] = *passage;
            continue;
        }
        FOR_EACH (halt, passage) {
            if (halt->stop != NO_STOP)
                match.fates.items[halt->stop] = STOP_WITHOUT_WAY;
        }
        passage_free(passage);
    }
    match.passages.count = kept;
    vec_free(&shape);
    return match;
}

Match match_to_water(const World *world, const Pattern *pattern)
{
    Match match = clip(world, GUIDEWAY_WATER, pattern);
    FOR_EACH (passage, &match.passages) {
        FOR_EACH (halt, passage)
            halt->onward_s =
                halt->onward_m * 3.6 / world->rules->transit[TRANSIT_FERRY].timetable_kmh;
    }
    return match;
}
