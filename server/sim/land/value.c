#include "sim/land/value.h"
#include "base/point_tree.h"
#include "sim/economy/upkeep.h"
#include "sim/land/pollution.h"
#include "sim/rail/stations.h"
#include "sim/transit/timetable.h"
#include "world/roads.h"

#define CELL_M 100.0
#define MARGIN_M 400.0
#define BARE_VALUE 60.0
#define RESIDENT_WORTH 0.25
#define JOB_WORTH 0.7
#define BUS_STOP_WORTH 300.0 /* With very many buses. */
/* In points of land value. */
#define PARK_IN_REACH 5.0
#define DANGER_REACH_M 80.0

enum {
    /* From this land value up, new homes are apartments, with a floor more for each further step.
     */
    APARTMENTS_FROM_VALUE = 140,
    VALUE_PER_FLOOR = 18,
    CELLS_ACROSS_MAX = 400,
    BLURS = 6,     /* Which spreads a thing's effect about two cells. */
    JOB_BLURS = 6, /* More, as people go further to work. */
};

/* Amenities and nuisances in each square of the built-up land. */
typedef struct {
    Point corner;
    double cell_m;
    size_t width, height;
    double *worth;
} Field;

static double *cell_at(const Field *field, Point point)
{
    size_t x =
        (size_t)clamp((point.x - field->corner.x) / field->cell_m, 0, (double)field->width - 1);
    size_t y =
        (size_t)clamp((point.y - field->corner.y) / field->cell_m, 0, (double)field->height - 1);
    return &field->worth[y * field->width + x];
}

/* What a building adds to the land around it or, as a nuisance, takes from it. */
static double worth_of(const World *world, Row building)
{
    static const double by_kind[BUILDING_KINDS] = {
        [BUILDING_SHOP] = 90,    [BUILDING_OFFICE] = 70,    [BUILDING_SCHOOL] = 250,
        [BUILDING_CLINIC] = 200, [BUILDING_INDUSTRY] = -45,
    };
    BuildingKind kind = building_use(world, building);
    if (world->building.state[building] >= STATE_ABANDONED)
        return -60;
    if (kind_is_great_work(kind))
        return building_is_open(world, building) && kind != BUILDING_HARBOUR &&
                       kind != BUILDING_DEPOT
                   ? 500
                   : 0;
    if (kind == BUILDING_PARK || kind == BUILDING_CIVIC)
        return kind == BUILDING_PARK ? 350 : 100;
    Row company = find_of(world, company, world->building.company[building]);
    if (company == NO_ROW)
        return RESIDENT_WORTH * world->building.residents[building];
    Row school = find_of(world, school, world->company.school[company]);
    return by_kind[kind] * (school == NO_ROW ? 1 : world->school.quality[school]);
}

/* A stop with a departure every quarter of an hour has half its full worth. */
static void add_stops(const World *world, Field *field)
{
    double *hourly = memory_new(world->stop.rows.end, sizeof *hourly);
    uint32_t *runs = timetable_count(world, world_day(world));
    FOR_ROWS (call, &world->course_stop) {
        if (world->course_stop.next_call[call])
            hourly[call_stop(world, call)] += runs[call_course(world, call)] / 24.0;
    }
    FOR_ROWS (stop, &world->stop) {
        if (!world->stop.edge[stop] && hourly[stop] > 0)
            *cell_at(field, stop_position(world, stop)) +=
                BUS_STOP_WORTH * hourly[stop] / (hourly[stop] + 4);
    }
    free(runs);
    free(hourly);
}

/* Shores and the edges of parks and woods, for each metre of them. */
static void add_edges(const World *world, Field *field, Box box, PointTree *parks)
{
    static const double by_kind[AREA_KINDS] = {
        [AREA_WATER] = 0.5, [AREA_PARK] = 0.35, [AREA_FOREST] = 0.12};
    IdList near = {0};
    grid_find(&world->area_grid, box, &near);
    FOR_EACH (id, &near) {
        Row area = row_of(world, area, *id);
        Points outline = area_outline(world, area);
        for (size_t i = 0; i < outline.count; i++) {
            Segment edge = ring_edge(outline, i);
            if (!boxes_touch(box_around(edge.a, 0), box))
                continue;
            *cell_at(field, edge.a) +=
                by_kind[world->area.kind[area]] * least(point_distance(edge.a, edge.b), CELL_M);
            if (world->area.kind[area] == AREA_PARK && i % 4 == 0)
                point_tree_add(parks, edge.a, 1);
        }
    }
    vec_free(&near);
}

static void blur(double *first, size_t count, size_t stride)
{
    double before = *first;
    for (size_t i = 0; i < count; i++) {
        double own = first[i * stride], after = first[(i + 1 < count ? i + 1 : i) * stride];
        first[i * stride] = (before + 2 * own + after) / 4;
        before = own;
    }
}

static void spread(Field *field, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        for (size_t y = 0; y < field->height; y++)
            blur(field->worth + y * field->width, field->width, 1);
        for (size_t x = 0; x < field->width; x++)
            blur(field->worth + x, field->height, field->width);
    }
}

/* Those who live near a dangerous junction know of it. */
static void mark_danger(World *world)
{
    const JunctionRiskTable *risk = &world->junction_risk;
    FOR_ROWS (row, &world->building)
        world->building.danger[row] = 0;
    IdList near = {0};
    FOR_ROWS (row, risk) {
        Row node = find_of(world, node, risk->node[row]);
        if (node == NO_ROW || risk->near_misses[row] < DANGEROUS_NEAR_MISSES)
            continue;
        grid_find(&world->building_grid, box_around(node_point(world, node), DANGER_REACH_M),
                  &near);
        FOR_EACH (id, &near)
            world->building.danger[row_of(world, building, *id)] = world->node.rows.id[node];
    }
    vec_free(&near);
}

void land_appraise(World *world)
{
    BuildingTable *building = &world->building;
    if (building->rows.count == 0 || world->person.rows.count == 0)
        return;
    Box box = EMPTY_BOX;
    FOR_ROWS (row, building)
        box = box_join(box, box_around(building_point(world, row), MARGIN_M));
    Point size = point_sub(box.max, box.min);
    Field field = {.cell_m = CELL_M * ceil(most(size.x, size.y) / CELL_M / CELLS_ACROSS_MAX)};
    field.corner = (Point){floor(box.min.x / field.cell_m) * field.cell_m,
                           floor(box.min.y / field.cell_m) * field.cell_m};
    field.width = (size_t)(size.x / field.cell_m) + 2;
    field.height = (size_t)(size.y / field.cell_m) + 2;
    field.worth = memory_new(field.width * field.height, sizeof *field.worth);

    FOR_ROWS (row, &world->company)
        *cell_at(&field, building_point(world, company_building(world, row))) +=
            JOB_WORTH * company_workers(world, row);
    spread(&field, JOB_BLURS);
    PointTree parks = {0};
    add_edges(world, &field, box, &parks);
    FOR_ROWS (row, building) {
        *cell_at(&field, building_point(world, row)) +=
            worth_of(world, row) * building_condition(world, row);
        if (building->kind[row] == BUILDING_PARK)
            point_tree_add(&parks, building_point(world, row), 1);
    }
    FOR_ROWS (row, &world->station)
        *cell_at(&field, station_point(world, row)) += station_worth(world, row);
    add_stops(world, &field);
    spread(&field, BLURS);
    FOR_ROWS (row, building) {
        Point at = building_point(world, row);
        double worth = *cell_at(&field, at) * CELL_M * CELL_M / (field.cell_m * field.cell_m);
        /* Each further amenity adds less. */
        building->land_value[row] = (uint8_t)clamp(
            BARE_VALUE + (UINT8_MAX - BARE_VALUE) * worth / (fabs(worth) + 130), 0, UINT8_MAX);
        building->near_park[row] =
            point_tree_has_within(&parks, at, world->rules->land.park_reach_m);
    }
    mark_danger(world);
    pollution_survey(world, &parks);
    point_tree_free(&parks);
    free(field.worth);
}

double land_appeal(const World *world, Row building)
{
    return world->building.land_value[building] +
           PARK_IN_REACH * world->building.near_park[building] -
           world->rules->pollution.land_value * world->building.pollution[building];
}

bool land_has_park_near(const World *world, Point at)
{
    Row row = find_of(world, building, grid_nearest(&world->building_grid, at, 1, NULL, NULL));
    return row != NO_ROW && world->building.near_park[row];
}

uint32_t land_park_would_serve(const World *world, Row district, Point at)
{
    const BuildingTable *building = &world->building;
    double reach_m = world->rules->land.park_reach_m;
    IdList near = {0};
    grid_find(&world->building_grid, box_around(at, reach_m), &near);
    uint32_t residents = 0;
    FOR_EACH (id, &near) {
        Row row = row_of(world, building, *id);
        if (!building->near_park[row] && building_district(world, row) == district &&
            point_distance(building_point(world, row), at) <= reach_m)
            residents += building->residents[row];
    }
    vec_free(&near);
    return residents;
}

int land_floors_worth(int land_value)
{
    return land_value < APARTMENTS_FROM_VALUE
               ? 0
               : 3 + (land_value - APARTMENTS_FROM_VALUE) / VALUE_PER_FLOOR;
}
