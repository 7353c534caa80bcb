#include "sim/travel/records.h"
#include "sim/traffic/counts.h"
#include "world/land.h"

#define DAY_S 86400.0

double vehicle_co2_g(const World *world, VehicleKind kind, double metres, double seconds)
{
    const EmissionsRules *rules = &world->rules->emissions;
    double km = metres / 1000, minutes = seconds / 60;
    switch (kind) {
    case VEHICLE_CAR:
        return rules->car_g_per_km * km + rules->car_g_per_minute * minutes;
    case VEHICLE_LORRY:
        return rules->lorry_g_per_km * km + rules->lorry_g_per_minute * minutes;
    case VEHICLE_BUS:
        return rules->bus_g_per_km * km + rules->bus_g_per_minute * minutes;
    default:
        return 0;
    }
}

static double co2_of(const World *world, const JourneyRecord *record, double duration_s)
{
    if (record->mode != MODE_CAR && record->mode != MODE_LORRY)
        return 0;
    return vehicle_co2_g(
        world, record->mode == MODE_CAR ? VEHICLE_CAR : VEHICLE_LORRY,
        most(record->distance_m - record->walked_m, 0) + record->beyond_m,
        most(duration_s - record->walked_m / world->rules->travel.walk_m_per_s, 0));
}

static Point end_of(const World *world, Id building, Point otherwise)
{
    Row row = table_find(&world->building.rows, building);
    return point_on_map(row == NO_ROW ? otherwise : building_point(world, row));
}

static void note_places(World *world, Row row, const JourneyRecord *record)
{
    JourneyTable *journey = &world->journey;
    Point from = end_of(world, record->origin, record->from);
    Point to = end_of(world, record->destination, record->to);
    journey->origin[row] = record->origin;
    journey->destination[row] = record->destination;
    journey->from_x_m[row] = (float)round(from.x);
    journey->from_y_m[row] = (float)round(from.y);
    journey->to_x_m[row] = (float)round(to.x);
    journey->to_y_m[row] = (float)round(to.y);
}

static void note_departure(World *world, Row row, int64_t depart_tick)
{
    double days = (double)(depart_tick - tick_today(world, 0)) / world->world.day_ticks[0];
    days = most(days, -(double)world_day(world));
    world->journey.day[row] = (uint32_t)(world_day(world) + floor(days));
    world->journey.depart_s[row] = (uint32_t)((days - floor(days)) * DAY_S + 1e-6);
}

static void note_person(World *world, Row row, Id id)
{
    Row person = table_find(&world->person.rows, id);
    if (person == NO_ROW)
        return;
    JourneyTable *journey = &world->journey;
    journey->person[row] = id;
    journey->age[row] = world->person.age[person];
    journey->district[row] =
        world->building.district[table_row(&world->building.rows, world->person.home[person])];
    journey->income_cents[row] = world->person.income_cents[person];
}

/* The row is the one that has just been added. */
static void add_to_sums(World *world, Row from)
{
    const JourneyTable *journey = &world->journey;
    JourneyTodayTable *sum = &world->journey_today;
    uint64_t key =
        journey_sum_key(journey->district[from], journey->purpose[from], journey->mode[from]);
    Row row = table_find(&sum->rows, map_get(&world->journey_sum_ids, key));
    if (row == NO_ROW) {
        row = table_add(&sum->rows);
        sum->district[row] = journey->district[from];
        sum->purpose[row] = journey->purpose[from];
        sum->mode[row] = journey->mode[from];
        map_set(&world->journey_sum_ids, key, sum->rows.id[row]);
    }
    sum->journeys[row]++;
    sum->distance_m[row] += journey->distance_m[from];
    sum->duration_s[row] += journey->duration_s[from];
    sum->cost_cents[row] += journey->cost_cents[from];
    sum->co2_g[row] += journey->co2_g[from];
}

void journey_record(World *world, const JourneyRecord *record)
{
    JourneyTable *journey = &world->journey;
    Row row = table_add(&journey->rows);
    double duration_s = most((double)(world_tick(world) - record->depart_tick), 0) * TICK_S +
                        round(record->beyond_s);
    journey->purpose[row] = (uint8_t)record->purpose;
    journey->mode[row] = (uint8_t)record->mode;
    journey->duration_s[row] = (float)least(duration_s, 1e9);
    journey->distance_m[row] = (float)clamp(round(record->distance_m + record->beyond_m), 0, 1e9);
    journey->beyond_m[row] = (float)round(record->beyond_m);
    journey->cost_cents[row] = (uint32_t)clamp((double)record->cost_cents, 0, INT32_MAX);
    journey->changes[row] = record->changes;
    journey->co2_g[row] = (uint32_t)least(round(co2_of(world, record, duration_s)), INT32_MAX);
    note_departure(world, row, record->depart_tick);
    note_places(world, row, record);
    note_person(world, row, record->person);
    add_to_sums(world, row);
}

static void close_sums(World *world, uint32_t day)
{
    JourneyTodayTable *sum = &world->journey_today;
    JourneyDayTable *past = &world->journey_day;
    FOR_ROWS (from, sum) {
        Row row = table_add(&past->rows);
        past->day[row] = day;
        past->district[row] = sum->district[from];
        past->purpose[row] = sum->purpose[from];
        past->mode[row] = sum->mode[from];
        past->journeys[row] = sum->journeys[from];
        past->distance_m[row] = sum->distance_m[from];
        past->duration_s[row] = sum->duration_s[from];
        past->cost_cents[row] = sum->cost_cents[from];
        past->co2_g[row] = sum->co2_g[from];
        table_remove(&sum->rows, from);
    }
    map_free(&world->journey_sum_ids);
}

void records_turn_hour(World *world)
{
    if (!world_hour_begins(world))
        return;
    Hour now = counting_hour(world);
    counts_close_hour(world,
                      (Hour){world_day(world), (uint8_t)((now.hour + DAY_HOURS - 1) % DAY_HOURS)});
    if (now.hour == 0)
        close_sums(world, world_day(world));
    history_forget_old_travel(world, now.day, now.hour == 0);
}
