/* The path and speed by which clients move a vehicle on. */
#include "protocol/replica.h"
#include "view/layers/tracks.h"

/* Under the protocol's promise of 2 m by what rounding to decimetres can add. */
#define STRAY_M 1.8
#define PATH_AHEAD_S 10.0
#define SPEED_AHEAD_S 1.25
#define PATH_LEAST_M 8.0
/* A chord of an arc is about a quarter of this from it. */
#define SWERVE_M 0.8
#define STEP_LEAST_M 2.0
#define STANDING_M_PER_S 0.3

static int level_of(const World *world, Row vehicle)
{
    Row link = vehicle_link(world, vehicle);
    return world->link.bridge[link] - world->link.tunnel[link];
}

/* Whether a line will do for the way between two poses that are `step_m` apart along it. */
static bool is_straight(Pose from, Pose to, double step_m)
{
    Point chord = point_sub(to.at, from.at);
    return fabs(point_cross(from.heading, chord)) < SWERVE_M &&
           fabs(point_cross(to.heading, chord)) < SWERVE_M &&
           fabs(point_dot(from.heading, chord) - step_m) < SWERVE_M;
}

/* Halves each step until it is straight. Returns the path's length. */
static double trace_ahead(Forecast *forecast, const World *world, Row row, Pose from,
                          double wanted_m)
{
    size_t *count = &forecast->row.path.count;
    double done_m = 0, length_m = 0, step_m = wanted_m;
    while (done_m < wanted_m && *count < TRACK_POINTS) {
        Pose to = vehicle_pose(world, row, done_m + step_m);
        if (step_m > STEP_LEAST_M && !is_straight(from, to, step_m)) {
            step_m /= 2;
            continue;
        }
        double chord_m = point_distance(from.at, to.at);
        if (chord_m == 0) /* Its route ends here. */
            break;
        forecast->path[(*count)++] = to.at;
        length_m += chord_m;
        done_m += step_m;
        step_m = most(least(step_m * 8, wanted_m - done_m), STEP_LEAST_M);
        from = to;
    }
    return length_m;
}

static void lay_path(Forecast *forecast, const World *world, Row row, Pose pose, double speed)
{
    const VehicleTable *vehicle = &world->vehicle;
    forecast->row = (VehicleRow){
        .id = vehicle->rows.id[row],
        .person = vehicle->person[row],
        .tick = world_tick(world),
        .speed_dm_per_s = llround(speed * 10),
        .path = {forecast->path, 1},
        .kind = vehicle->kind[row],
        .length_dm = llround(world->rules->vehicle[vehicle->kind[row]].length_m * 10),
        .level = forecast->row.level,
    };
    forecast->path[0] = pose.at;
    forecast->renew_tick = INFINITY;
    if (speed > 0) {
        double length_m =
            trace_ahead(forecast, world, row, pose, most(speed * PATH_AHEAD_S, PATH_LEAST_M));
        forecast->renew_tick = (double)world_tick(world) + 0.75 * length_m / speed / WIRE_TICK_S;
    }
    /* Only to say which way it faces. */
    if (forecast->row.path.count == 1)
        forecast->path[forecast->row.path.count++] =
            point_add(pose.at, point_scale(pose.heading, PATH_LEAST_M));
}

bool vehicle_is_standing(const World *world, Row vehicle)
{
    return world->vehicle.speed_m_per_s[vehicle] < STANDING_M_PER_S;
}

/* While a vehicle gathers speed or brakes, the speed of a moment on stays true for twice as long.
 */
static double speed_to_come(Forecast *forecast, const World *world, Row row)
{
    double speed = world->vehicle.speed_m_per_s[row];
    double since_s = (double)(world_tick(world) - forecast->seen_tick) * WIRE_TICK_S;
    double gain = forecast->row.id && since_s > 0 ? (speed - forecast->seen_m_per_s) / since_s : 0;
    forecast->seen_tick = world_tick(world);
    forecast->seen_m_per_s = speed;
    return most(speed + gain * SPEED_AHEAD_S, speed / 2);
}

void forecast_renew(Track *track, const World *world, Row row)
{
    if (!track->forecast)
        track->forecast = memory_new(1, sizeof *track->forecast);
    Forecast *told = track->forecast;
    double tick = (double)world_tick(world);
    int level = level_of(world, row);
    bool standing = vehicle_is_standing(world, row);
    double speed = speed_to_come(told, world, row);
    if (told->row.id && told->standing == standing && told->row.level == level &&
        tick <= told->renew_tick &&
        point_distance(vehicle_position(&told->row, tick), track->pose.at) <= STRAY_M)
        return;
    told->standing = standing;
    told->row.level = level;
    lay_path(told, world, row, track->pose, standing ? 0 : speed);
}
