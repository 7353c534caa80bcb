/* Courses that change in one stretch, and otherwise keep their routes and times. */
#include "sim/transit/ways.h"

static NewCall call_as_it_is(const World *world, Row call)
{
    const CourseStopTable *calls = &world->course_stop;
    Route route = table_route(&calls->rows, calls->route[call]);
    Leg *legs = memory_new(route.count + 1, sizeof *legs);
    for (size_t i = 0; i < route.count; i++)
        legs[i] = route.items[i];
    return (NewCall){.arrive_s = calls->arrive_s[call],
                     .leave_s = calls->leave_s[call],
                     .pickup = calls->pickup[call],
                     .drop_off = calls->drop_off[call],
                     .link = (Leg)calls->link[call],
                     .route = {legs, route.count}};
}

static void shift(NewCall *call, double seconds)
{
    call->arrive_s = (uint32_t)most(call->arrive_s + seconds, 0);
    call->leave_s = (uint32_t)most(call->leave_s + seconds, 0);
}

static bool is_at(const World *world, Row call, Point at)
{
    return point_distance(call_point(world, call), at) == 0;
}

/* Goes on from the draft's last call, if it has one, by the calls of a stretch that begins there.
 * Leaves out the stretch's last if the old course is joined there. Returns when that is reached. */
static double append(CourseDraft *draft, CourseDraft *stretch, bool rejoins)
{
    NewCall *last = draft->count ? &draft->items[draft->count - 1] : NULL;
    double left_s = last ? last->leave_s : 0;
    if (last) {
        Route old = last->route;
        last->route = stretch->items[0].route;
        stretch->items[0].route = old;
    }
    for (size_t i = last != NULL; i + rejoins < stretch->count; i++) {
        shift(&stretch->items[i], left_s);
        vec_push(draft, stretch->items[i]);
        stretch->items[i].route = (Route){0};
    }
    return left_s + stretch->items[stretch->count - 1].arrive_s;
}

bool course_redraft(const World *world, Row course, Points stops, CourseDraft *draft, Error *error)
{
    Row before = course_first_call(world, course), after = NO_ROW;
    for (; before != NO_ROW && draft->count < stops.count &&
           is_at(world, before, stops.items[draft->count]);
         before = call_after(world, before))
        vec_push(draft, call_as_it_is(world, before));
    size_t kept = draft->count, end = stops.count;
    for (Row call = course_last_call(world, course);
         call != NO_ROW && end > kept && world->course_stop.position[call] >= kept &&
         is_at(world, call, stops.items[end - 1]);
         call = call_before(world, call), end--)
        after = call;

    size_t first = kept ? kept - 1 : 0, last = after == NO_ROW ? stops.count - 1 : end;
    DraftEnds ends = {kept ? draft->items[first].link : 0,
                      after == NO_ROW ? 0 : (Leg)world->course_stop.link[after], first};
    CourseDraft stretch = {0};
    bool ok =
        first == last || course_draft_stretch(world, world->line.mode[course_line(world, course)],
                                              (Points){&stops.items[first], last - first + 1}, ends,
                                              &stretch, error);
    if (ok && stretch.count && kept && before == NO_ROW)
        draft->items[first].pickup = PICKUP_REGULAR;
    double reached_s = ok && stretch.count ? append(draft, &stretch, after != NO_ROW) : 0;
    for (Row call = ok ? after : NO_ROW; call != NO_ROW; call = call_after(world, call)) {
        NewCall same = call_as_it_is(world, call);
        shift(&same, stretch.count ? reached_s - world->course_stop.arrive_s[after]
                                   : -(double)world->course_stop.leave_s[after]);
        if (!world->course_stop.position[call])
            same.drop_off = PICKUP_REGULAR;
        vec_push(draft, same);
    }
    if (ok)
        draft->items[draft->count - 1].route.count = 0;
    course_draft_free(&stretch);
    return ok;
}
