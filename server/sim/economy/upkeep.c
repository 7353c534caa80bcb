#include "sim/economy/upkeep.h"
#include "world/budgets.h"
#include "world/parking.h"
#include "world/roads.h"
#include "world/tracks.h"
#include "world/transit.h"

/* Of the roads that a map brought, a district keeps up no more than this for each resident, */
#define INHERITED_M2 100.0
/* and of a building, no more than this floor. */
#define LARGEST_M2 3000.0

typedef struct {
    Cost kept_up, built;
    double inherited_m2, residents;
} Works;

static void survey_roads(const World *world, Works *works)
{
    const LinkTable *link = &world->link;
    FOR_ROWS (row, link) {
        Works *own = &works[district_at(world, segment_at(link_segment(world, row), 0.5))];
        if (!link->deed[row]) {
            own->inherited_m2 += link->length_m[row] * link_width_m(world, row);
            continue;
        }
        Cost cost =
            road_cost(world, link->length_m[row], link_width_m(world, row), link->bridge[row]);
        own->kept_up = cost_sum(own->kept_up, cost);
        own->built = cost_sum(own->built, cost);
    }
}

/* Those of a map have owners of their own. */
static void survey_car_parks(const World *world, Works *works)
{
    FOR_ROWS (row, &world->car_park) {
        if (world->car_park.osm_id[row])
            continue;
        Works *own = &works[district_at(world, car_park_point(world, row))];
        Cost cost = car_park_cost(world, world->car_park.places[row]);
        own->kept_up = cost_sum(own->kept_up, cost);
        own->built = cost_sum(own->built, cost);
    }
}

/* So have a map's railways. Once it is dug, a tunnel costs no more than any track. */
static void survey_tracks(const World *world, Works *works)
{
    const TrackTable *track = &world->track;
    FOR_ROWS (row, track) {
        if (!track->deed[row] || track->player[row].size)
            continue;
        Works *own = &works[district_at(world, segment_at(track_segment(world, row), 0.5))];
        own->kept_up = cost_sum(
            own->kept_up, track_cost(world, TRACK_GROUND, track->way[row], track->length_m[row]));
        own->built = cost_sum(own->built, track_cost(world, track->level[row], track->way[row],
                                                     track->length_m[row]));
    }
}

static void survey_buildings(const World *world, Works *works)
{
    const BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        BuildingKind kind = building_use(world, row);
        Works *own = &works[building_district(world, row)];
        own->residents += building->residents[row];
        if (!building_is_open(world, row) || !kind_is_public(kind))
            continue;
        double floor_m2 = least(building_floor_m2(world, row), LARGEST_M2);
        own->kept_up = cost_sum(own->kept_up, shell_cost(world, kind, floor_m2));
        own->built = cost_sum(own->built, building_cost(world, kind, floor_m2));
    }
}

/* A public line's own vehicles are kept up by the district of its first stop. */
static void survey_vehicles(const World *world, Works *works)
{
    FOR_ROWS (line, &world->line) {
        if (!world->line.vehicles[line] || world->line.player[line].size)
            continue;
        Works *own = &works[district_at(world, line_point(world, line))];
        double shifts = world->line.vehicles[line] * line_rules(world, line)->busloads *
                        world->rules->price.bus_labour_days;
        own->kept_up.labour_days += shifts;
        own->built.labour_days += shifts;
    }
}

void upkeep_survey(World *world)
{
    DistrictTable *district = &world->district;
    Works works[DISTRICTS_MAX] = {0};
    survey_roads(world, works);
    survey_car_parks(world, works);
    survey_tracks(world, works);
    survey_buildings(world, works);
    survey_vehicles(world, works);
    FOR_ROWS (row, district) {
        const Works *own = &works[row];
        Cost inherited =
            road_cost(world, least(own->inherited_m2, INHERITED_M2 * own->residents), 1, false);
        Cost upkeep =
            cost_scaled(cost_sum(own->kept_up, inherited), world->rules->district.upkeep_per_day);
        district->upkeep_materials[row] = least(upkeep.materials, AMOUNT_MAX);
        district->upkeep_labour_days[row] = least(upkeep.labour_days, AMOUNT_MAX);
        district->works_labour_days[row] = least(cost_labour_days(world, own->built), AMOUNT_MAX);
    }
}

Cost upkeep_needed(const World *world, Row district)
{
    return (Cost){world->district.upkeep_materials[district],
                  world->district.upkeep_labour_days[district]};
}

static double budgeted_share(const World *world, Row district)
{
    return treasury_is_empty(world, district) ? 0 : budget_level(world, district, SERVICE_UPKEEP);
}

Cost upkeep_budgeted(const World *world, Row district)
{
    return cost_scaled(upkeep_needed(world, district), budgeted_share(world, district));
}

void upkeep_note_paid(World *world, Row district, double share)
{
    double unpaid = 1 - share * budgeted_share(world, district);
    if (world->district.upkeep_labour_days[district] > 0)
        district_set_wear(world, district,
                          world->district.wear[district] +
                              unpaid * world->rules->upkeep.wear_per_day);
}

Cost repair_cost(const World *world, Row district)
{
    const UpkeepRules *rules = &world->rules->upkeep;
    return cost_scaled(upkeep_needed(world, district),
                       rules->repair_factor * world->district.wear[district] / rules->wear_per_day);
}

void district_set_wear(World *world, Row district, double wear)
{
    int level = wear_level(world, district);
    world->district.wear[district] = clamp(wear, 0, 1);
    if (wear_level(world, district) != level)
        world_note_edit(world, box_around((Point){0, 0}, MAP_LIMIT_M));
}

int wear_level(const World *world, Row district)
{
    return (int)least(world->district.wear[district] / RUN_DOWN_WEAR, 3);
}
