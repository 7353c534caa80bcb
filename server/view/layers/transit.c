/* Lines, their stops, and ferries. */
#include "view/cards/transit.h"
#include "sim/transit/runs.h"
#include "sim/transit/stop_sites.h"
#include "view/layers/layers.h"

/* The caller frees it. */
static char *summary_of(const World *world, Row row)
{
    const LineTable *line = &world->line;
    Text text = {0};
    text_append(&text, "%s", mode_title(line->mode[row]));
    if (line->player[row].size)
        text_append(&text, ", %s's", text_of(world, line, player, row));
    if (line->runs[row])
        text_append(&text, ", %u rider%s yesterday, %.0f%% on time", line->riders[row],
                    line->riders[row] == 1 ? "" : "s", 100 * line->punctuality[row]);
    return text.items;
}

void list_bus_line(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    const LineTable *line = &world->line;
    FOR_ROWS (row, line) {
        Row course = line_first_course(world, row);
        if (course == NO_ROW)
            continue;
        PointList stops = {0};
        FOR_CALLS(call, world, course)
        vec_push(&stops, call_point(world, call));
        stops.count -= course_is_loop(world, course);
        char number[8], *summary = summary_of(world, row);
        text_clean(number, sizeof number,
                   table_text(&line->rows, line->short_name[row].size ? line->short_name[row]
                                                                      : line->name[row]));
        rows_add(rows, &(BusLineRow){line->rows.id[row], table_text(&line->rows, line->name[row]),
                                     points_of(&stops), line->mode[row], line->colour[row], number,
                                     summary});
        free(summary);
        vec_free(&stops);
    }
}

void list_stop(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    StopRow *stops = memory_new(world->stop.rows.end, sizeof *stops);
    Map seen = {0};
    FOR_ROWS (call, &world->course_stop) {
        Id line = world->course.line[call_course(world, call)];
        StopRow *stop = &stops[call_stop(world, call)];
        stop->lines += map_add(&seen, map_key(world->course_stop.stop[call], line));
        stop->line = stop->line ? stop->line : line;
    }
    FOR_ROWS (row, &world->stop) {
        Point at = stop_position(world, row);
        if (stops[row].lines)
            rows_add(rows, &(StopRow){world->stop.rows.id[row],
                                      stop_name(world, row),
                                      {&at, 1},
                                      stops[row].line,
                                      stops[row].lines});
    }
    map_free(&seen);
    free(stops);
}

void list_ferry(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    FOR_ROWS (run, &world->run) {
        if (world->run.vehicle[run] || world->run.state[run] == RUN_WAITING ||
            world->line.mode[run_line(world, run)] != TRANSIT_FERRY)
            continue;
        Point at = run_point(world, run);
        rows_add(rows, &(FerryRow){world->run.rows.id[run],
                                   world->line.rows.id[run_line(world, run)],
                                   {&at, 1}});
    }
}
