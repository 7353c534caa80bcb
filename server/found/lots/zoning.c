#include "found/lots/zoning.h"
#include "base/luck.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/society.h"

#define QUARTER_M 220.0
#define NEIGHBOUR_M 120.0
/* The street that a building on a map takes up, on average. */
#define STREET_PER_BUILDING_M 15.0
/* A town that would fill its map still has outskirts, for the farms. */
#define TOWN_SHARE_MAX 0.85
/* A road this near to a field or forest is in the country. It seems so many times as far from the
 * middle of the town, and counts for so little in deciding where that is. */
#define ROADSIDE_M 30.0
#define COUNTRY_REMOTENESS 2.2
#define COUNTRY_WEIGHT 0.02
#define WITHIN_REACH_M 2000.0

/* A frontage's cost is the sum of these terms; the cheapest is built on first. */
typedef struct {
    double rank_from, rank_to; /* Each unit of rank outside these costs 1. */
    double side_street;        /* What it costs to be off the main roads; may be negative. */
    double by_quarter;         /* Luck shared by a neighbourhood, which gathers a kind in it. */
    double by_frontage;        /* Luck of its own, which scatters it. */
    double neighbours;         /* What it costs to be near one of the map's own buildings. */
    double no_field;           /* What it costs to have no field behind. */
    double far_out;            /* What each further WITHIN_REACH_M from the middle costs. */
} Taste;

static const Taste tastes[BUILDING_KINDS] = {
    [BUILDING_HOUSE] = {0, 0, 0, 0, 0.15, 0, 0, 0},
    [BUILDING_APARTMENTS] = {0, 0, 0.1, 0.45, 0.2, 0, 0, 0},
    [BUILDING_SHOP] = {0, 0.05, 0.6, 0.3, 0.35, 0, 0, 0},
    [BUILDING_OFFICE] = {0, 0, 0.3, 0.45, 0.3, 0, 0, 0},
    [BUILDING_INDUSTRY] = {0.65, 1.05, 0.15, 0.5, 0.1, 0, 0, 0},
    [BUILDING_FARM] = {1.05, 2, 0, 0, 0.9, 0.15, 1, 1},
    [BUILDING_SCHOOL] = {0.1, 0.75, -0.1, 0, 0.1, 0, 0, 0},
    [BUILDING_CIVIC] = {0, 0.1, 0.2, 0, 0.5, 0, 0, 0},
    [BUILDING_CLINIC] = {0, 0.6, 0.2, 0, 0.5, 0, 0, 0},
    [BUILDING_SHED] = {0.5, 1, 0, 0, 0.5, 0, 0, 0},
};

static bool can_have_doors(const World *world, Row link)
{
    return world->link.kind[link] != ROAD_MOTORWAY && link_is_on_ground(world, link) &&
           link_is_town_road(world, link);
}

static int compare_ranks(const void *a, const void *b)
{
    const Frontage *first = a, *second = b;
    return first->rank != second->rank ? COMPARE(first->rank, second->rank)
                                       : COMPARE(first->link, second->link);
}

static bool lies_behind(const World *world, Segment line, AreaKind kind)
{
    Point at = point_step(segment_at(line, 0.5), point_right(segment_direction(line)), ROADSIDE_M);
    return land_is(world, at, kind);
}

static bool is_in_country(const World *world, Segment line)
{
    Segment back = {line.b, line.a};
    return lies_behind(world, line, AREA_FIELD) || lies_behind(world, back, AREA_FIELD) ||
           lies_behind(world, line, AREA_FOREST) || lies_behind(world, back, AREA_FOREST);
}

static uint32_t buildings_within(const World *world, const bool *within)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->building) {
        Row link = find_of(world, link, world->building.link[row]);
        count += !within || (link != NO_ROW && within[link]);
    }
    return count;
}

void zoning_survey(const World *world, const bool *within, double street_m, bool any_road,
                   Frontages *frontages)
{
    Frontages links = {0};
    Point sum = {0, 0};
    double total_m = 0, weight = 0;
    FOR_ROWS (link, &world->link) {
        double length_m = world->link.length_m[link];
        if (length_m == 0 || (within && !within[link]) || !link_is_in_main_piece(world, link) ||
            !(any_road
                  ? link_users(world, link) & ACCESS_CAR && world->link.kind[link] != ROAD_FERRY
                  : can_have_doors(world, link)))
            continue;
        Segment line = link_segment(world, link);
        bool country = is_in_country(world, line);
        double pull = length_m * (country ? COUNTRY_WEIGHT : 1);
        vec_push(&links, (Frontage){link, line, .rank = country ? COUNTRY_REMOTENESS : 1});
        sum = point_step(sum, segment_at(line, 0.5), pull);
        weight += pull;
        total_m += length_m;
    }
    FOR_EACH (each, &links) {
        each->away_m = segment_distance(each->line, point_scale(sum, 1 / weight));
        each->rank *= each->away_m;
    }
    vec_sort(&links, compare_ranks);

    frontages->count = 0;
    double passed_m = 0;
    double town_m = least(street_m + buildings_within(world, within) * STREET_PER_BUILDING_M,
                          total_m * TOWN_SHARE_MAX);
    FOR_EACH (each, &links) {
        double rank = passed_m / town_m;
        for (int side = 0; side < 2; side++) {
            Segment line = side ? (Segment){each->line.b, each->line.a} : each->line;
            vec_push(frontages, (Frontage){each->link, line, rank, each->away_m,
                                           lies_behind(world, line, AREA_FIELD)});
        }
        passed_m += world->link.length_m[each->link];
    }
    vec_free(&links);
}

static double awkwardness(const World *world, Row link)
{
    if (!can_have_doors(world, link))
        return 10;
    /* At a map's edge, a one-way road often cannot be driven both to and from. */
    bool stranded = !(link_main_users(world, link) & ACCESS_LORRY);
    return (world->link.kind[link] == ROAD_TRUNK) + (world->link.oneway[link] ? 0.5 : 0) +
           2 * stranded;
}

static double cost_of(const World *world, const Frontage *frontage, size_t position,
                      BuildingKind kind)
{
    const Taste *taste = &tastes[kind];
    Point at = segment_at(frontage->line, 0.5);
    uint64_t quarter = map_key((uint32_t)(int32_t)floor(at.x / QUARTER_M),
                               (uint32_t)(int32_t)floor(at.y / QUARTER_M));
    Luck shared = luck_for(world_seed(world), "quarter", quarter, kind);
    Luck own = luck_for(world_seed(world), "frontage", position, kind);
    RoadKind road = world->link.kind[frontage->link];
    double off_main = road <= ROAD_SECONDARY ? 0 : road == ROAD_TERTIARY ? 0.6 : 1;
    bool neighboured =
        taste->neighbours > 0 && grid_nearest(&world->building_grid, at, NEIGHBOUR_M, NULL, NULL);

    return fabs(frontage->rank - clamp(frontage->rank, taste->rank_from, taste->rank_to)) +
           taste->side_street * off_main + taste->by_quarter * luck_share(&shared) +
           taste->by_frontage * luck_share(&own) + taste->neighbours * neighboured +
           taste->no_field * !frontage->by_field + awkwardness(world, frontage->link) +
           taste->far_out * most(frontage->away_m / WITHIN_REACH_M - 1, 0);
}

void zoning_queue(const World *world, const Frontages *frontages, BuildingKind kind, Heap *queue)
{
    queue->count = 0;
    for (size_t i = 0; i < frontages->count; i++) {
        double cost = cost_of(world, &frontages->items[i], i, kind);
        heap_push(queue, (uint64_t)((cost + 1) * 1e6), (uint32_t)i);
    }
}
