#include "sim/air/steering.h"
#include "sim/air/register.h"
#include "world/air_buildings.h"

#define THERE_M 0.01
#define HEADROOM_M 1.0
/* A dodge is held this long after the encounter would have been. */
#define LINGER_S 2.0
/* Times air.near_miss_m. */
#define AMPLE_ROOM 1.5

static Stretch stretch_to(Vector from, Vector to, double speed_m_per_s)
{
    double ticks = ceil(vector_distance(from, to) / speed_m_per_s / TICK_S);
    return (Stretch){vector_scale(vector_sub(to, from), 1 / (ticks * TICK_S)), (int64_t)ticks};
}

Stretch steering_onward(const World *world, Vector from, Point goal)
{
    const DronesRules *rules = &world->rules->drones;
    Point here = vector_ground(from);
    double z_m;
    if (point_distance(here, goal) < THERE_M) {
        z_m = air_pad_m(world, goal);
        if (fabs(z_m - from.z) < THERE_M)
            return (Stretch){0};
    } else {
        z_m = from.z > rules->cruise_height_m - THERE_M ? from.z : rules->cruise_height_m;
        double roof_m = air_obstacle_m(world, vector_above(here, z_m), vector_above(goal, z_m));
        if (roof_m > 0)
            z_m = roof_m + rules->clearance_m + HEADROOM_M;
        if (z_m == from.z)
            return stretch_to(from, vector_above(goal, z_m), rules->cruise_m_per_s);
    }
    return stretch_to(from, vector_above(here, z_m), rules->climb_m_per_s);
}

Stretch steering_away(World *world, Row agent, double time_s)
{
    /* Ahead, to the right and up, as shares of its speeds. Keeping right comes first, as in the
     * rules of the air; the last is clear of buildings wherever the drone is. */
    static const Vector dodges[] = {
        {0.96, 0.28, 0}, {0.96, -0.28, 0}, {1, 0, 1},  {0.7, 0.7, 0}, {0.7, -0.7, 0}, {0, 0, 0},
        {0, 1, 0},       {0, -1, 0},       {-1, 0, 0}, {0, 1, 1},     {0, -1, 1},     {0, 0, 1},
    };
    const DronesRules *rules = &world->rules->drones;
    Vector here = agent_position(world, agent);
    Point ahead =
        segment_direction((Segment){{0, 0}, vector_ground(agent_flight(world, agent).velocity)});
    double now_s = air_now_s(world), ample_m = AMPLE_ROOM * world->rules->air.near_miss_m;
    double ticks = ceil((most(time_s - now_s, 0) + LINGER_S) / TICK_S);

    Stretch best = {.ticks = (int64_t)ticks};
    double best_m = -1;
    for (size_t i = 0; i < COUNT_OF(dodges) && best_m < ample_m; i++) {
        Point way = point_step(point_scale(ahead, dodges[i].x), point_right(ahead), dodges[i].y);
        Vector velocity = vector_above(point_scale(way, rules->cruise_m_per_s),
                                       dodges[i].z * rules->climb_m_per_s);
        /* From the next tick, since no dodge changes how near they are now. */
        Flight trial = {vector_along(here, velocity, TICK_S), velocity, now_s + TICK_S};
        double room_m = air_room_m(world, agent, &trial, now_s + ticks * TICK_S, ample_m);
        if (room_m > best_m &&
            (i + 1 == COUNT_OF(dodges) ||
             air_obstacle_m(world, here, vector_along(here, velocity, ticks * TICK_S)) == 0)) {
            best.velocity = velocity;
            best_m = room_m;
        }
    }
    return best;
}
