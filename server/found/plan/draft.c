#include "found/plan/draft.h"

/* The town's ground, for each metre of its streets. */
#define GROUND_PER_STREET_M 45.0
/* Junctions and odd corners leave less to build on than a grid would. */
#define SPARE 1.2
/* A city loses more to its wide roads. */
#define CITY_SPARE 0.3
#define CITY_STREET_M 4e5
#define STREET_MIN_M 750.0
#define COUNTRY_M 3300.0
#define BAND_M 10.0

double draft_remoteness(const Draft *draft, Point at)
{
    double inland = clamp(terrain_dry_m(&draft->terrain, at) / (draft->lobes.size_m * 0.6), 0, 1);
    return point_distance(at, draft->centre) * (0.8 + 0.3 * inland) *
           (1 + 0.55 * noise_rough(draft->lobes, at, 2));
}

/* A short walk from the sea, and from where the river can first be bridged. */
static Point choose_centre(const Terrain *terrain, double scale_m)
{
    double from_sea_m = 95 + least(scale_m * 0.22, 420), best_cost = INFINITY;
    Point best = {0, 0};
    for (int y = -40; y <= 40; y++) {
        for (int x = -40; x <= 40; x++) {
            Point at = point_scale((Point){x, y}, terrain->water.cell_m);
            double dry_m = terrain_dry_m(terrain, at);
            double cost = fabs(raster_at(&terrain->sea, at) - from_sea_m) +
                          4 * most(90 - dry_m, 0) + 0.1 * point_distance(at, (Point){0, 0});
            if (cost >= best_cost)
                continue;
            const Reach *reach = terrain_reach(terrain, at);
            cost += 0.7 * fabs(point_distance(reach->at, at) - reach->half_width_m - 150) +
                    5 * most(50 + reach->half_width_m - raster_at(&terrain->sea, reach->at), 0);
            if (cost < best_cost) {
                best_cost = cost;
                best = at;
            }
        }
    }
    return best;
}

/* The remoteness within which there is so much dry ground. */
static double radius_holding(const Draft *draft, double ground_m2)
{
    const Raster *water = &draft->terrain.water;
    size_t bands = (size_t)(draft->terrain.radius_m / 2 / BAND_M), band = 0;
    double *band_m2 = memory_new(bands + 1, sizeof *band_m2);
    FOR_RASTER (x, y, water) {
        Point at = raster_point(water, x, y);
        if (*raster_value(water, x, y) > 20 &&
            point_distance(at, draft->centre) < draft->terrain.radius_m * 0.8)
            band_m2[(size_t)clamp(draft_remoteness(draft, at) / BAND_M, 0, (double)bands)] +=
                water->cell_m * water->cell_m;
    }
    while (band < bands && ground_m2 > 0)
        ground_m2 -= band_m2[band++];
    free(band_m2);
    return (double)band * BAND_M;
}

Draft draft_new(int64_t seed, double street_m)
{
    double spare = SPARE + CITY_SPARE * street_m / (street_m + CITY_STREET_M);
    Draft draft = {.seed = seed, .lacking_m = most(street_m * spare, STREET_MIN_M)};
    double ground_m2 = draft.lacking_m * GROUND_PER_STREET_M, scale_m = sqrt(ground_m2 / 2);
    draft.terrain = terrain_new(seed, 2.2 * scale_m + COUNTRY_M, &draft.patches);
    draft.centre = choose_centre(&draft.terrain, scale_m);
    draft.lobes = noise_new(seed, "town outline", scale_m * 0.9 + 100);
    draft.radius_m = radius_holding(&draft, ground_m2);
    return draft;
}

void draft_free(Draft *draft)
{
    terrain_free(&draft->terrain);
    sketch_free(&draft->sketch);
    FOR_EACH (course, &draft->courses)
        vec_free(&course->line);
    vec_free(&draft->courses);
    patches_free(&draft->patches);
    patches_free(&draft->greens);
    grid_free(&draft->green_grid);
}
