#include "sim/people/skims.h"
#include "sim/traffic/router.h"

#define LEAST_CELL_M 800.0
/* Where no car can go, as people would have to walk or go a long way round. */
#define DETOUR_MAX 5.0

enum {
    SIDE_MAX = 6,
};

/* Rows go by the first cell and then the second, and cells from the south-west by rows. */
typedef struct {
    uint32_t side;
    Box middles;
} SkimGrid;

static uint32_t cell_along(double at, double first, double last, uint32_t side)
{
    return (uint32_t)clamp((at - first) / most(last - first, 1) * (side - 1) + 0.5, 0, side - 1);
}

static uint32_t cell_at(SkimGrid grid, Point at)
{
    return cell_along(at.y, grid.middles.min.y, grid.middles.max.y, grid.side) * grid.side +
           cell_along(at.x, grid.middles.min.x, grid.middles.max.x, grid.side);
}

static Point cell_middle(SkimGrid grid, uint32_t cell)
{
    Box box = grid.middles;
    uint32_t column = cell % grid.side, row = cell / grid.side;
    return (Point){box.min.x + (box.max.x - box.min.x) * column / (grid.side - 1),
                   box.min.y + (box.max.y - box.min.y) * row / (grid.side - 1)};
}

double skim_distance_m(const World *world, Point from, Point to)
{
    const SkimTable *skim = &world->skim;
    Row count = skim->rows.end;
    if (!count)
        return point_distance(from, to);
    SkimGrid grid = {(uint32_t)sqrt(sqrt(count)),
                     {{skim->from_x_m[0], skim->from_y_m[0]},
                      {skim->from_x_m[count - 1], skim->from_y_m[count - 1]}}};
    return point_distance(from, to) *
           skim->detour[cell_at(grid, from) * grid.side * grid.side + cell_at(grid, to)];
}

static bool is_in_use(const World *world, Row row)
{
    const BuildingTable *building = &world->building;
    return building->link[row] && (building->residents[row] || building->company[row]);
}

/* It never gets coarser, so that no row is ever removed. */
static SkimGrid lay_grid(const World *world)
{
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    FOR_ROWS (row, &world->building) {
        if (is_in_use(world, row))
            box = box_join(box, box_around(building_point(world, row), 0));
    }
    if (box.min.x > box.max.x)
        return (SkimGrid){0};
    Point size = {box.max.x - box.min.x, box.max.y - box.min.y};
    uint32_t side = (uint32_t)least(
        most(most(size.x, size.y) / LEAST_CELL_M, sqrt(sqrt(world->skim.rows.end))), SIDE_MAX);
    Point half = {size.x / 2 / most(side, 1), size.y / 2 / most(side, 1)};
    return (SkimGrid){
        side, {{box.min.x + half.x, box.min.y + half.y}, {box.max.x - half.x, box.max.y - half.y}}};
}

/* By cell: the building in use that is nearest to its middle, or NO_ROW. */
static void find_centres(const World *world, SkimGrid grid, Row *centres)
{
    double nearest_m[SIDE_MAX * SIDE_MAX];
    for (size_t cell = 0; cell < COUNT_OF(nearest_m); cell++) {
        centres[cell] = NO_ROW;
        nearest_m[cell] = INFINITY;
    }
    FOR_ROWS (row, &world->building) {
        if (!is_in_use(world, row) || !building_is_served(world, row))
            continue;
        uint32_t cell = cell_at(grid, building_point(world, row));
        double distance_m = point_distance(building_point(world, row), cell_middle(grid, cell));
        if (distance_m < nearest_m[cell]) {
            nearest_m[cell] = distance_m;
            centres[cell] = row;
        }
    }
}

static double find_detour(Router *router, const World *world, Row from, Row to, Itinerary *way)
{
    if (from == NO_ROW || to == NO_ROW || from == to)
        return 1;
    Place start = place_of_door(world, from, LEAVING), end = place_of_door(world, to, ARRIVING);
    double straight_m = point_distance(building_point(world, from), building_point(world, to));
    if (straight_m < LEAST_CELL_M / 2)
        return 1;
    if (!router_drive(router, world, VEHICLE_CAR, &start, &end, way))
        return DETOUR_MAX;
    return clamp((double)way->cost_ms / 3600 * world->rules->travel.expected_kmh / straight_m,
                 1 / DETOUR_MAX, DETOUR_MAX);
}

void skims_survey(World *world)
{
    SkimTable *skim = &world->skim;
    SkimGrid grid = lay_grid(world);
    if (grid.side < 2)
        return;
    uint32_t cells = grid.side * grid.side;
    Row centres[SIDE_MAX * SIDE_MAX];
    find_centres(world, grid, centres);
    while (skim->rows.end < cells * cells)
        table_add(&skim->rows);
    Router router = {0};
    Itinerary way = {0};
    for (Row row = 0; row < cells * cells; row++) {
        uint32_t from = row / cells, to = row % cells;
        skim->from_x_m[row] = (float)cell_middle(grid, from).x;
        skim->from_y_m[row] = (float)cell_middle(grid, from).y;
        skim->to_x_m[row] = (float)cell_middle(grid, to).x;
        skim->to_y_m[row] = (float)cell_middle(grid, to).y;
        skim->detour[row] =
            to < from ? skim->detour[to * cells + from]
                      : (float)find_detour(&router, world, centres[from], centres[to], &way);
    }
    vec_free(&way.legs);
    router_free(&router);
}
