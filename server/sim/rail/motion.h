/* server/sim/rail/motion.h
 *
 * How a train is driven: at full power up to the limit, and on its service brake to each lower one
 * and to the place where it must stand, which it never passes.
 */
#pragma once
#include "world/train_path.h"

typedef struct {
    double front_m, speed_m_per_s;
} TrainMotion;

/* One tick on. */
TrainMotion train_move(const TrainPath *path, TrainMotion motion, double stand_m);

static inline double braking_distance_m(const TrainPath *path, double speed_m_per_s)
{
    return speed_m_per_s * speed_m_per_s / (2 * path->rules.braking_m_per_s2);
}
