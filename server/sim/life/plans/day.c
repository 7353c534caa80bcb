#include "sim/life/plans/day.h"
#include "sim/people/destinations.h"
#include <string.h>

/* At home between two round trips, and further before one whose hour is free to choose. */
#define REST_MIN 10.0
#define SETTLING_MIN 40.0
/* A break at work begins this near to the middle of the shift, and takes no longer than this. */
#define BREAK_SPREAD_MIN 75.0
#define BREAK_MIN 60.0
#define BREAK_STAY_MIN 30.0

enum {
    TRIES = 8, /* At finding a free hour. */
    MINDS_FROM_YEARS = 12,
};

double days_travel_min(const Days *days, Target from, Target to)
{
    const World *world = days->world;
    /* Places equally far behind one gateway are in one town. */
    double beyond_m = from.building == to.building ? fabs((double)from.beyond_m - to.beyond_m)
                                                   : from.beyond_m + to.beyond_m;
    return expected_minutes(
        world,
        point_distance(building_point(world, from.building), building_point(world, to.building)),
        beyond_m);
}

DayTrip trip_arriving(const Days *days, Target from, Target to, double arrive, double stay)
{
    return (DayTrip){to, arrive - days_travel_min(days, from, to), arrive, arrive,
                     .done = arrive + stay};
}

DayTrip trip_leaving(const Days *days, Target from, Target to, double leave, double stay)
{
    double arrive = leave + days_travel_min(days, from, to);
    return (DayTrip){to, leave, arrive, arrive, .done = arrive + stay};
}

double day_free_before(const Days *days, const Day *day, size_t at)
{
    return at ? day->items[at - 1].arrive + REST_MIN : world_minute(days->world);
}

double day_free_after(const Days *days, const Day *day, size_t at)
{
    return at + 1 < day->count ? day->items[at + 1].leave - REST_MIN
                               : days->world->rules->days.home_by;
}

size_t day_room_for(const Days *days, const Day *day, double leave, double back)
{
    size_t at = 0;
    while (at < day->count && !(trip_leaves_home(day, at) && day->items[at].leave >= leave))
        at++;
    double until =
        at < day->count ? day->items[at].leave - REST_MIN : days->world->rules->days.home_by;
    return day->count + 2 <= DAY_TRIPS_MAX && leave >= day_free_before(days, day, at) &&
                   back <= until
               ? at
               : SIZE_MAX;
}

bool day_takes_stops(const Day *day, size_t at, size_t more)
{
    size_t first = at, last = at;
    while (first > 0 && !trip_leaves_home(day, first))
        first--;
    while (day->items[last].target.purpose != PURPOSE_HOME)
        last++;
    return day->count + more <= DAY_TRIPS_MAX && last - first + more <= TOUR_STOPS_MAX &&
           !day->items[first].begun;
}

void day_insert(Day *day, size_t at, DayTrip trip)
{
    assert(day->count < DAY_TRIPS_MAX && at <= day->count);
    memmove(&day->items[at + 1], &day->items[at], (day->count++ - at) * sizeof trip);
    day->items[at] = trip;
}

void day_insert_tour(Day *day, size_t at, DayTrip out, DayTrip back)
{
    day_insert(day, at, out);
    day_insert(day, at + 1, back);
}

/* SIZE_MAX if they are not of it. */
static size_t position_in_party(const Day *day, uint32_t party)
{
    for (size_t at = 0; party && at < day->count; at++) {
        if (day->items[at].party == party)
            return at;
    }
    return SIZE_MAX;
}

size_t days_party_size(const Days *days, const DayTrip *trip)
{
    size_t size = !trip->party;
    FOR_EACH (day, &days->members)
        size += position_in_party(day, trip->party) != SIZE_MAX;
    return size;
}

DayTrip days_share(Days *days, DayTrip *trip)
{
    if (!trip->party) {
        trip->party = ++days->parties;
        trip->leads = true;
    }
    DayTrip shared = *trip;
    shared.leads = false;
    return shared;
}

/* Where the trip at `at` of `day` is in another's day, or SIZE_MAX. */
static size_t same_trip(const Day *day, size_t at, const Day *other)
{
    return other == day ? at : position_in_party(other, day->items[at].party);
}

/* Puts the stop in the homeward trip at this position, for all who make that. */
static bool stop_on_way_home(Days *days, Day *day, size_t at, Target target, double earliest,
                             double stay)
{
    DayTrip old = day->items[at];
    if (old.target.purpose != PURPOSE_HOME || at == 0 || (old.party && !old.leads))
        return false;
    DayTrip out = trip_leaving(days, day->items[at - 1].target, target, old.leave, stay);
    DayTrip back = trip_leaving(days, target, days->home, out.done, 0);
    if (out.arrive < earliest || out.arrive > purpose_rules(days->world, target.purpose)->latest)
        return false;
    FOR_EACH (other, &days->members) {
        size_t theirs = same_trip(day, at, other);
        if (theirs != SIZE_MAX && (!other->goes_out || !day_takes_stops(other, theirs, 1) ||
                                   back.arrive > day_free_after(days, other, theirs)))
            return false;
    }
    out.party = old.party ? ++days->parties : 0;
    back.party = old.party;
    FOR_EACH (other, &days->members) {
        size_t theirs = other == day ? at : position_in_party(other, old.party);
        if (theirs == SIZE_MAX)
            continue;
        out.leads = back.leads = other->items[theirs].leads;
        other->items[theirs] = back;
        day_insert(other, theirs, out);
    }
    return true;
}

static size_t add_to_a_tour(Days *days, Day *day, Target target, double earliest, double stay)
{
    for (size_t at = 0; at < day->count; at++) {
        if (stop_on_way_home(days, day, at, target, earliest, stay))
            return at;
    }
    return SIZE_MAX;
}

/* They stay at work for as much longer as the break takes. */
static size_t add_to_break(Days *days, Day *day, Target target, double stay, Luck *luck)
{
    size_t at = 0;
    while (at < day->count && day->items[at].target.purpose != PURPOSE_WORK)
        at++;
    if (at == day->count || target.purpose > PURPOSE_MEAL)
        return SIZE_MAX;
    DayTrip *work = &day->items[at], *home = work + 1;
    double leave = (work->due + work->done) / 2 + luck_between(luck, -1, 1) * BREAK_SPREAD_MIN;
    DayTrip out = trip_leaving(days, work->target, target, leave, least(stay, BREAK_STAY_MIN));
    DayTrip back = trip_leaving(days, target, work->target, out.done, work->done - leave);
    const PurposeRules *rules = purpose_rules(days->world, target.purpose);
    double away = back.arrive - leave;
    if (away > BREAK_MIN || leave <= work->due || back.arrive >= work->done ||
        out.arrive < rules->earliest || out.arrive > rules->latest ||
        home->target.purpose != PURPOSE_HOME || home->party || !day_takes_stops(day, at, 2) ||
        home->arrive + away > day_free_after(days, day, at + 1))
        return SIZE_MAX;
    work->done = leave;
    home->leave += away;
    home->arrive += away;
    day_insert_tour(day, at + 1, out, back);
    return at + 1;
}

bool days_have_minder(const Days *days, double from, double until)
{
    FOR_EACH (day, &days->members) {
        if (days->world->person.age[day->person] >= MINDS_FROM_YEARS &&
            day_room_for(days, day, from, until) != SIZE_MAX)
            return true;
    }
    return false;
}

/* Older ones decide first, so that a young child comes if they would be left alone. */
static void invite(Days *days, Day *leader, size_t at, Luck *luck)
{
    const World *world = days->world;
    DayTrip *out = &leader->items[at], *back = out + 1;
    double joining = purpose_rules(world, out->target.purpose)->joining;
    size_t companions = 0;
    for (int young = 0; young < 2; young++) {
        FOR_EACH (day, &days->members) {
            if (!day->goes_out || is_young_child(world, day->person) != young)
                continue;
            bool likes = luck_chance(luck, joining);
            size_t theirs = day_room_for(days, day, out->leave, back->arrive);
            if (theirs == SIZE_MAX || companions == COMPANIONS_MAX ||
                !(likes || (young && !days_have_minder(days, out->leave, back->arrive))))
                continue;
            DayTrip their_out = days_share(days, out);
            day_insert_tour(day, theirs, their_out, days_share(days, back));
            companions++;
        }
    }
}

/* From a triangular distribution. */
static double draw_arrival(const PurposeRules *rules, Luck *luck)
{
    double low = rules->earliest, high = most(rules->latest, low);
    double peak = clamp(rules->peak, low, high), share = luck_share(luck) * (high - low);
    return share < peak - low ? low + sqrt(share * (peak - low))
                              : high - sqrt((high - low - share) * (high - peak));
}

static size_t add_tour(Days *days, Day *day, Target target, double earliest, double stay,
                       Luck *luck)
{
    const PurposeRules *rules = purpose_rules(days->world, target.purpose);
    for (int tries = 0; tries < TRIES; tries++) {
        DayTrip out = trip_arriving(days, days->home, target, draw_arrival(rules, luck), stay);
        DayTrip back = trip_leaving(days, target, days->home, out.done, 0);
        size_t at = day_room_for(days, day, out.leave - SETTLING_MIN, back.arrive);
        if (at == SIZE_MAX || out.arrive < earliest)
            continue;
        day_insert_tour(day, at, out, back);
        if (day->goes_out && is_adult(days->world, day->person))
            invite(days, day, at, luck);
        return at;
    }
    return SIZE_MAX;
}

size_t days_add_stop(Days *days, Day *day, Target target, double earliest, Luck *luck)
{
    const World *world = days->world;
    const PurposeRules *rules = purpose_rules(world, target.purpose);
    double stay = rules->stay_minutes * luck_between(luck, 0.5, 1.5);
    bool may_chain = is_adult(world, day->person);
    earliest = most(earliest, rules->earliest);
    size_t at = SIZE_MAX;
    if (luck_chance(luck, world->rules->days.midday_break))
        at = add_to_break(days, day, target, stay, luck);
    if (at == SIZE_MAX && may_chain && luck_chance(luck, world->rules->days.chaining))
        at = add_to_a_tour(days, day, target, earliest, stay);
    if (at == SIZE_MAX)
        at = add_tour(days, day, target, earliest, stay, luck);
    return at == SIZE_MAX && may_chain ? add_to_a_tour(days, day, target, earliest, stay) : at;
}

static uint16_t whole(double value, double limit)
{
    return (uint16_t)clamp(value, 0, limit);
}

static Row store_trip(World *world, Row person, const DayTrip *trip)
{
    PlanStopTable *stop = &world->plan_stop;
    Row row = plan_append(world, person, trip->target.purpose,
                          world->building.rows.id[trip->target.building]);
    stop->beyond_m[row] = whole(trip->target.beyond_m, UINT16_MAX);
    stop->leave_min[row] = whole(trip->leave, 2 * 1440 - 1);
    stop->stay_min[row] = whole(trip->done - trip->arrive, 1440);
    stop->host[row] = trip->target.host;
    stop->leads[row] = trip->leads;
    stop->begun[row] = trip->begun;
    stop->follows[row] = trip->party;
    return row;
}

void days_store(const Days *days)
{
    World *world = days->world;
    PlanStopTable *stop = &world->plan_stop;
    FOR_EACH (day, &days->members)
        plan_clear(world, day->person);
    Row first = stop->rows.end;
    FOR_EACH (day, &days->members) {
        /* The last way home goes without saying. */
        FOR_EACH (trip, day) {
            if (trip + 1 < day->items + day->count || trip->party)
                store_trip(world, day->person, trip);
        }
    }
    /* So far `follows` holds each party's number. */
    for (Row row = first; row < stop->rows.end; row++) {
        if (!stop->follows[row] || stop->leads[row])
            continue;
        Row leader = first;
        while (!stop->leads[leader] || stop->follows[leader] != stop->follows[row])
            leader++;
        stop->follows[row] = stop->rows.id[leader];
    }
    for (Row row = first; row < stop->rows.end; row++)
        stop->follows[row] = stop->leads[row] ? 0 : stop->follows[row];
}
