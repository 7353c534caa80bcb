/* Bus lines, and trips from outside. */
#include "command/handlers.h"
#include "sim/travel/buses.h"
#include "sim/travel/trips.h"
#include "world/roads.h"
#include <string.h>

enum {
    BUS_LINES_MAX = 500,
    TRIPS_WAITING_MAX = 10000000,
};

/* A stop stands between where it was asked for and the middle of the road. */
static bool stop_is_at(const World *world, Row stop, Point at)
{
    Row link = land_nearest_bus_road(world, at);
    if (link == NO_ROW)
        return false;
    Point middle = link_point(world, link, link_spot_near(world, link, at).along_m);
    return segment_distance((Segment){middle, at},
                            (Point){world->bus_stop.x_m[stop], world->bus_stop.y_m[stop]}) < 0.05;
}

/* The line that has just these stops and buses, or NO_ROW. A line's stops stand together. */
static Row line_like(const World *world, const BuildBusLineCommand *command)
{
    const BusStopTable *stop = &world->bus_stop;
    size_t seen = 0, matched = 0;
    FOR_ROWS (row, stop) {
        if (seen == matched && seen < command->stops.count)
            matched += stop_is_at(world, row, command->stops.items[seen]);
        seen++;
        Row next = table_next(&stop->rows, row + 1),
            line = row_of(world, bus_line, stop->line[row]);
        if (next < stop->rows.end && stop->line[next] == stop->line[row])
            continue;
        if (matched == seen && seen == command->stops.count &&
            world->bus_line.buses[line] == command->buses)
            return line;
        seen = matched = 0;
    }
    return NO_ROW;
}

bool check_build_bus_line(const World *world, const BuildBusLineCommand *command, Outcome *outcome)
{
    Row same = line_like(world, command);
    if (same != NO_ROW)
        return outcome_unchanged(outcome, "%.150s has those stops and buses already",
                                 text_of(world, bus_line, name, same));
    if (world->bus_line.rows.count >= BUS_LINES_MAX)
        return error_set(&outcome->error, "the town has reached its limit of %d lines",
                         BUS_LINES_MAX);
    double loop_s;
    outcome->cost.labour_days =
        (double)command->buses * world->rules->price.bus_labour_days +
        (double)command->stops.count * world->rules->price.signs_labour_days;
    return bus_line_check(world, points_of(&command->stops), &loop_s, &outcome->error) &&
           outcome_accept(outcome, "%zu stops, with a bus every %.0f s", command->stops.count,
                          loop_s / (double)command->buses);
}

void apply_build_bus_line(const Scene *scene, const BuildBusLineCommand *command)
{
    bus_line_open(scene->world, command->name, points_of(&command->stops), (int)command->buses);
}

bool check_remove_bus_line(const World *world, const RemoveBusLineCommand *command,
                           Outcome *outcome)
{
    return outcome_accept(outcome, "closes %.150s",
                          text_of(world, bus_line, name, row_of(world, bus_line, command->line)));
}

void apply_remove_bus_line(const Scene *scene, const RemoveBusLineCommand *command)
{
    bus_line_close(scene->world, (Id)command->line);
}

typedef struct {
    int64_t ticks, from, to;
    int kind;
} Trip;

static bool has_node(const World *world, int64_t id)
{
    return id > 0 && id <= INT32_MAX && find_of(world, node, id) != NO_ROW;
}

static bool parse_trip(const World *world, char *text, Trip *trip, Error *error)
{
    char *words[5], *rest;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = strtok_r(i ? NULL : text, " \t", &rest);
    if (!words[2] || words[4] || !text_to_int(words[0], &trip->ticks) ||
        !text_to_int(words[1], &trip->from) || !text_to_int(words[2], &trip->to) ||
        trip->ticks < 0 || trip->ticks > TRIP_WAIT_MAX_TICKS)
        return error_set(error, "expected TICKS FROM TO [KIND]");
    if (!has_node(world, trip->from) || !has_node(world, trip->to))
        return error_set(error, "there is no node %lld",
                         (long long)(has_node(world, trip->from) ? trip->to : trip->from));
    trip->kind = VEHICLE_CAR;
    return !words[3] || enum_parse(&enum_vehicle_kind, words[3], &trip->kind, error);
}

/* Adds the trips to `into`, unless that is NULL. */
static bool read_trips(const World *world, const char *text, World *into, Error *error)
{
    char *copy = text_format("%s", text), *rest = copy;
    bool ok = true;
    for (int number = 1; ok && rest; number++) {
        char *item = text_trim(strsep(&rest, ";"));
        Trip trip = {0};
        ok = !*item || parse_trip(world, item, &trip, error) ||
             error_context(error, "trip %d", number);
        if (ok && *item && into)
            trips_add(into, trip.ticks, trip.kind, (Id)trip.from, (Id)trip.to);
    }
    free(copy);
    return ok;
}

bool check_add_trips(const World *world, const AddTripsCommand *command, Outcome *outcome)
{
    if (world->trip.rows.count >= TRIPS_WAITING_MAX)
        return error_set(&outcome->error, "%d trips are waiting already", TRIPS_WAITING_MAX);
    return read_trips(world, command->trips, NULL, &outcome->error);
}

void apply_add_trips(const Scene *scene, const AddTripsCommand *command)
{
    Error error;
    read_trips(scene->world, command->trips, scene->world, &error);
}
