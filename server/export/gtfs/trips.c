/* Each departure is a trip, but for the frequencies that one imported trip had. */
#include "export/gtfs/writer.h"
#include "sim/transit/course_line.h"
#include <string.h>
#include <xxhash.h>

typedef struct {
    FeedWriter *writer;
    size_t trips, stop_times, frequencies, shapes; /* Files. */
    uint32_t *shape_of;                            /* By row of course; 0 for none. */
} Trips;

/* Courses that differ only in their times share one. */
static void write_shapes(Trips *trips)
{
    FeedWriter *writer = trips->writer;
    Map numbers = {0};
    PointList line = {0};
    FOR_ROWS (course, &writer->world->course) {
        line.count = 0;
        if (!course_trace(writer->world, course, &line))
            continue;
        uint64_t key = XXH3_64bits(line.items, line.count * sizeof(Point));
        bool is_new = !map_get(&numbers, key);
        if (is_new)
            map_set(&numbers, key, (uint32_t)numbers.count + 1);
        trips->shape_of[course] = map_get(&numbers, key);
        for (size_t i = 0; is_new && i < line.count; i++) {
            writer_place(writer, trips->shapes, line.items[i]);
            writer_print(writer, trips->shapes, "%u,%zu\n", trips->shape_of[course], i);
        }
    }
    vec_free(&line);
    map_free(&numbers);
}

static void write_trip(Trips *trips, Row departure)
{
    FeedWriter *writer = trips->writer;
    const World *world = writer->world;
    const char *id = writer->departures.items[departure];
    Row course = row_of(world, course, world->departure.course[departure]);
    Row calendar = find_of(world, calendar, world->departure.calendar[departure]);
    writer_cell(writer, trips->trips, id);
    writer_cell(writer, trips->trips, writer->lines.items[course_line(world, course)]);
    writer_cell(writer, trips->trips,
                writer->calendars.items[calendar == NO_ROW ? world->calendar.rows.end : calendar]);
    writer_cell(writer, trips->trips,
                table_text(&world->course.rows, world->course.headsign[course]));
    writer_print(writer, trips->trips, "%d,%.0u\n", world->course.direction[course],
                 trips->shape_of[course]);

    const CourseStopTable *calls = &world->course_stop;
    uint32_t start_s = world->departure.start_s[departure];
    FOR_CALLS(call, world, course)
    {
        writer_cell(writer, trips->stop_times, id);
        writer_time(writer, trips->stop_times, start_s + calls->arrive_s[call]);
        writer_time(writer, trips->stop_times, start_s + calls->leave_s[call]);
        writer_cell(writer, trips->stop_times, writer->stops.items[call_stop(world, call)]);
        writer_print(writer, trips->stop_times, "%d,%d,%d\n", calls->position[call] + 1,
                     calls->pickup[call], calls->drop_off[call]);
    }
}

static void write_frequency(Trips *trips, Row trip, Row row)
{
    FeedWriter *writer = trips->writer;
    const DepartureTable *departure = &writer->world->departure;
    writer_cell(writer, trips->frequencies, writer->departures.items[trip]);
    writer_time(writer, trips->frequencies, departure->start_s[row]);
    writer_time(writer, trips->frequencies,
                (uint32_t)most(departure->until_s[row], departure->start_s[row] + 1));
    writer_print(writer, trips->frequencies, "%u,0\n", departure->headway_s[row]);
}

static bool goes_on_from(const DepartureTable *departure, Row row, Row before)
{
    return before != NO_ROW && departure->headway_s[row] && departure->headway_s[before] &&
           departure->course[row] == departure->course[before] &&
           departure->calendar[row] == departure->calendar[before] &&
           departure->start_s[row] >= departure->until_s[before] &&
           departure->start_s[row] > departure->start_s[before] &&
           strcmp(table_text(&departure->rows, departure->gtfs_id[row]),
                  table_text(&departure->rows, departure->gtfs_id[before])) == 0;
}

void write_trips(FeedWriter *writer)
{
    const DepartureTable *departure = &writer->world->departure;
    Trips trips = {writer,
                   .shape_of = memory_new(writer->world->course.rows.end, sizeof(uint32_t))};
    trips.trips = writer_begin(writer, "trips.txt",
                               "trip_id,route_id,service_id,trip_headsign,direction_id,shape_id");
    trips.stop_times = writer_begin(
        writer, "stop_times.txt",
        "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type");
    trips.frequencies = writer_begin(writer, "frequencies.txt",
                                     "trip_id,start_time,end_time,headway_secs,exact_times");
    trips.shapes =
        writer_begin(writer, "shapes.txt", "shape_pt_lat,shape_pt_lon,shape_id,shape_pt_sequence");
    write_shapes(&trips);
    Row trip = NO_ROW, before = NO_ROW;
    FOR_ROWS (row, departure) {
        if (!goes_on_from(departure, row, before))
            write_trip(&trips, trip = row);
        if (departure->headway_s[row])
            write_frequency(&trips, trip, row);
        before = row;
    }
    free(trips.shape_of);
}
