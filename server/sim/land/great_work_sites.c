#include "sim/land/great_work_sites.h"
#include "base/maths.h"
#include "world/great_works.h"
#include "world/roads.h"
#include "world/tracks.h"

#define FURTHEST_M 6000.0
/* The search's step grows from this by a share of the distance. */
#define STEP_M 10.0
#define STEP_SHARE 0.03
/* How far the walls may be from a street to be beside it, and the centre to be behind it. */
#define BESIDE_M 22.0
#define BEHIND_M 150.0
#define YARD_M 3.0
#define WATERSIDE_M 60.0
/* From the main station to the platforms that it serves. */
#define CONCOURSE_M 250.0

/* The point of a shore in these districts that is nearest to another. */
static bool find_shore(const World *world, const bool *districts, Point near, Point *shore)
{
    double least_m = INFINITY;
    FOR_ROWS (area, &world->area) {
        Points outline = area_outline(world, area);
        for (size_t i = 0; world->area.kind[area] == AREA_WATER && i < outline.count; i++) {
            double distance_m = point_distance(outline.items[i], near);
            if (distance_m < least_m && districts[district_at(world, outline.items[i])]) {
                least_m = distance_m;
                *shore = outline.items[i];
            }
        }
    }
    return isfinite(least_m);
}

/* Likewise, of the stations. */
static bool find_station(const World *world, const bool *districts, Point near, Point *found)
{
    double least_m = INFINITY;
    FOR_ROWS (station, &world->station) {
        Point at = station_point(world, station);
        if (point_distance(at, near) < least_m && districts[district_at(world, at)]) {
            least_m = point_distance(at, near);
            *found = at;
        }
    }
    return isfinite(least_m);
}

static bool is_by_water(const World *world, Point point)
{
    IdList near = {0};
    grid_find(&world->area_grid, box_around(point, WATERSIDE_M), &near);
    bool found = false;
    FOR_EACH (id, &near) {
        Row area = row_of(world, area, *id);
        found = found ||
                (world->area.kind[area] == AREA_WATER &&
                 ring_distance(area_outline(world, area), (Segment){point, point}) <= WATERSIDE_M);
    }
    vec_free(&near);
    return found;
}

/* Returns how far a site there is from its street, or infinity if there can be none. */
static double try_site(const World *world, Row work, Point centre, Siting *siting)
{
    const BuildingRules *rules = &world->rules->building[work_building_kind(work)];
    if (grid_nearest(&world->building_grid, centre, rules->depth_m / 2, NULL, NULL))
        return INFINITY;
    Row link = land_nearest_street(world, centre);
    if (link == NO_ROW || !link_is_in_main_piece(world, link) ||
        world->link.kind[link] == ROAD_MOTORWAY)
        return INFINITY;
    Segment street = link_segment(world, link);
    double distance_m = segment_distance(street, centre);
    Point yard[4];
    rectangle(centre, segment_direction(street), rules->width_m + 2 * YARD_M,
              rules->depth_m + 2 * YARD_M, yard);
    if (distance_m > BEHIND_M || !box_is_on_map(ring_box((Points){yard, 4})) ||
        land_obstacle(world, (Points){yard, 4}).id || land_is(world, centre, AREA_PARK) ||
        (work == WORK_HARBOUR && !is_by_water(world, centre)) ||
        (work == WORK_STATION && station_near(world, centre, CONCOURSE_M) == NO_ROW))
        return INFINITY;
    siting->kind = work_building_kind(work);
    rectangle(centre, segment_direction(street), rules->width_m, rules->depth_m, siting->corners);
    return distance_m - rules->depth_m / 2;
}

static bool search(const World *world, Row work, const bool *districts, Point near, Siting *siting)
{
    if ((work == WORK_HARBOUR && !find_shore(world, districts, near, &near)) ||
        (work == WORK_STATION && !find_station(world, districts, near, &near)))
        return false;
    double least_m = INFINITY, furthest_m = FURTHEST_M, radius_m = 0;
    while (radius_m <= furthest_m && least_m > BESIDE_M) {
        double step_m = STEP_M + STEP_SHARE * radius_m;
        int points = (int)(2 * PI * radius_m / step_m) + 1;
        for (int i = 0; i < points; i++) {
            double angle = 2 * PI * i / points;
            Point centre = point_step(near, (Point){maths_cos(angle), maths_sin(angle)}, radius_m);
            Siting tried;
            double distance_m = districts[district_at(world, centre)]
                                    ? try_site(world, work, centre, &tried)
                                    : INFINITY;
            if (distance_m < least_m) {
                least_m = distance_m;
                *siting = tried;
                furthest_m = least(furthest_m, 2 * radius_m + BEHIND_M);
            }
        }
        radius_m += step_m;
    }
    return isfinite(least_m);
}

bool work_find_site(const World *world, Row work, Row district, Point near, Siting *siting)
{
    bool districts[DISTRICTS_MAX] = {0};
    districts[district] = true;
    if (search(world, work, districts, near, siting))
        return true;
    FOR_ROWS (row, &world->district)
        districts[row] = row != district && !district_has_steward(world, row);
    return search(world, work, districts, near, siting);
}
