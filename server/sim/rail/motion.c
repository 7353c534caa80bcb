#include "sim/rail/motion.h"

#define ARRIVED_M 0.05

/* The speed from which, after one more tick, braking comes to another speed at a distance. */
static double speed_for(const TrainPath *path, double then_m_per_s, double distance_m)
{
    double braking = path->rules.braking_m_per_s2, lost = braking * TICK_S;
    return most(sqrt(lost * lost + then_m_per_s * then_m_per_s + 2 * braking * distance_m) - lost,
                then_m_per_s);
}

TrainMotion train_move(const TrainPath *path, TrainMotion motion, double stand_m)
{
    double left_m = stand_m - motion.front_m;
    if (left_m < ARRIVED_M)
        return (TrainMotion){most(stand_m, motion.front_m), 0};
    const PathPoint *point = &path->points.items[train_path_point(path, motion.front_m)];
    double speed = least(motion.speed_m_per_s + path->rules.acceleration_m_per_s2 * TICK_S,
                         speed_for(path, 0, left_m));
    speed = least(speed, speed_for(path, point[1].slow_m_per_s, point[1].slow_m - motion.front_m));
    for (;; point--) {
        speed = least(speed, point->limit_m_per_s);
        if (point == path->points.items || point->along_m <= motion.front_m - path->rules.length_m)
            break;
    }
    return (TrainMotion){least(motion.front_m + speed * TICK_S, stand_m), speed};
}
