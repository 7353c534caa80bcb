#include "sim/transit/loops.h"
#include "sim/transit/dispatch.h"
#include "sim/transit/stop_sites.h"
#include "sim/transit/ways.h"

enum {
    LEAST_HEADWAY_S = 20,
    TURN_ROUND_S = 10, /* Between the end of a lap and the start of the bus's next. */
};

static bool draft_loop(const World *world, Points stops, CourseDraft *draft, Error *error)
{
    assert(stops.count > 0);
    PointList ring = {0};
    for (size_t stop = 0; stop <= stops.count; stop++)
        vec_push(&ring, stops.items[stop % stops.count]);
    bool ok = course_draft(world, TRANSIT_BUS, GUIDEWAY_STREET, points_of(&ring), draft, error);
    vec_free(&ring);
    return ok;
}

static uint32_t headway_of(const World *world, const CourseDraft *draft, uint32_t buses)
{
    double lap_s = draft->items[draft->count - 1].arrive_s + halt_planned_s(world) + TURN_ROUND_S;
    return (uint32_t)most(ceil(lap_s / buses), LEAST_HEADWAY_S);
}

bool loop_check(const World *world, Points stops, uint32_t buses, uint32_t *headway_s, Error *error)
{
    PointList placed = {0};
    FOR_EACH (at, &stops)
        vec_push(&placed, stop_beside_street(world, VEHICLE_BUS, *at));
    CourseDraft draft = {0};
    bool ok = draft_loop(world, points_of(&placed), &draft, error);
    *headway_s = ok ? headway_of(world, &draft, buses) : 0;
    course_draft_free(&draft);
    vec_free(&placed);
    return ok;
}

void loop_add_course(World *world, Row line, const IdList *stops)
{
    PointList points = {0};
    FOR_EACH (stop, stops)
        vec_push(&points, stop_position(world, row_of(world, stop, *stop)));
    CourseDraft draft = {0};
    draft_loop(world, points_of(&points), &draft, &(Error){""});
    uint32_t buses = world->line.vehicles[line], headway_s = headway_of(world, &draft, buses);
    for (size_t call = 0; call < draft.count; call++) {
        draft.items[call].stop = stops->items[call % stops->count];
        draft.items[call].route.count = 0;
    }
    draft.items[draft.count - 1].leave_s = buses * headway_s - TURN_ROUND_S;
    Id course = course_add(
        world, &(NewCourse){world->line.rows.id[line], .items = draft.items, .count = draft.count});
    departure_add(world, &(NewDeparture){course, .headway_s = headway_s, .until_s = 24 * 3600});
    course_draft_free(&draft);
    vec_free(&points);
}

void loop_open(World *world, const char *name, Points stops, uint32_t buses)
{
    IdList ids = {0};
    FOR_EACH (at, &stops)
        vec_push(&ids,
                 stop_add(world, &(NewStop){.at = stop_beside_street(world, VEHICLE_BUS, *at)}));
    Id line = line_add(world, &(NewLine){name, .vehicles = (uint16_t)buses});
    loop_add_course(world, row_of(world, line, line), &ids);
    vec_free(&ids);
    lines_start(world);
}
