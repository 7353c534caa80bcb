#include "world/transit.h"

void course_index(World *world, Row course)
{
    Row line = course_line(world, course);
    if (line_first_course(world, line) == NO_ROW)
        world->line.first_course[line] = world->course.rows.id[course];
}

void call_index(World *world, Row call)
{
    Row course = call_course(world, call), last = course_last_call(world, course);
    Id id = world->course_stop.rows.id[call];
    *(last == NO_ROW ? &world->course.first_call[course] : &world->course_stop.next_call[last]) =
        id;
    world->course.last_call[course] = id;
    world->course_stop.next_call[call] = 0;
    world->course_stop.call_before[call] = last == NO_ROW ? 0 : world->course_stop.rows.id[last];
}

void transit_open(World *world)
{
    FOR_ROWS (line, &world->line)
        world->line.out[line] = world->line.first_course[line] = 0;
    FOR_ROWS (course, &world->course) {
        world->course.first_call[course] = world->course.last_call[course] = 0;
        course_index(world, course);
    }
    FOR_ROWS (call, &world->course_stop)
        call_index(world, call);
    world->transit.runs_due.count = 0;
    FOR_ROWS (run, &world->run) {
        world->line.out[run_line(world, run)] += world->run.state[run] != RUN_WAITING;
        if (world->run.until_tick[run])
            heap_push(&world->transit.runs_due, (uint64_t)world->run.until_tick[run],
                      world->run.rows.id[run]);
    }
    transit_note_change(world);
}

Point line_point(const World *world, Row line)
{
    Row course = line_first_course(world, line);
    return course == NO_ROW ? (Point){0, 0} : call_point(world, course_first_call(world, course));
}

/* The table is in order of person, and has no gaps but at its start. */
Row driver_of(const World *world, int64_t person)
{
    const DriverTable *driver = &world->driver;
    Row low = driver->rows.end - driver->rows.count, high = driver->rows.end;
    while (low < high) {
        Row middle = low + (high - low) / 2;
        if (driver->person[middle] < person)
            low = middle + 1;
        else
            high = middle;
    }
    return low < driver->rows.end && driver->person[low] == person ? low : NO_ROW;
}
