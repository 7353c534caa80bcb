#include "sim/land/development.h"
#include "base/luck.h"
#include "sim/economy/companies.h"
#include "sim/economy/freight.h"
#include "sim/economy/treasury.h"
#include "sim/land/lots.h"
#include "sim/land/reach.h"
#include "sim/land/value.h"
#include "sim/midnight.h"
#include "sim/people/errands.h"
#include "sim/people/households.h"
#include "sim/people/schedule.h"
#include "sim/people/schools.h"
#include "sim/systems.h"

#define NEIGHBOUR_M 400.0
#define BUILT_OVER 0.07
#define LARGEST_CLEARED_M2 1e6

enum {
    /* From this land value up, new homes are apartments, with a floor more for each further step.
     */
    APARTMENTS_FROM_VALUE = 140,
    VALUE_PER_FLOOR = 18,
    /* Sites begun in an hour, and one more for each so many residents. */
    STARTS_PER_HOUR = 3,
    RESIDENTS_PER_START = 2000,
};

static int floors_worth(int land_value)
{
    return land_value < APARTMENTS_FROM_VALUE
               ? 0
               : 3 + (land_value - APARTMENTS_FROM_VALUE) / VALUE_PER_FLOOR;
}

static uint32_t *demand_for(World *world, BuildingKind kind)
{
    return &world->demand.wanted[kind == BUILDING_APARTMENTS ? BUILDING_HOUSE : kind];
}

static void meet_demand(World *world, Row building, uint32_t places)
{
    BuildingKind kind = world->building.kind[building];
    if (zone_for(kind) == ZONE_HOMES &&
        !district_has_steward(world, building_district(world, building)))
        world->world.homes_allowed[0] = most(world->world.homes_allowed[0] - places, -1e6);
    uint32_t *wanted = demand_for(world, kind), met = zone_for(kind) == ZONE_HOMES ? places : 1;
    *wanted -= met < *wanted ? met : *wanted;
}

void land_want_homes(World *world)
{
    const BuildingTable *building = &world->building;
    double places = 0, residents = world->person.rows.count;
    FOR_ROWS (row, building) {
        if (building_is_home(world, row) && !building->region[row] &&
            (building_is_open(world, row) || building->state[row] == STATE_SITE))
            places += building_places(world, row);
    }
    /* Builders count on a year's newcomers too. */
    double expected = residents + (residents > 0 ? world->rules->migration.arrivals_per_year : 0);
    *demand_for(world, BUILDING_HOUSE) =
        (uint32_t)clamp(expected / (1 - world->rules->land.spare_homes) - places, 0, INT32_MAX);
}

static double to_another(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    double distance_m = point_distance(building_point(world, row_of(world, building, id)), from);
    return distance_m > 0 ? distance_m : INFINITY;
}

static Row nearest_building(const World *world, Point point)
{
    return find_of(world, building,
                   grid_nearest(&world->building_grid, point, NEIGHBOUR_M, to_another, world));
}

void building_register(World *world, Row row)
{
    BuildingTable *building = &world->building;
    Row neighbour = nearest_building(world, building_point(world, row));
    building->land_value[row] = neighbour == NO_ROW ? 60 : building->land_value[neighbour];
    building->near_park[row] = neighbour != NO_ROW && building->near_park[neighbour];
    if (neighbour != NO_ROW && building->link[row] &&
        building->link[neighbour] == building->link[row]) {
        building->region[row] = building->region[neighbour];
        building->stranded[row] = building->stranded[neighbour];
    } else {
        reach_update(world, 0);
    }
}

void building_commission(World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    if (kind == BUILDING_PORT && !world->world.port[0])
        world->world.port[0] = world->building.rows.id[building];
    if (kind == BUILDING_PARK)
        land_appraise(world);
    if (kind == BUILDING_SCHOOL && building_is_open(world, building)) {
        school_open(world, building, schools_level_needed(world));
        town_restaff(world);
    }
    meet_demand(world, building, building_places(world, building));
}

void building_demolish(World *world, Row building)
{
    Id id = world->building.rows.id[building];
    households_rehouse(world, building);
    Row company = find_of(world, company, world->building.company[building]);
    companies_close(
        world,
        &(Closure){company,
                   {REASON_NO_PREMISES, company == NO_ROW ? 0 : world->company.process[company]}},
        company != NO_ROW);
    FOR_ROWS (row, &world->person) {
        if (world->person.errand_place[row] == id)
            errand_drop(world, row);
        if (world->person.place[row] == id)
            schedule_send_home(world, row);
    }
    if (world->world.port[0] == id)
        world->world.port[0] = 0;
    plots_refresh(world, ring_box(building_footprint(world, building)));
    building_remove(world, building);
}

/* `work` is the share of a new building's materials that it takes. */
static void begin_site(World *world, Row row, double work)
{
    BuildingTable *building = &world->building;
    building_set_state(world, row, STATE_SITE);
    building->ready_tick[row] =
        world_tick(world) + (int64_t)ticks_in(world, world->rules->land.building_hours * 60);
    building->materials_due[row] =
        least(work * building_cost(world, building->kind[row],
                                   building->area_m2[row] * building->floors[row])
                         .materials,
              AMOUNT_MAX);
    set_cause(building, row, NO_CAUSE);
    meet_demand(world, row, building_places(world, row));
}

/* Companies take empty premises as they are, but a home that has stood empty needs doing up. */
static bool reopen_home(World *world, Row plot)
{
    IdList near = {0};
    grid_find(&world->building_grid, box_around(plot_centre(world, plot), PLOT_M / 2), &near);
    Row found = NO_ROW;
    FOR_EACH (id, &near) {
        Row row = row_of(world, building, *id);
        if (building_is_home(world, row) && world->building.state[row] >= STATE_SHUT &&
            !world->building.region[row])
            found = row;
    }
    vec_free(&near);
    if (found != NO_ROW)
        begin_site(world, found, 0.2);
    return found != NO_ROW;
}

/* A field or a wood that has been built all over is one no longer. */
static void clear_built_over(World *world, Point point)
{
    IdList areas = {0}, buildings = {0};
    grid_find(&world->area_grid, box_around(point, 0), &areas);
    FOR_EACH (id, &areas) {
        Row area = row_of(world, area, *id);
        Points outline = area_outline(world, area);
        if (world->area.kind[area] > AREA_FOREST || ring_area(outline) > LARGEST_CLEARED_M2 ||
            !ring_contains(outline, point))
            continue;
        grid_find(&world->building_grid, ring_box(outline), &buildings);
        double built_m2 = 0;
        FOR_EACH (building, &buildings) {
            Row row = row_of(world, building, *building);
            built_m2 += world->building.kind[row] != BUILDING_FARM &&
                                ring_contains(outline, building_point(world, row))
                            ? world->building.area_m2[row]
                            : 0;
        }
        if (built_m2 > BUILT_OVER * ring_area(outline))
            area_remove(world, area);
    }
    vec_free(&areas);
    vec_free(&buildings);
}

static bool build_new(World *world, Row plot, BuildingKind kind)
{
    Point centre = plot_centre(world, plot);
    Row neighbour = nearest_building(world, centre);
    int floors = kind == BUILDING_HOUSE && neighbour != NO_ROW
                     ? floors_worth(world->building.land_value[neighbour])
                     : 0;
    Siting siting;
    if (!floors || !lot_find(world, centre, BUILDING_APARTMENTS, &siting)) {
        floors = world->rules->building[kind].floors;
        if (!lot_find(world, centre, kind, &siting))
            return false;
    }
    Row row = building_add(world, siting.kind, siting_footprint(&siting), (uint8_t)floors);
    building_register(world, row);
    clear_built_over(world, building_point(world, row));
    begin_site(world, row, 1);
    return true;
}

static bool develop_plot(World *world, Row plot)
{
    Zone zone = world->plot.zone[plot];
    bool tried = false;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        if (zone_for(kind) != zone || !world->demand.wanted[kind])
            continue;
        if ((zone == ZONE_HOMES && reopen_home(world, plot)) || build_new(world, plot, kind))
            return true;
        tried = true;
    }
    if (tried) {
        world->plot.full[plot] = true;
        world_note_edit(world, box_around(plot_centre(world, plot), 0));
    }
    return false;
}

/* The newest zoning is built on first, and a steward's before the caretaker's. */
static void begin_sites(World *world)
{
    const PlotTable *plot = &world->plot;
    bool stewarded[DISTRICTS_MAX] = {0};
    FOR_ROWS (row, &world->steward)
        stewarded[world->steward.district[row] - 1] = true;
    uint32_t starts = STARTS_PER_HOUR + world->person.rows.count / RESIDENTS_PER_START;
    for (int pass = 1; pass >= 0; pass--) {
        for (Row row = plot->rows.end; starts > 0 && row-- > 0;) {
            if (plot->rows.id[row] && !plot->full[row] &&
                stewarded[district_at(world, plot_centre(world, row))] == pass)
                starts -= develop_plot(world, row);
        }
    }
}

static void advance_sites(World *world)
{
    BuildingTable *building = &world->building;
    Market *market = NULL;
    FOR_ROWS (row, building) {
        if (building->state[row] != STATE_SITE)
            continue;
        if (building->materials_due[row] > 0) {
            market = market ? market : market_open(world);
            freight_order_materials(world, market, row);
        } else if (world_tick(world) >= building->ready_tick[row]) {
            building_set_state(world, row, STATE_OPEN);
            set_cause(building, row, NO_CAUSE);
        }
    }
    if (market)
        market_close(market);
}

void land_develop(Sim *sim, World *world)
{
    (void)sim;
    if (!world_hour_begins(world))
        return;
    begin_sites(world);
    advance_sites(world);
}

static void densify(World *world, Row row)
{
    BuildingTable *building = &world->building;
    Luck luck = luck_for(world_seed(world), "densifying", building->rows.id[row], world_day(world));
    int floors = floors_worth(building->land_value[row]);
    if (building->floors[row] >= floors || !*demand_for(world, BUILDING_HOUSE) ||
        !luck_chance(&luck, per_day(world, world->rules->land.densifying_per_year)))
        return;
    uint32_t places = building_places(world, row);
    building->kind[row] = BUILDING_APARTMENTS;
    building->floors[row] = (uint8_t)least(building->floors[row] + 2, floors);
    /* Drones in the air look at their paths again. */
    FOR_ROWS (flight, &world->delivery)
        world->delivery.next_building[flight] = 0;
    meet_demand(world, row, (uint32_t)most((double)building_places(world, row) - places, 0));
    world_note_edit(world, box_around(building_point(world, row), 0));
}

void land_age(World *world)
{
    BuildingTable *building = &world->building;
    double patience_days =
        world->rules->land.abandoned_after_years * world->rules->clock.days_per_year;
    FOR_ROWS (row, building) {
        if (building->residents[row] || building->company[row]) {
            building->empty_days[row] = 0;
            if (building->residents[row])
                densify(world, row);
            continue;
        }
        bool lapses = building->state[row] == STATE_OPEN ||
                      (building->state[row] == STATE_ABANDONED && !building->osm_id[row]);
        if (!lapses || zone_for(building->kind[row]) == ZONE_NONE || !world->person.rows.count)
            continue;
        building->empty_days[row] += building->empty_days[row] < INT32_MAX;
        if (building->empty_days[row] <= patience_days)
            continue;
        if (building->state[row] == STATE_OPEN)
            building_set_state(world, row, STATE_ABANDONED);
        else
            building_demolish(world, row);
    }
}
