/* Day plans: making them, and keeping to them. */
#include "fixtures.h"
#include "sim/economy/work.h"
#include "sim/life/plans/following.h"
#include "sim/life/plans/planning.h"
#include "sim/people/acquaintances.h"
#include "sim/people/activity.h"
#include "view/cards/card.h"
#include "world/check.h"

#define TRUE_CLOCK "clock.day_ticks=172800 clock.days_per_year=365"
/* As many trips as on a true day, in a sixth of the ticks. */
#define FULL_DAY "clock.day_ticks=28800 clock.days_per_year=365 days.short_day_share=1"

static void run_until(World *world, double hour)
{
    run_ticks(world, tick_today(world, hour * 60) - world_tick(world));
}

/* Plans another day of a town that has not yet run. */
static void plan_day(World *world, uint32_t day)
{
    world->world.day[0] = day;
    world->world.tick[0] = (int64_t)(day + 1) * world->world.day_ticks[0];
    world->world.day_tick[0] = 0;
    plans_make(world, WHOLE);
}

static size_t count_stops(const World *world, Purpose purpose)
{
    size_t count = 0;
    FOR_ROWS (stop, &world->plan_stop)
        count += world->plan_stop.purpose[stop] == purpose;
    return count;
}

static Row stop_for(const World *world, Row person, Purpose purpose)
{
    FOR_UPCOMING (stop, world, person) {
        if (world->plan_stop.purpose[stop] == purpose)
            return stop;
    }
    return NO_ROW;
}

static bool went_with_an_adult(const World *world, Row row)
{
    const JourneyTable *journey = &world->journey;
    FOR_ROWS (other, journey) {
        if (journey->age[other] >= 18 && journey->depart_s[other] == journey->depart_s[row] &&
            journey->origin[other] == journey->origin[row] &&
            journey->destination[other] == journey->destination[row])
            return true;
    }
    return false;
}

Test(plans, a_day_is_an_unbroken_chain_from_home_and_no_young_child_goes_alone)
{
    World *world = town(500, 1, FULL_DAY);
    for (int hour = 8; hour < 24; hour += 3) {
        run_until(world, hour);
        assert_sound(world);
    }
    run_until(world, 23.99);
    const JourneyTable *journey = &world->journey;
    Id *reached = memory_copy(world->person.home, world->person.rows.end * sizeof *reached);
    size_t purposes[PURPOSE_HEALTH + 1] = {0}, young = 0, chained = 0, out = 0;
    FOR_ROWS (row, journey) {
        Row person = find_of(world, person, journey->person[row]);
        if (person == NO_ROW)
            continue;
        cr_assert_eq(journey->origin[row], reached[person]);
        chained += journey->purpose[row] != PURPOSE_HOME &&
                   journey->origin[row] != world->person.home[person];
        reached[person] = journey->destination[row];
        purposes[journey->purpose[row]]++;
        young += is_young_child(world, person);
        cr_assert(!is_young_child(world, person) || went_with_an_adult(world, row));
    }
    for (Purpose purpose = 0; purpose <= PURPOSE_HEALTH; purpose++)
        cr_assert_gt(purposes[purpose], 0, "%s", enum_purpose.values[purpose]);
    cr_assert(young > 20 && chained > 50, "%zu and %zu", young, chained);
    FOR_ROWS (person, &world->person)
        out += world->person.place[person] != world->person.home[person];
    cr_assert_lt(out, 10);
    free(reached);
    world_free(world);
}

/* One who is at school or at the nursery, and is to be fetched. */
static Row waiting_child(const World *world, Row after)
{
    for (Row row = after + 1; row < world->person.rows.end; row++) {
        Row at = plan_current(world, row), next = plan_upcoming(world, row);
        if (is_young_child(world, row) && is_indoors(world, row) && at != NO_ROW &&
            world->plan_stop.purpose[at] == PURPOSE_SCHOOL && next != NO_ROW &&
            plan_leader(world, next) != NO_ROW)
            return row;
    }
    return NO_ROW;
}

Test(plans, children_whose_escorts_never_come_still_get_home)
{
    World *world = town(500, 1, FULL_DAY);
    run_until(world, 12);
    Rows children = {0};
    for (Row child = waiting_child(world, 0); child != NO_ROW;
         child = waiting_child(world, child)) {
        Row escort = plan_leader(world, plan_upcoming(world, child));
        while (plan_upcoming(world, escort) != NO_ROW)
            plan_remove_stop(world, plan_upcoming(world, escort));
        vec_push(&children, child);
    }
    cr_assert_gt(children.count, 3);
    run_until(world, 21);
    assert_sound(world);
    FOR_EACH (child, &children)
        cr_assert_eq(world->person.place[*child], world->person.home[*child]);
    vec_free(&children);
    world_free(world);
}

Test(plans, a_parent_who_is_at_home_comes_for_a_child_whose_school_closes)
{
    World *world = town(500, 1, FULL_DAY);
    run_until(world, 11);
    Row child = waiting_child(world, 0);
    while (child != NO_ROW && !world->person.mother[child])
        child = waiting_child(world, child);
    cr_assert_neq(child, NO_ROW);
    Row mother = row_of(world, person, world->person.mother[child]);
    must_command(world, "carry person=%u to=home", world->person.mother[child]);
    plan_clear(world, mother);
    must_command(world, "close_building building=%u days=1", world->person.place[child]);
    Row before = world->journey.rows.end;
    run_until(world, 15);
    assert_sound(world);
    size_t journeys = 0;
    for (Row row = before; row < world->journey.rows.end; row++) {
        if (world->journey.person[row] == world->person.rows.id[child]) {
            cr_assert(went_with_an_adult(world, row));
            journeys++;
        }
    }
    cr_assert_gt(journeys, 0);
    world_free(world);
}

Test(plans, everyone_works_five_days_in_seven_and_only_some_at_the_weekend)
{
    World *world = town(500, 1, TRUE_CLOCK " week.first_day=saturday life.illness_per_day=0");
    size_t work[DAYS_OF_WEEK], school[DAYS_OF_WEEK], visits[DAYS_OF_WEEK];
    uint8_t *days_off = memory_new(world->person.rows.end, 1);
    for (uint32_t day = 2; day < 2 + DAYS_OF_WEEK; day++) {
        plan_day(world, day);
        cr_assert_eq(world_weekday(world), day - 2);
        work[day - 2] = count_stops(world, PURPOSE_WORK);
        school[day - 2] = count_stops(world, PURPOSE_SCHOOL);
        visits[day - 2] = count_stops(world, PURPOSE_VISIT);
        FOR_ROWS (row, &world->person)
            days_off[row] += has_day_off(world, row);
    }
    FOR_ROWS (row, &world->person)
        cr_assert_eq(days_off[row], 2);
    cr_assert(school[WEEKDAY_FRIDAY] > 50 && !school[WEEKDAY_SATURDAY] && !school[WEEKDAY_SUNDAY]);
    cr_assert_gt(work[WEEKDAY_FRIDAY], 2 * work[WEEKDAY_SATURDAY]);
    cr_assert(work[WEEKDAY_SATURDAY] > work[WEEKDAY_SUNDAY] && work[WEEKDAY_SUNDAY] > 0);
    cr_assert_gt(visits[WEEKDAY_SATURDAY] + visits[WEEKDAY_SUNDAY],
                 visits[WEEKDAY_MONDAY] + visits[WEEKDAY_TUESDAY]);
    free(days_off);
    world_free(world);
}

Test(plans, a_day_off_is_paid_as_the_last_working_day_was)
{
    World *world = town(500, 1, TRUE_CLOCK " week.first_day=sunday week.sunday_staff=0");
    PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        person->missed_percent[row] = row % 2 ? 100 : 0;
        person->earned_cents[row] = 0;
    }
    work_credit_days_off(world, WHOLE);
    FOR_ROWS (row, person)
        cr_assert_eq(person->earned_cents[row] > 0, has_job(world, row) && row % 2 == 0);
    assert_sound(world);
    world_free(world);
}

Test(plans, a_short_day_has_no_weekend_and_keeps_a_third_of_the_optional_trips)
{
    World *worlds[] = {town(500, 1, NULL), town(500, 1, "clock.day_ticks=172800")};
    double stops[2] = {0};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        for (uint32_t day = 1; day <= 21; day++) {
            plan_day(worlds[i], day);
            cr_assert_gt(count_stops(worlds[i], PURPOSE_SCHOOL), 50);
            stops[i] += (double)count_stops(worlds[i], PURPOSE_VISIT);
        }
        world_free(worlds[i]);
    }
    cr_assert(stops[0] > 0.3 * stops[1] && stops[0] < 0.5 * stops[1], "%.0f of %.0f", stops[0],
              stops[1]);
}

static double mean_leaving_min(World *world, uint32_t commute_ticks, uint32_t delay_node)
{
    double sum = 0, count = 0;
    FOR_ROWS (row, &world->person) {
        world->person.commute_ticks[row] = commute_ticks;
        world->person.delay_node[row] = delay_node;
    }
    plan_day(world, 1);
    FOR_ROWS (row, &world->person) {
        Row stop = stop_for(world, row, PURPOSE_WORK);
        if (stop != NO_ROW && stop == plan_first(world, row)) {
            sum += world->plan_stop.leave_min[stop];
            count++;
        }
    }
    return sum / count;
}

Test(plans, people_leave_sooner_after_a_long_journey_and_sooner_still_after_a_jam)
{
    World *world = town(500, 1, TRUE_CLOCK);
    uint32_t hour = (uint32_t)ticks_in(world, 60);
    double usual = mean_leaving_min(world, 0, 0), slow = mean_leaving_min(world, hour, 0);
    cr_assert_lt(slow, usual - 45);
    cr_assert_lt(mean_leaving_min(world, hour, 1), slow - 10);
    world_free(world);
}

static bool is_among(Acquaintances people, Row person)
{
    FOR_EACH (other, &people) {
        if (*other == person)
            return true;
    }
    return false;
}

Test(plans, visits_are_to_the_homes_of_kin_and_of_mutual_friends)
{
    World *world = town(500, 1, TRUE_CLOCK " days.visits_per_day=1");
    const PlanStopTable *table = &world->plan_stop;
    size_t visits = 0;
    FOR_ROWS (stop, table) {
        if (table->purpose[stop] != PURPOSE_VISIT || table->follows[stop] || table->leads[stop])
            continue;
        Row guest = plan_person(world, stop), host = row_of(world, person, table->host[stop]);
        cr_assert_eq(table->place[stop], world->person.home[host]);
        cr_assert(is_among(person_kin(world, guest), host) ||
                  is_among(person_friends(world, host), guest));
        visits++;
    }
    cr_assert_gt(visits, 50);
    world_free(world);
}

Test(plans, a_town_that_had_none_finishes_its_day)
{
    World *world = town(500, 1, NULL);
    run_until(world, 7.5);
    FOR_ROWS (row, &world->person)
        plan_clear(world, row);
    plans_upgrade(world);
    assert_sound(world);
    run_until(world, 13);
    size_t due = 0, there = 0;
    FOR_ROWS (row, &world->person) {
        Id building = duty_today(world, row).building;
        due += building != 0;
        there += world->person.place[row] == building;
    }
    cr_assert_gt(there, 0.9 * (double)due);
    world_free(world);
}

static void assert_broken(const World *world, const char *words)
{
    Error error;
    cr_assert_not(world_check(world, &error));
    cr_assert(strstr(error.text, words), "%s", error.text);
}

Test(plans, a_plan_that_cannot_be_kept_is_found)
{
    World *world = town(500, 1, NULL);
    PlanStopTable *table = &world->plan_stop;
    Row stop = table_next(&table->rows, 0), person = plan_person(world, stop);
    table->begun[stop] = true;
    assert_broken(world, "begun by someone who is at home");
    table->begun[stop] = false;
    table->follows[stop] = table->rows.id[stop];
    assert_broken(world, "follows a stop that is their own");
    table->follows[stop] = 0;
    plan_append(world, person, PURPOSE_HOME, 0);
    assert_broken(world, "do not follow one another");
    world->person.until_tick[person] = 0;
    assert_broken(world, "will never set out");
    world_free(world);
}

Test(plans, a_card_says_where_a_child_is_going_and_with_whom)
{
    World *world = town(500, 1, TRUE_CLOCK);
    Row child = 0;
    while (!is_young_child(world, child) || stop_for(world, child, PURPOSE_SCHOOL) == NO_ROW)
        cr_assert_lt(++child, world->person.rows.end);
    Row escort = plan_leader(world, stop_for(world, child, PURPOSE_SCHOOL));
    Text text = {0};
    card_describe((Card){world, .text = &text}, SUBJECT_PERSON, world->person.rows.id[child]);
    char *with = text_format(", with %s", text_of(world, person, name, escort));
    cr_assert(strstr(text.items, "Goes to") && strstr(text.items, "Goes home") &&
                  strstr(text.items, with),
              "%s", text.items);
    free(with);
    vec_free(&text);
    world_free(world);
}
