#include "base/raptor/trips.h"
#include "base/luck.h"
#include "base/map.h"

typedef struct {
    uint64_t pattern; /* A hash of its stops, and then the number of its group. */
    TimedTrip trip;
} Sorted;

static int by_pattern(const void *a, const void *b)
{
    const Sorted *first = a, *second = b;
    return first->pattern != second->pattern ? COMPARE(first->pattern, second->pattern)
           : first->trip.start != second->trip.start
               ? COMPARE(first->trip.start, second->trip.start)
               : COMPARE(first->trip.first_call, second->trip.first_call);
}

static uint32_t pattern_of(const TripIndex *trips, const TimedTrip *trip, Map *known)
{
    uint32_t pattern = map_get(known, trip->first_call);
    if (pattern)
        return pattern;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < trip->call_count; i++) {
        const TimedCall *call = &trips->calls.items[trip->first_call + i];
        hash = luck_mix(
            hash + ((uint64_t)call->stop << 2 | (uint64_t)call->boards << 1 | call->alights) + 1);
    }
    map_set(known, trip->first_call, (uint32_t)hash | 1);
    return (uint32_t)hash | 1;
}

static bool can_follow(const TripIndex *trips, const TimedTrip *ahead, const TimedTrip *own)
{
    if (ahead->call_count != own->call_count)
        return false;
    for (uint32_t i = 0; ahead->first_call != own->first_call && i < own->call_count; i++) {
        const TimedCall *first = &trips->calls.items[ahead->first_call + i],
                        *second = &trips->calls.items[own->first_call + i];
        if (first->stop != second->stop || first->boards != second->boards ||
            first->alights != second->alights ||
            ahead->start + first->arrive > own->start + second->arrive ||
            ahead->start + first->leave > own->start + second->leave)
            return false;
    }
    return true;
}

static void group_trips(TripIndex *trips)
{
    size_t count = trips->trips.count, first_open = 0;
    Sorted *sorted = memory_new(count, sizeof *sorted);
    Map known = {0};
    for (size_t i = 0; i < count; i++)
        sorted[i] =
            (Sorted){pattern_of(trips, &trips->trips.items[i], &known), trips->trips.items[i]};
    map_free(&known);
    memory_sort(sorted, count, sizeof *sorted, by_pattern);

    VEC(TimedTrip) last = {0}; /* By group. */
    uint64_t pattern = 0;
    for (Sorted *own = sorted; own < sorted + count; own++) {
        first_open = own->pattern == pattern ? first_open : last.count;
        pattern = own->pattern;
        size_t group = first_open;
        while (group < last.count && !can_follow(trips, &last.items[group], &own->trip))
            group++;
        if (group == last.count)
            vec_push(&last, own->trip);
        last.items[group] = own->trip;
        own->pattern = group;
    }
    memory_sort(sorted, count, sizeof *sorted, by_pattern);

    for (uint32_t i = 0; i < count; i++) {
        const TimedTrip *trip = &sorted[i].trip;
        trips->trips.items[i] = *trip;
        if (sorted[i].pattern == trips->groups.count)
            vec_push(&trips->groups, (TripGroup){.first_trip = i});
        TripGroup *group = &trips->groups.items[sorted[i].pattern];
        group->trip_count++;
        group->last_leave =
            trip->start + trips->calls.items[trip->first_call + trip->call_count - 1].leave;
    }
    vec_free(&last);
    free(sorted);
}

static void sum_counts(uint32_t *counts, uint32_t stops)
{
    for (uint32_t stop = 0; stop < stops; stop++)
        counts[stop + 1] += counts[stop];
}

static void list_stop_calls(TripIndex *trips)
{
    uint32_t *first = trips->first_stop_call = memory_new(trips->stop_count + 2, sizeof *first);
    for (int filling = 0; filling <= 1; filling++) {
        for (uint32_t group = 0; group < trips->groups.count; group++) {
            const TimedTrip *trip = &trips->trips.items[trips->groups.items[group].first_trip];
            for (uint32_t position = 0; position < trip->call_count; position++) {
                uint32_t stop = trips->calls.items[trip->first_call + position].stop;
                if (filling)
                    trips->stop_calls.items[first[stop + 1]++] = (GroupCall){group, position};
                else
                    first[stop + 2]++;
            }
        }
        if (!filling) {
            sum_counts(first, trips->stop_count + 1);
            vec_resize(&trips->stop_calls, first[trips->stop_count + 1]);
        }
    }
}

void trips_index(TripIndex *trips)
{
    group_trips(trips);
    list_stop_calls(trips);
    trips->first_footpath = memory_new(trips->stop_count + 1, sizeof *trips->first_footpath);
    FOR_EACH (path, &trips->footpaths)
        trips->first_footpath[path->from + 1]++;
    sum_counts(trips->first_footpath, trips->stop_count);
}

void trips_free(TripIndex *trips)
{
    vec_free(&trips->calls);
    vec_free(&trips->trips);
    vec_free(&trips->footpaths);
    vec_free(&trips->groups);
    vec_free(&trips->stop_calls);
    free(trips->first_stop_call);
    free(trips->first_footpath);
    *trips = (TripIndex){0};
}
