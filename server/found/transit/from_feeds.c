/* Trips with the same route, stops and shape are matched once. Those of them that also have the
 * same running times share a course. */
#include "common/date.h"
#include "found/gtfs/route_types.h"
#include "found/import/projection.h"
#include "found/transit/placer.h"
#include "found/transit/sources.h"
#include <string.h>
#include <xxhash.h>

#define WHITE 0xffffff
/* The most that the tables hold. */
#define LATEST_S (7.0 * DAY_S)

typedef struct {
    double arrive_s, leave_s;
} Times;

typedef struct {
    Placer *placer;
    const Feed *feed;
    int32_t date;
    Id feed_id;
    Projection projection;
    SourceReport *report;

    /* By position in the feed; 0 until it is needed. */
    Id *stops, *lines, *calendars;
    uint8_t *fates; /* By stop: the worst that any line has made of it. */

    VEC(Match) matches;
    Map matches_by_hash, courses_by_hash;
    VEC(Times) times;
    NewCalls calls;
} Importer;

static Point point_of(const Importer *importer, Degrees at)
{
    return projection_of_degrees(&importer->projection, at.lon, at.lat);
}

static const char *stop_name(const Importer *importer, const FeedStop *stop)
{
    FeedText station = stop->parent == NO_ITEM ? 0 : importer->feed->stops.items[stop->parent].name;
    return feed_text(importer->feed, stop->name ? stop->name : station);
}

static Id add_stop(Importer *importer, const FeedStop *stop, bool is_station, Id station)
{
    importer->report->stops += !is_station;
    return stop_add(importer->placer->world,
                    &(NewStop){stop_name(importer, stop), point_of(importer, stop->at), is_station,
                               stop->edge, station, importer->feed_id,
                               feed_text(importer->feed, stop->id)});
}

/* Some feeds have their trips call at a station itself, which then counts as a stop. */
static Id provide_stop(Importer *importer, uint32_t index)
{
    const FeedStop *stops = importer->feed->stops.items, *stop = &stops[index];
    if (importer->stops[index])
        return importer->stops[index];
    Id station = 0;
    if (stop->type == LOCATION_STOP && stop->parent != NO_ITEM &&
        stops[stop->parent].type == LOCATION_STATION && !stops[stop->parent].has_calls) {
        if (!importer->stops[stop->parent])
            importer->stops[stop->parent] = add_stop(importer, &stops[stop->parent], true, 0);
        station = importer->stops[stop->parent];
    }
    return importer->stops[index] = add_stop(importer, stop, false, station);
}

static Id provide_line(Importer *importer, uint32_t index, TransitMode mode)
{
    const FeedRoute *route = &importer->feed->routes.items[index];
    if (importer->lines[index])
        return importer->lines[index];
    importer->report->lines++;
    return importer->lines[index] =
               line_add(importer->placer->world,
                        &(NewLine){.name = feed_text(importer->feed, route->long_name),
                                   .short_name = feed_text(importer->feed, route->short_name),
                                   .mode = mode,
                                   .colour = route->colour == WHITE ? 0 : route->colour,
                                   .feed = importer->feed_id,
                                   .gtfs_id = feed_text(importer->feed, route->id),
                                   .agency = feed_text(importer->feed, route->agency),
                                   .gtfs_type = (uint16_t)route->type});
}

static Id provide_calendar(Importer *importer, uint32_t index)
{
    World *world = importer->placer->world;
    const FeedService *service = &importer->feed->services.items[index];
    if (importer->calendars[index])
        return importer->calendars[index];
    NewCalendar given = {importer->feed_id, feed_text(importer->feed, service->id),
                         service->weekdays, service->first_date - importer->date,
                         service->last_date - importer->date};
    if (!given.weekdays)
        given.first_day = given.last_day = 0;
    Id calendar = calendar_add(world, &given);
    FOR_EACH (exception, &service->exceptions)
        calendar_add_exception(world, calendar, exception->date - importer->date, exception->runs);
    return importer->calendars[index] = calendar;
}

static uint64_t hash_on(uint64_t hash, uint64_t value)
{
    return XXH3_64bits_withSeed(&value, sizeof value, hash);
}

static Match match_trip(Importer *importer, const FeedTrip *trip, TransitMode mode)
{
    const Feed *feed = importer->feed;
    const FeedCall *calls = &feed->calls.items[trip->calls.first];
    Pattern pattern = {0};
    VEC(const char *) names = {0};
    for (uint32_t i = 0; i < trip->calls.count; i++) {
        const FeedStop *stop = &feed->stops.items[calls[i].stop];
        vec_push(&pattern.stops, point_of(importer, stop->at));
        vec_push(&names, stop->edge ? NULL : stop_name(importer, stop));
    }
    FeedRange shape = trip->shape == NO_ITEM ? (FeedRange){0} : feed->shapes.items[trip->shape];
    for (uint32_t i = shape.first; i < shape.first + shape.count; i++)
        vec_push(&pattern.shape,
                 (ShapePoint){point_of(importer, feed->shape_points.items[i].at), false});
    Match match = placer_match(importer->placer, mode, &pattern, names.items);
    for (uint32_t i = 0; i < trip->calls.count; i++) {
        uint8_t *fate = &importer->fates[calls[i].stop];
        *fate = *fate > match.fates.items[i] ? *fate : match.fates.items[i];
    }
    vec_free(&names);
    pattern_free(&pattern);
    return match;
}

static const Match *provide_match(Importer *importer, const FeedTrip *trip, TransitMode mode)
{
    uint64_t hash = hash_on(mode, trip->shape);
    for (uint32_t i = 0; i < trip->calls.count; i++)
        hash = hash_on(hash, importer->feed->calls.items[trip->calls.first + i].stop);
    if (!map_get(&importer->matches_by_hash, hash)) {
        Match match = match_trip(importer, trip, mode);
        vec_push(&importer->matches, match);
        map_set(&importer->matches_by_hash, hash, (uint32_t)importer->matches.count);
    }
    return &importer->matches.items[map_get(&importer->matches_by_hash, hash) - 1];
}

/* At an even speed from one stop to a later one. */
static Times times_between(const Importer *importer, const Match *match, size_t from, size_t to,
                           double along_m)
{
    const double *stops_m = match->along_m.items;
    const Times *times = importer->times.items;
    double span_m = stops_m[to] - stops_m[from];
    double share = span_m > 0 ? clamp((along_m - stops_m[from]) / span_m, 0, 1) : 0;
    double time_s = round(times[from].leave_s + share * (times[to].arrive_s - times[from].leave_s));
    return (Times){time_s, time_s};
}

/* For each of the trip's stops. Blank ones are filled by distance. */
static void fill_times(Importer *importer, const FeedTrip *trip, const Match *match)
{
    const FeedCall *calls = &importer->feed->calls.items[trip->calls.first];
    vec_resize(&importer->times, trip->calls.count);
    for (size_t i = 0, timed = 0; i < trip->calls.count; i++) {
        if (calls[i].arrive_s == NO_TIME)
            continue;
        importer->times.items[i] = (Times){calls[i].arrive_s, calls[i].depart_s};
        for (size_t blank = timed + 1; blank < i; blank++)
            importer->times.items[blank] =
                times_between(importer, match, timed, i, match->along_m.items[blank]);
        timed = i;
    }
}

static Times times_at(const Importer *importer, const Match *match, const Passage *passage,
                      size_t index)
{
    const MatchedHalt *halt = &passage->items[index];
    if (halt->stop != NO_STOP)
        return importer->times.items[halt->stop];
    size_t next = 1;
    while (next + 1 < match->along_m.count && match->along_m.items[next] < halt->along_m)
        next++;
    /* The stop that it has just left, or is making for, keeps its own times. */
    uint32_t neighbour = passage->items[index ? index - 1 : 1].stop;
    if (neighbour != NO_STOP && (index ? next <= neighbour : next > neighbour))
        next = (size_t)clamp(neighbour + (index > 0), 1, (double)match->along_m.count - 1);
    return times_between(importer, match, next - 1, next, halt->along_m);
}

/* Returns the course, and when it leaves. */
static Id provide_course(Importer *importer, const FeedTrip *trip, Id line, const Match *match,
                         const Passage *passage, double *start_s)
{
    const FeedCall *calls = &importer->feed->calls.items[trip->calls.first];
    const char *headsign = feed_text(importer->feed, trip->headsign);
    uint64_t hash =
        XXH3_64bits_withSeed(headsign, strlen(headsign), map_key(line, trip->direction));
    hash = hash_on(hash, map_key((uint32_t)(match - importer->matches.items),
                                 (uint32_t)(passage - match->passages.items)));
    double now_s = *start_s = times_at(importer, match, passage, 0).leave_s;
    vec_resize(&importer->calls, passage->count);
    for (size_t i = 0; i < passage->count; i++) {
        const MatchedHalt *halt = &passage->items[i];
        const FeedCall *given = halt->stop == NO_STOP ? NULL : &calls[halt->stop];
        NewCall *call = &importer->calls.items[i];
        *call = placer_call(importer->placer, match, halt,
                            given ? provide_stop(importer, given->stop) : 0);
        Times times = times_at(importer, match, passage, i);
        now_s = most(now_s, times.arrive_s);
        call->arrive_s = (uint32_t)least(now_s - *start_s, LATEST_S);
        now_s = most(now_s, times.leave_s);
        call->leave_s = (uint32_t)least(now_s - *start_s, LATEST_S);
        call->pickup = given ? given->pickup : PICKUP_REGULAR;
        call->drop_off = given ? given->drop_off : PICKUP_REGULAR;
        hash = hash_on(hash, map_key(call->arrive_s * PICKUPS + call->pickup,
                                     call->leave_s * PICKUPS + call->drop_off));
    }
    if (!map_get(&importer->courses_by_hash, hash))
        map_set(&importer->courses_by_hash, hash,
                course_add(importer->placer->world,
                           &(NewCourse){line, trip->direction, headsign, match->guideway,
                                        importer->calls.items, importer->calls.count}));
    return map_get(&importer->courses_by_hash, hash);
}

static void add_departures(Importer *importer, const FeedTrip *trip, TransitMode mode,
                           const Match *match, size_t passage)
{
    World *world = importer->placer->world;
    char *id = passage ? text_format("%s#%zu", feed_text(importer->feed, trip->id), passage + 1)
                       : text_format("%s", feed_text(importer->feed, trip->id));
    double start_s;
    Id course = provide_course(importer, trip, provide_line(importer, trip->route, mode), match,
                               &match->passages.items[passage], &start_s);
    NewDeparture departure = {course, provide_calendar(importer, trip->service),
                              (uint32_t)least(start_s, LATEST_S), .gtfs_id = id};
    if (!trip->frequencies.count)
        departure_add(world, &departure);
    /* A frequency's times are those at the trip's first stop, which may be off the map. */
    double lead_s = most(start_s - importer->times.items[0].leave_s, 0);
    for (uint32_t i = 0; i < trip->frequencies.count; i++) {
        const FeedFrequency *given =
            &importer->feed->frequencies.items[trip->frequencies.first + i];
        departure.start_s = (uint32_t)least(given->from_s + lead_s, LATEST_S - 1);
        departure.until_s = (uint32_t)least(given->until_s + lead_s, LATEST_S);
        departure.headway_s = (uint32_t)given->headway_s;
        departure_add(world, &departure);
    }
    free(id);
}

static void add_trip(Importer *importer, const FeedTrip *trip)
{
    static const OmissionKind faults[] = {[TRIP_WITHOUT_DATES] = TRIPS_WITHOUT_DATES,
                                          [TRIP_WITHOUT_STOPS] = TRIPS_WITHOUT_STOPS,
                                          [TRIP_ON_DEMAND] = TRIPS_ON_DEMAND};
    const Feed *feed = importer->feed;
    const FeedRoute *route = &feed->routes.items[trip->route];
    SourceReport *report = importer->report;
    const char *name =
        feed_text(importer->feed, route->short_name ? route->short_name : route->long_name);
    if (trip->fault) {
        report_omit(report, faults[trip->fault], 1, feed_text(importer->feed, trip->id));
        return;
    }
    size_t today = service_runs_on(feed, &feed->services.items[trip->service], importer->date)
                       ? trip->runs
                       : 0;
    report->listed += today;
    TransitMode mode;
    if (!route_type_mode(route->type, &mode)) {
        report_omit(report, TRIPS_OF_OTHER_MODES, 1, name);
        return;
    }
    const Match *match = provide_match(importer, trip, mode);
    bool crosses = match->passages.count || match_count(match, STOP_BEYOND) < trip->calls.count;
    report->crossing += crosses ? today : 0;
    if (!match->passages.count) {
        report_omit(report, crosses ? TRIPS_WITHOUT_WAY : TRIPS_OFF_MAP, 1, name);
        return;
    }
    report->running += today;
    fill_times(importer, trip, match);
    for (size_t passage = 0; passage < match->passages.count; passage++)
        add_departures(importer, trip, mode, match, passage);
}

static void add_transfers(Importer *importer)
{
    const Feed *feed = importer->feed;
    FOR_EACH (given, &feed->transfers) {
        NewTransfer transfer = {importer->stops[given->from_stop],
                                importer->stops[given->to_stop],
                                given->from_route == NO_ITEM ? 0
                                                             : importer->lines[given->from_route],
                                given->to_route == NO_ITEM ? 0 : importer->lines[given->to_route],
                                (uint32_t)given->least_s,
                                given->forbidden};
        if (transfer.from_stop && transfer.to_stop &&
            (transfer.from_line || given->from_route == NO_ITEM) &&
            (transfer.to_line || given->to_route == NO_ITEM))
            transfer_add(importer->placer->world, &transfer);
    }
    report_omit(importer->report, TRANSFERS_OF_TRIPS, feed->trip_transfers, NULL);
    report_omit(importer->report, TRANSFERS_ASTRAY, feed->stray_transfers, NULL);
}

static void add_feed(Placer *placer, const Feed *feed, int32_t date, SourceReport *report,
                     Progress *progress)
{
    World *world = placer->world;
    Importer importer = {
        .placer = placer,
        .feed = feed,
        .date = date,
        .feed_id = feed_add(world, &(NewFeed){report->name, feed_text(feed, feed->url),
                                              feed_text(feed, feed->timezone),
                                              date_text(date, true).text, feed->last_date - date}),
        .projection = projection_at(world->world.origin_lat_deg[0], world->world.origin_lon_deg[0]),
        .report = report,
        .stops = memory_new(feed->stops.count, sizeof(Id)),
        .lines = memory_new(feed->routes.count, sizeof(Id)),
        .calendars = memory_new(feed->services.count, sizeof(Id)),
        .fates = memory_new(feed->stops.count, 1),
    };
    for (size_t i = 0; i < feed->trip_order.count; i++) {
        if (i % 64 == 0)
            progress_report(progress, "Matching lines to the map",
                            (double)i / (double)feed->trip_order.count);
        add_trip(&importer, &feed->trips.items[feed->trip_order.items[i]]);
    }
    add_transfers(&importer);
    for (size_t i = 0; i < feed->stops.count; i++)
        report_stop(report, importer.fates[i], stop_name(&importer, &feed->stops.items[i]));

    FOR_EACH (match, &importer.matches)
        match_free(match);
    vec_free(&importer.matches);
    vec_free(&importer.times);
    vec_free(&importer.calls);
    map_free(&importer.matches_by_hash);
    map_free(&importer.courses_by_hash);
    free(importer.stops);
    free(importer.lines);
    free(importer.calendars);
    free(importer.fates);
}

void transit_from_feeds(World *world, const Feeds *feeds, TransitReport *report, Progress *progress)
{
    world_settle(world);
    Placer placer = placer_open(world);
    FOR_EACH (feed, &feeds->all) {
        SourceReport source = {.name = text_cleaned(feed_text(feed, feed->name)),
                               .first_date = feed->first_date,
                               .last_date = feed->last_date};
        add_feed(&placer, feed, feeds->date, &source, progress);
        vec_push(report, source);
    }
    placer_close(&placer);
}
