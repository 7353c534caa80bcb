/* Trips from outside. */
#include "command/handlers.h"
#include "sim/travel/trips.h"
#include "world/roads.h"
#include <string.h>

enum {
    TRIPS_WAITING_MAX = 10000000,
};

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
