#include "sim/land/site_search.h"
#include "base/maths.h"
#include "sim/roads/course.h"

#define FIRST_REACH_M 200.0
#define LAST_REACH_M 6400.0
/* A new street keeps this far from others, so that there is room for houses on both. */
#define BLOCK_M 50.0
#define SAMPLE_M 16.0
#define STREET_M 10.7

enum {
    LOTS_TRIED = 80,
    STARTS_TRIED = 60,
};

Point find_town_centre(const World *world)
{
    Point sum = {0, 0};
    FOR_ROWS (row, &world->building)
        sum = point_step(sum, building_point(world, row), world->building.residents[row]);
    return point_scale(sum, 1 / most(world->person.rows.count, 1));
}

/* A point on a street, and a way to look from it. */
typedef struct {
    Point at, outward;
    bool is_tip;
} Spot;

typedef struct {
    VEC(Spot) list;
    Heap nearest;
} Spots;

static Point ahead_of(Spot spot)
{
    return point_step(spot.at, spot.outward, 16);
}

static void offer(Spots *spots, const World *world, const SiteSearch *terms, Spot spot,
                  double from_m, double to_m)
{
    double distance_m = point_distance(spot.at, terms->near);
    if (distance_m < from_m || distance_m >= to_m ||
        district_at(world, ahead_of(spot)) != terms->district)
        return;
    /* Without some luck, the same hopeless corners would use up every search. */
    heap_push(
        &spots->nearest,
        (uint64_t)((distance_m + 100) * luck_between(terms->luck, 1, spot.is_tip ? 1.1 : 1.35)),
        (uint32_t)spots->list.count);
    vec_push(&spots->list, spot);
}

static void offer_link(Spots *spots, const World *world, const SiteSearch *terms, Row link,
                       double from_m, double to_m, bool tips)
{
    Segment line = link_segment(world, link);
    Point along = segment_direction(line);
    int steps = (int)(world->link.length_m[link] / PLOT_M) + 1;
    for (int step = 0; step < 2 * steps; step++)
        offer(spots, world, terms,
              (Spot){segment_at(line, ((step >> 1) + 0.5) / steps),
                     point_scale(point_right(along), step % 2 ? -1 : 1), false},
              from_m, to_m);
    if (tips &&
        graph_arms(&world->graph, row_of(world, node, world->link.to_node[link])).count == 1)
        offer(spots, world, terms, (Spot){line.b, along, true}, from_m, to_m);
    if (tips &&
        graph_arms(&world->graph, row_of(world, node, world->link.from_node[link])).count == 1)
        offer(spots, world, terms, (Spot){line.a, point_scale(along, -1), true}, from_m, to_m);
}

/* Leaves the rest in no order. */
static HeapItem take_any(Heap *heap, Luck *luck)
{
    HeapItem *any = &heap->items[luck_below(luck, (uint32_t)heap->count)], taken = *any;
    *any = heap->items[--heap->count];
    return taken;
}

typedef bool Trial(const World *world, const SiteSearch *terms, Spot spot, void *result);

/* Tries free roadsides in widening rings, about the nearest first. */
static bool search(const World *world, const SiteSearch *terms, int tries, bool tips, Trial *trial,
                   void *result)
{
    Spots spots = {0};
    IdList links = {0};
    bool found = false;
    for (int ring = 0; !found && FIRST_REACH_M * (1 << ring) <= LAST_REACH_M; ring++) {
        double reach_m = FIRST_REACH_M * (1 << ring);
        grid_find(&world->link_grid, box_around(terms->near, reach_m), &links);
        spots.nearest.count = 0;
        FOR_EACH (id, &links) {
            Row link = row_of(world, link, *id);
            if (link_is_town_road(world, link) && link_is_on_ground(world, link) &&
                world->link.kind[link] >= ROAD_PRIMARY && !world->link.oneway[link])
                offer_link(&spots, world, terms, link, ring ? reach_m / 2 : 0, reach_m, tips);
        }
        for (int tried = 0; !found && tried < tries && spots.nearest.count;) {
            /* The nearest of a ring may all be hopeless, so half the tries go anywhere in it. */
            HeapItem item = tried < tries / 2 ? heap_pop(&spots.nearest)
                                              : take_any(&spots.nearest, terms->luck);
            Spot spot = spots.list.items[item.value];
            if (!spot.is_tip && grid_nearest(&world->building_grid, ahead_of(spot), 11, NULL, NULL))
                continue;
            found = trial(world, terms, spot, result);
            tried++;
        }
    }
    vec_free(&links);
    vec_free(&spots.list);
    vec_free(&spots.nearest);
    return found;
}

typedef struct {
    BuildingKind kind;
    Point *found;
} LotSearch;

static bool try_lot(const World *world, const SiteSearch *terms, Spot spot, void *result)
{
    LotSearch *wanted = result;
    Point point = ahead_of(spot);
    Siting siting;
    /* Zoning comes in squares, and builders start from the middle of one. */
    if (zone_for(wanted->kind) != ZONE_NONE) {
        point = square_centre(square_at(point));
        if (plot_zone(world, square_at(point)) == zone_for(wanted->kind))
            return false;
    }
    if (!lot_find(world, point, wanted->kind, &siting))
        return false;
    *wanted->found =
        zone_for(wanted->kind) == ZONE_NONE ? ring_centre(siting_footprint(&siting)) : point;
    return district_at(world, *wanted->found) == terms->district;
}

typedef struct {
    const World *world;
    Row district;
} HomeSearch;

static double to_shut_home(const void *context, uint32_t id, Point from)
{
    const HomeSearch *wanted = context;
    const World *world = wanted->world;
    Row row = row_of(world, building, id), plot = plot_at(world, building_point(world, row));
    bool fit = building_is_home(world, row) && world->building.state[row] == STATE_SHUT &&
               !world->building.region[row] && building_district(world, row) == wanted->district &&
               plot == NO_ROW && lot_is_by_street(world, building_point(world, row));
    return fit ? point_distance(from, building_point(world, row)) : INFINITY;
}

bool find_lot(const World *world, const SiteSearch *terms, BuildingKind kind, Point *found)
{
    bool vacant = search(world, terms, LOTS_TRIED, false, try_lot, &(LotSearch){kind, found});
    if (kind != BUILDING_HOUSE || !world->world.credit[0].size)
        return vacant;
    HomeSearch wanted = {world, terms->district};
    Id shut = grid_nearest(&world->building_grid, terms->near,
                           vacant ? 2 * point_distance(*found, terms->near) + 300 : LAST_REACH_M,
                           to_shut_home, &wanted);
    if (shut)
        *found = building_point(world, row_of(world, building, shut));
    return vacant || shut;
}

static Point turned(Point direction, double degrees)
{
    double radians = degrees * PI / 180;
    return point_step(point_scale(direction, maths_cos(radians)), point_right(direction),
                      maths_sin(radians));
}

/* Shortens a line to the first road that it meets. False if it meets one at a slant. */
static bool stop_at_road(const World *world, Segment *line, bool *joins)
{
    IdList near = {0};
    grid_find(&world->link_grid, segment_box(*line), &near);
    double first = 1, squareness = 1, share;
    FOR_EACH (id, &near) {
        Segment other = link_segment(world, row_of(world, link, *id));
        if (segments_cross(*line, other, &share) && share < first) {
            first = share;
            squareness = fabs(point_cross(segment_direction(*line), segment_direction(other)));
        }
    }
    vec_free(&near);
    line->b = segment_at(*line, first);
    *joins = first < 1;
    return squareness > 0.8;
}

/* Away from its ends, it has a block's depth to itself; and it keeps out of parks and off the
 * shore. */
static bool has_elbow_room(const World *world, const Street *street, bool joins)
{
    Point start = street->points[0], end = street->points[2];
    for (int half = 0; half < 2; half++) {
        Segment line = {street->points[half], street->points[half + 1]};
        int steps = (int)(point_distance(line.a, line.b) / SAMPLE_M) + 1;
        for (int step = 1; step <= steps; step++) {
            Point at = segment_at(line, (double)step / steps);
            double own_m =
                0.8 * least(point_distance(at, start), joins ? point_distance(at, end) : INFINITY);
            if (grid_nearest(&world->link_grid, at, least(own_m, BLOCK_M) - 1, link_distance,
                             world) ||
                land_is(world, at, AREA_PARK))
                return false;
        }
    }
    Point beyond = point_step(end, segment_direction((Segment){start, end}), 15);
    return joins || !land_water_on(world, (Segment){end, beyond});
}

static bool plan_street(const World *world, const SiteSearch *terms, Point from, Point direction,
                        Street *street)
{
    double length_m = luck_between(terms->luck, 75, 135), bend = luck_between(terms->luck, -14, 14);
    direction = turned(direction, luck_between(terms->luck, -6, 6));
    Point middle = point_step(from, direction, least(length_m / 2, 45));
    Segment rest = {middle, point_step(middle, turned(direction, bend),
                                       length_m + BLOCK_M - point_distance(from, middle))};
    bool joins;
    if (!stop_at_road(world, &rest, &joins) || point_distance(rest.a, rest.b) < 15)
        return false;
    if (!joins)
        rest.b = point_sub(rest.b, point_scale(segment_direction(rest), BLOCK_M));
    *street = (Street){{from, middle, rest.b}};
    Course course = {0};
    Error error;
    bool ok = has_elbow_room(world, street, joins) && course_plan(world,
                                                                  &(Sketch){{street->points, 3},
                                                                            .for_motors = true,
                                                                            .needed_m = STREET_M,
                                                                            .wanted_m = STREET_M},
                                                                  &course, &error);
    vec_free(&course.waypoints);
    return ok;
}

static bool try_streets(const World *world, const SiteSearch *terms, Spot spot, void *result)
{
    Streets *streets = result;
    Street street;
    static const double turns[] = {0, 90, -90};
    for (size_t i = 0; i < (spot.is_tip ? COUNT_OF(turns) : 1); i++) {
        if ((i == 0 || luck_chance(terms->luck, 0.75)) &&
            plan_street(world, terms, spot.at, turned(spot.outward, turns[i]), &street))
            vec_push(streets, street);
    }
    return streets->count > 0;
}

void find_streets(const World *world, const SiteSearch *terms, Streets *streets)
{
    streets->count = 0;
    search(world, terms, STARTS_TRIED, true, try_streets, streets);
}
