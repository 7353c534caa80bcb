#include "sim/transit/frequencies.h"
#include "sim/transit/lines.h"
#include "sim/transit/timetable.h"

enum {
    DAY_S = 86400
};

static bool is_of_line(const World *world, Row departure, Row line)
{
    return course_line(world, row_of(world, course, world->departure.course[departure])) == line;
}

static bool period_holds(Period period, uint32_t second)
{
    return (second + DAY_S - period.from_s) % DAY_S < period.until_s - period.from_s;
}

/* It has no run at this second or later. */
static uint32_t departure_end_s(const DepartureTable *departure, Row row)
{
    return (uint32_t)most(departure->headway_s[row] ? departure->until_s[row] : 0,
                          departure->start_s[row] + 1);
}

void line_main_courses(const World *world, Row line, Row courses[COURSE_DIRECTIONS])
{
    const uint16_t *position = world->course_stop.position;
    courses[0] = courses[1] = NO_ROW;
    FOR_ROWS (course, &world->course) {
        Row *best = &courses[world->course.direction[course]];
        if (world->course.line[course] == world->line.rows.id[line] &&
            (*best == NO_ROW ||
             position[course_last_call(world, course)] > position[course_last_call(world, *best)]))
            *best = course;
    }
}

double line_headway_s(const World *world, Row line, Period period)
{
    const DepartureTable *departure = &world->departure;
    bool *running = calendars_running(world, world_day(world));
    double runs[COURSE_DIRECTIONS] = {0};
    FOR_ROWS (row, departure) {
        Row calendar = find_of(world, calendar, departure->calendar[row]);
        if (!is_of_line(world, row, line) || (calendar != NO_ROW && !running[calendar]))
            continue;
        double *count =
            &runs[world->course.direction[row_of(world, course, departure->course[row])]];
        if (!departure->headway_s[row]) {
            *count += period_holds(period, departure->start_s[row]);
            continue;
        }
        uint32_t end_s = departure_end_s(departure, row);
        for (int64_t shift = -DAY_S; period.from_s + shift < end_s; shift += DAY_S)
            *count += most(least(end_s, (double)(period.until_s + shift)) -
                               most(departure->start_s[row], (double)(period.from_s + shift)),
                           0) /
                      departure->headway_s[row];
    }
    free(running);
    double most_runs = most(runs[0], runs[1]);
    return most_runs > 0 ? (period.until_s - period.from_s) / most_runs : 0;
}

uint32_t course_least_headway_s(const World *world, Row course)
{
    uint32_t found = 0;
    FOR_ROWS (row, &world->departure) {
        uint32_t headway_s = world->departure.headway_s[row];
        if (world->departure.course[row] == world->course.rows.id[course] && headway_s &&
            (!found || headway_s < found))
            found = headway_s;
    }
    return found;
}

uint32_t vehicles_needed(const World *world, uint32_t run_s, uint32_t headway_s)
{
    const LinesRules *rules = &world->rules->lines;
    double busy_s = rules->ready_s + run_s * (1 + rules->layover) + world->rules->bus.doors_open_s;
    return headway_s ? (uint32_t)ceil(busy_s / headway_s) : 0;
}

void course_add_frequency(World *world, Id course, Period period, uint32_t headway_s)
{
    departure_add(world, &(NewDeparture){course, .start_s = period.from_s, .headway_s = headway_s,
                                         .until_s = period.until_s});
}

/* Replaces a departure that has runs in the period by those of its stretches that are outside. */
static void cut_out(World *world, Row row, Period period)
{
    DepartureTable *departure = &world->departure;
    uint32_t end_s = departure_end_s(departure, row),
             step = (uint32_t)most(departure->headway_s[row], 1);
    VEC(Period) kept = {0};
    bool touched = false, keeping = false;
    for (uint32_t second = departure->start_s[row]; second < end_s; second += step) {
        bool outside = !period_holds(period, second);
        if (outside && !keeping)
            vec_push(&kept, (Period){second, end_s});
        else if (!outside && keeping)
            kept.items[kept.count - 1].until_s =
                second - (uint32_t)least((second + DAY_S - period.from_s) % DAY_S, step - 1);
        touched |= !outside;
        keeping = outside;
    }
    for (size_t i = 0; touched && i < kept.count; i++)
        departure_add(world,
                      &(NewDeparture){departure->course[row], departure->calendar[row],
                                      kept.items[i].from_s, step, kept.items[i].until_s, NULL});
    if (touched)
        table_remove(&departure->rows, row);
    vec_free(&kept);
}

void line_set_frequency(World *world, Row line, Period period, uint32_t headway_s)
{
    FOR_ROWS (row, &world->departure) {
        if (is_of_line(world, row, line))
            cut_out(world, row, period);
    }
    Row courses[COURSE_DIRECTIONS];
    line_main_courses(world, line, courses);
    for (int direction = 0; headway_s && direction < COURSE_DIRECTIONS; direction++) {
        if (courses[direction] != NO_ROW)
            course_add_frequency(world, world->course.rows.id[courses[direction]], period,
                                 headway_s);
    }
    transit_note_change(world);
}
