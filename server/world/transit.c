#include "world/transit.h"

void call_index(World *world, Row call)
{
    Row course = call_course(world, call), last = course_last_call(world, course);
    Id id = world->course_stop.rows.id[call];
    *(last == NO_ROW ? &world->course.first_call[course] : &world->course_stop.next_call[last]) =
        id;
    world->course.last_call[course] = id;
    world->course_stop.next_call[call] = 0;
}

void transit_open(World *world)
{
    FOR_ROWS (course, &world->course)
        world->course.first_call[course] = world->course.last_call[course] = 0;
    FOR_ROWS (call, &world->course_stop)
        call_index(world, call);
    FOR_ROWS (line, &world->line)
        world->line.out[line] = 0;
    world->transit.runs_due.count = 0;
    FOR_ROWS (run, &world->run) {
        world->line.out[run_line(world, run)] += world->run.state[run] != RUN_WAITING;
        if (world->run.until_tick[run])
            heap_push(&world->transit.runs_due, (uint64_t)world->run.until_tick[run],
                      world->run.rows.id[run]);
    }
    transit_note_change(world);
}
