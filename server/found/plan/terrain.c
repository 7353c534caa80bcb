#include "found/plan/terrain.h"
#include "base/maths.h"
#include <assert.h>
#include <string.h>

#define HORIZON_M 14000.0
#define RIVER_STEP_M 28.0
#define MEANDER_M 1150.0
#define GULF_M 2000.0
#define GOLDEN_ANGLE_RAD 2.39996

enum {
    FRINGE = 44,
    WARPS = 12,
    ROCKY_WARPS = 4,
    SMOOTH_FROM = 8, /* The first warp that the river heeds. */
    REACHES_AT_SEA = 4,
    ESTUARY_REACHES = 20,
    PIECE_REACHES = 20,
};

/* A bay at the head of a gulf, seen through ever larger warps. Each is too gentle to fold the
 * plane, so the mainland stays in one piece. */
typedef struct {
    Noise warps[WARPS], islands, cliffs;
    Point inland;
    double bay_m;
    Point mouth;      /* Where the warps take the origin. */
    double greatness; /* Scales the river. */
} Coast;

static void warp(const Coast *coast, Points points, int first, Point *warped)
{
    Point cliffs[points.count], steps[points.count];
    noise_pairs(coast->cliffs, points, cliffs);
    memcpy(warped, points.items, sizeof steps);
    for (int i = first; i < WARPS; i++) {
        double step_m = coast->warps[i].size_m * 0.66;
        noise_pairs(coast->warps[i], (Points){warped, points.count}, steps);
        for (size_t k = 0; k < points.count; k++) {
            /* Rocky stretches alternate with beaches. */
            double rocky = i < ROCKY_WARPS ? clamp(0.75 + 2 * cliffs[k].x, 0.15, 1) : 1;
            warped[k] = point_step(warped[k], steps[k], step_m * rocky);
        }
    }
}

static double mainland_level(const Coast *coast, Point warped)
{
    Point from_mouth = point_sub(warped, coast->mouth);
    double aside_m = point_cross(from_mouth, coast->inland), aside = aside_m / coast->bay_m;
    return point_dot(from_mouth, coast->inland) +
           0.45 * (sqrt(aside_m * aside_m + GULF_M * GULF_M) - GULF_M) +
           0.7 * coast->bay_m * aside * aside / (1 + aside * aside);
}

/* Roughly the metres inland; negative at sea. */
static void land_levels(const Coast *coast, Points points, double *levels)
{
    Point warped[points.count];
    double islands[points.count];
    warp(coast, points, 0, warped);
    noise_roughs(coast->islands, points, 4, islands);
    for (size_t i = 0; i < points.count; i++) {
        double level = mainland_level(coast, warped[i]);
        double offshore = least((-level - 120) / 260, 1) - most(-level - 1500, 0) / 9000;
        levels[i] = level > -120 ? level : most(level, 400 * (islands[i] - 1.2 + offshore));
    }
}

static Point uphill(const Coast *coast, Point at)
{
    static const Point ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Point around[COUNT_OF(ways)], warped[COUNT_OF(ways)], slope = {0, 0};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        around[i] = point_step(at, ways[i], 200);
    warp(coast, (Points){around, COUNT_OF(ways)}, SMOOTH_FROM, warped);
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        slope = point_step(slope, ways[i], mainland_level(coast, warped[i]));
    return point_unit(slope);
}

static Coast coast_new(int64_t seed, double radius_m)
{
    Luck luck = luck_for(seed, "coast", 0, 0);
    Coast coast = {.islands = noise_new(seed, "islands", 700),
                   .cliffs = noise_new(seed, "cliffs", 1800),
                   .greatness = clamp(0.55 + radius_m / 8000, 1, 3)};
    /* Seeds that are tried one after another face well apart. */
    coast.inland = point_turned((Point){1, 0}, (double)(seed % 987) * GOLDEN_ANGLE_RAD);
    coast.bay_m = luck_between(&luck, 350, 900) * coast.greatness;
    coast.warps[0] = noise_new(seed, "shore", 100);
    for (int i = 1; i < WARPS; i++)
        coast.warps[i] = noise_scaled(coast.warps[i - 1], 1.46);
    warp(&coast, (Points){&(Point){0, 0}, 1}, 0, &coast.mouth);
    return coast;
}

/* Its heading swings to and fro about the way uphill, which is how real rivers meander. */
static void run_river(Terrain *terrain, const Coast *coast, int64_t seed)
{
    Luck luck = luck_for(seed, "river", 0, 0);
    Noise moods = noise_new(seed, "meanders", 1300 * coast->greatness);
    double phase = luck_between(&luck, 0, 2 * PI), mouth_m = luck_between(&luck, 28, 48);
    double step_m = RIVER_STEP_M * coast->greatness, end_m = 2 * terrain->radius_m + HORIZON_M;
    Point valley = uphill(coast, (Point){0, 0});
    Point at = point_step((Point){0, 0}, valley, -REACHES_AT_SEA * step_m);
    for (int i = -REACHES_AT_SEA; i * step_m < end_m; i++) {
        double up_m = most(i, 0) * RIVER_STEP_M;
        Point mood = noise_pair(moods, (Point){i * step_m, 0});
        double half_width_m = 14 + 16 / (1 + up_m / 1200) + mouth_m / (1 + up_m * up_m / 40000);
        half_width_m *= coast->greatness * least((end_m - i * step_m) / (HORIZON_M / 2) + 0.1, 1);
        vec_push(&terrain->river, (Reach){at, half_width_m});

        phase += 2 * PI * RIVER_STEP_M / MEANDER_M * (1 + 1.3 * mood.x);
        double swing = clamp(0.95 + 1.6 * mood.y, 0.3, 1.45) * least(up_m / 600, 1);
        valley = point_unit(point_step(valley, point_add(uphill(coast, at), coast->inland), 0.03));
        at = point_step(at, point_turned(valley, swing * maths_sin(phase)), step_m);
    }
}

static void draw_river(const Terrain *terrain, Patches *patches)
{
    const Reach *river = terrain->river.items;
    assert(river);
    for (size_t first = 1; first + 2 < terrain->river.count; first += PIECE_REACHES) {
        size_t count = (size_t)least(PIECE_REACHES, (double)(terrain->river.count - 2 - first)) + 1;
        Point ring[2 * (PIECE_REACHES + 1)];
        for (size_t i = 0; i < count; i++) {
            const Reach *reach = &river[first + i];
            Point right = point_right(segment_direction((Segment){reach[-1].at, reach[1].at}));
            ring[i] = point_step(reach->at, right, reach->half_width_m);
            ring[2 * count - 1 - i] = point_step(reach->at, right, -reach->half_width_m);
        }
        patches_add(patches, AREA_WATER, (Points){ring, 2 * count});
    }
}

/* Rounds off the corners between the river's banks and the shore. */
static double with_estuary(const Terrain *terrain, const Coast *coast, Point at, double level)
{
    double rounding_m = 110 * coast->greatness, bank_m = INFINITY;
    if (point_distance(at, (Point){0, 0}) > 1000 * coast->greatness)
        return level;
    for (size_t i = 1; i < ESTUARY_REACHES; i++) {
        const Reach *reach = &terrain->river.items[i];
        bank_m = least(bank_m, segment_distance((Segment){reach->at, reach[1].at}, at) -
                                   reach->half_width_m + 4);
    }
    double overlap = most(1 - fabs(level - bank_m) / rounding_m, 0);
    return least(level, bank_m) - overlap * overlap * rounding_m / 4;
}

Terrain terrain_new(int64_t seed, double radius_m, Patches *patches)
{
    Coast coast = coast_new(seed, radius_m);
    Terrain terrain = {.radius_m = radius_m, .inland = coast.inland};
    run_river(&terrain, &coast, seed);
    draw_river(&terrain, patches);

    /* The river is always wider than a cell. */
    terrain.sea = raster_new(box_around((Point){0, 0}, radius_m), 22 * coast.greatness, FRINGE);
    terrain.water = raster_copy(&terrain.sea);
    Point row[terrain.sea.columns];
    double levels[terrain.sea.columns];
    for (int y = 0; y < terrain.sea.rows; y++) {
        land_levels(&coast, raster_row(&terrain.sea, y, row), levels);
        for (int x = 0; x < terrain.sea.columns; x++) {
            *raster_value(&terrain.sea, x, y) = (float)levels[x];
            *raster_value(&terrain.water, x, y) =
                (float)-with_estuary(&terrain, &coast, row[x], levels[x]);
        }
    }
    patches_trace(patches, AREA_WATER, &terrain.water, 1.2, 100);

    FOR_RASTER (x, y, &terrain.water)
        *raster_value(&terrain.water, x, y) *= -1;
    for (size_t i = 1; i < terrain.river.count; i++) {
        const Reach *reach = &terrain.river.items[i];
        raster_carve(&terrain.water, (Segment){reach[-1].at, reach->at}, reach->half_width_m);
    }
    raster_to_distances(&terrain.sea);
    raster_to_distances(&terrain.water);
    return terrain;
}

void terrain_free(Terrain *terrain)
{
    raster_free(&terrain->sea);
    raster_free(&terrain->water);
    vec_free(&terrain->river);
}

const Reach *terrain_reach(const Terrain *terrain, Point from)
{
    const Reach *nearest = terrain->river.items;
    double nearest_m = INFINITY;
    FOR_EACH (reach, &terrain->river) {
        double distance_m = point_distance(reach->at, from);
        if (distance_m < nearest_m) {
            nearest = reach;
            nearest_m = distance_m;
        }
    }
    return nearest;
}
