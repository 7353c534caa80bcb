#include "export/gtfs/gtfs.h"
#include "export/gtfs/writer.h"
#include "found/gtfs/route_types.h"
#include <string.h>
#include <xxhash.h>

static const char *text_or(const Table *table, const Span *column, Row row, const char *otherwise)
{
    return row != NO_ROW && column[row].size ? table_text(table, column[row]) : otherwise;
}

static const char *id_of(const FeedIds *ids, const Table *table, Id id)
{
    return id ? ids->items[table_row(table, id)] : "";
}

static void write_stops(FeedWriter *writer)
{
    const StopTable *stop = &writer->world->stop;
    size_t file = writer_begin(
        writer, "stops.txt",
        "stop_id,stop_name,stop_lat,stop_lon,parent_station,location_type,borough_edge");
    FOR_ROWS (row, stop) {
        writer_cell(writer, file, writer->stops.items[row]);
        writer_cell(writer, file, text_or(&stop->rows, stop->name, row, "Stop"));
        writer_place(writer, file, stop_position(writer->world, row));
        writer_cell(writer, file, id_of(&writer->stops, &stop->rows, stop->station[row]));
        writer_print(writer, file, "%d,%d\n", stop->is_station[row], stop->edge[row]);
    }
}

/* GTFS has one time zone for all agencies, and wants an address of each. */
static void write_agency(FeedWriter *writer, size_t file, Row line, const char *name, size_t number)
{
    const FeedTable *feed = &writer->world->feed;
    Row own = table_find(&feed->rows, writer->world->line.feed[line]);
    Row first = feed->rows.count ? table_next(&feed->rows, 0) : NO_ROW;
    writer_cell(writer, file, name);
    writer_cell(writer, file, text_or(&feed->rows, feed->url, own, "https://example.org/"));
    writer_cell(writer, file, text_or(&feed->rows, feed->timezone, first, "Etc/UTC"));
    writer_print(writer, file, "%zu\n", number);
}

static void write_routes(FeedWriter *writer, const char *own_agency)
{
    const LineTable *line = &writer->world->line;
    size_t agencies =
        writer_begin(writer, "agency.txt", "agency_name,agency_url,agency_timezone,agency_id");
    size_t routes =
        writer_begin(writer, "routes.txt",
                     "route_id,route_short_name,route_long_name,agency_id,route_type,route_color");
    Map numbers = {0};
    FOR_ROWS (row, line) {
        const char *agency = text_or(&line->rows, line->agency, row, own_agency);
        uint64_t key = XXH3_64bits(agency, strlen(agency));
        if (!map_get(&numbers, key)) {
            map_set(&numbers, key, (uint32_t)numbers.count + 1);
            write_agency(writer, agencies, row, agency, numbers.count);
        }
        TransitMode mode;
        bool typed = route_type_mode(line->gtfs_type[row], &mode) && mode == line->mode[row];
        writer_cell(writer, routes, writer->lines.items[row]);
        writer_cell(writer, routes, table_text(&line->rows, line->short_name[row]));
        writer_cell(writer, routes, table_text(&line->rows, line->name[row]));
        writer_print(writer, routes, "%u,%d,%06X\n", map_get(&numbers, key),
                     typed ? line->gtfs_type[row] : route_type_of(line->mode[row]),
                     line->colour[row]);
    }
    map_free(&numbers);
}

static void write_transfers(FeedWriter *writer)
{
    const World *world = writer->world;
    const TransferTable *transfer = &world->transfer;
    size_t file = writer_begin(
        writer, "transfers.txt",
        "from_stop_id,to_stop_id,from_route_id,to_route_id,transfer_type,min_transfer_time");
    FOR_ROWS (row, transfer) {
        writer_cell(writer, file,
                    id_of(&writer->stops, &world->stop.rows, transfer->from_stop[row]));
        writer_cell(writer, file, id_of(&writer->stops, &world->stop.rows, transfer->to_stop[row]));
        writer_cell(writer, file,
                    id_of(&writer->lines, &world->line.rows, transfer->from_line[row]));
        writer_cell(writer, file, id_of(&writer->lines, &world->line.rows, transfer->to_line[row]));
        if (transfer->forbidden[row])
            writer_print(writer, file, "3,\n");
        else
            writer_print(writer, file, "2,%u\n", transfer->least_s[row]);
    }
}

bool gtfs_write(const World *world, const char *agency, FILE *out, Error *error)
{
    if (!world->departure.rows.count)
        return error_set(error, "the town has no lines to write as GTFS");
    FeedWriter writer = {
        .world = world,
        .stops = feed_ids_of(&world->stop.rows, world->stop.gtfs_id),
        .lines = feed_ids_of(&world->line.rows, world->line.gtfs_id),
        .calendars = feed_ids_of(&world->calendar.rows, world->calendar.gtfs_id),
        .departures = feed_ids_of(&world->departure.rows, world->departure.gtfs_id),
    };
    char *name = text_cleaned(agency);
    write_stops(&writer);
    write_routes(&writer, name);
    write_calendars(&writer);
    write_trips(&writer);
    write_transfers(&writer);
    bool ok = writer_zip(&writer, out, error);

    free(name);
    FOR_EACH (file, &writer.files)
        vec_free(&file->text);
    vec_free(&writer.files);
    strings_free(&writer.stops);
    strings_free(&writer.lines);
    strings_free(&writer.calendars);
    strings_free(&writer.departures);
    return ok;
}
