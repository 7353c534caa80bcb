#include "sim/life/plans/following.h"
#include "sim/disease/confinement.h"
#include "sim/people/activity.h"

/* So long after its latest hour, a stop is given up. */
#define TOO_LATE_MIN 90
/* People wait for whoever is taking them for this long on the town's clock, or this long on the
 * street if that is more. */
#define PATIENCE_MIN 60.0
#define PATIENCE_S 1200.0

Duty duty_today(const World *world, Row person)
{
    if (world->person.ill[person] || has_day_off(world, person))
        return (Duty){0};
    Duty duty = person_duty(world, person);
    return is_kept_from(world, person, duty.building) ? (Duty){0} : duty;
}

bool stop_is_duty(const World *world, Row stop)
{
    Purpose purpose = world->plan_stop.purpose[stop];
    return purpose == PURPOSE_WORK ||
           (purpose == PURPOSE_SCHOOL && is_pupil(world, plan_person(world, stop)));
}

bool stop_is_commute(const World *world, Row stop)
{
    return stop_is_duty(world, stop) &&
           (world->plan_stop.purpose[stop] != PURPOSE_WORK ||
            world->person.missed_percent[plan_person(world, stop)] == 100);
}

ErrandKind stop_errand(const World *world, Row stop)
{
    switch (world->plan_stop.purpose[stop]) {
    case PURPOSE_SCHOOL:
        return stop_is_duty(world, stop) ? ERRAND_NONE : ERRAND_CLASS;
    case PURPOSE_SHOPPING:
    case PURPOSE_ERRAND:
        return ERRAND_SHOPPING;
    case PURPOSE_MEAL:
    case PURPOSE_LEISURE:
    case PURPOSE_VISIT:
        return ERRAND_OUTING;
    case PURPOSE_HEALTH:
        return ERRAND_CLINIC;
    default:
        return ERRAND_NONE;
    }
}

Row plan_leader(const World *world, Row stop)
{
    Row led = find_of(world, plan_stop, world->plan_stop.follows[stop]);
    if (led == NO_ROW || world->plan_stop.begun[led] ||
        plan_place(world, led) != plan_place(world, stop))
        return NO_ROW;
    Row leader = plan_person(world, led);
    const Id *household = world->person.household;
    return household[leader] == household[plan_person(world, stop)] ? leader : NO_ROW;
}

/* The rows round a stop that are of its person's household. */
typedef struct {
    Row first, end;
} StopSpan;

static StopSpan household_span(const World *world, Row stop)
{
    const Table *rows = &world->plan_stop.rows;
    const Id *household = world->person.household;
    Id own = household[plan_person(world, stop)];
    StopSpan span = {stop, stop};
    while (span.first > 0 &&
           (!rows->id[span.first - 1] || household[plan_person(world, span.first - 1)] == own))
        span.first--;
    while (span.end < rows->end &&
           (!rows->id[span.end] || household[plan_person(world, span.end)] == own))
        span.end++;
    return span;
}

static bool stop_follows(const World *world, Row stop, Row led)
{
    const PlanStopTable *table = &world->plan_stop;
    return table->rows.id[stop] && !table->begun[stop] &&
           table->follows[stop] == table->rows.id[led];
}

static bool is_followed(const World *world, Row stop)
{
    if (stop == NO_ROW || !world->plan_stop.leads[stop])
        return false;
    StopSpan span = household_span(world, stop);
    for (Row other = span.first; other < span.end; other++) {
        if (stop_follows(world, other, stop))
            return true;
    }
    return false;
}

static bool can_make(const World *world, Row person, Row stop)
{
    const PlanStopTable *table = &world->plan_stop;
    Purpose purpose = table->purpose[stop];
    Id place = table->place[stop];
    if (purpose == PURPOSE_HOME)
        return world->person.activity[person] != ACTIVITY_AT_HOME;
    if (find_of(world, building, place) == NO_ROW)
        return false;
    if (has_pressing_errand(world, person) && place == world->person.errand_place[person])
        return has_bed(world, person) || !is_kept_from(world, person, place);
    if (purpose == PURPOSE_ESCORT)
        return !is_confined(world, person) &&
               (is_followed(world, stop) || is_followed(world, plan_after(world, stop)));
    if (is_young_child(world, person) && plan_leader(world, stop) == NO_ROW)
        return false;
    if (stop_is_duty(world, stop)) {
        Duty duty = duty_today(world, person);
        return duty.building == place && world_minute(world) < duty.end_min;
    }
    const PurposeRules *rules = purpose_rules(world, purpose);
    return !is_kept_from(world, person, place) &&
           (purpose == PURPOSE_HEALTH || !world->person.ill[person]) &&
           (!rules || (int)world_minute(world) <= rules->latest + TOO_LATE_MIN);
}

static void send_home_instead(World *world, Row stop)
{
    PlanStopTable *table = &world->plan_stop;
    table->purpose[stop] = PURPOSE_HOME;
    table->place[stop] = table->host[stop] = 0;
    table->beyond_m[stop] = table->stay_min[stop] = 0;
}

Row plan_review(World *world, Row person)
{
    Row stop = plan_upcoming(world, person);
    for (; stop != NO_ROW && !can_make(world, person, stop); stop = plan_upcoming(world, person)) {
        if (world->person.activity[person] == ACTIVITY_AT_HOME)
            plan_remove_stop(world, stop);
        else
            send_home_instead(world, stop);
    }
    return stop;
}

void plan_turn_back(World *world, Row person)
{
    Row stop = plan_upcoming(world, person);
    PlanStopTable *table = &world->plan_stop;
    if (stop == NO_ROW || (!table->place[stop] && !table->leave_min[stop]))
        return;
    Row leader = plan_leader(world, stop);
    if (leader == NO_ROW || world->person.place[leader] != world->person.place[person])
        table->follows[stop] = 0;
    send_home_instead(world, stop);
    table->leave_min[stop] = 0;
}

Row plan_append_errand(World *world, Row person)
{
    static const Purpose purposes[ERRAND_KINDS] = {
        [ERRAND_SHOPPING] = PURPOSE_SHOPPING, [ERRAND_OUTING] = PURPOSE_LEISURE,
        [ERRAND_CLINIC] = PURPOSE_HEALTH,     [ERRAND_CLASS] = PURPOSE_SCHOOL,
        [ERRAND_WARD] = PURPOSE_HEALTH,       [ERRAND_MINGLING] = PURPOSE_LEISURE,
    };
    Purpose purpose = purposes[world->person.errand[person]];
    const PurposeRules *rules = purpose_rules(world, purpose);
    Row stop = plan_append(world, person, purpose, world->person.errand_place[person]);
    world->plan_stop.stay_min[stop] = (uint16_t)(rules ? rules->stay_minutes : 0);
    return stop;
}

Row plan_replace_with_errand(World *world, Row person)
{
    plan_clear(world, person);
    return plan_append_errand(world, person);
}

static bool is_free_to_come(const World *world, Row parent, Row child)
{
    const PersonTable *person = &world->person;
    if (parent == NO_ROW || person->household[parent] != person->household[child] ||
        person->activity[parent] != ACTIVITY_AT_HOME || person->errand[parent] ||
        is_confined(world, parent) || plan_current(world, parent) != NO_ROW)
        return false;
    FOR_UPCOMING (stop, world, parent) {
        if (stop_is_duty(world, stop))
            return false;
    }
    return true;
}

bool plan_call_parent(World *world, Row child)
{
    PersonTable *person = &world->person;
    PlanStopTable *table = &world->plan_stop;
    Row parent = find_of(world, person, person->mother[child]);
    if (!is_free_to_come(world, parent, child))
        parent = find_of(world, person, person->father[child]);
    if (!is_free_to_come(world, parent, child))
        return false;
    /* One who is at home is bound for a ward, and any other for home. */
    bool at_home = person->activity[child] == ACTIVITY_AT_HOME;
    Row current = plan_current(world, child);
    uint16_t beyond_m = current == NO_ROW ? 0 : table->beyond_m[current];
    plan_clear(world, parent);
    plan_clear(world, child);
    Row led = plan_append(world, parent, PURPOSE_ESCORT,
                          at_home ? person->errand_place[child] : person->place[child]);
    table->beyond_m[led] = beyond_m;
    led = at_home ? led : plan_append(world, parent, PURPOSE_HOME, 0);
    Row own = at_home ? plan_replace_with_errand(world, child)
                      : plan_append(world, child, PURPOSE_HOME, 0);
    table->leads[led] = true;
    table->follows[own] = table->rows.id[led];
    activity_end_at(world, parent, 0);
    return true;
}

void plan_heed_errand(World *world, Row person)
{
    Row stop = plan_upcoming(world, person);
    if (!has_pressing_errand(world, person) ||
        (stop != NO_ROW && world->plan_stop.place[stop] == world->person.errand_place[person] &&
         !world->plan_stop.leave_min[stop]))
        return;
    if (!is_young_child(world, person) || !plan_call_parent(world, person))
        plan_replace_with_errand(world, person);
}

/* Each has their own second of the minute. */
int64_t plan_leaving_tick(const World *world, Row person)
{
    Row stop = plan_upcoming(world, person);
    if (stop == NO_ROW)
        return 0;
    uint16_t minute = world->plan_stop.leave_min[stop];
    Luck luck = {(uint64_t)world->person.luck[person] + minute};
    return minute ? tick_today(world, minute + luck_share(&luck)) : 0;
}

void plan_wait_at_home(World *world, Row person)
{
    Row stop = plan_upcoming(world, person);
    if (stop != NO_ROW && world->plan_stop.purpose[stop] == PURPOSE_HOME)
        plan_remove_stop(world, stop);
    if (plan_upcoming(world, person) == NO_ROW)
        world->person.until_tick[person] = 0;
    else
        activity_end_at(world, person, plan_leaving_tick(world, person));
}

static bool waits_for_leader(const World *world, Row stop)
{
    double patience = most(ticks_in(world, PATIENCE_MIN), PATIENCE_S / TICK_S);
    return plan_leader(world, stop) != NO_ROW &&
           (is_young_child(world, plan_person(world, stop)) ||
            world_tick(world) <
                tick_today(world, world->plan_stop.leave_min[stop]) + (int64_t)patience);
}

/* Whether they would come now, though it means leaving out what they had planned before it. */
static bool is_ready_for(World *world, Row stop)
{
    Row person = plan_person(world, stop);
    for (Row next = plan_review(world, person); next != NO_ROW && next < stop;
         next = plan_review(world, person)) {
        if (stop_is_duty(world, next))
            return false;
        plan_remove_stop(world, next);
    }
    return world->plan_stop.rows.id[stop] && plan_leader(world, stop) != NO_ROW;
}

bool plan_gather(World *world, Row stop, Followers *followers)
{
    const PersonTable *person = &world->person;
    followers->count = 0;
    if (!world->plan_stop.leads[stop])
        return !waits_for_leader(world, stop);
    Id here = person->place[plan_person(world, stop)];
    StopSpan span = household_span(world, stop);
    for (Row other = span.first; other < span.end; other++) {
        if (!stop_follows(world, other, stop) || person->place[plan_person(world, other)] != here)
            continue;
        Row follower = plan_person(world, other);
        if (!is_indoors(world, follower))
            return false;
        /* Someone with no until_tick is setting out in this very tick. */
        if (person->until_tick[follower] && followers->count < COMPANIONS_MAX &&
            is_ready_for(world, other))
            followers->items[followers->count++] = follower;
    }
    return true;
}
