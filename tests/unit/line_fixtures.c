#include "line_fixtures.h"
#include "sim/transit/ways.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/week.h"

World *true_clock_land(void)
{
    World *world = bare_land();
    world->world.day_ticks[0] = TRUE_DAY_TICKS;
    world->world.day_tick[0] = TRUE_DAY_TICKS / 4;
    return world;
}

Id drawn_course(World *world, TransitMode mode, Guideway guideway, Points stops)
{
    CourseDraft draft = {0};
    Error error;
    cr_assert(course_draft(world, mode, guideway, stops, &draft, &error), "%s", error.text);
    for (size_t i = 0; i < stops.count; i++)
        draft.items[i].stop = stop_add(world, &(NewStop){.at = stops.items[i]});
    Id course = course_add(world, &(NewCourse){line_add(world, &(NewLine){.mode = mode}),
                                               .guideway = guideway, .items = draft.items,
                                               .count = draft.count});
    course_draft_free(&draft);
    return course;
}

void depart_at(World *world, Id course, uint32_t seconds)
{
    departure_add(world, &(NewDeparture){course, .start_s = 6 * 3600 + seconds});
}

void run_until_past(World *world, uint32_t runs)
{
    for (int ticks = 0; world->past_run.rows.count < runs; ticks++) {
        cr_assert_lt(ticks, 20000, "only %u runs have ended", world->past_run.rows.count);
        run_ticks(world, 1);
    }
    assert_sound(world);
}

static Point furthest_door(const World *world, Point from)
{
    Point best = from;
    FOR_ROWS (row, &world->building) {
        Point at = building_point(world, row);
        Row link = world->building.residents[row] ? land_nearest_bus_road(world, at) : NO_ROW;
        if (link != NO_ROW && point_distance(at, from) > point_distance(best, from))
            best = link_point(world, link, link_spot_near(world, link, at).along_m);
    }
    return best;
}

Segment town_span(const World *world)
{
    Point first = furthest_door(world, (Point){0, 0});
    return (Segment){first, furthest_door(world, first)};
}
