/* server/sim/rail/trains.h
 *
 * Trains, as those who run them see them. One is started with all its stops, and is `due` until its
 * first platform is free. It is reported at each stop, the first included, and stands there until
 * it is told to depart; at the last, it is removed. One whose track has gone is `stranded` at its
 * x_m and y_m, and is reported in every tick until it is removed.
 */
#pragma once
#include "sim/rail/way.h"

/* From one stop to the next, with the line clear, and without the time spent at either. */
typedef struct {
    double seconds, metres;
    size_t first_point; /* It runs along RailPlan.line from this point to the next hop's. */
} RailHop;

typedef struct {
    VEC(RailHop) hops;
    PointList line;
} RailPlan;

/* What a train through two stops or more would do. It only reads a settled world. Free the plan in
 * either case. */
bool train_plan(const World *world, TrainKind kind, Points stops, RailPlan *plan, Error *error);
void rail_plan_free(RailPlan *plan);

/* Its id, or 0 if there is no way. */
Id train_start(World *world, TrainKind kind, Points stops, Id run, const char *name);
/* For one that is at a stop other than its last. */
void train_depart(World *world, Row row);
void train_remove(World *world, Row row);

/* The system. It leaves in world->railway.reported the trains that have reached a stop in this
 * tick, and those that are stranded. */
void trains_advance(World *world);

/* For track_works.c. The first builds its path, and fails as train_path_of does. */
bool train_take_way(World *world, Row row, const RailWay *way);
void train_put(World *world, Row row, double front_m);

static inline Point train_point(const World *world, Row train)
{
    return (Point){world->train.x_m[train], world->train.y_m[train]};
}
