#include "sim/travel/buses.h"
#include "sim/traffic/incidents.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/passengers.h"
#include "sim/travel/walking.h"
#include "world/land.h"
#include "world/roads.h"

/* The weight of the newest ride in a stop's ride_s. */
#define LEARNING 0.3

enum {
    /* How often a line replaces a bus that lost its road, and a cut-off bus tries again. */
    RETRY_TICKS = 600
};

static double halt_s(const World *world)
{
    const BusRules *rules = &world->rules->bus;
    return rules->doors_opening_s + rules->doors_open_s + rules->doors_closing_s;
}

static Place place_at(const World *world, Point at, PlaceUse use)
{
    return place_of_link(world, link_spot_near(world, land_nearest_bus_road(world, at), at), use);
}

/* The time from the stop before to this one, or a negative number if there is no way. */
static double ride_to(Router *router, const World *world, Points stops, size_t index)
{
    Place from = place_at(world, stops.items[(index + stops.count - 1) % stops.count], LEAVING);
    Place to = place_at(world, stops.items[index], ARRIVING);
    Itinerary way = {0};
    bool found = router_drive(router, world, VEHICLE_BUS, &from, &to, &way);
    vec_free(&way.legs);
    return found ? (double)way.cost_ms / 1000 + halt_s(world) : -1;
}

bool bus_line_check(const World *world, Points stops, double *loop_s, Error *error)
{
    for (size_t i = 0; i < stops.count; i++) {
        if (land_nearest_bus_road(world, stops.items[i]) == NO_ROW)
            return error_set(error, "stop %zu has no road for buses within %.0f m", i + 1,
                             STOP_REACH_M);
    }
    Router router = {0};
    bool ok = true;
    *loop_s = 0;
    for (size_t i = 0; ok && i < stops.count; i++) {
        double ride_s = ride_to(&router, world, stops, i);
        *loop_s += ride_s;
        ok = ride_s >= 0 || error_set(error, "a bus cannot get from stop %zu to stop %zu",
                                      i ? i : stops.count, i + 1);
    }
    router_free(&router);
    return ok;
}

void bus_line_find_cuts(const World *world, Id line, BusCuts *cuts)
{
    PointList stops = {0};
    FOR_ROWS (row, &world->bus_stop) {
        if (world->bus_stop.line[row] == line)
            vec_push(&stops, stop_point(world, world->bus_stop.rows.id[row]));
    }
    Router router = {0};
    for (size_t to = 0; to < stops.count; to++) {
        size_t from = (to + stops.count - 1) % stops.count;
        if (land_nearest_bus_road(world, stops.items[to]) == NO_ROW)
            vec_push(cuts, (BusCut){0, to + 1, stops.items[to]});
        else if (land_nearest_bus_road(world, stops.items[from]) != NO_ROW &&
                 ride_to(&router, world, points_of(&stops), to) < 0)
            vec_push(cuts, (BusCut){from + 1, to + 1, stops.items[to]});
    }
    router_free(&router);
    vec_free(&stops);
}

static void move_doors(World *world, Row bus, Doors doors, double seconds)
{
    world->vehicle.doors[bus] = (uint8_t)doors;
    world->vehicle.doors_tick[bus] = world_tick(world) + (int64_t)ceil(seconds / TICK_S);
    world->vehicle.idle_ticks[bus] = UINT32_MAX;
}

/* It borrows the road's key, and is not to be freed. */
static Itinerary staying_at(World *world, RoadSpot spot)
{
    return (Itinerary){.legs = {&world->network.roads.items[spot.road].key, 1, 1},
                       .start_m = spot.offset_m,
                       .end_m = spot.offset_m};
}

static bool dispatch(World *world, Row stop)
{
    Place place = place_of_stop(world, stop, LEAVING);
    FOR_EACH (spot, &place) {
        if (!(world->network.roads.items[spot->road].users >> VEHICLE_BUS & 1))
            continue;
        Itinerary here = staying_at(world, *spot);
        Row bus = vehicle_add(world, VEHICLE_BUS,
                              (Errand){.bus_stop = world->bus_stop.rows.id[stop]}, &here);
        world->vehicle.entered_tick[bus] = world_tick(world);
        move_doors(world, bus, DOORS_OPENING, world->rules->bus.doors_opening_s);
        return true;
    }
    return false;
}

/* Brings a stop in to the edge of its road, which stays the nearest. */
static Point on_the_sidewalk(const World *world, Point at)
{
    Row link = land_nearest_bus_road(world, at);
    Point middle = link_point(world, link, link_spot_near(world, link, at).along_m);
    double apart_m = point_distance(middle, at), edge_m = link_width_m(world, link) / 2;
    return apart_m > edge_m ? point_round_cm(segment_at((Segment){middle, at}, edge_m / apart_m))
                            : at;
}

void bus_line_open(World *world, const char *name, Points stops, int buses)
{
    BusLineTable *line = &world->bus_line;
    BusStopTable *stop = &world->bus_stop;
    Row row = table_add(&line->rows), first = stop->rows.end;
    char *numbered = text_format("Line %u", line->rows.id[row]);
    line->name[row] = table_store_text(&line->rows, *name ? name : numbered);
    line->buses[row] = (uint16_t)buses;
    free(numbered);

    Router router = {0};
    for (size_t i = 0; i < stops.count; i++) {
        Row added = table_add(&stop->rows);
        stop->line[added] = line->rows.id[row];
        Point at = point_on_map(on_the_sidewalk(world, stops.items[i]));
        stop->x_m[added] = at.x;
        stop->y_m[added] = at.y;
        stop->ride_s[added] = ride_to(&router, world, stops, i);
    }
    router_free(&router);
    lanes_occupy(world);
    for (size_t bus = 0; bus < (size_t)buses; bus++)
        dispatch(world, first + (Row)(bus * stops.count / (size_t)buses));
}

Id bus_stop_line(const World *world, Id stop)
{
    return stop ? world->bus_stop.line[table_row(&world->bus_stop.rows, stop)] : 0;
}

void bus_unload(Router *router, World *world, Row bus, Point at)
{
    FOR_ROWS (row, &world->ride) {
        if (world->ride.bus[row] == world->vehicle.rows.id[bus])
            passenger_walk_on(router, world,
                              table_row(&world->person.rows, world->ride.person[row]), at);
    }
}

void bus_line_close(World *world, Id line)
{
    Router router = {0};
    lanes_occupy(world);
    FOR_ROWS (row, &world->ride) {
        Row person = table_row(&world->person.rows, world->ride.person[row]);
        if (bus_stop_line(world, world->ride.from_stop[row]) == line)
            passenger_walk_on(&router, world, person, person_point(world, person));
    }
    router_free(&router);
    FOR_ROWS (row, &world->vehicle) {
        if (bus_stop_line(world, world->vehicle.bus_stop[row]) == line)
            vehicle_remove(world, row);
    }
    FOR_ROWS (row, &world->bus_stop) {
        if (world->bus_stop.line[row] == line)
            table_remove(&world->bus_stop.rows, row);
    }
    table_remove(&world->bus_line.rows, table_row(&world->bus_line.rows, line));
}

void bus_halt(World *world, Row bus)
{
    VehicleTable *vehicle = &world->vehicle;
    double *ride_s =
        &world->bus_stop.ride_s[table_row(&world->bus_stop.rows, vehicle->bus_stop[bus])];
    double took_s =
        (double)(world_tick(world) - vehicle->entered_tick[bus]) * TICK_S + halt_s(world);
    *ride_s = least(*ride_s + LEARNING * (took_s - *ride_s), 1e9);
    Itinerary here = staying_at(world, (RoadSpot){vehicle->road[bus], vehicle->offset_m[bus]});
    vehicle_park(world, bus, &here);
    move_doors(world, bus, DOORS_OPENING, world->rules->bus.doors_opening_s);
}

static Id stop_after(const World *world, Id id)
{
    const BusStopTable *stop = &world->bus_stop;
    Row row = table_row(&stop->rows, id), next = table_next(&stop->rows, row + 1);
    if (next == stop->rows.end || stop->line[next] != stop->line[row]) {
        for (next = table_next(&stop->rows, 0); stop->line[next] != stop->line[row];)
            next = table_next(&stop->rows, next + 1);
    }
    return stop->rows.id[next];
}

/* Those who meant to get off at a stop that it cannot reach get off at the one after. */
static void skip_stop(World *world, Row bus, Id skipped)
{
    incident_unreachable(world, stop_point(world, skipped));
    FOR_ROWS (row, &world->ride) {
        if (world->ride.bus[row] == world->vehicle.rows.id[bus] &&
            world->ride.to_stop[row] == skipped)
            world->ride.to_stop[row] = stop_after(world, skipped);
    }
}

static void leave_stop(Router *router, World *world, Row bus)
{
    VehicleTable *vehicle = &world->vehicle;
    Id here = vehicle->bus_stop[bus];
    Itinerary way = {0};
    while ((vehicle->bus_stop[bus] = stop_after(world, vehicle->bus_stop[bus])) != here &&
           !vehicle_find_way(router, world, bus, NO_INDEX, &way))
        skip_stop(world, bus, vehicle->bus_stop[bus]);

    if (vehicle->bus_stop[bus] == here) {
        /* Cut off from them all. It lets everyone out, and tries again much later. */
        bus_unload(router, world, bus, stop_point(world, here));
        move_doors(world, bus, DOORS_CLOSED, RETRY_TICKS * TICK_S);
    } else {
        vehicle_reroute(world, bus, &way);
        vehicle->doors[bus] = DOORS_CLOSED;
        vehicle->doors_tick[bus] = vehicle->detours[bus] = 0;
        vehicle->entered_tick[bus] = vehicle->road_tick[bus] = world_tick(world);
        vehicle->driven_m[bus] = -vehicle->offset_m[bus];
    }
    vec_free(&way.legs);
}

static void work_doors(Router *router, World *world, Row bus)
{
    const BusRules *rules = &world->rules->bus;
    Doors doors = world->vehicle.doors[bus];
    if (world_tick(world) >= world->vehicle.doors_tick[bus]) {
        if (doors == DOORS_OPENING)
            move_doors(world, bus, DOORS_OPEN, rules->doors_open_s);
        else if (doors == DOORS_OPEN)
            move_doors(world, bus, DOORS_CLOSING, rules->doors_closing_s);
        else
            leave_stop(router, world, bus);
    }
    if (world->vehicle.doors[bus] == DOORS_OPEN)
        passengers_exchange(router, world, bus);
}

static void replace_lost_buses(World *world)
{
    uint32_t *running = memory_new(world->bus_line.rows.end, sizeof *running);
    FOR_ROWS (row, &world->vehicle) {
        if (world->vehicle.bus_stop[row])
            running[table_row(&world->bus_line.rows,
                              bus_stop_line(world, world->vehicle.bus_stop[row]))]++;
    }
    FOR_ROWS (stop, &world->bus_stop) {
        Row line = table_row(&world->bus_line.rows, world->bus_stop.line[stop]);
        if (running[line] < world->bus_line.buses[line])
            running[line] += dispatch(world, stop);
    }
    free(running);
}

void buses_serve(Router *router, World *world)
{
    if (world->bus_line.rows.count == 0)
        return;
    if (world_tick(world) % RETRY_TICKS == 0)
        replace_lost_buses(world);
    FOR_ROWS (row, &world->vehicle) {
        if (world->vehicle.doors_tick[row])
            work_doors(router, world, row);
    }
}
