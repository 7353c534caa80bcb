#include "sim/travel/job_reach.h"
#include "sim/travel/isochrone.h"
#include "world/land.h"

#define LIMIT_S 1800.0
#define LEAST_SIDE_M 125.0

enum {
    SQUARES_MAX = 1000,
    STRIDE = 1009, /* A prime above that, so that a round fills in all over the map at once. */
};

static Point corner_of(const JobReach *reach, Point at)
{
    return (Point){floor(at.x / reach->side_m), floor(at.y / reach->side_m)};
}

static uint64_t key_of(const JobReach *reach, Point at)
{
    Point corner = corner_of(reach, at);
    return map_key((uint32_t)(int32_t)corner.x, (uint32_t)(int32_t)corner.y);
}

static double percent_at(const JobReach *reach, Point at)
{
    uint32_t index = reach->squares.count ? map_get(&reach->indexes, key_of(reach, at)) : 0;
    return index ? reach->squares.items[index - 1].percent : NAN;
}

/* Each starts from the home nearest to its middle. False if there would be too many. */
static bool list_squares(JobReach *reach, const World *world)
{
    FOR_ROWS (row, &world->building) {
        if (!world->building.residents[row])
            continue;
        Point at = building_point(world, row);
        uint32_t index = map_get(&reach->indexes, key_of(reach, at));
        if (!index || !reach->squares.count) {
            if (reach->squares.count == SQUARES_MAX)
                return false;
            vec_push(&reach->squares, (JobSquare){at, NAN});
            map_set(&reach->indexes, key_of(reach, at), (uint32_t)reach->squares.count);
            continue;
        }
        Point middle =
            point_scale(point_add(corner_of(reach, at), (Point){0.5, 0.5}), reach->side_m);
        JobSquare *square = &reach->squares.items[index - 1];
        if (point_distance(at, middle) < point_distance(square->from, middle))
            square->from = at;
    }
    return true;
}

void job_reach_begin(JobReach *reach, const World *world)
{
    JobReach next = {.side_m = LEAST_SIDE_M};
    while (!list_squares(&next, world)) {
        double side_m = next.side_m * 1.5;
        job_reach_free(&next);
        next.side_m = side_m;
    }
    FOR_EACH (square, &next.squares)
        square->percent = percent_at(reach, square->from);
    next.left = next.squares.count;
    job_reach_free(reach);
    *reach = next;
}

void job_reach_advance(JobReach *reach, const World *world, size_t squares)
{
    double jobs = 0;
    FOR_ROWS (row, &world->company)
        jobs += world->company.staff[row];
    for (; squares > 0 && reach->left > 0; squares--) {
        JobSquare *square = &reach->squares.items[--reach->left * STRIDE % reach->squares.count];
        double *link_s = isochrone(world, MODE_TRANSIT, square->from, LIMIT_S);
        square->percent = 100 * jobs_within(world, link_s) / most(jobs, 1);
        free(link_s);
    }
}

void job_reach_fill(const JobReach *reach, const World *world, double *percents)
{
    FOR_ROWS (row, &world->building) {
        if (world->building.residents[row])
            percents[row] = percent_at(reach, building_point(world, row));
    }
}

void job_reach_free(JobReach *reach)
{
    vec_free(&reach->squares);
    map_free(&reach->indexes);
    *reach = (JobReach){0};
}
