#include "found/plan/trace.h"

#define TURN_RAD 0.1
#define SHORE_PULL_M 420.0
/* The cosine of the most by which a bridge may be askew. */
#define BRIDGE_COSINE 0.88

enum {
    TURNS_MAX = 4, /* Each way, in one step. */
    BRIDGE_STEPS_MAX = 22,
};

Point steer_square(Point axis, Point heading)
{
    if (fabs(point_dot(axis, heading)) < fabs(point_cross(axis, heading)))
        axis = point_right(axis);
    return point_scale(axis, point_dot(axis, heading) < 0 ? -1 : 1);
}

/* 0, then one turn left and right, then two, and so on. */
static Point nth_turn(Point heading, int n)
{
    int turns = n % 2 ? (n + 1) / 2 : -n / 2;
    return n ? point_turned(heading, turns * TURN_RAD) : heading;
}

static Point along_coast(const Raster *sea, double offset_m, Point at, Point heading)
{
    Point ahead = point_step(at, heading, 3 * STEP_M), inland = raster_uphill(sea, ahead, 130);
    Point along = point_scale(point_right(inland), point_cross(heading, inland) < 0 ? -1 : 1);
    return point_unit(
        point_step(along, inland, clamp((offset_m - raster_at(sea, ahead)) / 160, -0.35, 0.8)));
}

static Point along_bank(const Terrain *terrain, double offset_m, Point at, Point heading)
{
    Point best = heading;
    double best_cost = INFINITY;
    for (int n = 0; n <= 2 * TURNS_MAX; n++) {
        Point way = nth_turn(heading, n);
        double cost = n * 0.8;
        for (int steps = 1; steps <= 3; steps++)
            cost += fabs(terrain_dry_m(terrain, point_step(at, way, steps * STEP_M)) - offset_m);
        if (cost < best_cost) {
            best_cost = cost;
            best = way;
        }
    }
    return best;
}

static Point round_centre(const Terrain *terrain, Point centre, Point at, Point heading)
{
    double shore = most(1 - terrain_dry_m(terrain, at) / SHORE_PULL_M, 0);
    return point_unit(point_step(steer_square(point_unit(point_sub(at, centre)), heading),
                                 steer_square(raster_uphill(&terrain->water, at, 90), heading),
                                 3 * shore * shore));
}

Point steer(const Draft *draft, const Habit *habit, Point at, Point heading)
{
    double wander = 0;
    if (habit->wander > 0)
        wander = habit->wander * 2 *
                 noise_rough(noise_new(draft->seed, "wandering", habit->wander_m), at, 2);
    Point wish = habit->aim;
    switch (habit->guide) {
    case GUIDE_FREE:
        return point_turned(heading, clamp(habit->bend + wander, -0.3, 0.3));
    case GUIDE_GRID:
        return steer_square(habit->aim, heading);
    case GUIDE_BANK:
        return along_bank(&draft->terrain, habit->offset_m, at, heading);
    case GUIDE_BEARING:
        break;
    case GUIDE_RINGS:
        wish = round_centre(&draft->terrain, habit->aim, at, point_turned(heading, -wander));
        break;
    case GUIDE_COAST:
        wish = along_coast(&draft->terrain.sea, habit->offset_m, at, heading);
        break;
    }
    return point_unit(point_step(heading, point_turned(wish, wander), 0.25));
}

/* The steps to the far bank, or 0 if a bridge cannot go this way. */
static int bridge_steps(const Terrain *terrain, Point at, Point heading)
{
    bool crossed = false;
    for (int step = 1; step <= BRIDGE_STEPS_MAX; step++) {
        Point next = point_step(at, heading, step * STEP_M);
        double dry_m = terrain_dry_m(terrain, next);
        if (raster_at(&terrain->sea, next) < BANK_M || (!crossed && step > 5))
            return 0;
        if (crossed && dry_m > BANK_M + 8)
            return step;
        if (crossed || dry_m > 2)
            continue;
        const Reach *reach = terrain_reach(terrain, next);
        if (reach == terrain->river.items ||
            fabs(point_cross(heading, segment_direction((Segment){reach[-1].at, reach->at}))) <
                BRIDGE_COSINE)
            return 0;
        crossed = true;
    }
    return 0;
}

static bool stays_dry(const Terrain *terrain, Point at, Point heading, int steps)
{
    for (int half = 1; half <= 2 * steps; half++) {
        if (terrain_dry_m(terrain, point_step(at, heading, half * STEP_M / 2)) < BANK_M)
            return false;
    }
    return true;
}

int steer_past_water(const Terrain *terrain, const Habit *habit, Point at, Point *heading)
{
    if (habit->guide == GUIDE_BANK || habit->kind >= ROAD_STREET)
        return stays_dry(terrain, at, *heading, 1);
    if (stays_dry(terrain, at, *heading, 4))
        return 1;
    for (int n = 0; habit->bridges && n <= 2 * TURNS_MAX; n++) {
        int steps = bridge_steps(terrain, at, nth_turn(*heading, n));
        if (steps) {
            *heading = nth_turn(*heading, n);
            return steps;
        }
    }
    /* Roads between towns find a way round; the others run down to the waterfront. */
    if (habit->guide != GUIDE_RINGS) {
        Point inland = raster_uphill(&terrain->water, point_step(at, *heading, STEP_M), STEP_M);
        double turn = point_cross(*heading, inland) < 0 ? -TURN_RAD : TURN_RAD;
        for (int n = 0; n < TURNS_MAX && !stays_dry(terrain, at, *heading, 4); n++)
            *heading = point_turned(*heading, turn);
    }
    return stays_dry(terrain, at, *heading, 1);
}
