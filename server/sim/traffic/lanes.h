/* server/sim/traffic/lanes.h
 *
 * Who is behind whom, worked out afresh each tick from the vehicle table, so that an edit to the
 * roads or a load leaves nothing to repair.
 */
#pragma once
#include "world/world.h"

#define NO_CAR UINT32_MAX

/* A vehicle that is on the road, as the tick began. */
typedef struct {
    Row vehicle, link;
    uint32_t lane;  /* As the graph numbers them. */
    uint32_t ahead; /* The next car in its lane. */
    double offset_m, speed_m_per_s;

    /* The driver's plan. */
    double advance_m, new_speed_m_per_s;
    uint32_t blocker; /* The car that holds it back, in any lane. */
    uint32_t walk;    /* For finding gridlock. */
} Car;

typedef struct {
    uint32_t last;  /* The rearmost car. */
    double clear_m; /* Its offset, lowered as others enter during the tick. */
    int64_t fill;   /* The lane is empty unless this is the current one. */
} Lane;

typedef struct {
    VEC(Car) cars;
    VEC(Lane) lanes;
    int64_t fill;
} Lanes;

static inline uint32_t lane_number(const World *world, Row link, Leg leg, uint8_t lane)
{
    return world->graph.first_lane.items[(size_t)link * 2 + (leg < 0)] + lane;
}

static inline Lane lanes_get(const Lanes *lanes, uint32_t number)
{
    Lane lane = lanes->lanes.items[number];
    return lane.fill == lanes->fill ? lane : (Lane){NO_CAR, INFINITY, lanes->fill};
}

/* The lane that a driver takes on the next leg: their own, unless another has much more room. */
uint8_t lanes_choose(const Lanes *lanes, const World *world, Row link, Leg leg, uint8_t own);
void lanes_free(Lanes *lanes);
