#include "sim/rail/track_works.h"
#include "sim/rail/signals.h"
#include "sim/rail/trains.h"

TrackWorks track_works_begin(World *world)
{
    TrainTable *train = &world->train;
    TrackWorks works = {0};
    signals_occupy(world);
    FOR_ROWS (row, train) {
        if (train->state[row] == TRAIN_STRANDED)
            continue;
        const TrainPath *path = train_path(world, row);
        vec_push(&works,
                 (TrainPlace){train->rows.id[row], train->state[row],
                              train_path_pose(path, train->offset_m[row] - path->rules.length_m)});
        train->state[row] = TRAIN_STRANDED;
    }
    world->railway.occupied = false;
    return works;
}

/* Its stops keep their numbers, and those that it has left are put where it is. */
static bool find_way_on(const World *world, Row row, const TrainPlace *place, RailWay *way,
                        double *rear_m)
{
    const TrainTable *train = &world->train;
    Points stops = table_ring(&train->rows, train->stops[row]);
    PointList ahead = {0};
    vec_push(&ahead, place->rear.at);
    for (size_t i = train->call[row]; i < stops.count; i++)
        vec_push(&ahead, stops.items[i]);
    bool found = rail_way_find(world, train->kind[row], points_of(&ahead), &place->rear.heading,
                               way, &(Error){""});
    if (found) {
        *rear_m =
            point_distance(track_leg_segment(world, way->legs.items[0]).a, way->stops.items[0]);
        PointList moved = way->stops;
        ahead.count = 0;
        for (size_t i = 0; i < stops.count; i++)
            vec_push(&ahead, moved.items[i < train->call[row] ? 0 : i - train->call[row] + 1]);
        way->stops = ahead;
        ahead = moved;
    }
    vec_free(&ahead);
    return found;
}

static bool put_back(World *world, Row row, const TrainPlace *place)
{
    TrainTable *train = &world->train;
    const TrainPath *path = train_path(world, row);
    RailWay way;
    double rear_m = INFINITY;
    bool found =
        place->state == TRAIN_DUE
            ? rail_way_find(world, train->kind[row], table_ring(&train->rows, train->stops[row]),
                            NULL, &way, &(Error){""})
            : find_way_on(world, row, place, &way, &rear_m);
    found = found && train_take_way(world, row, &way);
    rail_way_free(&way);
    if (!found)
        return false;
    train_put(world, row,
              least(rear_m + path->rules.length_m, path->stops_m.items[train->call[row]]));
    if (place->state == TRAIN_DUE)
        return true;
    Id blocker;
    double offered_m = signals_offer(world, row, train->offset_m[row], &blocker);
    if (offered_m < 0)
        return false;
    train->authority_m[row] = offered_m;
    signals_hold(world, row);
    return true;
}

static void remove_bare_nodes(World *world)
{
    Map used = {0};
    FOR_ROWS (row, &world->track) {
        map_add(&used, world->track.from_node[row]);
        map_add(&used, world->track.to_node[row]);
    }
    FOR_ROWS (row, &world->track_node) {
        if (!map_get(&used, world->track_node.rows.id[row]))
            table_remove(&world->track_node.rows, row);
    }
    map_free(&used);
}

void track_works_end(World *world, TrackWorks *works)
{
    TrainTable *train = &world->train;
    remove_bare_nodes(world);
    world->railway.stale = true;
    world_settle(world);
    signals_occupy(world);
    FOR_EACH (place, works) {
        Row row = table_row(&train->rows, place->train);
        train->blocker[row] = 0;
        if (put_back(world, row, place))
            train->state[row] = (uint8_t)place->state;
        else
            train->speed_m_per_s[row] = 0;
    }
    vec_free(works);
}
