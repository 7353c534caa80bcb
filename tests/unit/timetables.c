/* Which runs a day has. */
#include "line_fixtures.h"
#include "sim/transit/timetable.h"
#include "world/week.h"

static Id ferry_course(World *world)
{
    return drawn_course(world, TRANSIT_FERRY, GUIDEWAY_WATER, STOPS({0, 0}, {500, 0}));
}

static size_t runs_on(const World *world, int64_t day)
{
    RunStarts starts = {0};
    timetable_list(world, day, &starts);
    size_t count = starts.count;
    vec_free(&starts);
    return count;
}

Test(timetables, calendars_have_exceptions_and_their_last_week_repeats)
{
    World *world =
        town(50, 1, "clock.day_ticks=172800 clock.days_per_year=365 week.first_day=tuesday");
    Id feed = feed_add(world, &(NewFeed){"feed.zip", .date = "2019-05-14", .last_day = 13});
    Id weekdays = calendar_add(world, &(NewCalendar){feed, .weekdays = 31, -30, 13});
    calendar_add_exception(world, weekdays, 1, false);
    calendar_add_exception(world, weekdays, 11, true);
    departure_add(world, &(NewDeparture){ferry_course(world), weekdays, .start_s = 30000});
    Text days = {0};
    for (int64_t day = -3; day < 21; day++)
        text_append(&days, "%zu", runs_on(world, day));
    cr_assert_str_eq(days.items, "001"
                                 "1011001"
                                 "1111101"
                                 "1111101");
    vec_free(&days);
    world_free(world);
}

Test(timetables, the_true_clock_has_each_departure_at_its_second)
{
    World *world = true_clock_land();
    Id course = ferry_course(world);
    departure_add(world, &(NewDeparture){course, .start_s = 25 * 3600 + 1});
    departure_add(world, &(NewDeparture){course, .start_s = 25200, 600, 27000});
    RunStarts starts = {0};
    timetable_list(world, 0, &starts);
    const int64_t seconds[] = {25200, 25800, 26400, 90001};
    cr_assert_eq(starts.count, COUNT_OF(seconds));
    for (size_t i = 0; i < starts.count; i++)
        cr_assert_eq(starts.items[i].tick, ticks_of_s((double)seconds[i] - 6 * 3600));
    vec_free(&starts);
    world_free(world);
}

Test(timetables, any_other_clock_keeps_the_headway_of_each_time_of_day)
{
    World *world = bare_land();
    Id course = ferry_course(world);
    for (uint32_t second = 0; second < 43200; second += 120)
        departure_add(world, &(NewDeparture){course, .start_s = second});
    departure_add(world, &(NewDeparture){course, .start_s = 43200, 600, 86400});
    const uint32_t clocks[] = {14400, 50000, 2 * TRUE_DAY_TICKS};
    for (size_t clock = 0; clock < COUNT_OF(clocks); clock++) {
        world->world.day_ticks[0] = clocks[clock];
        RunStarts starts = {0};
        timetable_list(world, 0, &starts);
        int64_t noon = tick_today(world, 720);
        cr_assert_geq(starts.count, 36);
        for (size_t i = 1; i < starts.count; i++) {
            int64_t before = starts.items[i - 1].tick, tick = starts.items[i].tick;
            if (tick <= noon || before >= noon)
                cr_assert_leq(llabs(tick - before - (tick <= noon ? 240 : 1200)), 1);
        }
        vec_free(&starts);
    }
    world_free(world);
}

Test(timetables, every_run_is_begun_once_across_midnights)
{
    World *world = bare_land();
    must_command(world, "set_rule rule=clock.day_ticks value=1200");
    run_days(world, 1);
    departure_add(world, &(NewDeparture){ferry_course(world), .start_s = 3600, 45, 90000});
    run_days(world, 4);
    const PastRunTable *past = &world->past_run;
    cr_assert_gt(past->rows.count, 45);
    for (Row row = 1; row < past->rows.end; row++)
        cr_assert_leq(llabs(past->start_tick[row] - past->start_tick[row - 1] - 90), 1);
    world_free(world);
}
