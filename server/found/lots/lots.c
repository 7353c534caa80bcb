#include "found/lots/lots.h"
#include "found/lots/design.h"
#include "found/lots/townships.h"
#include "found/needs.h"
#include "world/land.h"

#define SEARCH_STEP_M 3.0
/* The share of a street's two sides that corners and odd gaps leave to build on. */
#define USABLE_SHARE 0.7
/* How much of the downtown rise the average block of apartments gets. */
#define MEAN_RISE_SHARE 0.15

/* The largest and fussiest choose first. */
static const BuildingKind building_order[] = {
    BUILDING_SCHOOL, BUILDING_CLINIC, BUILDING_CIVIC, BUILDING_INDUSTRY,   BUILDING_SHOP,
    BUILDING_OFFICE, BUILDING_FARM,   BUILDING_SHED,  BUILDING_APARTMENTS, BUILDING_HOUSE,
};

typedef struct {
    double flats;  /* The least share of new homes' places that are in apartments. */
    double height; /* Multiplies the floors of apartments and schools. */
    double size;   /* Multiplies width and depth; floors make up the loss. */
    int rows;
    bool any_road, clear_forest;
} Density;

/* Tried in turn. */
static const Density densities[] = {
    {.flats = 0, .height = 1, .size = 1, .rows = 1},
    {.flats = 0.85, .height = 1.5, .size = 1, .rows = 1},
    {.flats = 0.95, .height = 1.8, .size = 1, .rows = 1},
    {.flats = 1, .height = 2, .size = 0.85, .rows = 3, .clear_forest = true},
    {.flats = 1, .height = 4, .size = 0.7, .rows = 6, .clear_forest = true, .any_road = true},
    {.flats = 1, .height = 10, .size = 0.5, .rows = 16, .clear_forest = true, .any_road = true},
};

typedef struct {
    Site site;
    const Density *density;
    BuildingNeeds lacking;
    uint32_t population;
} Builder;

/* 0 for a hamlet, a half for a small town and nearly 1 for a city. */
static double urbanity(uint32_t population)
{
    return sqrt(population) / (sqrt(population) + 100);
}

/* The most by which blocks at the very centre outgrow the rules, as a multiple of their floors. */
static double downtown_rise(uint32_t population)
{
    return 4 * urbanity(population) * urbanity(population);
}

/* A city's farms stand one behind another, or they would stretch for miles down every lane. */
static int farm_rows(uint32_t population)
{
    return (int)clamp(sqrt(population / 60000.0), 1, 4);
}

static BuildingNeeds with_flats(BuildingNeeds lacking, uint32_t population, double least_flats)
{
    double flats = most(urbanity(population) * 1.1 - 0.12, least_flats);
    lacking.places[BUILDING_APARTMENTS] = (int64_t)((double)lacking.places[BUILDING_HOUSE] * flats);
    return lacking;
}

static double street_for(const World *world, const BuildingNeeds *lacking, uint32_t population)
{
    double frontage_m = 0;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        const BuildingRules *rules = &world->rules->building[kind];
        int64_t places = lacking->places[kind];
        if (kind == BUILDING_HOUSE)
            places -= lacking->places[BUILDING_APARTMENTS];
        double each = land_usual_places(world, kind);
        if (kind == BUILDING_APARTMENTS)
            each *= 1 + downtown_rise(population) * MEAN_RISE_SHARE;
        double count = most(most((double)places / each, (double)lacking->buildings[kind]), 0);
        frontage_m += count * (rules->width_m + lot_gap_m(kind) + SEARCH_STEP_M / 2);
    }
    return frontage_m / 2 / USABLE_SHARE;
}

double lots_street_m(const World *world, uint32_t population)
{
    BuildingNeeds lacking = with_flats(needs_unmet(world, population), population, 0);
    return street_for(world, &lacking, population);
}

static void accept_lot(Builder *builder, const Lot *lot)
{
    uint32_t places = lot_places(builder->site.world, lot);
    builder->lacking.places[lot->kind] -= places;
    builder->lacking.buildings[lot->kind]--;
    if (lot->kind == BUILDING_APARTMENTS) {
        builder->lacking.places[BUILDING_HOUSE] -= places;
        builder->lacking.buildings[BUILDING_HOUSE]--;
    }
    site_add(&builder->site, lot);
}

static void fill_frontage(Builder *builder, const Frontage *frontage, BuildingKind kind)
{
    const Density *density = builder->density;
    double length_m = builder->site.world->link.length_m[frontage->link];
    int steps = (int)(length_m / SEARCH_STEP_M) + 1;
    int rows = (int)most(density->rows, kind == BUILDING_FARM ? farm_rows(builder->population) : 1);
    double central = most(1 - frontage->rank * 2, 0);
    Bulk bulk = {density->size, density->height,
                 downtown_rise(builder->population) * central * central};
    for (int row = 0; row < rows; row++) {
        for (int step = 0; step < steps && needs_lack(&builder->lacking, kind); step++) {
            Lot lot = lot_design(
                &builder->site, kind, bulk,
                (LotSpot){frontage->link, frontage->line, (step + 0.5) * length_m / steps, row});
            if (!site_has_room(&builder->site, &lot, lot_gap_m(kind) * density->size,
                               density->clear_forest))
                continue;
            accept_lot(builder, &lot);
            if (kind == BUILDING_SCHOOL && density == densities)
                return; /* The next belongs in another neighbourhood. */
        }
    }
}

/* What is to be built, and along which links. */
typedef struct {
    uint32_t population; /* Of the whole town. */
    BuildingNeeds lacking;
    const bool *links; /* By row, or NULL for all. */
} Brief;

/* Builds everything or nothing. */
static bool build_at(World *world, const Brief *brief, const Density *density, Progress *progress)
{
    Builder builder = {.site.world = world,
                       .density = density,
                       .lacking = with_flats(brief->lacking, brief->population, density->flats),
                       .population = brief->population};
    double street_m = street_for(world, &builder.lacking, brief->population);
    if (street_m == 0)
        return true;

    Frontages frontages = {0};
    Heap queue = {0};
    zoning_survey(world, brief->links, street_m, density->any_road, &frontages);
    bool fits = true;
    for (size_t i = 0; i < COUNT_OF(building_order) && fits; i++) {
        BuildingKind kind = building_order[i];
        progress_report(progress, "Adding buildings", (double)i / BUILDING_KINDS);
        if (needs_lack(&builder.lacking, kind))
            zoning_queue(world, &frontages, kind, &queue);
        while (queue.count && needs_lack(&builder.lacking, kind))
            fill_frontage(&builder, &frontages.items[heap_pop(&queue).value], kind);
        /* Houses may yet fit where apartments did not. */
        fits = !needs_lack(&builder.lacking, kind) || kind == BUILDING_APARTMENTS;
    }
    if (fits)
        site_build(&builder.site);
    vec_free(&queue);
    vec_free(&frontages);
    site_free(&builder.site);
    return fits;
}

/* A township does not build beside motorways while the rest of its city may have room. */
static bool build(World *world, const Brief *brief, Progress *progress)
{
    for (size_t i = 0; i < COUNT_OF(densities) && !(brief->links && densities[i].any_road); i++) {
        if (build_at(world, brief, &densities[i], progress))
            return true;
    }
    return false;
}

/* One that has no room leaves its share lacking. */
static void build_townships(World *world, uint32_t population, Progress *progress)
{
    BuildingNeeds whole = with_flats(needs_unmet(world, population), population, 0);
    Townships townships =
        townships_divide(world, population, whole.places, street_for(world, &whole, population));
    for (size_t i = 0; i < townships.count; i++) {
        progress_report(progress, "Adding buildings", (double)i / (double)townships.count);
        Brief brief = {population, .links = townships.items[i].links};
        for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
            double share = townships.items[i].share[kind];
            brief.lacking.places[kind] = (int64_t)ceil(share * (double)whole.places[kind]);
            brief.lacking.buildings[kind] = (int64_t)ceil(share * (double)whole.buildings[kind]);
        }
        build(world, &brief, NULL);
    }
    townships_free(&townships);
}

bool lots_provide(World *world, uint32_t population, Progress *progress, Error *error)
{
    if (population == 0)
        return true;
    build_townships(world, population, progress);
    return build(world, &(Brief){population, needs_unmet(world, population), NULL}, progress) ||
           error_set(error,
                     "there is no room for the homes, schools and workplaces of %u people along "
                     "%.1f km of connected road; ask for a smaller population",
                     population,
                     world->graph.pieces.items[world->graph.main_piece].length_m / 1000);
}
