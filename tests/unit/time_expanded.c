#include "tests/unit/time_expanded.h"

static int by_stop_and_time(const void *a, const void *b)
{
    const DepartureEvent *first = a, *second = b;
    return first->stop != second->stop ? COMPARE(first->stop, second->stop)
                                       : COMPARE(first->time, second->time);
}

TimeExpanded time_expanded_new(const TripIndex *trips)
{
    TimeExpanded graph = {trips, .arrivals = memory_new(trips->stop_count, sizeof *graph.arrivals)};
    FOR_EACH (trip, &trips->trips) {
        for (uint32_t position = 0; position < trip->call_count; position++) {
            const TimedCall *call = &trips->calls.items[trip->first_call + position];
            if (call->boards)
                vec_push(&graph.departures,
                         (DepartureEvent){call->stop, trip->start + call->leave, *trip, position});
        }
    }
    vec_sort(&graph.departures, by_stop_and_time);
    return graph;
}

typedef VEC(size_t) Frontier;

/* Follows the waits at a stop, from a time on. */
static void wait_at(const TimeExpanded *graph, uint32_t stop, int32_t time, bool *seen,
                    Frontier *frontier)
{
    const DepartureEvent *all = graph->departures.items, wanted = {.stop = stop, .time = time};
    size_t begin = 0, end = graph->departures.count;
    while (begin < end) {
        size_t middle = (begin + end) / 2;
        if (by_stop_and_time(&all[middle], &wanted) < 0)
            begin = middle + 1;
        else
            end = middle;
    }
    for (size_t i = begin; i < graph->departures.count && all[i].stop == stop && !seen[i]; i++) {
        seen[i] = true;
        vec_push(frontier, i);
    }
}

const int32_t *time_expanded_search(TimeExpanded *graph, int32_t time, const StopWalks *walks,
                                    uint32_t rides)
{
    const TripIndex *trips = graph->trips;
    bool *seen = memory_new(graph->departures.count, sizeof *seen);
    Frontier frontier = {0};
    for (uint32_t stop = 0; stop < trips->stop_count; stop++)
        graph->arrivals[stop] = TIME_NEVER;
    FOR_EACH (walk, walks)
        wait_at(graph, walk->stop, time + walk->time, seen, &frontier);
    for (; rides > 0 && frontier.count; rides--) {
        FOR_EACH (index, &frontier) {
            const DepartureEvent *departure = &graph->departures.items[*index];
            for (uint32_t position = departure->position + 1; position < departure->trip.call_count;
                 position++) {
                const TimedCall *call = &trips->calls.items[departure->trip.first_call + position];
                if (call->alights &&
                    departure->trip.start + call->arrive < graph->arrivals[call->stop])
                    graph->arrivals[call->stop] = departure->trip.start + call->arrive;
            }
        }
        frontier.count = 0;
        FOR_EACH (path, &trips->footpaths) {
            if (graph->arrivals[path->from] != TIME_NEVER)
                wait_at(graph, path->to, graph->arrivals[path->from] + path->time, seen, &frontier);
        }
    }
    vec_free(&frontier);
    free(seen);
    return graph->arrivals;
}

void time_expanded_free(TimeExpanded *graph)
{
    vec_free(&graph->departures);
    free(graph->arrivals);
}
