#include "cli/trip_file.h"
#include "command/command.h"
#include "schema/sheet.h"
#include "sim/travel/trips.h"
#include <string.h>

enum {
    COMMAND_BYTES = 3900,
    TRIPS_MAX = 10000000,
};

typedef struct {
    const World *world;
    Map nodes; /* By OpenStreetMap id. */
    size_t trip_count;
    Text trips; /* The commands' arguments, with a NUL between. */
    size_t command_start;
} Reader;

static bool read_node(const Reader *reader, const char *column, char *text, Id *node, Error *error)
{
    /* Data frames write whole numbers with a point. */
    char *point = strchr(text, '.');
    if (point && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    int64_t id;
    if (!text_to_int(text, &id))
        return error_set(error, "%s '%.40s' is not a node's id", column, text);
    if (reader->nodes.count)
        *node = map_get(&reader->nodes, (uint64_t)id);
    else
        *node = id > 0 && id <= INT32_MAX && table_find(&reader->world->node.rows, (Id)id) != NO_ROW
                    ? (Id)id
                    : 0;
    return *node || error_set(error, "%s %s is not on any of the town's roads", column, text);
}

static bool read_trip(void *context, char **cells, Error *error)
{
    Reader *reader = context;
    const char *depart = cells[0], *kind_name = cells[3];
    double depart_s;
    Id from = 0, to = 0;
    int kind = VEHICLE_CAR;
    if (!text_to_real(depart, &depart_s) || depart_s < 0 || depart_s > TRIP_WAIT_MAX_TICKS * TICK_S)
        return error_set(error, "depart_s '%.40s' is not a number of seconds, such as 0 or 12.5",
                         depart);
    if (!read_node(reader, "from_node", cells[1], &from, error) ||
        !read_node(reader, "to_node", cells[2], &to, error) ||
        (*kind_name && !enum_parse(&enum_vehicle_kind, kind_name, &kind, error)))
        return false;
    if (++reader->trip_count + reader->world->trip.rows.count > TRIPS_MAX)
        return error_set(error, "over %d trips", TRIPS_MAX);

    if (reader->trips.count - reader->command_start > COMMAND_BYTES) {
        vec_push(&reader->trips, '\0');
        reader->command_start = reader->trips.count;
    }
    text_append(&reader->trips, kind == VEHICLE_CAR ? "%u %u %u;" : "%u %u %u %s;",
                (unsigned)ceil(depart_s / TICK_S), from, to, enum_vehicle_kind.values[kind]);
    return true;
}

bool trip_file_apply(World *world, const char *path, Error *error)
{
    Reader reader = {.world = world};
    FOR_ROWS (row, &world->node) {
        if (world->node.osm_id[row])
            map_set(&reader.nodes, (uint64_t)world->node.osm_id[row], world->node.rows.id[row]);
    }
    Sheet sheet = {{"depart_s", "from_node", "to_node", "kind"}, 3, 3, read_trip, &reader};
    bool ok = sheet_read(&sheet, path, error);
    for (size_t at = 0; ok && at < reader.trips.count; at += strlen(reader.trips.items + at) + 1) {
        Command command;
        Outcome outcome;
        Arguments arguments = {&(Argument){"trips", reader.trips.items + at}, 1};
        ok = (command_parse(&command, "add_trips", arguments, &outcome.error) &&
              command_run(world, &(Controls){0}, (Player){HOST_NAME, ROLE_HOST}, &command,
                          &outcome)) ||
             error_set(error, "%s: %s", path, outcome.error.text);
    }
    map_free(&reader.nodes);
    vec_free(&reader.trips);
    return ok;
}
