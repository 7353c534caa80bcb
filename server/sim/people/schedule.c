#include "sim/people/schedule.h"
#include "sim/economy/goods.h"
#include "sim/people/person.h"
#include "sim/people/schools.h"
#include "sim/systems.h"
#include "sim/travel/passengers.h"
#include "sim/travel/walking.h"
#include "world/land.h"

/* People allow themselves up to this long to spare, which spreads the rush. */
#define SPARE_MIN 40.0

Duty schedule_duty(const World *world, Row person)
{
    const Rules *rules = world->rules;
    Row company = table_find(&world->company.rows, world->person.company[person]);
    if (company != NO_ROW) {
        uint32_t opens_min = world->company.opens_min[company];
        return (Duty){world->company.building[company], opens_min,
                      opens_min + (uint32_t)rules->work.shift_minutes};
    }
    Row school = table_find(&world->school.rows, world->person.school[person]);
    return (Duty){school == NO_ROW ? 0 : world->school.building[school],
                  (uint32_t)rules->school.opens, (uint32_t)rules->school.closes};
}

static double ticks_in(const World *world, double minutes)
{
    return minutes * world->world.day_ticks[0] / 1440;
}

static int64_t tick_today(const World *world, double minute)
{
    return world_tick(world) - world->world.day_tick[0] + (int64_t)ticks_in(world, minute);
}

static double distance_between(const World *world, Id from, Id to)
{
    return point_distance(building_point(world, table_row(&world->building.rows, from)),
                          building_point(world, table_row(&world->building.rows, to)));
}

void schedule_wake_at(World *world, Row person, int64_t tick)
{
    if (tick <= world_tick(world))
        tick = world_tick(world) + 1;
    world->person.until_tick[person] = tick;
    heap_push(&world->agenda, (uint64_t)tick, world->person.rows.id[person]);
}

void schedule_begin(World *world, Row person, Activity activity, Id place)
{
    walking_end(world, person);
    world->person.activity[person] = (uint8_t)activity;
    world->person.place[person] = place;
    world->person.since_tick[person] = world_tick(world);
    world->person.until_tick[person] = 0;
}

static double spare_ticks(const World *world, Row person)
{
    Luck luck = person_luck(world, person, "punctuality");
    return ticks_in(world, luck_between(&luck, 0, SPARE_MIN));
}

static int64_t time_to_leave(const World *world, Row person, Duty duty)
{
    const TravelRules *travel = &world->rules->travel;
    double distance_m = distance_between(world, world->person.home[person], duty.building);
    double allowed_s = least(distance_m / travel->walk_m_per_s,
                             distance_m * 3.6 / travel->expected_kmh + travel->car_overhead_s);
    return tick_today(world, duty.start_min) -
           (int64_t)(allowed_s / TICK_S + spare_ticks(world, person));
}

void schedule_plan_day(World *world)
{
    FOR_ROWS (row, &world->person) {
        Duty duty = schedule_duty(world, row);
        if (world->person.activity[row] != ACTIVITY_AT_HOME || !duty.building)
            continue;
        int64_t leave = time_to_leave(world, row, duty);
        /* Those who should have left already do not all go at once. */
        schedule_wake_at(world, row,
                         leave > world_tick(world)
                             ? leave
                             : world_tick(world) + (int64_t)spare_ticks(world, row));
    }
}

bool schedule_go_in(World *world, Row person)
{
    Id place = world->person.place[person];
    Duty duty = schedule_duty(world, person);
    if (place == world->person.home[person]) {
        schedule_begin(world, person, ACTIVITY_AT_HOME, place);
        /* Someone who gets home after midnight has missed the day's planning. */
        int64_t leave = duty.building ? time_to_leave(world, person, duty) : 0;
        if (leave > world_tick(world))
            schedule_wake_at(world, person, leave);
    } else if (place == duty.building) {
        schedule_begin(world, person,
                       world->person.company[person] ? ACTIVITY_AT_WORK : ACTIVITY_AT_SCHOOL,
                       place);
        schedule_wake_at(world, person,
                         tick_today(world, duty.end_min) +
                             (int64_t)(spare_ticks(world, person) / 2));
    } else {
        return false;
    }
    return true;
}

void schedule_send_home(World *world, Row person)
{
    if (world->person.activity[person] == ACTIVITY_DRIVING || ride_of(world, person) != NO_ROW)
        world->person.place[person] = world->person.home[person];
    else
        walking_go_straight(world, person, person_point(world, person), world->person.home[person]);
}

/* Credits the share of a full day that they have spent at work or school. */
static void finish_duty(World *world, Row person)
{
    Duty duty = schedule_duty(world, person);
    if (duty.building != world->person.place[person])
        return;
    double spent = (double)(world_tick(world) - world->person.since_tick[person]);
    double share = least(1, spent / most(1, ticks_in(world, duty.end_min - duty.start_min)));
    if (world->person.company[person])
        goods_work(world, person, share);
    else
        schools_teach(world, person, share);
}

/* Returns the building that they set out for, or 0. */
static Id wake(Router *router, World *world, Row person)
{
    world->person.until_tick[person] = 0;
    switch (world->person.activity[person]) {
    case ACTIVITY_AT_HOME:
        return schedule_duty(world, person).building;
    case ACTIVITY_WALKING:
        return passenger_reach_stop(world, person) || schedule_go_in(world, person)
                   ? 0
                   : world->person.home[person];
    case ACTIVITY_WAITING:
        passenger_walk_on(router, world, person, person_point(world, person));
        return 0;
    default:
        finish_duty(world, person);
        return world->person.home[person];
    }
}

void schedule_wake(Sim *sim, World *world)
{
    while (world->agenda.count && world->agenda.items[0].key <= (uint64_t)world_tick(world)) {
        HeapItem due = heap_pop(&world->agenda);
        Row person = table_find(&world->person.rows, due.value);
        if (person == NO_ROW || (uint64_t)world->person.until_tick[person] != due.key)
            continue;
        Id destination = wake(&sim->routers[0], world, person);
        if (destination)
            vec_push(&sim->journeys, (Journey){.person = person, .destination = destination});
    }
}
