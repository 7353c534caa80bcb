/* server/sim/life/plans/day.h
 *
 * A household's days while they are being planned. Each member's is a list of trips in order of
 * time, which form round trips from home. Times are minutes since midnight on the town's clock, and
 * are what people expect.
 */
#pragma once
#include "sim/people/person.h"
#include "sim/travel/choice.h"
#include "world/plans.h"

enum {
    DAY_TRIPS_MAX = 16,
};

/* Somewhere to go, and what for. */
typedef struct {
    Purpose purpose;
    Row building;
    uint32_t beyond_m;
    Id host;
} Target;

typedef struct {
    Target target;
    double leave, arrive;
    double due, done; /* They need not be there before the one, or after the other. */
    /* Those who make a trip together give it one number, which is otherwise 0. */
    uint32_t party;
    bool leads, begun;
} DayTrip;

typedef struct {
    Row person;
    bool goes_out; /* They are well, and are not kept in. */
    size_t count;
    DayTrip items[DAY_TRIPS_MAX];
} Day;

typedef struct {
    World *world;
    Target home;
    uint32_t parties;
    VEC(Day) members;
} Days;

double days_travel_min(const Days *days, Target from, Target to);
/* A trip that arrives then, and one that leaves then. */
DayTrip trip_arriving(const Days *days, Target from, Target to, double arrive, double stay);
DayTrip trip_leaving(const Days *days, Target from, Target to, double leave, double stay);

/* The soonest that they can leave home on the trip at this position, and the latest that they can
 * be back from the one at this. */
double day_free_before(const Days *days, const Day *day, size_t at);
double day_free_after(const Days *days, const Day *day, size_t at);
/* Where a round trip between these times would go in the list; SIZE_MAX if they have no time. */
size_t day_room_for(const Days *days, const Day *day, double leave, double back);
/* Whether the round trip that holds this position has room for so many more stops. */
bool day_takes_stops(const Day *day, size_t at, size_t more);
void day_insert(Day *day, size_t at, DayTrip trip);
void day_insert_tour(Day *day, size_t at, DayTrip out, DayTrip back);

/* Whether someone who can look after a young child is at home all that time. */
bool days_have_minder(const Days *days, double from, double until);
/* How many make the trip. */
size_t days_party_size(const Days *days, const DayTrip *trip);
/* Makes a trip one that others may join. Returns the trip that they then make. */
DayTrip days_share(Days *days, DayTrip *trip);

/* Adds a stop at an hour that its purpose allows, and not before `earliest`: in a break at work, on
 * the way home from another, or on a round trip of its own that others of the household may join.
 * Returns its position, or SIZE_MAX if there is no time for it. */
size_t days_add_stop(Days *days, Day *day, Target target, double earliest, Luck *luck);

/* Replaces the members' stops. */
void days_store(const Days *days);

static inline bool trip_leaves_home(const Day *day, size_t at)
{
    return !day->items[at].begun && (at == 0 || day->items[at - 1].target.purpose == PURPOSE_HOME);
}
