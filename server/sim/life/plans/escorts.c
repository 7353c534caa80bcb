#include "sim/life/plans/escorts.h"
#include "base/maths.h"
#include "sim/travel/driving.h"
#include "world/week.h"
#include <string.h>

/* To see someone in or out. */
#define AT_DOOR_MIN 3.0
/* An escort stays, unless going home would give them this long there. */
#define WORTH_GOING_HOME_MIN 30.0
/* An older child whom nobody can fetch is still taken, if it is no further back than this. */
#define WALK_HOME_M 2500.0

enum {
    /* From this age, someone is taken only to be driven. */
    LIFTS_FROM_YEARS = 10,
};

typedef enum {
    ESCORT_NONE,
    ESCORT_SEAT, /* They are going there for someone else. */
    ESCORT_DETOUR,
    ESCORT_TOUR,
} EscortKind;

/* How an adult could make one of the two trips. */
typedef struct {
    EscortKind kind;
    Day *adult;
    size_t at;         /* In their day. */
    DayTrip out, back; /* To the door, and on from it. */
    double lost_min;   /* By both of them. */
} EscortOffer;

typedef struct {
    Days *days;
    Day *charge;
    size_t at;
    Target door;
    double patience_min;
    EscortOffer best;
} Request;

static double metres_from_home(const Days *days, Target target)
{
    return point_distance(building_point(days->world, days->home.building),
                          building_point(days->world, target.building)) +
           target.beyond_m;
}

static bool wants_escort(const Days *days, const Day *charge, Target target, Luck *luck)
{
    const World *world = days->world;
    const EscortsRules *rules = &world->rules->escorts;
    Row person = charge->person;
    if (is_young_child(world, person) || (!charge->goes_out && !is_adult(world, person)))
        return true;
    double even_m = is_adult(world, person)
                        ? rules->adult_even_m
                        : rules->even_m_at_ten * maths_exp(rules->even_m_growth_per_year *
                                                           (world->person.age[person] - 10));
    double ratio = metres_from_home(days, target) / even_m;
    /* A short day has fewer of these trips, as of all that can be done without. */
    double chance =
        world_optional_share(world) * rules->most_share * ratio * ratio / (1 + ratio * ratio);
    return luck_chance(luck, chance) && !driving_has(world, person, VEHICLE_CAR);
}

static bool may_escort(const Request *request, const Day *adult)
{
    const World *world = request->days->world;
    return adult != request->charge && adult->goes_out && is_adult(world, adult->person) &&
           (world->person.age[request->charge->person] < LIFTS_FROM_YEARS ||
            !request->charge->goes_out || driving_has(world, adult->person, VEHICLE_CAR));
}

static void consider(Request *request, EscortOffer offer, double wait_min, double travel_min)
{
    offer.lost_min = wait_min + travel_min;
    if (wait_min <= request->patience_min &&
        (!request->best.kind || offer.lost_min < request->best.lost_min))
        request->best = offer;
}

static bool has_seat(const Request *request, const DayTrip *trip)
{
    return trip->leads && days_party_size(request->days, trip) <= COMPANIONS_MAX;
}

static bool goes_to_door(const Request *request, const DayTrip *trip)
{
    return trip->target.purpose == PURPOSE_ESCORT &&
           trip->target.building == request->door.building;
}

/* A round trip of its own, which arrives then. Its kind is ESCORT_NONE if they have no time. */
static EscortOffer tour_offer(const Request *request, Day *adult, double arrive, double stay)
{
    const Days *days = request->days;
    EscortOffer offer = {.adult = adult,
                         .out = trip_arriving(days, days->home, request->door, arrive, stay)};
    offer.back = trip_leaving(days, request->door, days->home, offer.out.done, 0);
    offer.at = day_room_for(days, adult, offer.out.leave, offer.back.arrive);
    offer.kind = offer.at == SIZE_MAX ? ESCORT_NONE : ESCORT_TOUR;
    return offer;
}

static void consider_taking(Request *request, Day *adult)
{
    const Days *days = request->days;
    const DayTrip *wish = &request->charge->items[request->at];
    double soonest = day_free_before(days, request->charge, request->at);
    double direct_min = days_travel_min(days, days->home, request->door);
    EscortOffer tour = tour_offer(request, adult, wish->arrive, AT_DOOR_MIN);
    if (tour.kind && tour.out.leave >= soonest)
        consider(request, tour, 0, 2 * direct_min);
    for (size_t at = 0; at < adult->count; at++) {
        const DayTrip *trip = &adult->items[at];
        if (!trip_leaves_home(adult, at))
            continue;
        if (goes_to_door(request, trip) && has_seat(request, trip) && trip->leave >= soonest &&
            trip->arrive <= wish->due)
            consider(request, (EscortOffer){ESCORT_SEAT, adult, .at = at},
                     most(wish->arrive - trip->arrive, 0), 0);
        if (trip->target.purpose != PURPOSE_WORK || trip->party || !day_takes_stops(adult, at, 1))
            continue;
        double onward_min = days_travel_min(days, request->door, trip->target);
        double latest = trip->arrive - onward_min - AT_DOOR_MIN;
        EscortOffer detour = {ESCORT_DETOUR, adult, .at = at};
        detour.out =
            trip_arriving(days, days->home, request->door, least(wish->due, latest), AT_DOOR_MIN);
        detour.back = *trip;
        detour.back.leave = detour.out.done;
        if (detour.out.leave >= most(soonest, day_free_before(days, adult, at)))
            consider(request, detour, fabs(wish->due - latest),
                     direct_min + onward_min - days_travel_min(days, days->home, trip->target));
    }
}

static void consider_fetching(Request *request, Day *adult)
{
    const Days *days = request->days;
    const DayTrip *wish = &request->charge->items[request->at + 1];
    double done = request->charge->items[request->at].done;
    double latest = day_free_after(days, request->charge, request->at + 1);
    double direct_min = days_travel_min(days, days->home, request->door);
    EscortOffer tour = tour_offer(request, adult, wish->leave - AT_DOOR_MIN, AT_DOOR_MIN);
    if (tour.kind)
        consider(request, tour, 0, 2 * direct_min);
    for (size_t at = 1; at < adult->count; at++) {
        const DayTrip *trip = &adult->items[at], *before = trip - 1;
        if (trip->target.purpose != PURPOSE_HOME)
            continue;
        if (goes_to_door(request, before) && has_seat(request, trip) && trip->leave >= done &&
            trip->arrive <= latest)
            consider(request, (EscortOffer){ESCORT_SEAT, adult, .at = at - 1},
                     most(trip->leave - wish->leave, 0), 0);
        if (trip->party || !day_takes_stops(adult, at, 1) || before->target.purpose != PURPOSE_WORK)
            continue;
        EscortOffer detour = {ESCORT_DETOUR, adult, .at = at};
        detour.out = trip_leaving(days, before->target, request->door, trip->leave, AT_DOOR_MIN);
        detour.back =
            trip_leaving(days, request->door, days->home, most(detour.out.done, wish->leave), 0);
        if (detour.back.arrive <= least(latest, day_free_after(days, adult, at)) ||
            (is_young_child(days->world, request->charge->person) && at + 1 == adult->count))
            consider(request, detour, fabs(detour.out.done - wish->leave),
                     most(detour.out.arrive + direct_min - trip->arrive, 0));
    }
}

static void accept(const EscortOffer *offer)
{
    if (offer->kind == ESCORT_TOUR) {
        day_insert_tour(offer->adult, offer->at, offer->out, offer->back);
    } else if (offer->kind == ESCORT_DETOUR) {
        offer->adult->items[offer->at] = offer->back;
        day_insert(offer->adult, offer->at, offer->out);
    }
}

/* Has them make the way there (0) or the way back (1) with the adult of the best offer. */
static void go_with(Request *request, size_t way)
{
    const EscortOffer *offer = &request->best;
    DayTrip shared = days_share(request->days, &offer->adult->items[offer->at + way]);
    DayTrip *own = &request->charge->items[request->at + way];
    own->leave = shared.leave;
    own->arrive = shared.arrive;
    own->party = shared.party;
}

static bool find_offer(Request *request, void (*consider_adult)(Request *, Day *))
{
    request->best = (EscortOffer){0};
    FOR_EACH (adult, &request->days->members) {
        if (may_escort(request, adult))
            consider_adult(request, adult);
    }
    return request->best.kind;
}

static bool can_walk_home(const Request *request)
{
    const Days *days = request->days;
    return request->charge->goes_out && !is_young_child(days->world, request->charge->person) &&
           metres_from_home(days, request->door) <= WALK_HOME_M;
}

static bool take_and_fetch(Request *request)
{
    if (!find_offer(request, consider_taking))
        return false;
    Day *taker = request->best.adult, taker_before = *taker, charge_before = *request->charge;
    accept(&request->best);
    go_with(request, 0);
    if (!find_offer(request, consider_fetching)) {
        if (can_walk_home(request))
            return true;
        *taker = taker_before;
        *request->charge = charge_before;
        return false;
    }
    accept(&request->best);
    go_with(request, 1);
    return true;
}

static void consider_staying(Request *request, Day *adult)
{
    const DayTrip *wish = &request->charge->items[request->at];
    EscortOffer tour = tour_offer(request, adult, wish->arrive, wish[1].leave - wish->arrive);
    if (tour.kind)
        consider(request, tour, 0, (double)adult->count);
}

static bool stay_with(Request *request)
{
    if (!find_offer(request, consider_staying))
        return false;
    accept(&request->best);
    go_with(request, 0);
    go_with(request, 1);
    return true;
}

void escort_arrange(Days *days, Day *charge, size_t at, Luck *luck)
{
    const World *world = days->world;
    DayTrip *wish = &charge->items[at];
    if (!trip_leaves_home(charge, at) || wish->party || wish[1].party ||
        wish[1].target.purpose != PURPOSE_HOME || wish->target.purpose == PURPOSE_ESCORT ||
        !wants_escort(days, charge, wish->target, luck))
        return;
    bool young = is_young_child(world, charge->person);
    Request request = {days,
                       charge,
                       at,
                       {PURPOSE_ESCORT, wish->target.building, .beyond_m = wish->target.beyond_m},
                       .patience_min =
                           young ? INFINITY : (double)world->rules->escorts.wait_minutes};
    bool brief = wish->done - wish->arrive <
                 2 * days_travel_min(days, days->home, wish->target) + WORTH_GOING_HOME_MIN;
    if ((brief && stay_with(&request)) || take_and_fetch(&request) || !young)
        return;
    charge->count -= 2;
    memmove(wish, wish + 2, (charge->count - at) * sizeof *wish);
}
