#include "found/tracts.h"
#include "common/text.h"
#include "found/needs.h"
#include "found/point_file.h"
#include "world/land.h"
#include <string.h>

#define COUNT_MAX 1e9
#define REACH_MIN_M 150.0

enum {
    /* A tract reaches as far as the last of so many of the nearest other points. */
    NEIGHBOURS = 3
};

static bool read_count(const char *column, const char *text, double *count, Error *error)
{
    *count = NAN;
    return !*text || strcmp(text, "NA") == 0 ||
           (text_to_real(text, count) && *count >= 0 && *count <= COUNT_MAX) ||
           error_set(error, "%s '%.40s' is not a number from 0 to %.0f; leave it empty if unknown",
                     column, text, COUNT_MAX);
}

static bool read_tract(void *context, Point at, char **cells, Error *error)
{
    Tracts *tracts = context;
    Tract tract = {.at = at};
    if (!read_count("population", cells[0], &tract.people, error) ||
        !read_count("jobs", cells[1], &tract.jobs, error) ||
        !read_count("schools", cells[2], &tract.schools, error))
        return false;
    vec_push(&tracts->all, tract);
    return true;
}

/* Its place along a Z-order curve, to the centimetre. */
static uint64_t curve_position(Point at)
{
    uint64_t x = (uint64_t)round((at.x + MAP_LIMIT_M) * 100),
             y = (uint64_t)round((at.y + MAP_LIMIT_M) * 100), position = 0;
    for (int bit = 0; bit < 32; bit++)
        position |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return position;
}

static double sum_of_known(double a, double b)
{
    return isnan(a) ? b : isnan(b) ? a : a + b;
}

/* Rows for one point, such as one for each age group, are added up. */
static void arrange(Tracts *tracts)
{
    Tract *rows = memory_copy(tracts->all.items, tracts->all.count * sizeof *rows), *last = NULL;
    Heap order = {0};
    for (uint32_t i = 0; i < tracts->all.count; i++)
        heap_push(&order, curve_position(rows[i].at), i);
    for (tracts->all.count = 0; order.count;) {
        const Tract *row = &rows[heap_pop(&order).value];
        if (last && point_distance(last->at, row->at) == 0) {
            last->people = sum_of_known(last->people, row->people);
            last->jobs = sum_of_known(last->jobs, row->jobs);
            last->schools = sum_of_known(last->schools, row->schools);
            continue;
        }
        *(last = &tracts->all.items[tracts->all.count++]) = *row;
        point_tree_add(&tracts->index, row->at, 1);
    }
    vec_free(&order);
    free(rows);
}

static void find_reach(Tracts *tracts, Tract *tract)
{
    uint32_t taken[NEIGHBOURS + 1];
    Point furthest = tract->at;
    size_t count = 0;
    for (; count < COUNT_OF(taken) && count < tracts->all.count; count++) {
        taken[count] = point_tree_nearest(&tracts->index, tract->at, 1);
        point_tree_set_room(&tracts->index, taken[count], 0);
        furthest = tracts->all.items[taken[count]].at;
    }
    tract->reach_m = count == 1 ? INFINITY : most(point_distance(tract->at, furthest), REACH_MIN_M);
    while (count)
        point_tree_set_room(&tracts->index, taken[--count], 1);
}

static void estimate_unknowns(Tracts *tracts, const World *world)
{
    double *housed = memory_new(tracts->all.count, sizeof *housed), beside_jobs = 0, jobs = 0;
    FOR_ROWS (row, &world->building) {
        uint32_t tract = tracts_find(tracts, building_point(world, row));
        if (tract != NO_POINT)
            housed[tract] += home_usual_residents(world, row);
    }
    FOR_EACH (tract, &tracts->all) {
        if (isnan(tract->people))
            tract->people = housed[tract - tracts->all.items];
        tracts->people += tract->people;
        jobs += isnan(tract->jobs) ? 0 : tract->jobs;
        beside_jobs += isnan(tract->jobs) ? 0 : tract->people;
    }
    FOR_EACH (tract, &tracts->all) {
        if (isnan(tract->jobs))
            tract->jobs = beside_jobs > 0 ? tract->people * jobs / beside_jobs : 0;
        tracts->jobs += tract->jobs;
    }
    free(housed);
}

bool tracts_read(Tracts *tracts, const char *path, const World *world, Progress *progress,
                 Error *error)
{
    PointFile file = {{"population", "jobs", "schools"},
                      .required = 1,
                      .numbers = 3,
                      .may_overhang = true,
                      .take = read_tract,
                      .context = tracts};
    if (!point_file_read(&file, path, world, progress, error))
        return false;
    arrange(tracts);
    FOR_EACH (tract, &tracts->all)
        find_reach(tracts, tract);
    estimate_unknowns(tracts, world);
    return tracts->people >= 0.5 || error_set(error, "%s has no population on the map", path);
}

uint32_t tracts_find(Tracts *tracts, Point at)
{
    uint32_t nearest = point_tree_nearest(&tracts->index, at, 1);
    const Tract *tract = &tracts->all.items[nearest];
    return point_distance(tract->at, at) <= tract->reach_m ? nearest : NO_POINT;
}

void tracts_free(Tracts *tracts)
{
    vec_free(&tracts->all);
    point_tree_free(&tracts->index);
}

/* `left` has what each tract has yet to place. */
static void overflow(const Tracts *tracts, const World *world, double *left, Quotas *quotas)
{
    PointTree roomy = {0};
    FOR_EACH (quota, quotas)
        point_tree_add(&roomy, building_point(world, quota->building), quota->count < quota->room);
    for (size_t i = 0; i < tracts->all.count && quotas->count; i++) {
        for (uint32_t next; left[i] > 0 && (next = point_tree_nearest(
                                                &roomy, tracts->all.items[i].at, 1)) != NO_POINT;) {
            Quota *quota = &quotas->items[next];
            double taken = least(left[i], quota->room - quota->count);
            point_tree_set_room(&roomy, next, taken == left[i]);
            quota->count += taken;
            left[i] -= taken;
        }
    }
    point_tree_free(&roomy);
}

void tracts_apportion(Tracts *tracts, const World *world, Counted counted, double total,
                      Quotas *quotas)
{
    size_t count = tracts->all.count;
    double *room = memory_new(count, sizeof *room), *left = memory_new(count, sizeof *left);
    double *full = memory_new(count, sizeof *full);
    Heap order = {0};
    for (uint32_t i = 0; i < quotas->count; i++) {
        uint32_t tract = tracts_find(tracts, building_point(world, quotas->items[i].building));
        heap_push(&order, tract, i);
        if (tract != NO_POINT)
            room[tract] += quotas->items[i].room;
    }
    for (size_t i = 0; i < count; i++) {
        const Tract *tract = &tracts->all.items[i];
        double wanted = total * (counted == OF_JOBS ? tract->jobs / tracts->jobs
                                                    : tract->people / tracts->people);
        full[i] = wanted < room[i] ? wanted / room[i] : 1;
        left[i] = wanted - room[i];
    }
    Quotas arranged = {0};
    while (order.count) {
        HeapItem next = heap_pop(&order);
        Quota quota = quotas->items[next.value];
        if (next.key != NO_POINT) {
            quota.count = quota.room * full[next.key];
            quota.in_tract = room[next.key] * full[next.key];
        }
        vec_push(&arranged, quota);
    }
    vec_free(quotas);
    *quotas = arranged;
    overflow(tracts, world, left, quotas);
    vec_free(&order);
    free(room);
    free(left);
    free(full);
}
