#include "cli/trip_file.h"
#include "cli/trip_ends.h"
#include "command/command.h"
#include "schema/sheet.h"
#include "sim/travel/trips.h"
#include "world/week.h"
#include <string.h>

enum {
    COMMAND_BYTES = 3900,
    TRIPS_MAX = 10000000,
    HOURS_MAX = 366 * 24,
};

typedef enum {
    DEPART_S,
    HOUR,
    VEHICLES,
    FROM_NODE,
    TO_NODE,
    FROM_LON,
    FROM_LAT,
    TO_LON,
    TO_LAT,
    FROM_X,
    FROM_Y,
    TO_X,
    TO_Y,
    KIND,
} TripColumn;

typedef struct {
    const Sheet *sheet;
    TripEnds ends;
    TripColumn when, where; /* The first of the columns that say so. */
    Luck luck;
    double owed[VEHICLE_KINDS]; /* What rounding has left over, which goes to the next flow. */
    size_t trip_count, going_nowhere;
    Text trips; /* The commands' arguments, with a NUL between. */
    size_t command_start;
} Reader;

/* The first run of columns that is all there, or KIND. Those of the other runs are passed over. */
static TripColumn choose_run(bool *present, const TripColumn *starts, size_t runs)
{
    TripColumn chosen = KIND;
    for (size_t run = 0; run < runs; run++) {
        bool whole = chosen == KIND;
        for (TripColumn column = starts[run]; column < starts[run + 1]; column++)
            whole &= present[column];
        for (TripColumn column = starts[run]; column < starts[run + 1]; column++)
            present[column] = whole;
        chosen = whole ? starts[run] : chosen;
    }
    return chosen;
}

static bool is_header(void *context, bool *present)
{
    Reader *reader = context;
    reader->when = choose_run(present, (TripColumn[]){DEPART_S, HOUR, FROM_NODE}, 2);
    reader->where = choose_run(present, (TripColumn[]){FROM_NODE, FROM_LON, FROM_X, KIND}, 3);
    return reader->when != KIND && reader->where != KIND;
}

static bool read_end(Reader *reader, char **cells, VehicleKind kind, PlaceUse use, Id *node,
                     Error *error)
{
    const char *const *names = reader->sheet->columns;
    if (reader->where == FROM_NODE) {
        TripColumn column = use == LEAVING ? FROM_NODE : TO_NODE;
        return trip_end_at_node(&reader->ends, names[column], cells[column], node, error);
    }
    bool in_degrees = reader->where == FROM_LON;
    double numbers[2];
    for (size_t i = 0; i < 2; i++) {
        size_t column = reader->where + (use == LEAVING ? 0 : 2) + i;
        if (!text_to_real(cells[column], &numbers[i]))
            return error_set(error, "%s '%.40s' is not in %s", names[column], cells[column],
                             in_degrees ? "decimal degrees, such as -51.2278" : "metres");
    }
    return trip_end_at_point(
        &reader->ends, (TripEnd){{numbers[0], numbers[1]}, in_degrees, kind, use}, node, error);
}

typedef struct {
    Id from, to;
    int kind;
} Pair;

static bool make_room(Reader *reader, double trips, Error *error)
{
    return (double)reader->trip_count + reader->ends.world->trip.rows.count + trips <= TRIPS_MAX ||
           error_set(error, "over %d trips", TRIPS_MAX);
}

static void add_trip(Reader *reader, Pair pair, double depart_s)
{
    if (reader->trips.count - reader->command_start > COMMAND_BYTES) {
        vec_push(&reader->trips, '\0');
        reader->command_start = reader->trips.count;
    }
    text_append(&reader->trips, pair.kind == VEHICLE_CAR ? "%u %u %u;" : "%u %u %u %s;",
                (unsigned)ceil(depart_s / TICK_S), pair.from, pair.to,
                enum_vehicle_kind.values[pair.kind]);
    reader->trip_count++;
}

static bool read_departure(Reader *reader, Pair pair, const char *text, Error *error)
{
    double depart_s;
    if (!text_to_real(text, &depart_s) || depart_s < 0 || depart_s > TRIP_WAIT_MAX_TICKS * TICK_S)
        return error_set(error, "depart_s '%.40s' is not a number of seconds, such as 0 or 12.5",
                         text);
    if (!make_room(reader, 1, error))
        return false;
    if (pair.from == pair.to && reader->where != FROM_NODE)
        reader->going_nowhere++;
    else
        add_trip(reader, pair, depart_s);
    return true;
}

/* Such as 7, 7.0, 07:00 or, from a spreadsheet, 7:00:00. */
static bool read_hour(const char *text, double *hour, Error *error)
{
    size_t digits = strspn(text, "0123456789");
    *hour = strtod(text, NULL);
    return (digits && strchr(":.", text[digits]) && !text[digits + strspn(text + digits, ":.0")] &&
            *hour < HOURS_MAX) ||
           error_set(error, "hour '%.40s' is not a whole hour below %d, such as 7 or 07:00", text,
                     HOURS_MAX);
}

/* Each vehicle leaves at some time in its own share of the hour, or a day later if that is past. */
static bool read_flow(Reader *reader, Pair pair, char **cells, Error *error)
{
    double hour, vehicles = 0, *owed = &reader->owed[pair.kind];
    if (!read_hour(cells[HOUR], &hour, error))
        return false;
    if (*cells[VEHICLES] && (!text_to_real(cells[VEHICLES], &vehicles) || vehicles < 0))
        return error_set(error, "vehicles '%.40s' is not a number from 0 up", cells[VEHICLES]);
    if (!make_room(reader, vehicles, error))
        return false;
    size_t count = (size_t)most(floor(*owed + vehicles + 0.5), 0);
    *owed += vehicles - (double)count;
    if (pair.from == pair.to) {
        reader->going_nowhere += count;
        return true;
    }
    const WorldTable *clock = &reader->ends.world->world;
    double now_h = 24.0 * clock->day_tick[0] / clock->day_ticks[0];
    for (size_t i = 0; i < count; i++) {
        double wait_h = hour + ((double)i + luck_share(&reader->luck)) / (double)count - now_h;
        add_trip(reader, pair, 3600 * (wait_h < 0 ? wait_h + 24 : wait_h));
    }
    return true;
}

static bool read_row(void *context, char **cells, Error *error)
{
    Reader *reader = context;
    Pair pair = {.kind = VEHICLE_CAR};
    return (!*cells[KIND] || enum_parse(&enum_vehicle_kind, cells[KIND], &pair.kind, error)) &&
           read_end(reader, cells, pair.kind, LEAVING, &pair.from, error) &&
           read_end(reader, cells, pair.kind, ARRIVING, &pair.to, error) &&
           (reader->when == HOUR ? read_flow(reader, pair, cells, error)
                                 : read_departure(reader, pair, cells[DEPART_S], error));
}

static void warn(const Reader *reader, const char *path, Progress *progress)
{
    Error warning;
    if (reader->going_nowhere) {
        error_set(&warning, "%s: left out %zu of its trips, which start and end at one node", path,
                  reader->going_nowhere);
        progress_warn(progress, warning.text);
    }
    if (reader->when == HOUR && reader->ends.world->world.day_ticks[0] != TRUE_DAY_TICKS) {
        error_set(&warning,
                  "%s: each of its hours takes 7200 ticks, and the town's clock runs faster; with "
                  "clock.day_ticks=%d the two agree",
                  path, TRUE_DAY_TICKS);
        progress_warn(progress, warning.text);
    }
}

bool trip_file_apply(World *world, const char *path, Progress *progress, Error *error)
{
    Reader reader = {.ends = trip_ends_new(world),
                     .luck = luck_for(world_seed(world), "flows", 0, (uint64_t)world_tick(world))};
    Sheet sheet = {{"depart_s", "hour", "vehicles", "from_node", "to_node", "from_lon", "from_lat",
                    "to_lon", "to_lat", "from_x", "from_y", "to_x", "to_y", "kind"},
                   .numbers = KIND,
                   .take = read_row,
                   .context = &reader,
                   .is_header = is_header,
                   .wanted =
                       "a time (depart_s, or hour and vehicles) and two places (from_node and "
                       "to_node; or from_lon, from_lat, to_lon and to_lat; or from_x, from_y, "
                       "to_x and to_y)"};
    reader.sheet = &sheet;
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
    if (ok)
        warn(&reader, path, progress);
    trip_ends_free(&reader.ends);
    vec_free(&reader.trips);
    return ok;
}
