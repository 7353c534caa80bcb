#include "sim/transit/timetable.h"
#include "world/week.h"

static double clock_share(const World *world)
{
    return (double)world->world.day_ticks[0] / TRUE_DAY_TICKS;
}

/* The day whose service a calendar gives. Without weekends, every day is like day 0.
 */
static int64_t service_day(const World *world, Row calendar, int64_t day)
{
    Row feed = find_of(world, feed, world->calendar.feed[calendar]);
    day = world_has_weekends(world) ? day : 0;
    int64_t past = feed == NO_ROW ? 0 : day - world->feed.last_day[feed];
    return past > 0 ? day - (past + DAYS_OF_WEEK - 1) / DAYS_OF_WEEK * DAYS_OF_WEEK : day;
}

static bool usually_runs(const World *world, Row calendar, int64_t day)
{
    int weekday =
        (int)((world->rules->week.first_day + day % DAYS_OF_WEEK + DAYS_OF_WEEK) % DAYS_OF_WEEK);
    return world->calendar.weekdays[calendar] >> weekday & 1 &&
           day >= world->calendar.first_day[calendar] && day <= world->calendar.last_day[calendar];
}

bool *calendars_running(const World *world, int64_t day)
{
    const CalendarDayTable *exception = &world->calendar_day;
    bool *running = memory_new(world->calendar.rows.end, sizeof *running);
    FOR_ROWS (row, &world->calendar)
        running[row] = usually_runs(world, row, service_day(world, row, day));
    FOR_ROWS (row, exception) {
        Row calendar = row_of(world, calendar, exception->calendar[row]);
        if (exception->day[row] == service_day(world, calendar, day))
            running[calendar] = exception->runs[row];
    }
    return running;
}

typedef struct {
    uint64_t service; /* Its line and direction. */
    uint32_t second, headway_s;
    Id course, departure;
} Planned;

typedef VEC(Planned) PlannedList;

static int by_service_and_time(const void *a, const void *b)
{
    const Planned *first = a, *second = b;
    if (first->service != second->service)
        return COMPARE(first->service, second->service);
    return first->second != second->second ? COMPARE(first->second, second->second)
                                           : COMPARE(first->departure, second->departure);
}

static void list_planned(const World *world, int64_t day, PlannedList *list)
{
    const DepartureTable *departure = &world->departure;
    bool *running = calendars_running(world, day);
    FOR_ROWS (row, departure) {
        if (departure->calendar[row] && !running[row_of(world, calendar, departure->calendar[row])])
            continue;
        Row course = row_of(world, course, departure->course[row]);
        Planned planned = {map_key(world->course.line[course], world->course.direction[course]),
                           departure->start_s[row], departure->headway_s[row],
                           departure->course[row], departure->rows.id[row]};
        do {
            vec_push(list, planned);
            planned.second += planned.headway_s;
        } while (planned.headway_s && planned.second < departure->until_s[row]);
    }
    free(running);
    vec_sort(list, by_service_and_time);
}

/* Takes runs at even steps through one service's departures, going on from where the day before
 * left off. One that falls between two leaves between them. */
static void sample_service(const World *world, int64_t day, const Planned *items, size_t count,
                           RunStarts *starts)
{
    double share = clock_share(world), in_a_day = (double)count * share;
    double before = (double)day * in_a_day;
    int64_t midnight = tick_today(world, 0) + (day - world_day(world)) * world->world.day_ticks[0];
    for (int64_t run = (int64_t)ceil(before); (double)run < (double)(day + 1) * in_a_day; run++) {
        double place = ((double)run - before) / share;
        size_t index = (size_t)least(place, (double)count - 1);
        const Planned *planned = &items[index];
        double gap_s = index + 1 < count ? planned[1].second - planned->second : planned->headway_s;
        double second = planned->second + (place - (double)index) * gap_s;
        vec_push(starts, (RunStart){midnight + (int64_t)(second * share / TICK_S + 0.5),
                                    planned->course, planned->departure});
    }
}

static int earliest_first(const void *a, const void *b)
{
    const RunStart *first = a, *second = b;
    if (first->tick != second->tick)
        return COMPARE(first->tick, second->tick);
    return first->course != second->course ? COMPARE(first->course, second->course)
                                           : COMPARE(first->departure, second->departure);
}

void timetable_list(const World *world, int64_t day, RunStarts *starts)
{
    PlannedList list = {0};
    list_planned(world, day, &list);
    for (size_t first = 0, end = 0; first < list.count; first = end) {
        while (end < list.count && list.items[end].service == list.items[first].service)
            end++;
        sample_service(world, day, &list.items[first], end - first, starts);
    }
    vec_free(&list);
    vec_sort(starts, earliest_first);
}

uint32_t *timetable_count(const World *world, int64_t day)
{
    uint32_t *counts = memory_new(world->course.rows.end, sizeof *counts);
    PlannedList list = {0};
    list_planned(world, day, &list);
    FOR_EACH (planned, &list)
        counts[row_of(world, course, planned->course)]++;
    vec_free(&list);
    return counts;
}
