#include "sim/life/schedule.h"
#include "sim/disease/confinement.h"
#include "sim/economy/shopping.h"
#include "sim/economy/work.h"
#include "sim/life/outings.h"
#include "sim/life/plans/following.h"
#include "sim/people/activity.h"
#include "sim/people/destinations.h"
#include "sim/people/schools.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/walking.h"
#include "world/riders.h"
#include "world/roads.h"
#include "world/travellers.h"

/* A door inside a merged junction is reached from the stop line, which may be this far off. */
#define AT_DOOR_M 60.0
/* How often someone who is waiting for another looks again. */
#define LOOK_AGAIN_MIN 2.0

bool schedule_is_commuting(const World *world, Row person)
{
    Row stop = plan_current(world, person);
    return stop != NO_ROW && !is_indoors(world, person) && stop_is_commute(world, stop) &&
           world->plan_stop.place[stop] == world->person.place[person];
}

double schedule_commute_ticks(const World *world, Row person)
{
    double so_far = schedule_is_commuting(world, person)
                        ? (double)(world_tick(world) - world->person.set_out_tick[person])
                        : 0;
    return most(so_far, world->person.commute_ticks[person]);
}

static void stay_until(World *world, Row person, int64_t tick)
{
    int64_t leaving = plan_leaving_tick(world, person);
    activity_end_at(world, person, leaving > tick ? leaving : tick);
}

static bool takes_break(const World *world, Row person)
{
    FOR_UPCOMING (stop, world, person) {
        if (world->plan_stop.purpose[stop] == PURPOSE_WORK)
            return true;
    }
    return false;
}

static void begin_duty(World *world, Row row, Row stop, Duty duty, int64_t beyond_ticks)
{
    PersonTable *person = &world->person;
    int64_t until = tick_today(world, duty.end_min + duty_spare_min(world, row) / 2);
    if (stop_is_commute(world, stop))
        person->commute_ticks[row] = (uint32_t)least(
            (double)(world_tick(world) - person->set_out_tick[row] + beyond_ticks), INT32_MAX);
    else
        until = world_tick(world) + (int64_t)ticks_in(world, world->plan_stop.stay_min[stop]);
    set_cause(person, row, NO_CAUSE);
    activity_begin(world, row, has_job(world, row) ? ACTIVITY_AT_WORK : ACTIVITY_AT_SCHOOL,
                   duty.building);
    stay_until(world, row, takes_break(world, row) ? 0 : until + beyond_ticks);
}

static void begin_visit(World *world, Row person, Row stop, int64_t beyond_ticks)
{
    Purpose purpose = world->plan_stop.purpose[stop];
    int64_t until = world_tick(world) + 2 * beyond_ticks +
                    (int64_t)ticks_in(world, world->plan_stop.stay_min[stop]);
    activity_begin(world, person, ACTIVITY_VISITING, world->person.place[person]);
    if (purpose == PURPOSE_SCHOOL)
        until = world->person.school[person]
                    ? tick_today(world, world->rules->school[LEVEL_COLLEGE].closes)
                    : 0;
    if (purpose == PURPOSE_MEAL || purpose == PURPOSE_LEISURE)
        outing_enjoy(world, person);
    if (purpose_rules(world, purpose) && purpose != PURPOSE_VISIT &&
        !has_pressing_errand(world, person))
        shopping_visit(world, person);
    stay_until(world, person, until);
}

static void end_current_stop(World *world, Row person)
{
    Row stop = plan_current(world, person);
    if (stop != NO_ROW)
        plan_remove_stop(world, stop);
}

/* Takes a person into their `place`. False if they have no business there. */
static bool go_in(World *world, Row person)
{
    Id place = world->person.place[person];
    int64_t beyond_ticks = journey_end(world, person);
    Row stop = plan_current(world, person);
    if (place == world->person.home[person]) {
        activity_begin(world, person, ACTIVITY_AT_HOME, place);
        errand_drop(world, person);
        end_current_stop(world, person);
        plan_wait_at_home(world, person);
        return true;
    }
    if (stop == NO_ROW || world->plan_stop.place[stop] != place)
        return false;
    if (stop_is_duty(world, stop)) {
        Duty duty = duty_today(world, person);
        if (duty.building != place)
            return false;
        begin_duty(world, person, stop, duty, beyond_ticks);
        return true;
    }
    if (shutdown_of(world, place) != NO_ROW && !has_bed(world, person))
        return false;
    begin_visit(world, person, stop, beyond_ticks);
    return true;
}

static void go_in_or_turn_back(World *world, Row person)
{
    if (go_in(world, person))
        return;
    activity_begin(world, person, ACTIVITY_VISITING, world->person.place[person]);
    errand_drop(world, person);
    plan_turn_back(world, person);
    activity_end_at(world, person, 0);
}

void schedule_alight(World *world, Row vehicle, Point at)
{
    Row person = table_row(&world->person.rows, world->vehicle.person[vehicle]);
    traveller_add_leg(world, person,
                      world->vehicle.driven_m[vehicle] + world->vehicle.offset_m[vehicle], 0);
    /* A junction is to blame only if it took a good part of the drive. */
    if (schedule_is_commuting(world, person) &&
        world->vehicle.delay_ticks[vehicle] >
            (world_tick(world) - world->person.set_out_tick[person]) / 5)
        world->person.delay_node[person] = world->vehicle.delay_node[vehicle];
    Row place = table_row(&world->building.rows, world->person.place[person]);
    Row link = table_find(&world->link.rows, world->building.link[place]);
    if (link == NO_ROW ||
        point_distance(at, link_point(world, link, world->building.door_m[place])) > AT_DOOR_M ||
        !go_in(world, person))
        walking_go_straight(world, person, at, world->person.place[person]);
}

void schedule_send_home(World *world, Row person)
{
    if (world->person.activity[person] != ACTIVITY_AT_HOME)
        plan_turn_back(world, person);
    Activity activity = world->person.activity[person];
    if (activity == ACTIVITY_DRIVING || activity == ACTIVITY_PASSENGER ||
        rider_of(world, person) != NO_ROW)
        world->person.place[person] = world->person.home[person];
    else
        walking_go_straight(world, person, person_point(world, person), world->person.home[person]);
}

void schedule_thwart(World *world, Row row, Id destination)
{
    PersonTable *person = &world->person;
    if (destination == person->home[row]) {
        Point here = building_point(world, row_of(world, building, person->place[row]));
        walking_go_straight(world, row, here, destination);
        return;
    }
    if (destination == duty_today(world, row).building) {
        Row home = person_home(world, row), there = row_of(world, building, destination);
        bool apart = world->building.region[home] != world->building.region[there];
        set_cause(person, row,
                  (Cause){apart ? REASON_CUT_OFF : REASON_NO_ROUTE,
                          apart && world->building.region[home] ? person->home[row] : destination});
    }
    errand_drop(world, row);
    end_current_stop(world, row);
    if (person->activity[row] == ACTIVITY_AT_HOME) {
        plan_wait_at_home(world, row);
    } else {
        plan_turn_back(world, row);
        activity_end_at(world, row, 0);
    }
}

/* Of so many minutes, since they arrived. */
static double share_spent(const World *world, Row person, double minutes, double beyond_m)
{
    double spent = (double)(world_tick(world) - world->person.since_tick[person]) -
                   ticks_in(world, 2 * expected_minutes(world, 0, beyond_m));
    return clamp(spent / most(1, ticks_in(world, minutes)), 0, 1);
}

/* Credits the share of a full day that they have spent at work or at their lessons. */
static void finish_stay(World *world, Row row)
{
    PersonTable *person = &world->person;
    Activity activity = person->activity[row];
    if (activity == ACTIVITY_VISITING && person->errand[row] == ERRAND_CLASS &&
        person->school[row]) {
        const SchoolRules *college = &world->rules->school[LEVEL_COLLEGE];
        school_teach(world, row,
                     lesson_days(world) *
                         share_spent(world, row, college->closes - college->opens, 0));
    }
    if (activity != ACTIVITY_AT_WORK && activity != ACTIVITY_AT_SCHOOL)
        return;
    Duty duty = person_duty(world, row);
    if (duty.building != person->place[row])
        return;
    double share = share_spent(world, row, duty.end_min - duty.start_min, duty.beyond_m);
    if (has_job(world, row)) {
        /* The two halves of a day with a break make no more than one. */
        if (person->missed_percent[row])
            share = least(share, person->missed_percent[row] / 100.0);
        person->missed_percent[row] =
            (uint8_t)most(person->missed_percent[row] - round(100 * share), 0);
        work_shift(world, row, share);
    } else {
        school_teach(world, row, lesson_days(world) * share);
    }
}

void schedule_set_down(World *world, Row person, Id building)
{
    Activity activity = world->person.activity[person];
    finish_stay(world, person);
    journey_forget(world, person);
    if (activity == ACTIVITY_DRIVING) {
        lanes_occupy(world);
        vehicle_remove(world, person_vehicle(world, person));
    }
    activity_begin(world, person, ACTIVITY_VISITING, building);
    if (world->person.errand[person]) {
        Row stop = plan_replace_with_errand(world, person);
        world->plan_stop.begun[stop] = true;
    }
    go_in_or_turn_back(world, person);
}

/* Ends what they were doing, and begins their next stop. Returns its purpose. */
static Purpose leave(World *world, Row row)
{
    PersonTable *person = &world->person;
    finish_stay(world, row);
    if (person->activity[row] == ACTIVITY_AT_HOME)
        person->set_out_tick[row] = world_tick(world);
    else
        activity_begin(world, row, ACTIVITY_VISITING, person->place[row]);
    person->until_tick[row] = 0;
    end_current_stop(world, row);
    Row stop = plan_first(world, row);
    if (stop == NO_ROW) {
        errand_drop(world, row);
        return PURPOSE_HOME;
    }
    Id place = world->plan_stop.place[stop];
    world->plan_stop.begun[stop] = true;
    if (stop_is_commute(world, stop))
        person->delay_node[row] = 0;
    if (!has_pressing_errand(world, row) || person->errand_place[row] != place) {
        person->errand[row] = (uint8_t)stop_errand(world, stop);
        person->errand_place[row] = person->errand[row] ? place : 0;
    }
    return world->plan_stop.purpose[stop];
}

static Journey journey_to(const World *world, Row person, Row stop)
{
    const PlanStopTable *table = &world->plan_stop;
    Row current = plan_current(world, person);
    Journey journey = {.person = person,
                       .destination = world->person.home[person],
                       .from_beyond_m = current == NO_ROW ? 0 : (float)table->beyond_m[current]};
    if (stop == NO_ROW || !table->place[stop])
        return journey;
    journey.destination = table->place[stop];
    journey.beyond_m = table->beyond_m[stop];
    journey.stay_min = table->stay_min[stop];
    for (Row later = plan_after(world, stop);
         later != NO_ROW && find_of(world, building, table->place[later]) != NO_ROW &&
         journey.later_count < COUNT_OF(journey.later);
         later = plan_after(world, later))
        journey.later[journey.later_count++] =
            (TourStop){table->place[later], table->beyond_m[later], table->stay_min[later]};
    return journey;
}

static void set_out(World *world, Row person, Row stop, Followers followers, Journeys *journeys)
{
    Journey journey = journey_to(world, person, stop);
    journey.purpose = leave(world, person);
    FOR_EACH (follower, &followers)
        journey.companions[journey.companion_count++] =
            (Companion){*follower, leave(world, *follower)};
    if (journey.destination != world->person.place[person]) {
        vec_push(journeys, journey);
        return;
    }
    go_in_or_turn_back(world, person);
    FOR_EACH (follower, &followers)
        go_in_or_turn_back(world, *follower);
}

/* For someone indoors whose stay is over. */
static void move_on(World *world, Row person, Journeys *journeys)
{
    bool at_home = world->person.activity[person] == ACTIVITY_AT_HOME;
    if (at_home)
        plan_heed_errand(world, person);
    else if (is_kept_from(world, person, world->person.place[person]))
        plan_turn_back(world, person);
    Row stop = plan_review(world, person);
    if (at_home && stop == NO_ROW) {
        errand_drop(world, person);
        return;
    }
    int64_t leaving = plan_leaving_tick(world, person);
    Followers followers = {0};
    if (leaving > world_tick(world))
        activity_end_at(world, person, leaving);
    else if ((stop != NO_ROW && !plan_gather(world, stop, &followers)) ||
             (!at_home && is_young_child(world, person) && plan_call_parent(world, person)))
        activity_end_at(world, person,
                        world_tick(world) + (int64_t)ticks_in(world, LOOK_AGAIN_MIN));
    else
        set_out(world, person, stop, followers, journeys);
}

static void wake(Router *router, World *world, Row person, Journeys *journeys)
{
    world->person.until_tick[person] = 0;
    if (!is_indoors(world, person)) {
        if (!journey_goes_on(router, world, person))
            go_in_or_turn_back(world, person);
    } else if (world->person.activity[person] != ACTIVITY_VISITING || !has_bed(world, person) ||
               !has_reached(world, person, ILLNESS_IN_BED) || !go_in(world, person)) {
        move_on(world, person, journeys);
    }
}

void schedule_wake(Router *router, World *world, Journeys *journeys)
{
    while (world->agenda.count && world->agenda.items[0].key <= (uint64_t)world_tick(world)) {
        HeapItem due = heap_pop(&world->agenda);
        Row row = find_of(world, person, due.value);
        if (row != NO_ROW && (uint64_t)world->person.until_tick[row] == due.key)
            wake(router, world, row, journeys);
    }
}
