/* server/sim/traffic/idm.h
 *
 * The Intelligent Driver Model, in single precision and without branches, so that a loop over it
 * gives the same bits with and without vector instructions.
 */
#pragma once
#include "schema/rules.h"
#include <math.h>

#define OPEN_ROAD_M 1e9f
/* A held vehicle stops this far short of the end of its lane. */
#define STOP_SHORT_M 1.0f

typedef struct {
    float gap_m, headway_s, braking;
} Manner;

static inline Manner manner_of(const Rules *rules)
{
    return (Manner){(float)rules->traffic.gap_m, (float)rules->traffic.headway_s,
                    (float)rules->traffic.braking_m_per_s2};
}

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* 1 / (2 sqrt(a b)), which weighs the closing speed. */
static inline float idm_caution(Manner manner, float acceleration)
{
    return 0.5f / sqrtf(acceleration * manner.braking);
}

/* The share of its acceleration that the vehicle ahead takes from a driver. */
static inline float idm_crowding(Manner manner, float caution, float speed, float gap_m,
                                 float its_speed)
{
    float wanted_m =
        manner.gap_m + greater(speed * (manner.headway_s + (speed - its_speed) * caution), 0);
    float ratio = wanted_m / greater(gap_m, 0.01f);
    return ratio * ratio;
}

/* How near its junction a driver asks to be let in: still able to stop in comfort. */
static inline float asking_distance_m(Manner manner, float speed)
{
    return speed * (speed * (0.5f / manner.braking) + (float)TICK_S) + 5;
}
