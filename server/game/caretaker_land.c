/* The caretaker's streets, zoning and public buildings. */
#include "base/maths.h"
#include "command/compose.h"
#include "command/remedy_sites.h"
#include "game/caretaker.h"
#include "sim/economy/public_debt.h"
#include "sim/land/site_search.h"
#include "sim/land/value.h"
#include "sim/life/study.h"
#include "sim/people/names.h"
#include <stdio.h>

/* At this size, the caretaker makes room for half as many newcomers as in a hamlet. */
#define HALF_PACE_RESIDENTS 5000.0
/* How much of that it saves up while no homes are wanted. */
#define AHEAD_PLACES 40.0
/* A lot this much further out than a new street would be is ribbon development. */
#define RIBBON 1.25

enum {
    ROUNDS_A_DAY = 6,
    PARK_FOR_RESIDENTS = 10,
    SIDES = 8, /* On which it looks for a neighbouring district. */
};

static bool lay_streets(World *world, const SiteSearch *terms, const Streets *streets)
{
    static const char *const kinds[] = {"Street", "Lane", "Road", "Row", "Way", "Walk", "Close"};
    bool laid = false;
    FOR_EACH (street, streets) {
        Command command;
        BuildRoadCommand *road = &compose_street(&command, street)->as.build_road;
        /* Drawn apart, since compilers differ on the order of arguments. */
        const char *kind = kinds[luck_below(terms->luck, COUNT_OF(kinds))];
        snprintf(road->name, sizeof road->name, "%s %s", names_surname(terms->luck).text, kind);
        laid |= caretaker_do(world, &command);
    }
    return laid;
}

/* Finds a lot, first laying a street if that would bring one much nearer. */
static bool make_room(World *world, const SiteSearch *terms, BuildingKind kind, Point *lot)
{
    bool found = find_lot(world, terms, kind, lot);
    double distance_m = found ? point_distance(*lot, terms->near) : INFINITY;
    Streets streets = {0};
    if (distance_m > 150)
        find_streets(world, terms, &streets);
    if (streets.count &&
        RIBBON * point_distance(streets.items[0].points[1], terms->near) + 60 < distance_m &&
        lay_streets(world, terms, &streets))
        found = find_lot(world, terms, kind, lot);
    vec_free(&streets);
    return found;
}

/* A map's empty homes may be large, and are zoned one at a time. */
static void zone(World *world, const SiteSearch *terms, BuildingKind kind)
{
    Point lot;
    Command command;
    int radius_m = kind == BUILDING_HOUSE && !world->world.credit[0].size ? 40 : 1;
    if (make_room(world, terms, kind, &lot))
        caretaker_do(world, compose_zone(&command, lot, zone_for(kind), radius_m));
}

/* What a district would have to borrow for a new building. */
static double cents_lacking(const World *world, Row district, BuildingKind kind)
{
    Cost cost = building_cost(world, kind, land_usual_m2(world, kind));
    return (double)cost_cents(world, cost) - funds(world, TREASURY(district));
}

static void build(World *world, BuildingKind kind, Point lot)
{
    Row district = district_at(world, lot);
    Command command;
    double lacking = cents_lacking(world, district, kind);
    if (lacking > 0)
        caretaker_do(world, compose_loan(&command, district, lacking + 100));
    if (caretaker_do(world, compose_building(&command, lot, kind)))
        news_tell(world, district, lot, "The caretaker has %s a %s in %s",
                  kind == BUILDING_SCHOOL || kind == BUILDING_PARK ? "opened" : "built",
                  enum_building_kind.values[kind], text_of(world, district, name, district));
}

/* A used building of this kind that the caretaker governs, drawn by luck; or NO_ROW. */
static Row draw_building(const World *world, const bool *governed, BuildingKind kind, Luck *luck)
{
    Row drawn = NO_ROW;
    double weight = 0;
    FOR_ROWS (row, &world->building) {
        double own = kind == BUILDING_HOUSE
                         ? world->building.residents[row]
                         : world->building.kind[row] == kind && world->building.company[row];
        if (own > 0 && governed[building_district(world, row)] &&
            luck_chance(luck, own / (weight += own)))
            drawn = row;
    }
    return drawn;
}

/* Works and farms keep to their own kind, and the rest go where people live. */
static SiteSearch quest_for(const World *world, const bool *governed, BuildingKind kind, Luck *luck)
{
    bool apart = zone_for(kind) == ZONE_INDUSTRY || zone_for(kind) == ZONE_FARMS;
    Row near = apart ? draw_building(world, governed, kind, luck) : NO_ROW;
    near = near == NO_ROW ? draw_building(world, governed, BUILDING_HOUSE, luck) : near;
    if (near == NO_ROW)
        return (SiteSearch){NO_ROW, {0, 0}, luck};
    Point at = building_point(world, near), centre = find_town_centre(world);
    if (kind == BUILDING_FARM)
        at = point_add(at, point_scale(segment_direction((Segment){centre, at}), 120));
    return (SiteSearch){building_district(world, near), at, luck};
}

/* Returns the district in which to make room for homes now, or NO_ROW. */
static Row plan_homes(World *world, const bool *governed, Luck *luck)
{
    double residents = world->person.rows.count, own = 0;
    Row drawn = NO_ROW;
    for (Row row = 0, count = 0; row < world->district.rows.count; row++) {
        own += governed[row] ? world->district.population[row] : 0;
        drawn = governed[row] && luck_below(luck, ++count) == 0 ? row : drawn;
    }
    double pace = per_day(world, world->rules->caretaker.growth_per_year) /
                  (1 + residents / HALF_PACE_RESIDENTS) / (1 - world->rules->land.spare_homes);
    double *allowed = &world->world.homes_allowed[0];
    *allowed = least(*allowed + pace * own / residents / ROUNDS_A_DAY, AHEAD_PLACES);
    return *allowed > 0 ? drawn : NO_ROW;
}

void caretaker_zone(World *world, BuildingKind kind)
{
    bool governed[DISTRICTS_MAX] = {0};
    FOR_ROWS (row, &world->district)
        governed[row] = caretaker_governs(world, row);
    Luck luck = luck_for(world_seed(world), "caretaker", kind, (uint64_t)world_tick(world));
    Row growing = kind == BUILDING_HOUSE ? plan_homes(world, governed, &luck) : NO_ROW;
    if (!world->demand.wanted[kind] ||
        (zone_for(kind) && plots_await_building(world, NO_ROW, zone_for(kind))))
        return;
    if (growing != NO_ROW)
        zone(world, &(SiteSearch){growing, find_town_centre(world), &luck}, kind);
    if (zone_for(kind) == ZONE_HOMES)
        return;
    SiteSearch terms = quest_for(world, governed, kind, &luck);
    Point lot;
    if (terms.district != NO_ROW && zone_for(kind))
        zone(world, &terms, kind);
    else if (terms.district != NO_ROW && make_room(world, &terms, kind, &lot))
        build(world, kind, lot);
}

static bool reopen_school(World *world, Row district, SchoolLevel level)
{
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] != BUILDING_SCHOOL || world->building.company[row] ||
            world->building.region[row] || building_district(world, row) != district)
            continue;
        Command command;
        SetSchoolCommand *school = COMMAND_INIT(&command, set_school);
        school->building = world->building.rows.id[row];
        school->level = (int)level;
        return caretaker_do(world, &command);
    }
    return false;
}

/* Children cannot wait, but a park or a school for adults can: it must leave the district half its
 * credit, and be the only thing that it is in debt for. */
static bool can_spare(const World *world, Row district, BuildingKind kind)
{
    return !world->district.debt_cents[district] &&
           cents_lacking(world, district, kind) <
               (double)treasury_credit_cents(world, district) / 2;
}

/* In the petitioners' own district or, where that is built up, over its border. */
static void open_park(World *world, Row petition, Luck *luck)
{
    Row own = district_row(world->petition.district[petition]);
    SiteSearch terms = {own, {world->petition.x_m[petition], world->petition.y_m[petition]}, luck};
    /* One may have been opened for a neighbour since the petition was last signed. */
    if (land_has_park_near(world, terms.near))
        return;
    Point lot;
    bool tried[DISTRICTS_MAX] = {0};
    for (int side = 0; side <= SIDES; side++) {
        double angle = 2 * PI * side / SIDES;
        Point out = point_scale((Point){maths_cos(angle), maths_sin(angle)},
                                world->rules->land.park_reach_m / 2);
        terms.district = side ? district_at(world, point_add(terms.near, out)) : own;
        if (tried[terms.district] || (side && district_has_steward(world, terms.district)) ||
            !caretaker_governs(world, terms.district) ||
            !can_spare(world, terms.district, BUILDING_PARK))
            continue;
        tried[terms.district] = true;
        if (find_park_site(world, &terms, &lot)) {
            build(world, BUILDING_PARK, lot);
            return;
        }
    }
    /* A new street may open up land, and a park further off may still serve some of them. */
    terms.district = own;
    if (can_spare(world, own, BUILDING_PARK) && make_room(world, &terms, BUILDING_PARK, &lot) &&
        land_park_would_serve(world, own, lot) >= PARK_FOR_RESIDENTS)
        build(world, BUILDING_PARK, lot);
}

void caretaker_open_services(World *world, Row district)
{
    Luck luck = luck_for(world_seed(world), "services", district, world_day(world));
    SiteSearch terms = {district, district_point(world, district), &luck};
    Row park = NO_ROW, school = NO_ROW;
    FOR_ROWS (row, &world->petition) {
        if (world->petition.district[row] == district_id(district)) {
            park = world->petition.kind[row] == CONCERN_NO_PARK ? row : park;
            school = world->petition.kind[row] == CONCERN_NO_SCHOOL ? row : school;
        }
    }
    if (park != NO_ROW && caretaker_heeds(world, park))
        open_park(world, park, &luck);

    /* One district a year looks at the town's schools, unless its own children are left out. */
    uint32_t year = world_day(world) / (uint32_t)world->rules->clock.days_per_year;
    if (school == NO_ROW && (!year_ends(world) || year % world->district.rows.count != district))
        return;
    Point lot;
    SchoolLevel level = schools_level_lacking(world);
    if (school != NO_ROW)
        terms.near = (Point){world->petition.x_m[school], world->petition.y_m[school]};
    if (level != SCHOOL_LEVELS &&
        (!level_is_vocational(level) || can_spare(world, district, BUILDING_SCHOOL)) &&
        !reopen_school(world, district, level) && make_room(world, &terms, BUILDING_SCHOOL, &lot))
        build(world, BUILDING_SCHOOL, lot);
}
