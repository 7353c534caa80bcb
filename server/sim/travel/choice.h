/* server/sim/travel/choice.h
 *
 * The choice of mode, by a logit on time, cost and comfort. One who leaves home chooses for the
 * whole round trip. A car or a bicycle then stays with them; without one, they choose again between
 * walking and transit for each journey. It only reads the world.
 */
#pragma once
#include "sim/travel/driving.h"
#include "sim/travel/riding/ride_plan.h"
#include "sim/travel/walk_course.h"

enum {
    TOUR_STOPS_MAX = 6,
    COMPANIONS_MAX = 4,
};

typedef struct {
    Id place;
    float beyond_m;
    uint16_t stay_min;
} TourStop;

typedef struct {
    Row person;
    Purpose purpose;
} Companion;

typedef struct {
    Row person;
    const Companion *companions;
    size_t companion_count;
    /* From where they are. If that is home, it ends there too. */
    TourStop stops[TOUR_STOPS_MAX + 2];
    size_t stop_count;
    int64_t tick; /* When they set out. */
} Tour;

/* How a journey is to be made. */
typedef struct {
    bool found;
    Mode mode;
    DrivePlan drive;
    WalkPlan walk;
    RidePlan ride;
} Way;

/* The way from the first stop to the second. It replaces what `way` held. The planner must be
 * fresh. */
void way_choose(Router *router, const World *world, const Tour *tour, Way *way);
/* For a tour from home: the mean loss of its journeys by each mode, without what is drawn for the
 * person; INFINITY by one that they cannot take. The planner must be fresh. */
void tour_losses(Router *router, const World *world, const Tour *tour, double losses[MODES]);
void way_free(Way *way);
/* What so much of a journey beyond the map takes. */
double beyond_s(const World *world, Mode mode, double metres);
