#include "found/lots/design.h"
#include "base/luck.h"
#include "world/land.h"

/* The open ground that a kind likes around it. */
typedef struct {
    double setback_m, gap_m;
} Yard;

static const Yard yards[BUILDING_KINDS] = {
    [BUILDING_HOUSE] = {5, 3.5},  [BUILDING_APARTMENTS] = {3.5, 2.5},
    [BUILDING_SHOP] = {2.4, 0.8}, [BUILDING_OFFICE] = {2.6, 1.5},
    [BUILDING_INDUSTRY] = {4, 3}, [BUILDING_FARM] = {7, 12},
    [BUILDING_SCHOOL] = {6, 6},   [BUILDING_CIVIC] = {5, 4},
    [BUILDING_SHED] = {4, 2},     [BUILDING_CLINIC] = {5, 4},
};

Lot lot_design(const Site *site, BuildingKind kind, Bulk bulk, LotSpot spot)
{
    const World *world = site->world;
    const BuildingRules *rules = &world->rules->building[kind];
    Luck luck = luck_for(world_seed(world), "lot", site->lots.count, 0);

    double width_m = rules->width_m * bulk.size * luck_between(&luck, 0.85, 1.2);
    double depth_m = rules->depth_m * bulk.size * luck_between(&luck, 0.88, 1.12);
    double floors = rules->floors / (bulk.size * bulk.size);
    if (kind == BUILDING_APARTMENTS || kind == BUILDING_SCHOOL)
        floors *= bulk.height;
    if (kind == BUILDING_APARTMENTS || kind == BUILDING_OFFICE)
        floors *= luck_between(&luck, 0.8, 1.25 + bulk.rise);

    Point along = segment_direction(spot.line);
    double back_m = world->link.right_of_way_m[spot.link] / 2 +
                    yards[kind].setback_m * luck_between(&luck, 0.9, 1.2) + depth_m / 2 +
                    spot.row * (rules->depth_m * bulk.size * 1.12 + yards[kind].gap_m);
    Point centre =
        point_step(point_step(spot.line.a, along, spot.along_m), point_right(along), back_m);
    Lot lot = {.kind = kind, .floors = (uint8_t)clamp(round(floors), 1, UINT8_MAX)};
    rectangle(centre, along, width_m, depth_m, lot.corners);
    for (size_t i = 0; i < COUNT_OF(lot.corners); i++)
        lot.corners[i] = point_round_cm(lot.corners[i]);
    return lot;
}

double lot_gap_m(BuildingKind kind)
{
    return yards[kind].gap_m;
}

uint32_t lot_places(const World *world, const Lot *lot)
{
    return land_places(world, lot->kind, round_cm(ring_area(lot_footprint(lot))) * lot->floors);
}
