#include "found/gtfs/ordering.h"
#include <string.h>

static int by_trip_and_sequence(const void *a, const void *b)
{
    const FeedCall *first = a, *second = b;
    return first->trip != second->trip           ? COMPARE(first->trip, second->trip)
           : first->sequence != second->sequence ? COMPARE(first->sequence, second->sequence)
                                                 : COMPARE(first->line, second->line);
}

static int by_trip_and_start(const void *a, const void *b)
{
    const FeedFrequency *first = a, *second = b;
    return first->trip != second->trip       ? COMPARE(first->trip, second->trip)
           : first->from_s != second->from_s ? COMPARE(first->from_s, second->from_s)
                                             : COMPARE(first->line, second->line);
}

static int by_shape_and_sequence(const void *a, const void *b)
{
    const FeedShapePoint *first = a, *second = b;
    return first->shape != second->shape         ? COMPARE(first->shape, second->shape)
           : first->sequence != second->sequence ? COMPARE(first->sequence, second->sequence)
           : first->at.lon != second->at.lon     ? COMPARE(first->at.lon, second->at.lon)
                                                 : COMPARE(first->at.lat, second->at.lat);
}

static int by_date(const void *a, const void *b)
{
    const FeedException *first = a, *second = b;
    return first->date != second->date ? COMPARE(first->date, second->date)
                                       : COMPARE(first->runs, second->runs);
}

static int by_stops_and_routes(const void *a, const void *b, void *context)
{
    const Feed *feed = context;
    const FeedTransfer *both[] = {a, b};
    FeedText ids[2][4];
    for (int i = 0; i < 2; i++) {
        const FeedTransfer *each = both[i];
        ids[i][0] = feed->stops.items[each->from_stop].id;
        ids[i][1] = feed->stops.items[each->to_stop].id;
        ids[i][2] = each->from_route == NO_ITEM ? 0 : feed->routes.items[each->from_route].id;
        ids[i][3] = each->to_route == NO_ITEM ? 0 : feed->routes.items[each->to_route].id;
    }
    int order = 0;
    for (int i = 0; i < 4 && !order; i++)
        order = strcmp(feed_text(feed, ids[0][i]), feed_text(feed, ids[1][i]));
    return order ? order : COMPARE(both[1]->least_s, both[0]->least_s);
}

static void extend(FeedRange *range, size_t position)
{
    if (range->count++ == 0)
        range->first = (uint32_t)position;
}

static bool calls_agree(const FeedCall *a, const FeedCall *b)
{
    return a->stop == b->stop && a->arrive_s == b->arrive_s && a->depart_s == b->depart_s &&
           a->pickup == b->pickup && a->drop_off == b->drop_off;
}

static bool order_calls(Feed *feed, Error *error)
{
    vec_sort(&feed->calls, by_trip_and_sequence);
    size_t kept = 0;
    FOR_EACH (call, &feed->calls) {
        const FeedCall *last = kept ? &feed->calls.items[kept - 1] : NULL;
        FeedTrip *trip = &feed->trips.items[call->trip];
        if (!last || last->trip != call->trip || last->sequence != call->sequence) {
            extend(&trip->calls, kept);
            feed->calls.items[kept++] = *call;
        } else if (!calls_agree(last, call)) {
            return error_set(error,
                             "stop_times.txt line %u: trip '%.60s' has stop_sequence %u on line %u "
                             "too",
                             call->line, feed_text(feed, trip->id), call->sequence, last->line);
        }
    }
    feed->calls.count = kept;
    return true;
}

/* Some feeds let the clock wrap at midnight, instead of going on past 24:00. */
static bool advance(int32_t *time_s, int32_t *now_s)
{
    if (*now_s - *time_s > DAY_S / 2)
        *time_s += DAY_S;
    bool onward = *time_s >= *now_s;
    *now_s = *time_s;
    return onward;
}

static bool check_times(const Feed *feed, const FeedTrip *trip, Error *error)
{
    int32_t now_s = 0;
    for (uint32_t i = 0; i < trip->calls.count; i++) {
        FeedCall *call = &feed->calls.items[trip->calls.first + i];
        const char *fault = NULL;
        if (i == TRIP_STOPS_MAX)
            fault = "has over 10,000 stops";
        else if (call->arrive_s == NO_TIME)
            fault = i == 0 || i + 1 == trip->calls.count
                        ? "needs a time at its first and last stops"
                        : NULL;
        else if (!advance(&call->arrive_s, &now_s))
            fault = "arrives here before it leaves an earlier stop";
        else if (!advance(&call->depart_s, &now_s))
            fault = "leaves here before it arrives";
        if (fault)
            return error_set(error, "stop_times.txt line %u: trip '%.60s' %s", call->line,
                             feed_text(feed, trip->id), fault);
    }
    return true;
}

/* Where two overlap, the later one takes over. */
static void order_frequencies(Feed *feed)
{
    vec_sort(&feed->frequencies, by_trip_and_start);
    for (size_t i = 0; i < feed->frequencies.count; i++) {
        FeedFrequency *frequency = &feed->frequencies.items[i];
        FeedRange *range = &feed->trips.items[frequency->trip].frequencies;
        if (range->count && frequency[-1].until_s > frequency->from_s)
            frequency[-1].until_s = frequency->from_s;
        extend(range, i);
    }
}

static bool count_runs(Feed *feed, Error *error)
{
    size_t all = 0;
    FOR_EACH (frequency, &feed->frequencies) {
        int32_t runs = (frequency->until_s - frequency->from_s - 1) / frequency->headway_s + 1;
        feed->trips.items[frequency->trip].runs += (uint32_t)runs;
        all += (size_t)runs;
        if (all > FEED_RUNS_MAX)
            return error_set(error,
                             "frequencies.txt line %u: a feed may have at most %d million "
                             "departures by frequency",
                             frequency->line, FEED_RUNS_MAX / 1000000);
    }
    FOR_EACH (trip, &feed->trips) {
        trip->runs += !trip->runs;
        if (!trip->fault)
            feed->services.items[trip->service].runs += trip->runs;
    }
    return true;
}

static void cover(Feed *feed, int32_t date)
{
    feed->first_date = date < feed->first_date ? date : feed->first_date;
    feed->last_date = date > feed->last_date ? date : feed->last_date;
}

static bool find_dates(Feed *feed, Error *error)
{
    feed->first_date = INT32_MAX;
    feed->last_date = INT32_MIN;
    FOR_EACH (service, &feed->services) {
        vec_sort(&service->exceptions, by_date);
        if (service->runs && service->weekdays) {
            cover(feed, service->first_date);
            cover(feed, service->last_date);
        }
        FOR_EACH (exception, &service->exceptions) {
            if (service->runs && exception->runs)
                cover(feed, exception->date);
        }
    }
    return feed->first_date <= feed->last_date ||
           error_set(error, "no trip of trips.txt has both stop times and a date to run on");
}

static int by_route_and_id(const void *a, const void *b, void *context)
{
    const Feed *feed = context;
    const FeedTrip *first = &feed->trips.items[*(const uint32_t *)a];
    const FeedTrip *second = &feed->trips.items[*(const uint32_t *)b];
    int order = strcmp(feed_text(feed, feed->routes.items[first->route].id),
                       feed_text(feed, feed->routes.items[second->route].id));
    order = order ? order : strcmp(feed_text(feed, first->id), feed_text(feed, second->id));
    return order ? order : COMPARE(first, second);
}

bool feed_put_in_order(Feed *feed, Error *error)
{
    vec_sort(&feed->shape_points, by_shape_and_sequence);
    for (size_t i = 0; i < feed->shape_points.count; i++)
        extend(&feed->shapes.items[feed->shape_points.items[i].shape], i);
    order_frequencies(feed);
    if (!order_calls(feed, error))
        return false;
    FOR_EACH (trip, &feed->trips) {
        if (!trip->fault && trip->calls.count < 2)
            trip->fault = TRIP_WITHOUT_STOPS;
        if (!trip->fault && !check_times(feed, trip, error))
            return false;
        vec_push(&feed->trip_order, (uint32_t)(trip - feed->trips.items));
    }
    if (!count_runs(feed, error) || !find_dates(feed, error))
        return false;
    if (feed->transfers.count)
        qsort_r(feed->transfers.items, feed->transfers.count, sizeof(FeedTransfer),
                by_stops_and_routes, feed);
    qsort_r(feed->trip_order.items, feed->trip_order.count, sizeof(uint32_t), by_route_and_id,
            feed);
    return true;
}
