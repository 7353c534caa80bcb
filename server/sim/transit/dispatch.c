#include "sim/transit/dispatch.h"
#include "sim/transit/runs.h"
#include "sim/transit/timetable.h"

enum {
    /* A new line looks so far back for its runs, and for so many days at most. */
    LOOK_BACK_TICKS = 28800,
    DAYS_MAX = 16,
};

static int64_t ready_ticks(const World *world)
{
    return ticks_of_s(world->rules->lines.ready_s);
}

static int64_t days_spanning(const World *world, int64_t ticks)
{
    int64_t days = 1 + ticks / world->world.day_ticks[0];
    return days < DAYS_MAX ? days : DAYS_MAX;
}

static void list_days(const World *world, int64_t days_back, RunStarts *starts)
{
    starts->count = 0;
    for (int64_t day = -days_back; day <= days_spanning(world, ready_ticks(world)); day++)
        timetable_list(world, world_day(world) + day, starts);
}

/* The call that it would leave next, or NO_ROW. Only a line's own vehicles wait at the last. */
static Row call_due(const World *world, RunStart start)
{
    Row course = row_of(world, course, start.course);
    FOR_CALLS(call, world, course)
    {
        if (start.tick + ticks_of_s(world->course_stop.leave_s[call]) >= world_tick(world))
            return world->course_stop.next_call[call] ||
                           (world->line.vehicles[course_line(world, course)] &&
                            world->course.guideway[course] == GUIDEWAY_STREET)
                       ? call
                       : NO_ROW;
    }
    return NO_ROW;
}

static void start_lines(World *world, int64_t through_tick)
{
    LineTable *line = &world->line;
    bool any = false;
    FOR_ROWS (row, line)
        any |= !line->started[row];
    if (!any)
        return;
    RunStarts starts = {0};
    list_days(world, days_spanning(world, LOOK_BACK_TICKS), &starts);
    FOR_EACH (start, &starts) {
        if (start->tick - ready_ticks(world) > through_tick ||
            line->started[course_line(world, row_of(world, course, start->course))])
            continue;
        Row call = call_due(world, *start);
        if (call != NO_ROW)
            run_begin(world, *start, call);
    }
    vec_free(&starts);
    FOR_ROWS (row, line)
        line->started[row] = true;
}

void lines_start(World *world)
{
    start_lines(world, world_tick(world));
}

static bool list_is_stale(const World *world)
{
    const TransitIndexes *transit = &world->transit;
    return transit->starts_changes != transit->changes ||
           transit->starts_midnight != tick_today(world, 0) ||
           transit->starts_ready_ticks != ready_ticks(world);
}

void runs_dispatch(World *world)
{
    TransitIndexes *transit = &world->transit;
    if (!world->line.rows.count)
        return;
    if (list_is_stale(world)) {
        start_lines(world, world_tick(world) - 1);
        list_days(world, 1, &transit->starts);
        transit->next_start = 0;
        transit->starts_changes = transit->changes;
        transit->starts_midnight = tick_today(world, 0);
        transit->starts_ready_ticks = ready_ticks(world);
    }
    int64_t due = world_tick(world) + ready_ticks(world);
    for (; transit->next_start < transit->starts.count; transit->next_start++) {
        RunStart start = transit->starts.items[transit->next_start];
        if (start.tick > due)
            break;
        if (start.tick == due)
            run_begin(world, start, course_first_call(world, row_of(world, course, start.course)));
    }
}
