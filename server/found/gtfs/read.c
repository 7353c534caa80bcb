/* Reads a feed's files, each after those that it refers to. */
#include "common/colour.h"
#include "common/file.h"
#include "found/gtfs/archive.h"
#include "found/gtfs/ordering.h"
#include "found/gtfs/reader.h"
#include <math.h>
#include <string.h>
#include <xxhash.h>

enum {
    PICKUP_TYPE_MAX = 3,
    EXCEPTION_ADDED = 1,
    EXCEPTION_REMOVED = 2,
    TRANSFER_TIMED = 1,
    TRANSFER_FORBIDDEN = 3,
    TRANSFER_TYPE_MAX = 5,
};

static void take_agency(FeedReader *reader)
{
    FeedText name = cell_text(reader, 0);
    if (!reader->agencies.count) {
        reader->feed->url = cell_text(reader, 2);
        reader->feed->timezone = cell_text(reader, 3);
    }
    reader->only_agency = reader->agencies.count ? 0 : name;
    map_set(&reader->agencies, id_hash(reader->cells[1]), name);
}

static void take_stop(FeedReader *reader)
{
    Feed *feed = reader->feed;
    FeedStop stop = {.id = cell_define(reader, 0, &reader->stops, feed->stops.count),
                     .at = {NAN, NAN}};
    stop.type = (LocationType)cell_int(reader, 4, LOCATION_BOARDING_AREA, LOCATION_STOP);
    if (stop.type <= LOCATION_STATION)
        stop.at = cell_degrees(reader, 1);
    stop.name = cell_text(reader, 3);
    stop.parent_id = cell_text(reader, 5);
    stop.edge = cell_int(reader, 6, 1, 0);
    vec_push(&feed->stops, stop);
}

static void take_route(FeedReader *reader)
{
    Feed *feed = reader->feed;
    FeedRoute route = {.id = cell_define(reader, 0, &reader->routes, feed->routes.count),
                       .colour = colour_parse(reader->cells[4])};
    route.type = cell_int(reader, 1, 9999, CELL_REQUIRED);
    route.short_name = cell_text(reader, 2);
    route.long_name = cell_text(reader, 3);
    route.agency = reader->only_agency ? reader->only_agency
                                       : map_get(&reader->agencies, id_hash(reader->cells[5]));
    vec_push(&feed->routes, route);
}

static FeedService *service_of_row(FeedReader *reader)
{
    Feed *feed = reader->feed;
    uint32_t known = cell_find(reader, 0, &reader->services);
    if (known != NO_ITEM)
        return &feed->services.items[known];
    FeedText id = cell_define(reader, 0, &reader->services, feed->services.count);
    vec_push(&feed->services, (FeedService){.id = id});
    return &feed->services.items[feed->services.count - 1];
}

static void take_calendar(FeedReader *reader)
{
    FeedService *service = service_of_row(reader);
    for (int day = 0; day < 7; day++)
        service->weekdays |= (uint8_t)(cell_int(reader, 1 + day, 1, 0) << day);
    service->first_date = cell_date(reader, 8);
    service->last_date = cell_date(reader, 9);
    if (service->last_date < service->first_date)
        service->weekdays = 0;
}

static void take_exception(FeedReader *reader)
{
    FeedService *service = service_of_row(reader);
    int32_t date = cell_date(reader, 1), type = cell_int(reader, 2, INT32_MAX, CELL_REQUIRED);
    if (type != EXCEPTION_ADDED && type != EXCEPTION_REMOVED)
        reader_fail(reader, "exception_type is %d, and must be 1 or 2", type);
    vec_push(&service->exceptions, (FeedException){date, type == EXCEPTION_ADDED});
}

static void take_shape_point(FeedReader *reader)
{
    Feed *feed = reader->feed;
    FeedShapePoint point = {.shape = cell_find(reader, 0, &reader->shapes),
                            .at = cell_degrees(reader, 1)};
    point.sequence = (uint32_t)cell_int(reader, 3, INT32_MAX, CELL_REQUIRED);
    if (point.shape == NO_ITEM) {
        point.shape = (uint32_t)feed->shapes.count;
        cell_define(reader, 0, &reader->shapes, point.shape);
        vec_push(&feed->shapes, (FeedRange){0});
    }
    vec_push(&feed->shape_points, point);
}

static void take_trip(FeedReader *reader)
{
    Feed *feed = reader->feed;
    FeedTrip trip = {.id = cell_define(reader, 0, &reader->trips, feed->trips.count),
                     .service = cell_find(reader, 2, &reader->services),
                     .shape = cell_find(reader, 5, &reader->shapes)};
    trip.route = cell_refer(reader, 1, &reader->routes, "routes.txt");
    trip.headsign = cell_text(reader, 3);
    trip.direction = (uint8_t)cell_int(reader, 4, 1, 0);
    trip.fault = trip.service == NO_ITEM ? TRIP_WITHOUT_DATES : TRIP_SOUND;
    vec_push(&feed->trips, trip);
}

static void take_call(FeedReader *reader)
{
    Feed *feed = reader->feed;
    FeedCall call = {.trip = cell_refer(reader, 0, &reader->trips, "trips.txt"),
                     .line = (uint32_t)reader->line};
    if (!reader->failed && (*reader->cells[7] || *reader->cells[8] || *reader->cells[9])) {
        feed->trips.items[call.trip].fault = TRIP_ON_DEMAND;
        return;
    }
    call.sequence = (uint32_t)cell_int(reader, 1, INT32_MAX, CELL_REQUIRED);
    call.stop = cell_refer(reader, 2, &reader->stops, "stops.txt");
    call.arrive_s = cell_time(reader, 3, NO_TIME);
    call.depart_s = cell_time(reader, 4, call.arrive_s);
    call.arrive_s = call.arrive_s == NO_TIME ? call.depart_s : call.arrive_s;
    call.pickup = (uint8_t)cell_int(reader, 5, PICKUP_TYPE_MAX, 0);
    call.drop_off = (uint8_t)cell_int(reader, 6, PICKUP_TYPE_MAX, 0);
    if (reader->failed)
        return;
    const FeedStop *stop = &feed->stops.items[call.stop];
    if (stop->type == LOCATION_BOARDING_AREA && stop->parent != NO_ITEM)
        call.stop = stop->parent;
    if (feed->stops.items[call.stop].type > LOCATION_STATION)
        reader_fail(reader, "stop_id '%.40s' is not a stop or a platform", reader->cells[2]);
    feed->stops.items[call.stop].has_calls = true;
    vec_push(&feed->calls, call);
}

static void take_frequency(FeedReader *reader)
{
    FeedFrequency frequency = {.trip = cell_refer(reader, 0, &reader->trips, "trips.txt"),
                               .line = (uint32_t)reader->line};
    frequency.from_s = cell_time(reader, 1, CELL_REQUIRED);
    frequency.until_s = cell_time(reader, 2, CELL_REQUIRED);
    frequency.headway_s = cell_int(reader, 3, 7 * DAY_S, CELL_REQUIRED);
    /* Some feeds let the clock wrap at midnight, and give a single departure no time to last. */
    if (frequency.from_s - frequency.until_s > DAY_S / 2)
        frequency.until_s += DAY_S;
    frequency.until_s += frequency.until_s == frequency.from_s;
    if (frequency.until_s < frequency.from_s)
        reader_fail(reader, "end_time is before start_time");
    if (!frequency.headway_s)
        reader_fail(reader, "headway_secs is 0");
    vec_push(&reader->feed->frequencies, frequency);
}

static void take_transfer(FeedReader *reader)
{
    Feed *feed = reader->feed;
    int32_t type = cell_int(reader, 0, TRANSFER_TYPE_MAX, 0);
    FeedTransfer transfer = {.from_stop = cell_find(reader, 1, &reader->stops),
                             .to_stop = cell_find(reader, 2, &reader->stops),
                             .from_route = cell_find(reader, 3, &reader->routes),
                             .to_route = cell_find(reader, 4, &reader->routes),
                             .least_s = cell_int(reader, 5, DAY_S, NO_TIME),
                             .forbidden = type == TRANSFER_FORBIDDEN};
    if (type == TRANSFER_TIMED || type == TRANSFER_FORBIDDEN)
        transfer.least_s = 0;
    if (*reader->cells[6] || *reader->cells[7] || type > TRANSFER_FORBIDDEN)
        feed->trip_transfers++;
    else if (transfer.from_stop == NO_ITEM || transfer.to_stop == NO_ITEM ||
             (*reader->cells[3] && transfer.from_route == NO_ITEM) ||
             (*reader->cells[4] && transfer.to_route == NO_ITEM))
        feed->stray_transfers++;
    else if (transfer.least_s != NO_TIME)
        vec_push(&feed->transfers, transfer);
}

/* A station that a feed names but lacks is no loss. */
static void find_parents(Feed *feed, const Map *ids)
{
    FOR_EACH (stop, &feed->stops)
        stop->parent =
            stop->parent_id ? map_get(ids, id_hash(feed_text(feed, stop->parent_id))) - 1 : NO_ITEM;
}

typedef struct {
    const char *name;
    bool needed;
    void (*take)(FeedReader *reader);
    size_t required, key; /* So many columns must be there, and so many tell the rows apart. */
    const char *columns[SHEET_COLUMNS_MAX + 1];
} FeedFile;

/* clang-format off */
static const FeedFile files[] = {
    {"stops.txt", true, take_stop, 3, 1,
     {"stop_id", "stop_lat", "stop_lon", "stop_name", "location_type", "parent_station",
      "borough_edge"}},
    {"agency.txt", false, take_agency, 1, 2, 
     {"agency_name", "agency_id", "agency_url", "agency_timezone"}},
    {"routes.txt", true, take_route, 2, 1,
     {"route_id", "route_type", "route_short_name", "route_long_name", "route_color", "agency_id"}},
    {"calendar.txt", false, take_calendar, 10, 1,
     {"service_id", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
      "start_date", "end_date"}},
    {"calendar_dates.txt", false, take_exception, 3, 2, {"service_id", "date", "exception_type"}},
    {"shapes.txt", false, take_shape_point, 4, 0,
     {"shape_id", "shape_pt_lat", "shape_pt_lon", "shape_pt_sequence"}},
    {"trips.txt", true, take_trip, 3, 1,
     {"trip_id", "route_id", "service_id", "trip_headsign", "direction_id", "shape_id"}},
    {"stop_times.txt", true, take_call, 3, 0,
     {"trip_id", "stop_sequence", "stop_id", "arrival_time", "departure_time", "pickup_type",
      "drop_off_type", "location_id", "location_group_id", "start_pickup_drop_off_window"}},
    {"frequencies.txt", false, take_frequency, 4, 2,
     {"trip_id", "start_time", "end_time", "headway_secs"}},
    {"transfers.txt", false, take_transfer, 1, 8,
     {"transfer_type", "from_stop_id", "to_stop_id", "from_route_id", "to_route_id",
      "min_transfer_time", "from_trip_id", "to_trip_id"}},
};
/* clang-format on */

typedef struct {
    FeedReader *reader;
    const FeedFile *file;
    Map rows; /* By the hash of a row's key, a part of that of all its cells. */
} FileReader;

/* Whether its key has been met before. That fails the row, unless the rest is the same too. */
static bool is_repeated(FileReader *reading)
{
    FeedReader *reader = reading->reader;
    uint64_t key = 0, all = 0;
    for (size_t i = 0; reader->columns[i]; i++) {
        all = XXH3_64bits_withSeed(reader->cells[i], strlen(reader->cells[i]), all + 1);
        key = i < reading->file->key ? all : key;
    }
    uint32_t before = map_get(&reading->rows, key), now = (uint32_t)all | 1;
    if (before && before != now)
        reader_fail(reader, "%s '%.40s' has an earlier row%s%s that says otherwise",
                    reader->columns[0], reader->cells[0],
                    reading->file->key > 1 ? " for this " : "",
                    reading->file->key > 1 ? reader->columns[1] : "");
    map_set(&reading->rows, key, now);
    return before;
}

static bool take_row(void *context, char **cells, Error *error)
{
    FileReader *reading = context;
    FeedReader *reader = reading->reader;
    reader->cells = cells;
    if (reader->line > FEED_ROWS_MAX)
        return error_set(error, "a file may have at most %d million rows", FEED_ROWS_MAX / 1000000);
    if (!reading->file->key || !is_repeated(reading))
        reading->file->take(reader);
    return !reader->failed;
}

static bool read_file(FeedReader *reader, Archive *archive, size_t index)
{
    const FeedFile *file = &files[index];
    if (!archive_has(archive, index))
        return !file->needed || error_set(reader->error, "%s is missing or empty", file->name);
    FileReader reading = {.reader = reader, .file = file};
    Sheet sheet = {.required = file->required, .take = take_row, .context = &reading};
    memcpy(sheet.columns, file->columns, sizeof sheet.columns);
    reader->columns = file->columns;
    bool ok = archive_read(archive, index, &sheet, &reader->line, reader->error);
    map_free(&reading.rows);
    if (file->take == take_stop)
        find_parents(reader->feed, &reader->stops);
    return ok;
}

bool feed_read(Feed *feed, const char *path, Progress *progress, Error *error)
{
    const char *names[COUNT_OF(files) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        names[i] = files[i].name;
    Archive *archive = archive_open(path, names, error);
    if (!archive)
        return error_context(error, "%s", path);

    FeedReader reader = {.feed = feed, .error = error};
    vec_push(&feed->text, '\0');
    bool ok = true;
    for (size_t i = 0, count = COUNT_OF(files); ok && i < count; i++) {
        progress_report(progress, "Reading the timetable", (double)i / (double)count);
        ok = read_file(&reader, archive, i);
    }
    archive_close(archive);
    Map *ids[] = {&reader.agencies, &reader.stops,  &reader.routes,
                  &reader.services, &reader.shapes, &reader.trips};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        map_free(ids[i]);
    char *name = path_stem(path);
    feed->name = (FeedText)feed->text.count;
    text_append(&feed->text, "%s", *name ? name : "feed");
    free(name);
    if (ok && !feed->services.count)
        ok = error_set(error, "calendar.txt and calendar_dates.txt are both missing or empty");
    return (ok && feed_put_in_order(feed, error)) || error_context(error, "%s", path);
}

void feed_free(Feed *feed)
{
    FOR_EACH (service, &feed->services)
        vec_free(&service->exceptions);
    vec_free(&feed->text);
    vec_free(&feed->stops);
    vec_free(&feed->routes);
    vec_free(&feed->services);
    vec_free(&feed->shapes);
    vec_free(&feed->shape_points);
    vec_free(&feed->trips);
    vec_free(&feed->trip_order);
    vec_free(&feed->calls);
    vec_free(&feed->frequencies);
    vec_free(&feed->transfers);
}
