#include "sim/life/plans/planning.h"
#include "sim/disease/confinement.h"
#include "sim/economy/shopping.h"
#include "sim/economy/visits.h"
#include "sim/life/plans/escorts.h"
#include "sim/life/plans/following.h"
#include "sim/life/plans/leisure.h"
#include "sim/people/activity.h"
#include "sim/people/schools.h"

/* Nobody allows more than this for a journey that took longer than they expected. */
#define EARLIEST_BY_MIN 180.0
/* Someone who is out at midnight has overstayed if they mean to stay this much longer. */
#define OVERSTAY_MIN 180.0
/* How much likelier a visit falls to someone who has no work or school today. */
#define FREE_DRAW 3.0
#define NURSERY_REACH_MIN 3.0

typedef struct {
    Days days;
    Leisure leisure;
    Destinations nurseries;
    Visits visits;
} Planner;

static Planner planner_open(World *world)
{
    Planner planner = {.days = {.world = world}, .leisure = leisure_open(world)};
    FOR_ROWS (school, &world->school) {
        if (world->school.level[school] == LEVEL_PRIMARY)
            destinations_offer(&planner.nurseries, world,
                               (Destination){school_building(world, school), .draw = 1});
    }
    return planner;
}

static void planner_close(Planner *planner)
{
    vec_free(&planner->days.members);
    vec_free(&planner->visits);
    destinations_free(&planner->nurseries);
    leisure_close(&planner->leisure);
}

static bool has_set_out(const World *world, Row person)
{
    return world->person.set_out_tick[person] > 0 &&
           world->person.set_out_tick[person] > tick_today(world, 0);
}

/* Someone who is out keeps the stop that they have begun, and then goes home. */
static void carry_on(Days *days, Day *day)
{
    const World *world = days->world;
    const PlanStopTable *table = &world->plan_stop;
    Row person = day->person, stop = plan_current(world, person);
    Target here = {PURPOSE_HOME, .building = row_of(world, building, world->person.place[person])};
    double now = world_minute(world), stay = 0;
    if (stop != NO_ROW && table->place[stop] == world->person.place[person]) {
        here =
            (Target){table->purpose[stop], here.building, table->beyond_m[stop], table->host[stop]};
        stay = table->stay_min[stop];
        day_insert(day, 0, (DayTrip){here, now, now, now, now + stay, .begun = true});
    }
    DayTrip back = trip_leaving(days, here, days->home, now, 0);
    back.begun = world->person.place[person] == world->person.home[person];
    day_insert(day, day->count, back);
}

/* Those who are out and were to go on together come home together. */
static void keep_together(Days *days, Day *day)
{
    const World *world = days->world;
    Row stop = plan_upcoming(world, day->person);
    Row leader = stop == NO_ROW || !day->count ? NO_ROW : plan_leader(world, stop);
    FOR_EACH (other, &days->members) {
        if (other->person != leader || !other->count)
            continue;
        DayTrip *theirs = &other->items[other->count - 1], *own = &day->items[day->count - 1];
        if (!own->party && !own->begun && !theirs->begun && (!theirs->party || theirs->leads))
            own->party = days_share(days, theirs).party;
    }
}

static void begin_days(Days *days, Members members, bool (*takes_part)(const World *, Row))
{
    const World *world = days->world;
    days->home = (Target){PURPOSE_HOME, .building = person_home(world, members.items[0])};
    days->parties = 0;
    days->members.count = 0;
    vec_reserve(&days->members, members.count);
    FOR_EACH (member, &members) {
        if (!takes_part(world, *member))
            continue;
        Day *day = &days->members.items[days->members.count++];
        day->person = *member;
        day->goes_out = !world->person.ill[*member] && !is_confined(world, *member);
        day->count = 0;
        if (world->person.activity[*member] != ACTIVITY_AT_HOME)
            carry_on(days, day);
    }
    FOR_EACH (day, &days->members)
        keep_together(days, day);
}

/* They allow as long as it last took, or else guess from the distance. */
static void plan_duty(Days *days, Day *day)
{
    World *world = days->world;
    PersonTable *person = &world->person;
    Row row = day->person;
    Duty duty = duty_today(world, row);
    if (has_job(world, row) && !has_day_off(world, row) && !has_set_out(world, row))
        person->missed_percent[row] = 100;
    if (!duty.building || world_minute(world) >= duty.end_min)
        return;
    Target target = {has_job(world, row) ? PURPOSE_WORK : PURPOSE_SCHOOL,
                     row_of(world, building, duty.building), .beyond_m = duty.beyond_m};
    double spare = duty_spare_min(world, row);
    double early = spare * (person->delay_node[row] ? world->rules->days.jam_spread : 1);
    DayTrip out = trip_arriving(days, days->home, target, duty.start_min - early, 0);
    out.leave = least(out.leave, out.arrive - least(person->commute_ticks[row] / ticks_in(world, 1),
                                                    EARLIEST_BY_MIN));
    /* Those who should have left already do not all go at once. */
    double soonest = day_free_before(days, day, day->count);
    if (out.leave < soonest)
        out = trip_leaving(days, days->home, target, soonest + spare, 0);
    out.due = most(duty.start_min, out.arrive);
    out.done = most(duty.end_min, out.arrive);
    day_insert_tour(day, day->count, out,
                    trip_leaving(days, target, days->home, out.done + spare / 2, 0));
}

/* From when the last adult starts work until the first has finished. A household keeps to one. */
static void plan_nursery(Planner *planner, Day *child)
{
    Days *days = &planner->days;
    const World *world = days->world;
    Row person = child->person, household = person_household(world, person);
    if (child->count || !child->goes_out || world->person.school[person] ||
        !is_young_child(world, person) ||
        world->person.age[person] < world->rules->escorts.nursery_from_years)
        return;
    double from = 0, until = INFINITY;
    FOR_EACH (day, &days->members) {
        if (is_adult(world, day->person) && day->count >= 2) {
            from = most(from, day->items[day->count - 2].leave);
            until = least(until, day->items[day->count - 2].done);
        }
    }
    Luck today = household_luck(world, household, "nursery");
    if (until == INFINITY || from >= until || days_have_minder(days, from, until) ||
        !luck_chance(&today, world_optional_share(world)))
        return;
    Luck always = {(uint64_t)world->household.luck[household]};
    const Destination *nursery = destinations_choose(
        &planner->nurseries, world, days->home.building, NURSERY_REACH_MIN, &always);
    if (!nursery || is_kept_from(world, person, world->building.rows.id[nursery->building]))
        return;
    Target target = {PURPOSE_SCHOOL, .building = nursery->building};
    DayTrip out = trip_leaving(days, days->home, target, from, 0);
    out.done = most(until, out.arrive);
    day_insert_tour(child, 0, out, trip_leaving(days, target, days->home, out.done, 0));
}

/* Young children are seen to first. */
static void plan_escorts_to_duty(Days *days)
{
    for (int young = 1; young >= 0; young--) {
        FOR_EACH (day, &days->members) {
            if (day->count < 2 || is_young_child(days->world, day->person) != young)
                continue;
            Luck luck = person_luck(days->world, day->person, "escort");
            escort_arrange(days, day, day->count - 2, &luck);
        }
    }
}

/* An evening class may be the next stop after work. */
static void plan_class(Days *days, Day *day)
{
    const World *world = days->world;
    Row person = day->person;
    if (!day->goes_out || !world->person.school[person] || is_pupil(world, person) ||
        world_is_weekend(world))
        return;
    const SchoolRules *college = &world->rules->school[LEVEL_COLLEGE];
    Target target = {
        PURPOSE_SCHOOL,
        .building = school_building(world, row_of(world, school, world->person.school[person]))};
    double spare = duty_spare_min(world, person), arrive = college->opens - spare / 2;
    DayTrip out = trip_arriving(days, days->home, target, arrive, college->closes - arrive);
    DayTrip back = trip_leaving(days, target, days->home, out.done + spare / 2, 0);
    size_t at = day_room_for(days, day, out.leave, out.done);
    if (at != SIZE_MAX) {
        day_insert_tour(day, at, out, back);
        return;
    }
    at = day->count - 1;
    if (day->count < 2 || day->items[at].party || !day_takes_stops(day, at, 1))
        return;
    out = trip_leaving(days, day->items[at - 1].target, target, day->items[at].leave, 0);
    out.done = college->closes;
    if (out.arrive < out.done) {
        day->items[at] = back;
        day_insert(day, at, out);
    }
}

static void plan_commitments(Planner *planner)
{
    Days *days = &planner->days;
    FOR_EACH (day, &days->members)
        plan_duty(days, day);
    FOR_EACH (day, &days->members)
        plan_nursery(planner, day);
    plan_escorts_to_duty(days);
    FOR_EACH (day, &days->members)
        plan_class(days, day);
}

static bool can_shop(const World *world, const Day *day)
{
    return day->goes_out && is_adult(world, day->person);
}

static size_t draw_shopper(const Days *days, Luck *luck)
{
    size_t drawn = 0;
    double total = 0;
    FOR_EACH (day, &days->members) {
        double draw = !can_shop(days->world, day)                     ? 0
                      : duty_today(days->world, day->person).building ? 1
                                                                      : FREE_DRAW;
        total += draw;
        drawn = luck_share(luck) * total < draw ? (size_t)(day - days->members.items) : drawn;
    }
    return drawn;
}

/* If the one who is drawn has no time, another goes. A seller who is shut today can wait. */
static void plan_visit(Days *days, const Visit *visit, Luck *luck)
{
    const World *world = days->world;
    Target target = {visit->purpose, row_of(world, building, visit->building),
                     .beyond_m = visit->beyond_m};
    Row seller = find_of(world, company, world->building.company[target.building]);
    if (!visit->needed && seller != NO_ROW && staff_share_today(world, seller) <= 0)
        return;
    size_t count = days->members.count, first = draw_shopper(days, luck);
    for (size_t i = 0; i < count; i++) {
        Day *day = &days->members.items[(first + i) % count];
        if (visit->patient == NO_ROW ? !can_shop(world, day) : day->person != visit->patient)
            continue;
        size_t at = days_add_stop(days, day, target, 0, luck);
        if (at == SIZE_MAX)
            continue;
        escort_arrange(days, day, at, luck);
        return;
    }
}

static void plan_purchases(Planner *planner, Shops *shops, Row household, Members members)
{
    Days *days = &planner->days;
    bool anyone = false;
    FOR_EACH (day, &days->members)
        anyone |= can_shop(days->world, day);
    planner->visits.count = 0;
    shops_plan(shops, household, members, anyone, &planner->visits);
    Luck luck = household_luck(days->world, household, "visits");
    for (int needed = 1; needed >= 0; needed--) {
        FOR_EACH (visit, &planner->visits) {
            if (visit->needed == needed)
                plan_visit(days, visit, &luck);
        }
    }
}

static void finish_days(Planner *planner)
{
    Days *days = &planner->days;
    World *world = days->world;
    FOR_EACH (day, &days->members)
        leisure_plan(&planner->leisure, days, day);
    days_store(days);
    FOR_EACH (day, &days->members) {
        Row person = day->person;
        if (world->person.activity[person] == ACTIVITY_AT_HOME) {
            errand_drop(world, person);
            plan_wait_at_home(world, person);
        } else if (world->person.activity[person] == ACTIVITY_VISITING &&
                   world->person.until_tick[person] >
                       world_tick(world) + (int64_t)ticks_in(world, OVERSTAY_MIN)) {
            activity_end_at(world, person, 0);
        }
    }
}

static bool is_out_of_ward(const World *world, Row person)
{
    return !has_bed(world, person);
}

void plans_make(World *world, Slice slice)
{
    Planner planner = planner_open(world);
    Shops *shops = shops_open(world, slice);
    Census households = census_of_households(world, slice);
    /* Whoever comes last finds the shelves empty, so the queue starts somewhere else each day. */
    Rows queue = households_in_turn(world, slice, "larders");
    FOR_EACH (household, &queue) {
        Members members = census_members(&households, *household);
        begin_days(&planner.days, members, is_out_of_ward);
        plan_commitments(&planner);
        plan_purchases(&planner, shops, *household, members);
        finish_days(&planner);
    }
    vec_free(&queue);
    census_free(&households);
    shops_close(shops);
    planner_close(&planner);
}

static bool is_yet_to_go_out(const World *world, Row person)
{
    return world->person.activity[person] == ACTIVITY_AT_HOME && !has_set_out(world, person) &&
           !world->person.errand[person];
}

static bool lacks_duty(const World *world, Row person)
{
    Duty duty = duty_today(world, person);
    if (!is_yet_to_go_out(world, person) || !duty.building || world_minute(world) >= duty.end_min)
        return false;
    FOR_UPCOMING (stop, world, person) {
        if (stop_is_duty(world, stop) && world->plan_stop.place[stop] == duty.building)
            return false;
    }
    return true;
}

/* The visits to sellers that they were to make, other than with someone else. */
static void recall_visits(const Days *days, Visits *visits)
{
    const World *world = days->world;
    const PlanStopTable *table = &world->plan_stop;
    visits->count = 0;
    FOR_EACH (day, &days->members) {
        FOR_UPCOMING (stop, world, day->person) {
            Purpose purpose = table->purpose[stop];
            if (purpose_rules(world, purpose) && purpose != PURPOSE_VISIT &&
                purpose != PURPOSE_LEISURE && (!table->follows[stop] || !day->goes_out) &&
                find_of(world, building, table->place[stop]) != NO_ROW)
                vec_push(visits, (Visit){purpose, table->place[stop], table->beyond_m[stop],
                                         .patient = day->goes_out ? NO_ROW : day->person});
        }
    }
}

void plans_mend(World *world)
{
    Planner planner = planner_open(world);
    Census households = census_of_households(world, WHOLE);
    FOR_ROWS (household, &world->household) {
        Members members = census_members(&households, household);
        bool lacking = false;
        FOR_EACH (member, &members)
            lacking |= lacks_duty(world, *member);
        if (!lacking)
            continue;
        begin_days(&planner.days, members, is_yet_to_go_out);
        recall_visits(&planner.days, &planner.visits);
        plan_commitments(&planner);
        Luck luck = household_luck(world, household, "visits");
        FOR_EACH (visit, &planner.visits)
            plan_visit(&planner.days, visit, &luck);
        finish_days(&planner);
    }
    census_free(&households);
    planner_close(&planner);
}

/* They go on with what they are doing, and then run the one errand that they had. */
static void upgrade_person(World *world, Row row)
{
    PersonTable *person = &world->person;
    Id place = person->place[row];
    bool at_home = person->activity[row] == ACTIVITY_AT_HOME;
    bool on_duty = place == person_duty(world, row).building;
    if (on_duty) {
        Row stop =
            plan_append(world, row, has_job(world, row) ? PURPOSE_WORK : PURPOSE_SCHOOL, place);
        world->plan_stop.begun[stop] = true;
        person->missed_percent[row] = has_job(world, row) ? 100 : 0;
    }
    if (!person->errand[row])
        return;
    Row stop = plan_append_errand(world, row);
    world->plan_stop.begun[stop] = !on_duty && place == person->errand_place[row];
    if (world->plan_stop.begun[stop] || has_pressing_errand(world, row))
        return;
    errand_drop(world, row);
    if (at_home && !person->until_tick[row])
        plan_wait_at_home(world, row);
}

void plans_upgrade(World *world)
{
    FOR_ROWS (row, &world->person) {
        if (plan_first(world, row) == NO_ROW)
            upgrade_person(world, row);
    }
    plans_mend(world);
}
