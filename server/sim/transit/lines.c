#include "sim/transit/lines.h"

static bool has_text(const char *text)
{
    return text && *text;
}

Id feed_add(World *world, const NewFeed *given)
{
    FeedTable *feed = &world->feed;
    Row row = table_add(&feed->rows);
    feed->name[row] = table_store_text(&feed->rows, given->name);
    feed->url[row] = table_store_text(&feed->rows, given->url);
    feed->timezone[row] = table_store_text(&feed->rows, given->timezone);
    feed->date[row] = table_store_text(&feed->rows, given->date);
    feed->last_day[row] = given->last_day;
    return feed->rows.id[row];
}

Id calendar_add(World *world, const NewCalendar *given)
{
    CalendarTable *calendar = &world->calendar;
    Row row = table_add(&calendar->rows);
    calendar->feed[row] = given->feed;
    calendar->gtfs_id[row] = table_store_text(&calendar->rows, given->gtfs_id);
    calendar->weekdays[row] = given->weekdays;
    calendar->first_day[row] = given->first_day;
    calendar->last_day[row] = given->last_day;
    return calendar->rows.id[row];
}

Id calendar_add_exception(World *world, Id calendar, int64_t day, bool runs)
{
    CalendarDayTable *exception = &world->calendar_day;
    Row row = table_add(&exception->rows);
    exception->calendar[row] = calendar;
    exception->day[row] = day;
    exception->runs[row] = runs;
    transit_note_change(world);
    return exception->rows.id[row];
}

Id stop_add(World *world, const NewStop *given)
{
    StopTable *stop = &world->stop;
    Row row = table_add(&stop->rows);
    Point at = point_on_map(point_round_cm(given->at));
    stop->name[row] = table_store_text(&stop->rows, given->name);
    stop->x_m[row] = at.x;
    stop->y_m[row] = at.y;
    stop->is_station[row] = given->is_station;
    stop->station[row] = given->station;
    stop->edge[row] = given->edge;
    stop->feed[row] = given->feed;
    stop->gtfs_id[row] = table_store_text(&stop->rows, given->gtfs_id);
    transit_note_change(world);
    return stop->rows.id[row];
}

Id line_add(World *world, const NewLine *given)
{
    static const uint32_t colours[] = {0xd62728, 0x1f77b4, 0x2ca02c, 0xff7f0e, 0x9467bd,
                                       0x17becf, 0xe377c2, 0x8c564b, 0xbcbd22};
    LineTable *line = &world->line;
    Row row = table_add(&line->rows);
    Id id = line->rows.id[row];
    char *numbered = has_text(given->short_name) ? text_format("Line %s", given->short_name)
                                                 : text_format("Line %u", id);
    line->name[row] = table_store_text(&line->rows, has_text(given->name) ? given->name : numbered);
    free(numbered);
    line->short_name[row] = table_store_text(&line->rows, given->short_name);
    line->mode[row] = (uint8_t)given->mode;
    line->colour[row] = given->colour ? given->colour : colours[(id - 1) % COUNT_OF(colours)];
    line->player[row] = table_store_text(&line->rows, given->player);
    line->fare_cents[row] = (uint32_t)(world->rules->lines.fare * 100 + 0.5);
    line->vehicles[row] = given->vehicles;
    line->feed[row] = given->feed;
    line->gtfs_id[row] = table_store_text(&line->rows, given->gtfs_id);
    line->gtfs_type[row] = given->gtfs_type;
    line->agency[row] = table_store_text(&line->rows, given->agency);
    line->staffed[row] = line->outside_share[row] = line->punctuality[row] = 1;
    return id;
}

static void call_add(World *world, Id course, size_t position, const NewCall *given)
{
    CourseStopTable *call = &world->course_stop;
    Row row = table_add(&call->rows);
    call->course[row] = course;
    call->position[row] = (uint16_t)position;
    call->stop[row] = given->stop;
    call->arrive_s[row] = given->arrive_s;
    call->leave_s[row] = given->leave_s;
    call->pickup[row] = (uint8_t)given->pickup;
    call->drop_off[row] = (uint8_t)given->drop_off;
    call->link[row] = given->link;
    call->route[row] =
        table_store(&call->rows, given->route.items, given->route.count * sizeof(Leg));
    call->ride_s[row] = position ? given->leave_s - given[-1].leave_s : 0;
    call_index(world, row);
    if (given->path.count < 2)
        return;
    FerryPathTable *ferry = &world->ferry_path;
    Row path = table_add(&ferry->rows);
    ferry->course_stop[path] = call->rows.id[row];
    ferry->path[path] = table_store_points(&ferry->rows, given->path);
}

Id course_add(World *world, const NewCourse *given)
{
    assert(given->count >= 2 && given->count <= UINT16_MAX);
    CourseTable *course = &world->course;
    Row row = table_add(&course->rows);
    course->line[row] = given->line;
    course->direction[row] = given->direction;
    course->headsign[row] = table_store_text(&course->rows, given->headsign);
    course->guideway[row] = (uint8_t)given->guideway;
    course_index(world, row);
    for (size_t i = 0; i < given->count; i++)
        call_add(world, course->rows.id[row], i, &given->items[i]);
    transit_note_change(world);
    return course->rows.id[row];
}

Id departure_add(World *world, const NewDeparture *given)
{
    DepartureTable *departure = &world->departure;
    Row row = table_add(&departure->rows);
    departure->course[row] = given->course;
    departure->calendar[row] = given->calendar;
    departure->start_s[row] = given->start_s;
    departure->headway_s[row] = given->headway_s;
    departure->until_s[row] = given->until_s;
    departure->gtfs_id[row] = table_store_text(&departure->rows, given->gtfs_id);
    transit_note_change(world);
    return departure->rows.id[row];
}

Id transfer_add(World *world, const NewTransfer *given)
{
    TransferTable *transfer = &world->transfer;
    Row row = table_add(&transfer->rows);
    transfer->from_stop[row] = given->from_stop;
    transfer->to_stop[row] = given->to_stop;
    transfer->from_line[row] = given->from_line;
    transfer->to_line[row] = given->to_line;
    transfer->least_s[row] = given->least_s;
    transfer->forbidden[row] = given->forbidden;
    transit_note_change(world);
    return transfer->rows.id[row];
}
