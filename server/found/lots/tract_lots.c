#include "found/lots/tract_lots.h"
#include "base/luck.h"
#include "found/lots/design.h"
#include "found/lots/tract_needs.h"
#include "found/lots/zoning.h"
#include "found/needs.h"
#include "world/land.h"

#define SPOT_STEP_M 6.0
/* The share of a roadside that corners and odd gaps leave to build on. */
#define USABLE_SHARE 0.6
/* Beyond this from its point, a large tract is built on from the point outwards. */
#define SCATTER_M 250.0
/* Against the rules' width and depth. */
#define SCHOOL_SIZE_MAX 1.6

enum {
    ROWS = 3,
    FLOORS_MAX = 60,
    /* A kind that has failed at so many spots in a row lets another try. */
    PATIENCE = 12,
};

typedef VEC(LotSpot) Spots;

typedef struct {
    Site site;
    /* The places that are still to be built, some of them left over by the tracts before. */
    TractNeeds owed;
    double work_owed;
    /* Of the tract in hand: the lots that it has yet to find, and the places that they are for. */
    double wanted[BUILDING_KINDS], laid[BUILDING_KINDS], places[BUILDING_KINDS];
} Builder;

static Point spot_point(const LotSpot *spot)
{
    return point_step(spot->line.a, segment_direction(spot->line), spot->along_m);
}

/* By tract. Roads beyond the census's reach go to the nearest, which builds there last. */
static Spots *list_spots(const World *world, Tracts *tracts)
{
    Spots *spots = memory_new(tracts->all.count, sizeof *spots);
    Frontages frontages = {0};
    zoning_survey(world, NULL, 1, false, &frontages);
    FOR_EACH (frontage, &frontages) {
        double length_m = world->link.length_m[frontage->link];
        int steps = (int)(length_m / SPOT_STEP_M) + 1;
        for (int step = 0; step < steps; step++) {
            LotSpot spot = {frontage->link, frontage->line, (step + 0.5) * length_m / steps, 0};
            vec_push(&spots[point_tree_nearest(&tracts->index, spot_point(&spot), 1)], spot);
        }
    }
    vec_free(&frontages);
    return spots;
}

static void add_needs(TractNeeds *to, const TractNeeds *more)
{
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        to->places[kind] += more->places[kind];
    to->schools += more->schools;
}

static void move_to_roads(const Tracts *tracts, const Spots *spots, TractNeeds *needs)
{
    PointTree served = {0};
    for (size_t i = 0; i < tracts->all.count; i++)
        point_tree_add(&served, tracts->all.items[i].at, spots[i].count >= PATIENCE);
    for (size_t i = 0; i < tracts->all.count; i++) {
        uint32_t nearest = point_tree_nearest(&served, tracts->all.items[i].at, 1);
        if (nearest != i && nearest != NO_POINT) {
            add_needs(&needs[nearest], &needs[i]);
            needs[i] = (TractNeeds){0};
        }
    }
    point_tree_free(&served);
}

static double frontage_m(const World *world, BuildingKind kind, double buildings)
{
    return buildings * (world->rules->building[kind].width_m + lot_gap_m(kind) + SPOT_STEP_M / 2);
}

/* Whole buildings, each of the kind that is most owed, come as near as they can to the jobs. */
static void order_work(Builder *builder, const TractNeeds *needs)
{
    double *owed = builder->owed.places, own = 0;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        own += kind_has_jobs(kind) ? needs->places[kind] : 0;
    builder->work_owed += own;
    while (own > 0) {
        BuildingKind best = BUILDING_SHOP;
        for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
            best = kind_has_jobs(kind) && owed[kind] > owed[best] ? kind : best;
        double each = land_usual_places(builder->site.world, best);
        if (builder->work_owed < each / 2)
            break;
        builder->wanted[best]++;
        builder->places[best] += each;
        owed[best] -= each;
        builder->work_owed -= each;
    }
}

/* As many of the homes are houses as the roadsides allow. */
static void order_homes(Builder *builder, double places, double roadside_m)
{
    const World *world = builder->site.world;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        roadside_m -= frontage_m(world, kind, builder->wanted[kind]);
    double house = land_usual_places(world, BUILDING_HOUSE),
           block = land_usual_places(world, BUILDING_APARTMENTS);
    double as_houses_m = frontage_m(world, BUILDING_HOUSE, places / house),
           as_blocks_m = frontage_m(world, BUILDING_APARTMENTS, places / block);
    double flats = as_houses_m > most(roadside_m, as_blocks_m)
                       ? least((as_houses_m - roadside_m) / (as_houses_m - as_blocks_m), 1)
                       : 0;
    builder->wanted[BUILDING_APARTMENTS] = floor(flats * places / block);
    builder->places[BUILDING_APARTMENTS] = builder->wanted[BUILDING_APARTMENTS] * block;
    builder->places[BUILDING_HOUSE] = places - builder->places[BUILDING_APARTMENTS];
    builder->wanted[BUILDING_HOUSE] = ceil(builder->places[BUILDING_HOUSE] / house - 0.5);
}

static void order(Builder *builder, const TractNeeds *needs, double roadside_m)
{
    TractNeeds *owed = &builder->owed;
    add_needs(owed, needs);
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        builder->wanted[kind] = builder->laid[kind] = builder->places[kind] = 0;
    if (needs->schools > 0 && owed->schools >= 0.5) {
        builder->wanted[BUILDING_SCHOOL] = round(owed->schools);
        builder->places[BUILDING_SCHOOL] =
            owed->places[BUILDING_SCHOOL] * round(owed->schools) / owed->schools;
        owed->places[BUILDING_SCHOOL] -= builder->places[BUILDING_SCHOOL];
        owed->schools -= builder->wanted[BUILDING_SCHOOL];
    }
    order_work(builder, needs);
    if (needs->places[BUILDING_HOUSE] > 0 && owed->places[BUILDING_HOUSE] > 0) {
        order_homes(builder, owed->places[BUILDING_HOUSE], roadside_m);
        owed->places[BUILDING_HOUSE] = 0;
    }
}

/* The kind with the least share of its lots, but for one; or BUILDING_KINDS. Of those that have
 * none, the largest. Schools get all of theirs first. */
static BuildingKind next_kind(const Builder *builder, BuildingKind except)
{
    BuildingKind best = BUILDING_KINDS;
    double lowest = INFINITY;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        if (kind == except || builder->laid[kind] >= builder->wanted[kind])
            continue;
        double share = kind == BUILDING_SCHOOL || builder->laid[kind] == 0
                           ? -builder->site.world->rules->building[kind].width_m
                           : builder->laid[kind] / builder->wanted[kind];
        if (share < lowest) {
            best = kind;
            lowest = share;
        }
    }
    return best;
}

/* A side of a link at a time, so that buildings stand in rows. */
static void shuffle(const World *world, const Tract *tract, Spots *spots)
{
    Heap queue = {0};
    for (uint32_t i = 0; i < spots->count; i++) {
        const LotSpot *spot = &spots->items[i];
        Luck luck = luck_for(world_seed(world), "tract lots", world->link.rows.id[spot->link],
                             spot->line.a.x < spot->line.b.x);
        double away_m = point_distance(spot_point(spot), tract->at);
        heap_push(&queue,
                  (uint64_t)((floor(away_m / SCATTER_M) + (away_m > tract->reach_m) * 1000 +
                              luck_share(&luck) + world->link.oneway[spot->link] / 4.0) *
                             1e6),
                  i);
    }
    Spots shuffled = {0};
    while (queue.count)
        vec_push(&shuffled, spots->items[heap_pop(&queue).value]);
    vec_free(&queue);
    vec_free(spots);
    *spots = shuffled;
}

/* A large school spreads out before it rises. */
static double size_of(const Builder *builder, BuildingKind kind)
{
    double usual = builder->wanted[kind] * land_usual_places(builder->site.world, kind);
    return kind == BUILDING_SCHOOL ? clamp(sqrt(builder->places[kind] / usual), 1, SCHOOL_SIZE_MAX)
                                   : 1;
}

static void lay_lots(Builder *builder, const Tract *tract, const Spots *spots)
{
    BuildingKind kind = next_kind(builder, BUILDING_KINDS);
    for (int row = 0, failures = 0; row < ROWS; row++) {
        for (size_t i = 0; i < spots->count && kind != BUILDING_KINDS; i++) {
            LotSpot spot = spots->items[i];
            spot.row = row;
            if (builder->laid[kind] &&
                point_distance(spot_point(&spot), tract->at) > tract->reach_m)
                continue;
            Lot lot = lot_design(&builder->site, kind,
                                 (Bulk){row ? 1 : size_of(builder, kind), 1, 0}, spot);
            if (site_has_room(&builder->site, &lot, lot_gap_m(kind) / 2, row > 0)) {
                site_add(&builder->site, &lot);
                builder->laid[kind]++;
                kind = next_kind(builder, BUILDING_KINDS);
                failures = 0;
            } else if (++failures % PATIENCE == 0 && next_kind(builder, kind) != BUILDING_KINDS) {
                kind = next_kind(builder, kind);
            }
        }
    }
}

/* Gives the lots of a kind the floors that hold so many places. Returns how many more that is than
 * they have. Houses stay as they are. */
static double raise_lots(Builder *builder, size_t first, BuildingKind kind, double places)
{
    const World *world = builder->site.world;
    double has = 0, left = 0;
    for (size_t i = first; i < builder->site.lots.count; i++) {
        const Lot *lot = &builder->site.lots.items[i];
        has += lot->kind == kind ? lot_places(world, lot) : 0;
    }
    if (has == 0 || kind == BUILDING_HOUSE)
        return places - has;
    for (size_t i = first; i < builder->site.lots.count; i++) {
        Lot *lot = &builder->site.lots.items[i];
        if (lot->kind != kind)
            continue;
        double own = lot_places(world, lot);
        left += own * places / has;
        lot->floors = (uint8_t)clamp(round(lot->floors * left / own), 1, FLOORS_MAX);
        left -= lot_places(world, lot);
    }
    return left;
}

/* Houses that are too few, with no apartments to make up for that, become apartments themselves.
 * What still finds no room is owed by the next tract. */
static void settle_up(Builder *builder, size_t first)
{
    TractNeeds *owed = &builder->owed;
    double homes = raise_lots(builder, first, BUILDING_HOUSE, builder->places[BUILDING_HOUSE]);
    if (builder->laid[BUILDING_APARTMENTS] == 0 &&
        builder->laid[BUILDING_HOUSE] < builder->wanted[BUILDING_HOUSE]) {
        homes = builder->places[BUILDING_HOUSE];
        for (size_t i = first; i < builder->site.lots.count; i++) {
            Lot *lot = &builder->site.lots.items[i];
            lot->kind = lot->kind == BUILDING_HOUSE ? BUILDING_APARTMENTS : lot->kind;
        }
    }
    owed->places[BUILDING_HOUSE] += raise_lots(builder, first, BUILDING_APARTMENTS,
                                               builder->places[BUILDING_APARTMENTS] + homes);
    owed->schools += builder->wanted[BUILDING_SCHOOL] - builder->laid[BUILDING_SCHOOL];
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        if (!kind_has_jobs(kind) && kind != BUILDING_SCHOOL)
            continue;
        double left = raise_lots(builder, first, kind, builder->places[kind]);
        owed->places[kind] += left;
        builder->work_owed += kind_has_jobs(kind) ? left : 0;
    }
}

void tract_lots_provide(World *world, Tracts *tracts, uint32_t population, Progress *progress)
{
    TractNeeds *needs = tract_needs(world, tracts, population);
    Spots *spots = list_spots(world, tracts);
    move_to_roads(tracts, spots, needs);
    Builder builder = {.site.world = world};
    for (size_t i = 0; i < tracts->all.count; i++) {
        if (i % 64 == 0)
            progress_report(progress, "Building for the census",
                            (double)i / (double)tracts->all.count);
        size_t first = builder.site.lots.count;
        order(&builder, &needs[i], (double)spots[i].count * SPOT_STEP_M * USABLE_SHARE);
        shuffle(world, &tracts->all.items[i], &spots[i]);
        lay_lots(&builder, &tracts->all.items[i], &spots[i]);
        settle_up(&builder, first);
        vec_free(&spots[i]);
    }
    site_build(&builder.site);
    site_free(&builder.site);
    free(spots);
    free(needs);
}
