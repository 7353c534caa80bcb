#include "sim/land/parking_survey.h"
#include "sim/transit/timetable.h"

/* What is round a point is its square and the eight beside that. */
#define GROUND_SQUARE_M 80.0
#define STOPS_SQUARE_M 250.0
#define WALK_SQUARE_M 500.0
/* A school has a teacher for so many pupils. */
#define PUPILS_PER_WORKER 10.0

typedef struct {
    double own, around; /* The second is NaN until it is asked for. */
} Tile;

typedef struct {
    double square_m;
    Map positions; /* From 1. */
    VEC(Tile) tiles;
} Density;

static uint64_t key_of(const Density *density, Point at, int east, int north)
{
    return plot_key((int64_t)floor(at.x / density->square_m) + east,
                    (int64_t)floor(at.y / density->square_m) + north);
}

static Tile *tile_at(Density *density, Point at)
{
    uint64_t key = key_of(density, at, 0, 0);
    uint32_t position = map_get(&density->positions, key);
    if (!position) {
        vec_push(&density->tiles, (Tile){0, NAN});
        map_set(&density->positions, key, position = (uint32_t)density->tiles.count);
    }
    return &density->tiles.items[position - 1];
}

static double sum_around(Density *density, Point at)
{
    Tile *tile = tile_at(density, at);
    if (!isnan(tile->around))
        return tile->around;
    tile->around = 0;
    for (int i = 0; i < 9; i++) {
        uint32_t position = map_get(&density->positions, key_of(density, at, i % 3 - 1, i / 3 - 1));
        tile->around += position ? density->tiles.items[position - 1].own : 0;
    }
    return tile->around;
}

static void density_free(Density *density)
{
    map_free(&density->positions);
    vec_free(&density->tiles);
}

/* In a day of true length. */
static void count_halts(const World *world, Density *halts)
{
    RunStarts starts = {0};
    timetable_list(world, world_day(world), &starts);
    double *runs = memory_new(world->course.rows.end, sizeof *runs);
    FOR_EACH (start, &starts)
        runs[row_of(world, course, start->course)] += 86400 / TICK_S / world->world.day_ticks[0];
    FOR_ROWS (call, &world->course_stop)
        tile_at(halts, call_point(world, call))->own += runs[call_course(world, call)];
    free(runs);
    vec_free(&starts);
}

static double places_asked(const World *world, Row building)
{
    const ParkingRules *rules = &world->rules->parking;
    BuildingKind kind = world->building.kind[building];
    if (kind == BUILDING_PARK || kind == BUILDING_SHED)
        return 0;
    if (kind == BUILDING_SHOP)
        return building_floor_m2(world, building) / rules->shop_m2_per_place;
    double places = building_places(world, building);
    return building_is_home(world, building) ? places * rules->per_resident
           : kind == BUILDING_SCHOOL         ? places / PUPILS_PER_WORKER * rules->per_worker
                                             : places * rules->per_worker;
}

void parking_survey(World *world)
{
    const ParkingRules *rules = &world->rules->parking;
    const CarsRules *cars = &world->rules->cars;
    BuildingTable *building = &world->building;
    Density ground = {.square_m = GROUND_SQUARE_M}, people = {.square_m = WALK_SQUARE_M},
            halts = {.square_m = STOPS_SQUARE_M};
    FOR_ROWS (row, building) {
        Point at = building_point(world, row);
        Row company = find_of(world, company, building->company[row]);
        if (!building->part_of[row] && building->kind[row] != BUILDING_PARK)
            tile_at(&ground, at)->own += building->area_m2[row];
        tile_at(&people, at)->own +=
            building->residents[row] + (company == NO_ROW ? 0 : world->company.staff[company]);
    }
    count_halts(world, &halts);
    FOR_ROWS (row, building) {
        Point at = building_point(world, row);
        double cover = sum_around(&ground, at) / (9 * GROUND_SQUARE_M * GROUND_SQUARE_M);
        double room = clamp(
            (rules->full_cover - cover) / most(rules->full_cover - rules->open_cover, 1e-9), 0, 1);
        building->parking_places[row] =
            (uint16_t)least(room * places_asked(world, row) + 0.5, UINT16_MAX);
        building->car_need[row] =
            (uint8_t)(100 / (1 + sum_around(&people, at) / cars->walkable_people) /
                          (1 + sum_around(&halts, at) / cars->transit_halts) +
                      0.5);
    }
    density_free(&ground);
    density_free(&people);
    density_free(&halts);
}
