#include "found/plan/draft.h"
#include <assert.h>

/* The open ground that is left between the last streets and the first field or tree. */
#define TO_FIELDS_M 55.0
#define TO_FOREST_M 110.0
#define NEAR_WOOD_M 330.0
/* Turns the forest's noise into something like metres. */
#define FOREST_SLOPE_M 500.0

/* Metres to the nearest of the town's roads. */
static Raster measure_town(const Draft *draft)
{
    Raster town = raster_new(box_around((Point){0, 0}, draft->terrain.radius_m),
                             draft->terrain.water.cell_m, 0);
    FOR_RASTER (x, y, &town)
        *raster_value(&town, x, y) = (float)town.cell_m;
    FOR_EACH (course, &draft->courses) {
        for (size_t i = 0; i + 1 < course->line.count; i++) {
            Segment line = ring_edge(points_of(&course->line), i);
            if (course->kind >= ROAD_STREET || draft_remoteness(draft, line.a) < draft->radius_m)
                raster_carve(&town, line, town.cell_m);
        }
    }
    raster_to_distances(&town);
    FOR_RASTER (x, y, &town)
        *raster_value(&town, x, y) += (float)town.cell_m;
    return town;
}

/* Every town has one wood close by, whatever the noise says. */
static Point place_near_wood(const Draft *draft, const Raster *town)
{
    Luck luck = luck_for(draft->seed, "near wood", 0, 0);
    Point at = draft->centre;
    for (int tries = 0; tries < 20; tries++) {
        Point way = point_turned(draft->terrain.inland, luck_between(&luck, -1.4, 1.4));
        at = draft->centre;
        for (int step = 0; step < 2000 && raster_at(town, at) < NEAR_WOOD_M; step++)
            at = point_step(at, way, 30);
        if (terrain_dry_m(&draft->terrain, at) > 150)
            break;
    }
    return at;
}

void countryside_add(Draft *draft)
{
    const Terrain *terrain = &draft->terrain;
    Raster town = measure_town(draft), forest = raster_copy(&town), open = raster_copy(&town);
    Noise woods = noise_new(draft->seed, "woods", 1000 + draft->radius_m * 0.3);
    Noise verges = noise_new(draft->seed, "verges", 240);
    Point near_wood = place_near_wood(draft, &town);
    assert(town.columns > 0);
    Point row[town.columns];
    double wooded[town.columns], verge[town.columns];
    for (int y = 0; y < town.rows; y++) {
        Points points = raster_row(&town, y, row);
        noise_roughs(woods, points, 5, wooded);
        noise_roughs(verges, points, 2, verge);
        for (int x = 0; x < town.columns; x++) {
            Point at = row[x];
            double dry_m = terrain_dry_m(terrain, at), town_m = *raster_value(&town, x, y);
            double wood_m = -town.cell_m, ragged = 0;
            if (dry_m > 0 && town_m > 0) {
                double rim = point_distance(at, (Point){0, 0}) / terrain->radius_m;
                double level =
                    wooded[x] - 0.1 - 4 * most(rim - 0.78, 0) +
                    0.7 * most(1 - point_distance(at, near_wood) / (1.3 * NEAR_WOOD_M), 0);
                ragged = verge[x];
                wood_m =
                    least(level * FOREST_SLOPE_M, least(town_m - TO_FOREST_M * (1.3 + 1.5 * ragged),
                                                        dry_m - 22 - 35 * ragged));
            }
            *raster_value(&forest, x, y) = (float)wood_m;
            *raster_value(&open, x, y) =
                (float)least(least(-wood_m - 5, town_m - TO_FIELDS_M), dry_m - 34 - 30 * ragged);
        }
    }
    patches_trace(&draft->patches, AREA_FOREST, &forest, 2.5, 3000);
    fields_add(draft, &open);
    raster_free(&town);
    raster_free(&forest);
    raster_free(&open);
}
