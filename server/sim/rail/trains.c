#include "sim/rail/trains.h"
#include "sim/rail/barriers.h"
#include "sim/rail/motion.h"
#include "sim/rail/signals.h"
#include "sim/rail/stations.h"

/* A driver asks for more authority this long before they would have to brake, and for this far. */
#define SIGHTING_S 6.0
#define AUTHORITY_STEP_M 150.0

enum {
    /* One that has been refused asks again this often. */
    ASKING_TICKS = 4
};

static RailHop plan_hop(const TrainPath *path, size_t stop, PointList *line)
{
    double from_m = path->stops_m.items[stop], to_m = path->stops_m.items[stop + 1];
    RailHop hop = {0, to_m - from_m, line->count - 1};
    for (TrainMotion motion = {from_m, 0}; motion.front_m < to_m; hop.seconds += TICK_S)
        motion = train_move(path, motion, to_m);
    double half_m = path->rules.length_m / 2;
    FOR_EACH (point, &path->points) {
        if (point->along_m > from_m - half_m && point->along_m < to_m - half_m)
            vec_push(line, point->at);
    }
    return hop;
}

bool train_plan(const World *world, TrainKind kind, Points stops, RailPlan *plan, Error *error)
{
    RailWay way;
    TrainPath path = {0};
    *plan = (RailPlan){0};
    bool found = rail_way_find(world, kind, stops, NULL, &way, error) &&
                 (train_path_build(world, kind, (Route){way.legs.items, way.legs.count},
                                   points_of(&way.stops), &path) ||
                  error_set(error, "its stops are too close together"));
    for (size_t i = 0; found && i < stops.count; i++) {
        if (i > 0) {
            RailHop hop = plan_hop(&path, i - 1, &plan->line);
            vec_push(&plan->hops, hop);
        }
        vec_push(&plan->line, way.stops.items[i]);
    }
    train_path_free(&path);
    rail_way_free(&way);
    return found;
}

void rail_plan_free(RailPlan *plan)
{
    vec_free(&plan->hops);
    vec_free(&plan->line);
}

void train_put(World *world, Row row, double front_m)
{
    Point at = point_round_cm(train_path_pose(train_path(world, row), front_m).at);
    world->train.offset_m[row] = front_m;
    world->train.x_m[row] = at.x;
    world->train.y_m[row] = at.y;
}

bool train_take_way(World *world, Row row, const RailWay *way)
{
    TrainTable *train = &world->train;
    train->route[row] = table_store(&train->rows, way->legs.items, way->legs.count * sizeof(Leg));
    train->stops[row] = table_store_points(&train->rows, points_of(&way->stops));
    return train_path_of(world, row, train_path(world, row));
}

Id train_start(World *world, TrainKind kind, Points stops, Id run, const char *name)
{
    TrainTable *train = &world->train;
    RailWay way;
    Id id = 0;
    if (rail_way_find(world, kind, stops, NULL, &way, &(Error){""})) {
        signals_occupy(world);
        Row row = table_add(&train->rows);
        vec_push(&world->railway.paths, (TrainPath){0});
        train->kind[row] = (uint8_t)kind;
        train->run[row] = run;
        train->name[row] = table_store_text(&train->rows, name);
        if (train_take_way(world, row, &way))
            train_put(world, row, train_path(world, row)->stops_m.items[0]);
        else
            train_remove(world, row);
        id = train->rows.id[row];
    }
    rail_way_free(&way);
    return id;
}

void train_depart(World *world, Row row)
{
    TrainTable *train = &world->train;
    assert(train->state[row] == TRAIN_AT_STOP &&
           train->call[row] + 1 < table_ring(&train->rows, train->stops[row]).count);
    train->state[row] = TRAIN_RUNNING;
    train->call[row]++;
}

void train_remove(World *world, Row row)
{
    if (world->railway.occupied) {
        signals_release(world, row);
        train_path_free(train_path(world, row));
    }
    table_remove(&world->train.rows, row);
}

static void call_at_stop(World *world, Row row)
{
    TrainTable *train = &world->train;
    train->state[row] = TRAIN_AT_STOP;
    train->speed_m_per_s[row] = 0;
    train->blocker[row] = train->level_crossing[row] = 0;
    station_count_call(world, table_ring(&train->rows, train->stops[row]).items[train->call[row]]);
    vec_push(&world->railway.reported, train->rows.id[row]);
}

/* The authority that it is given, or -1. */
static double ask(World *world, Row row, double wanted_m)
{
    Id blocker;
    double offered_m = signals_offer(world, row, wanted_m, &blocker);
    world->train.blocker[row] = offered_m < 0 ? blocker : 0;
    return offered_m;
}

static bool may_ask(const World *world, Row row)
{
    return !world->train.blocker[row] || world_tick(world) % ASKING_TICKS == 0;
}

static void enter(World *world, Row row)
{
    TrainTable *train = &world->train;
    double front_m = train->offset_m[row];
    double offered_m = may_ask(world, row) ? ask(world, row, front_m) : -1;
    const PathCrossing *open = offered_m < 0 ? NULL : barriers_call(world, row, front_m);
    train->level_crossing[row] = open ? open->id : 0;
    if (offered_m < 0 || open) {
        train->held_ticks[row]++;
        return;
    }
    train->authority_m[row] = offered_m;
    signals_hold(world, row);
    call_at_stop(world, row);
}

static void drive(World *world, Row row)
{
    TrainTable *train = &world->train;
    const TrainPath *path = train_path(world, row);
    TrainMotion motion = {train->offset_m[row], train->speed_m_per_s[row]};
    double stop_m = path->stops_m.items[train->call[row]];
    double needed_m = motion.front_m + braking_distance_m(path, motion.speed_m_per_s) +
                      SIGHTING_S * most(motion.speed_m_per_s, 1);
    if (train->authority_m[row] < least(needed_m, stop_m) && may_ask(world, row))
        train->authority_m[row] = most(train->authority_m[row],
                                       ask(world, row, least(needed_m + AUTHORITY_STEP_M, stop_m)));

    double stand_m = least(stop_m, train->authority_m[row]);
    const PathCrossing *open = barriers_call(world, row, stand_m);
    motion = train_move(path, motion, open ? open->from_m : stand_m);
    train->speed_m_per_s[row] = motion.speed_m_per_s;
    train->level_crossing[row] = open && motion.speed_m_per_s == 0 ? open->id : 0;
    train_put(world, row, motion.front_m);
    signals_hold(world, row);
    if (motion.front_m >= stop_m)
        call_at_stop(world, row);
    else if (motion.speed_m_per_s == 0)
        train->held_ticks[row]++;
}

void trains_advance(World *world)
{
    const TrainTable *train = &world->train;
    world->railway.reported.count = 0;
    stations_keep_time(world);
    if (!train->rows.count)
        return;
    signals_occupy(world);
    FOR_ROWS (row, train) {
        if (train->state[row] == TRAIN_DUE)
            enter(world, row);
        else if (train->state[row] == TRAIN_RUNNING)
            drive(world, row);
        else if (train->state[row] == TRAIN_AT_STOP)
            barriers_call(world, row, train->offset_m[row]);
        else
            vec_push(&world->railway.reported, train->rows.id[row]);
    }
}
