/* Buildings go up on zoned land where they are wanted. */
#include "sim/land/development.h"
#include "sim/economy/freight.h"
#include "sim/economy/treasury.h"
#include "sim/land/demand.h"
#include "sim/land/great_works.h"
#include "sim/land/lots.h"
#include "sim/land/premises.h"
#include "sim/land/value.h"
#include "sim/rail/stations.h"

#define BUILT_OVER 0.07
#define LARGEST_CLEARED_M2 1e6

enum {
    /* Sites begun in an hour, and one more for each so many residents. */
    STARTS_PER_HOUR = 3,
    RESIDENTS_PER_START = 2000,
};

void site_begin(World *world, Row row, double work)
{
    BuildingTable *building = &world->building;
    building_set_state(world, row, STATE_SITE);
    building->ready_tick[row] =
        world_tick(world) +
        (int64_t)ticks_in(world, per_year(world, world->rules->land.building_hours * 60));
    building->materials_due[row] = least(
        work * building_cost(world, building->kind[row], building_floor_m2(world, row)).materials,
        AMOUNT_MAX);
    set_cause(building, row, NO_CAUSE);
    demand_meet(world, row, building_places(world, row));
}

/* Companies take empty premises as they are, but a home that has stood empty needs doing up. */
static bool reopen_home(World *world, Row plot)
{
    IdList near = {0};
    grid_find(&world->building_grid, box_around(plot_centre(world, plot), PLOT_M / 2), &near);
    Row found = NO_ROW;
    FOR_EACH (id, &near) {
        Row row = row_of(world, building, *id);
        if (building_is_home(world, row) &&
            (world->building.state[row] == STATE_SHUT ||
             world->building.state[row] == STATE_ABANDONED) &&
            !world->building.region[row])
            found = row;
    }
    vec_free(&near);
    if (found != NO_ROW)
        site_begin(world, found, 0.2);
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
                                !world->building.part_of[row] &&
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
    Row neighbour = building_nearest(world, centre);
    int floors = kind == BUILDING_HOUSE && neighbour != NO_ROW
                     ? land_floors_worth(world->building.land_value[neighbour])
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
    site_begin(world, row, 1);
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

/* A steward's zoning is built on before the caretaker's; of each, that near a station with trains
 * first; and of the rest, the newest. */
static void begin_sites(World *world)
{
    const PlotTable *plot = &world->plot;
    bool stewarded[DISTRICTS_MAX] = {0};
    FOR_ROWS (row, &world->steward)
        stewarded[district_row(world->steward.district[row])] = true;
    uint32_t starts = STARTS_PER_HOUR + world->person.rows.count / RESIDENTS_PER_START;
    for (int pass = 3; pass >= 0; pass--) {
        bool by_station = pass % 2;
        if (by_station && !world->station.rows.count)
            continue;
        for (Row row = plot->rows.end; starts > 0 && row-- > 0;) {
            if (plot->rows.id[row] && !plot->full[row] &&
                stewarded[district_at(world, plot_centre(world, row))] == pass / 2 &&
                station_is_at_hand(world, plot_centre(world, row)) == by_station)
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

void land_develop(World *world)
{
    if (!world_hour_begins(world))
        return;
    if (!world->rules->clock.steady)
        begin_sites(world);
    advance_sites(world);
    great_works_open(world);
}
