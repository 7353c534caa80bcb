#include "sim/life/schedule.h"
#include "sim/disease/confinement.h"
#include "sim/economy/work.h"
#include "sim/life/errands.h"
#include "sim/people/activity.h"
#include "sim/people/schools.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/passengers.h"
#include "sim/travel/walking.h"
#include "world/beyond.h"
#include "world/roads.h"
#include "world/travellers.h"

/* People allow themselves up to this long to spare, which spreads the rush. */
#define SPARE_MIN 40.0
#define EARLIEST_BY_MIN 180.0
/* A door inside a merged junction is reached from the stop line, which may be this far off. */
#define AT_DOOR_M 60.0

Duty schedule_duty(const World *world, Row person)
{
    Row company = find_of(world, company, world->person.company[person]);
    if (company != NO_ROW) {
        uint32_t opens_min = world->company.opens_min[company];
        return (Duty){world->company.building[company], opens_min,
                      opens_min + (uint32_t)world->rules->work.shift_minutes};
    }
    JobBeyond job = job_beyond(world, person);
    if (job.building)
        return (Duty){job.building, job.opens_min,
                      job.opens_min + (uint32_t)world->rules->work.shift_minutes};
    if (!is_pupil(world, person))
        return (Duty){0};
    Row school = row_of(world, school, world->person.school[person]);
    const SchoolRules *rules = &world->rules->school[world->school.level[school]];
    return (Duty){world->school.building[school], (uint32_t)rules->opens, (uint32_t)rules->closes};
}

/* The ill stay away, and so does whoever is bound for the clinic or is kept from it by an outbreak.
 */
static Duty duty_today(const World *world, Row person)
{
    ErrandKind errand = world->person.errand[person];
    if (world->person.ill[person] || errand == ERRAND_CLINIC || errand == ERRAND_MINGLING)
        return (Duty){0};
    Duty duty = schedule_duty(world, person);
    return is_kept_from(world, person, duty.building) ? (Duty){0} : duty;
}

bool schedule_is_commuting(const World *world, Row person)
{
    Activity activity = world->person.activity[person];
    bool travels = activity == ACTIVITY_WALKING || activity == ACTIVITY_DRIVING ||
                   activity == ACTIVITY_WAITING || activity == ACTIVITY_RIDING;
    return travels && world->person.place[person] == duty_today(world, person).building;
}

double schedule_commute_ticks(const World *world, Row person)
{
    double so_far = schedule_is_commuting(world, person)
                        ? (double)(world_tick(world) - world->person.set_out_tick[person])
                        : 0;
    return most(so_far, world->person.commute_ticks[person]);
}

static double spare_ticks(const World *world, Row person)
{
    Luck luck = person_luck(world, person, "punctuality");
    return ticks_in(world, luck_between(&luck, 0, SPARE_MIN));
}

/* They allow as long as it last took, or else guess from the distance. */
static int64_t time_to_leave(const World *world, Row person, Duty duty)
{
    const TravelRules *travel = &world->rules->travel;
    double distance_m =
        point_distance(building_point(world, person_home(world, person)),
                       building_point(world, row_of(world, building, duty.building)));
    double allowed = least(distance_m / travel->walk_m_per_s,
                           distance_m * 3.6 / travel->expected_kmh + travel->car_overhead_s) /
                     TICK_S;
    allowed =
        most(allowed, least(world->person.commute_ticks[person], ticks_in(world, EARLIEST_BY_MIN)));
    return tick_today(world, duty.start_min) - (int64_t)(allowed + spare_ticks(world, person));
}

static bool has_set_out(const World *world, Row person)
{
    return world->person.set_out_tick[person] > 0 &&
           world->person.set_out_tick[person] > tick_today(world, 0);
}

void schedule_plan_day(World *world, Slice slice)
{
    const PersonTable *person = &world->person;
    FOR_SLICE (row, person, slice) {
        if (person->activity[row] != ACTIVITY_AT_HOME || has_set_out(world, row))
            continue;
        Duty duty = duty_today(world, row);
        if (duty.building ? world_minute(world) >= duty.end_min : !person->errand[row])
            continue;
        int64_t leave = duty.building ? time_to_leave(world, row, duty)
                                      : tick_today(world, errand_leaving_min(world, row));
        /* Those who should have left already do not all go at once. */
        if (leave <= world_tick(world))
            leave = world_tick(world) + (int64_t)spare_ticks(world, row);
        if (leave != person->until_tick[row])
            activity_end_at(world, row, leave);
    }
}

static void begin_duty(World *world, Row row, Duty duty)
{
    PersonTable *person = &world->person;
    person->commute_ticks[row] =
        (uint32_t)least((double)(world_tick(world) - person->set_out_tick[row]), INT32_MAX);
    set_cause(person, row, NO_CAUSE);
    activity_begin(world, row, has_job(world, row) ? ACTIVITY_AT_WORK : ACTIVITY_AT_SCHOOL,
                   duty.building);
    activity_end_at(world, row,
                    tick_today(world, duty.end_min) + (int64_t)(spare_ticks(world, row) / 2));
}

static void begin_errand(World *world, Row person)
{
    activity_begin(world, person, ACTIVITY_VISITING, world->person.errand_place[person]);
    activity_end_at(world, person, errand_arrive(world, person));
}

/* Takes a person into their `place`. False if they have no business there. */
static bool go_in(World *world, Row person)
{
    Id place = world->person.place[person];
    Duty duty = duty_today(world, person);
    journey_end(world, person);
    if (place == world->person.home[person]) {
        activity_begin(world, person, ACTIVITY_AT_HOME, place);
        /* Someone who gets home after midnight has missed the day's planning. */
        if (duty.building && !has_set_out(world, person) &&
            world_minute(world) < duty.start_min + 120)
            activity_end_at(world, person, time_to_leave(world, person, duty));
    } else if (place == duty.building) {
        begin_duty(world, person, duty);
    } else if (place == world->person.errand_place[person] &&
               (has_bed(world, person) || shutdown_of(world, place) == NO_ROW)) {
        begin_errand(world, person);
    } else {
        return false;
    }
    return true;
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
    Activity activity = world->person.activity[person];
    if (activity == ACTIVITY_DRIVING || activity == ACTIVITY_PASSENGER ||
        ride_of(world, person) != NO_ROW)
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
    if (person->activity[row] != ACTIVITY_AT_HOME)
        activity_end_at(world, row, 0);
}

/* Credits the share of a full day that they have spent at work or school. */
static void finish_duty(World *world, Row person)
{
    Duty duty = schedule_duty(world, person);
    if (duty.building != world->person.place[person])
        return;
    double spent = (double)(world_tick(world) - world->person.since_tick[person]);
    double share = least(1, spent / most(1, ticks_in(world, duty.end_min - duty.start_min)));
    if (has_job(world, person))
        work_shift(world, person, share);
    else
        school_teach(world, person, share);
}

void schedule_set_down(World *world, Row person, Id building)
{
    Activity activity = world->person.activity[person];
    if (activity == ACTIVITY_AT_WORK || activity == ACTIVITY_AT_SCHOOL)
        finish_duty(world, person);
    journey_forget(world, person);
    if (activity == ACTIVITY_DRIVING) {
        lanes_occupy(world);
        vehicle_remove(world, person_vehicle(world, person));
    }
    activity_begin(world, person, ACTIVITY_VISITING, building);
    if (!go_in(world, person))
        activity_end_at(world, person, 0);
}

/* Returns the building that they set out for, or 0. */
static Id wake(Router *router, World *world, Row row)
{
    PersonTable *person = &world->person;
    person->until_tick[row] = 0;
    switch (person->activity[row]) {
    case ACTIVITY_AT_HOME:
        person->set_out_tick[row] = world_tick(world);
        confinement_review_errand(world, row);
        if (!duty_today(world, row).building)
            return person->errand_place[row];
        person->delay_node[row] = 0;
        return duty_today(world, row).building;
    case ACTIVITY_WALKING:
    case ACTIVITY_WAITING:
    case ACTIVITY_PASSENGER:
        if (journey_goes_on(router, world, row) || go_in(world, row))
            return 0;
        activity_begin(world, row, ACTIVITY_VISITING, person->place[row]);
        return person->home[row];
    case ACTIVITY_VISITING:
        if (has_bed(world, row) && has_reached(world, row, ILLNESS_IN_BED) && go_in(world, row))
            return 0;
        errand_finish(world, row);
        return person->home[row];
    default:
        finish_duty(world, row);
        confinement_review_errand(world, row);
        activity_begin(world, row, ACTIVITY_VISITING, person->place[row]);
        if (person->errand_place[row] != person->place[row])
            return person->errand[row] ? person->errand_place[row] : person->home[row];
        begin_errand(world, row);
        return 0;
    }
}

void schedule_wake(Router *router, World *world, Journeys *journeys)
{
    while (world->agenda.count && world->agenda.items[0].key <= (uint64_t)world_tick(world)) {
        HeapItem due = heap_pop(&world->agenda);
        Row row = find_of(world, person, due.value);
        if (row == NO_ROW || (uint64_t)world->person.until_tick[row] != due.key)
            continue;
        Id destination = wake(router, world, row);
        if (destination)
            vec_push(journeys, (Journey){.person = row, .destination = destination});
    }
}
