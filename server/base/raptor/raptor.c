#include "base/raptor/raptor.h"
#include <string.h>

static const StopLabel unreached = {.ready = TIME_NEVER, .arrival = TIME_NEVER};

static void touch(Raptor *raptor, uint32_t stop)
{
    const StopLabel *label = &raptor->labels.items[stop];
    if (label->ready == TIME_NEVER && label->arrival == TIME_NEVER)
        vec_push(&raptor->touched, stop);
}

static void make_ready(Raptor *raptor, uint32_t stop, int32_t time, int32_t walk, uint32_t before)
{
    StopLabel *label = &raptor->labels.items[stop];
    if (time >= label->ready)
        return;
    touch(raptor, stop);
    if (label->ready_round != raptor->round + 1)
        vec_push(&raptor->readied, stop);
    label->ready = time;
    label->walk = walk;
    label->before = before;
    label->ready_round = raptor->round + 1;
}

void raptor_begin(Raptor *raptor, const TripIndex *trips, int32_t time, const StopWalks *walks,
                  int32_t longest_wait)
{
    FOR_EACH (stop, &raptor->touched)
        raptor->labels.items[*stop] = unreached;
    while (raptor->labels.count < trips->stop_count)
        vec_push(&raptor->labels, unreached);
    while (raptor->first_position.count < trips->groups.count) {
        vec_push(&raptor->first_position, 0);
        vec_push(&raptor->last_position, 0);
    }
    raptor->touched.count = raptor->rides.count = raptor->readied.count = raptor->reached.count = 0;
    raptor->trips = trips;
    raptor->start = time;
    raptor->longest_wait = longest_wait;
    raptor->round = 0;
    FOR_EACH (walk, walks)
        make_ready(raptor, walk->stop, time + walk->time, walk->time, NO_RIDE);
}

static void change(Raptor *raptor, int32_t bound)
{
    const TripIndex *trips = raptor->trips;
    FOR_EACH (stop, &raptor->reached) {
        int32_t arrival = raptor->labels.items[*stop].arrival;
        uint32_t ride = raptor->labels.items[*stop].ride;
        for (uint32_t i = trips->first_footpath[*stop];
             arrival < bound && i < trips->first_footpath[*stop + 1]; i++) {
            const Footpath *path = &trips->footpaths.items[i];
            if (arrival + path->time < bound)
                make_ready(raptor, path->to, arrival + path->time, path->time, ride);
        }
    }
    raptor->reached.count = 0;
}

#define FOR_GROUP_CALLS(call, trips, stop)                                                         \
    for (const GroupCall *                                                                         \
             call = (trips)->stop_calls.items + (trips)->first_stop_call[stop],                    \
            *call##_end = (trips)->stop_calls.items + (trips)->first_stop_call[(stop) + 1];        \
         call < call##_end; call++)

/* The first of a group's trips before `end` that leaves a position at this time or later, or `end`.
 */
static uint32_t first_catchable(const TripIndex *trips, uint32_t begin, uint32_t end,
                                uint32_t position, int32_t time)
{
    while (begin < end) {
        uint32_t middle = begin + (end - begin) / 2;
        const TimedTrip *trip = &trips->trips.items[middle];
        if (trip->start + trips->calls.items[trip->first_call + position].leave >= time)
            end = middle;
        else
            begin = middle + 1;
    }
    return end;
}

static void alight(Raptor *raptor, uint32_t stop, int32_t time, const Ride *ride)
{
    StopLabel *label = &raptor->labels.items[stop];
    touch(raptor, stop);
    if (label->arrival_round != raptor->round) {
        vec_push(&raptor->reached, stop);
        label->ride = (uint32_t)raptor->rides.count;
        vec_push(&raptor->rides, *ride);
    }
    raptor->rides.items[label->ride] = *ride;
    label->arrival = time;
    label->arrival_round = raptor->round;
}

static void scan(Raptor *raptor, const TripGroup *group, uint32_t position, uint32_t end,
                 int32_t bound)
{
    const TripIndex *trips = raptor->trips;
    uint32_t none = group->first_trip + group->trip_count;
    const TimedCall *calls = &trips->calls.items[trips->trips.items[group->first_trip].first_call];
    Ride ride = {.trip = none};
    int32_t start = 0;
    for (; position < end; position++) {
        const TimedCall *call = &calls[position];
        const StopLabel *label = &raptor->labels.items[call->stop];
        if (ride.trip != none && start + call->arrive < label->arrival &&
            start + call->arrive < bound && call->alights) {
            ride.off = (uint16_t)position;
            alight(raptor, call->stop, start + call->arrive, &ride);
        }
        if (label->ready_round != raptor->round || !call->boards ||
            (ride.trip != none && label->ready > start + call->leave))
            continue;
        /* Once aboard, the trip before is seldom in reach. */
        uint32_t trip = ride.trip;
        if (trip == none || (trip > group->first_trip &&
                             first_catchable(trips, trip - 1, trip, position, label->ready) < trip))
            trip = first_catchable(trips, group->first_trip, trip, position, label->ready);
        /* Of two stops for the same trip, people take the nearer. */
        if (trip == none || (trip == ride.trip && label->walk >= ride.walk))
            continue;
        const TimedTrip *caught = &trips->trips.items[trip];
        const TimedCall *its_calls = &trips->calls.items[caught->first_call];
        if (caught->start + its_calls[position].leave - label->ready > raptor->longest_wait)
            continue;
        ride = (Ride){label->before, label->walk, trip, (uint16_t)position, 0};
        calls = its_calls;
        start = caught->start;
    }
}

bool raptor_round(Raptor *raptor, int32_t bound, const StopWalks *ends)
{
    const TripIndex *trips = raptor->trips;
    uint32_t *first = raptor->first_position.items, *last = raptor->last_position.items;
    change(raptor, bound);
    raptor->round++;
    for (size_t i = 0; ends && i < ends->count; i++) {
        FOR_GROUP_CALLS(call, trips, ends->items[i].stop)
        last[call->group] =
            call->position >= last[call->group] ? call->position + 1 : last[call->group];
    }
    raptor->queue.count = 0;
    FOR_EACH (stop, &raptor->readied) {
        FOR_GROUP_CALLS(call, trips, *stop)
        {
            if (ends && call->position + 1 >= last[call->group])
                continue;
            if (!first[call->group])
                vec_push(&raptor->queue, call->group);
            if (!first[call->group] || call->position < first[call->group])
                first[call->group] = call->position + 1;
        }
    }
    raptor->readied.count = 0;
    FOR_EACH (index, &raptor->queue) {
        const TripGroup *group = &trips->groups.items[*index];
        const TimedTrip *earliest = &trips->trips.items[group->first_trip];
        if (group->last_leave >= raptor->start && earliest->start < bound)
            scan(raptor, group, first[*index] - 1, ends ? last[*index] : earliest->call_count,
                 bound);
        first[*index] = 0;
    }
    if (ends && trips->groups.count)
        memset(last, 0, trips->groups.count * sizeof *last);
    return raptor->reached.count > 0;
}

void raptor_free(Raptor *raptor)
{
    vec_free(&raptor->labels);
    vec_free(&raptor->rides);
    vec_free(&raptor->readied);
    vec_free(&raptor->reached);
    vec_free(&raptor->touched);
    vec_free(&raptor->queue);
    vec_free(&raptor->first_position);
    vec_free(&raptor->last_position);
}
