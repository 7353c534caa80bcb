/* The transit planner, against a plain search of the time-expanded graph. */
#include "base/raptor/raptor.h"
#include "tests/unit/fixtures.h"
#include "tests/unit/time_expanded.h"

static void add_random_line(TripIndex *trips, Luck *luck)
{
    uint32_t count = 2 + luck_below(luck, 7), stops[8], flags[8];
    for (uint32_t i = 0; i < count; i++) {
        stops[i] = luck_below(luck, trips->stop_count);
        flags[i] = luck_chance(luck, 0.85) ? 3 : luck_below(luck, 3);
    }
    /* Each set of running times is so unlike the others that trips overtake. */
    for (uint32_t timings = 1 + luck_below(luck, 3); timings--;) {
        uint32_t first = (uint32_t)trips->calls.count;
        int32_t time = 0;
        for (uint32_t i = 0; i < count; i++) {
            int32_t leave = time + (i ? (int32_t)luck_below(luck, 3) : 0);
            vec_push(&trips->calls, (TimedCall){stops[i], time, leave, flags[i] & 1, flags[i] & 2});
            time = leave + (int32_t)luck_below(luck, 25);
        }
        for (uint32_t runs = 1 + luck_below(luck, 8); runs--;)
            vec_push(&trips->trips, (TimedTrip){(int32_t)luck_below(luck, 400) - 50, first, count});
    }
}

static TripIndex random_trips(Luck *luck)
{
    TripIndex trips = {.stop_count = 3 + luck_below(luck, 30)};
    for (uint32_t lines = 1 + luck_below(luck, 14); lines--;)
        add_random_line(&trips, luck);
    for (uint32_t from = 0; from < trips.stop_count; from++) {
        for (uint32_t to = 0; to < trips.stop_count; to++) {
            if (luck_chance(luck, from == to ? 0.9 : 0.05))
                vec_push(&trips.footpaths, (Footpath){from, to, (int32_t)luck_below(luck, 12)});
        }
    }
    return trips;
}

/* Each ride can be caught from the one before it. */
static void assert_rides_connect(const Raptor *raptor, uint32_t stop)
{
    const Ride *ride = &raptor->rides.items[raptor->labels.items[stop].ride];
    cr_assert_eq(ride_call(raptor->trips, ride, ride->off)->stop, stop);
    cr_assert_eq(ride_arrives(raptor->trips, ride), raptor->labels.items[stop].arrival);
    for (const Ride *before; ride; ride = before) {
        before = ride->before == NO_RIDE ? NULL : &raptor->rides.items[ride->before];
        cr_assert_lt(ride->on, ride->off);
        cr_assert_geq(ride_leaves(raptor->trips, ride),
                      ride->walk + (before ? ride_arrives(raptor->trips, before) : raptor->start));
    }
}

Test(raptor, arrivals_are_the_earliest_for_each_number_of_rides)
{
    Raptor raptor = {0};
    uint32_t changed = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        Luck luck = {seed};
        TripIndex trips = random_trips(&luck);
        TimeExpanded plain = time_expanded_new(&trips);
        trips_index(&trips);
        StopWalks starts = {0}, ends = {0};
        for (int i = 0; i < 2; i++) {
            uint32_t stop = luck_below(&luck, trips.stop_count);
            vec_push(&starts, (StopWalk){stop, (int32_t)luck_below(&luck, 20)});
            vec_push(&ends, (StopWalk){luck_below(&luck, trips.stop_count), 0});
        }
        int32_t time = (int32_t)luck_below(&luck, 200);
        uint32_t most_rides = 1 + luck_below(&luck, 5);
        raptor_begin(&raptor, &trips, time, &starts, TIME_NEVER);
        for (uint32_t rides = 1; rides <= most_rides; rides++) {
            raptor_round(&raptor, TIME_NEVER, rides == most_rides ? &ends : NULL);
            const int32_t *arrivals = time_expanded_search(&plain, time, &starts, rides);
            for (uint32_t stop = 0; stop < trips.stop_count; stop++) {
                if (rides == most_rides && stop != ends.items[0].stop && stop != ends.items[1].stop)
                    continue;
                cr_assert_eq(raptor.labels.items[stop].arrival, arrivals[stop], "seed %lu, stop %u",
                             seed, stop);
                if (raptor.labels.items[stop].arrival_round == rides)
                    assert_rides_connect(&raptor, stop);
                changed += rides > 2 && raptor.labels.items[stop].arrival_round == rides;
            }
        }
        vec_free(&starts);
        vec_free(&ends);
        time_expanded_free(&plain);
        trips_free(&trips);
    }
    cr_assert_gt(changed, 100);
    raptor_free(&raptor);
}
