#include "sim/travel/line_closing.h"
#include "sim/traffic/lanes.h"
#include "sim/transit/runs.h"
#include "sim/travel/riding/riding.h"

void run_lose(Router *router, World *world, Row vehicle, Point at)
{
    Row run = row_of(world, run, world->vehicle.run[vehicle]);
    riders_leave_run(router, world, run, at);
    run_abandon(world, run, (Cause){REASON_LINE_CUT, world->run.course_stop[run]});
}

static void remove_rows_of(Table *table, const Id *column, Id id)
{
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        if (column[row] == id)
            table_remove(table, row);
    }
}

void course_close(World *world, Row course)
{
    Id id = world->course.rows.id[course];
    Router router = {0};
    lanes_occupy(world);
    riders_leave_course(&router, world, course);
    router_free(&router);
    Row line = course_line(world, course);
    Cause cause = {world->line.reason[line], world->line.reason_id[line]};
    FOR_ROWS (run, &world->run) {
        if (world->run.course[run] == id)
            run_abandon(world, run, NO_CAUSE);
    }
    set_cause(&world->line, line, cause);
    FOR_CALLS(call, world, course)
    remove_rows_of(&world->ferry_path.rows, world->ferry_path.course_stop,
                   world->course_stop.rows.id[call]);
    remove_rows_of(&world->course_stop.rows, world->course_stop.course, id);
    remove_rows_of(&world->departure.rows, world->departure.course, id);
    table_remove(&world->course.rows, course);
    FOR_ROWS (other, &world->course)
        course_index(world, other);
    transit_note_change(world);
}

static void remove_stop(World *world, Row stop)
{
    Id id = world->stop.rows.id[stop];
    remove_rows_of(&world->transfer.rows, world->transfer.from_stop, id);
    remove_rows_of(&world->transfer.rows, world->transfer.to_stop, id);
    table_remove(&world->stop.rows, stop);
    transit_note_change(world);
}

bool stop_close(World *world, Row stop)
{
    Id id = world->stop.rows.id[stop];
    FOR_ROWS (call, &world->course_stop) {
        if (world->course_stop.stop[call] == id)
            return false;
    }
    FOR_ROWS (platform, &world->stop) {
        if (world->stop.station[platform] == id)
            return false;
    }
    remove_stop(world, stop);
    return true;
}

void line_close(World *world, Row line)
{
    Id id = world->line.rows.id[line];
    bool *unused = memory_new(world->stop.rows.end, sizeof *unused);
    FOR_ROWS (course, &world->course) {
        if (world->course.line[course] != id)
            continue;
        FOR_CALLS(call, world, course)
        unused[call_stop(world, call)] = true;
        course_close(world, course);
    }
    FOR_ROWS (call, &world->course_stop)
        unused[call_stop(world, call)] = false;
    FOR_ROWS (stop, &world->stop) {
        if (unused[stop] && !world->stop.station[stop] && !world->stop.is_station[stop])
            remove_stop(world, stop);
    }
    free(unused);
    remove_rows_of(&world->transfer.rows, world->transfer.from_line, id);
    remove_rows_of(&world->transfer.rows, world->transfer.to_line, id);
    table_remove(&world->line.rows, line);
    transit_note_change(world);
}
