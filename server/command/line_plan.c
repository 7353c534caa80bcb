#include "command/line_plan.h"
#include "command/outcome.h"
#include "sim/economy/line_books.h"
#include "sim/transit/course_line.h"
#include "sim/transit/frequencies.h"
#include <string.h>

/* A point means a line's nearest stop within this, and with it those of its other courses that are
 * as near that one, such as across the street. */
#define ITS_STOP_M 100.0
#define LEAST_SPACING_M 40.0

enum {
    CALLS_MAX = 1500, /* Of all a line's courses, if it is to be drawn again. */
};

/* A line with no vehicles of its own was imported, and has running times that are worth keeping. */
static bool draft(const World *world, TransitMode mode, PlannedCourse *course, Error *error)
{
    FOR_EACH (site, &course->sites)
        vec_push(&course->points, site->at);
    Row old = find_of(world, course, course->replaces);
    if (old != NO_ROW && course->guideway == GUIDEWAY_STREET &&
        !world->line.vehicles[course_line(world, old)])
        return course_redraft(world, old, points_of(&course->points), &course->draft, error);
    if (!course_draft(world, mode, course->guideway, points_of(&course->points), &course->draft,
                      error))
        return false;
    for (size_t i = 1; course->guideway == GUIDEWAY_WATER && i < course->draft.count; i++) {
        if (!course->draft.items[i - 1].path.count)
            return error_set(error, "there is no way by water from stop %zu to stop %zu", i, i + 1);
    }
    return true;
}

static bool draft_all(const World *world, LinePlan *plan, Error *error)
{
    FOR_EACH (course, &plan->courses) {
        if (!draft(world, plan->mode, course, error))
            return course->direction &&
                   error_context(error, "on the way back, counting from there");
    }
    return true;
}

static size_t count_served(const World *world, Guideway guideway, Points stops)
{
    StopSite site;
    size_t count = 0;
    FOR_EACH (at, &stops)
        count += stop_site_find(world, TRANSIT_TRAM, guideway, *at, &site, &(Error){""});
    return count;
}

/* A tram keeps to the street unless other track serves more of its stops. */
static Guideway guideway_for(const World *world, TransitMode mode, Points stops)
{
    if (mode == TRANSIT_TRAM)
        return count_served(world, GUIDEWAY_TRACK, stops) >
                       count_served(world, GUIDEWAY_STREET, stops)
                   ? GUIDEWAY_TRACK
                   : GUIDEWAY_STREET;
    return mode == TRANSIT_BUS     ? GUIDEWAY_STREET
           : mode == TRANSIT_FERRY ? GUIDEWAY_WATER
                                   : GUIDEWAY_TRACK;
}

static bool find_sites(const World *world, LinePlan *plan, Points stops, Error *error)
{
    PlannedCourse *out = plan->courses.items;
    for (size_t i = 0; i < stops.count; i++) {
        StopSite site;
        Error why;
        if (!stop_site_find(world, plan->mode, out->guideway, stops.items[i], &site, &why))
            return error_set(error, "stop %zu %s", i + 1, why.text);
        if (i && point_distance(site.at, out->sites.items[i - 1].at) < LEAST_SPACING_M)
            return error_set(error, "stops %zu and %zu are under %.0f m apart", i, i + 1,
                             LEAST_SPACING_M);
        vec_push(&out->sites, site);
    }
    return true;
}

bool line_plan_new(const World *world, const BuildLineCommand *command, LinePlan *plan,
                   Error *error)
{
    Points stops = points_of(&command->stops);
    *plan = (LinePlan){.mode = (TransitMode)command->mode, .stop = NO_ROW};
    Guideway guideway = guideway_for(world, plan->mode, stops);
    for (int direction = 0; direction < COURSE_DIRECTIONS; direction++)
        vec_push(&plan->courses, (PlannedCourse){.direction = (uint8_t)direction,
                                                 .guideway = guideway,
                                                 .headway_s = (uint32_t)command->every_min * 60});
    if (!find_sites(world, plan, stops, error))
        return false;
    PlannedCourse *out = &plan->courses.items[0], *back = &plan->courses.items[1];
    StopSite first = out->sites.items[0];
    bool closed = point_distance(first.at, out->sites.items[stops.count - 1].at) < LEAST_SPACING_M;
    out->sites.count -= closed;
    FOR_EACH (site, &out->sites)
        plan->new_stops += !site->stop;
    if ((closed || command->ring) && out->sites.count < 3)
        return error_set(error, "a ring needs three stops or more");
    if (closed || command->ring)
        vec_push(&out->sites, first);
    for (size_t i = out->sites.count; i-- > 0;)
        vec_push(&back->sites, out->sites.items[i]);
    return draft_all(world, plan, error);
}

static bool copy_courses(const World *world, Row line, LinePlan *plan, Error *error)
{
    size_t calls = 0;
    FOR_ROWS (row, &world->course) {
        if (course_line(world, row) != line)
            continue;
        PlannedCourse course = {world->course.rows.id[row], world->course.direction[row],
                                world->course.guideway[row],
                                .headway_s = course_least_headway_s(world, row)};
        FOR_CALLS(call, world, row)
        vec_push(&course.sites, (StopSite){call_point(world, call), world->course_stop.stop[call]});
        calls += course.sites.count;
        vec_push(&plan->courses, course);
    }
    if (!calls)
        return error_set(error, "it has no stops");
    return calls <= CALLS_MAX ||
           error_set(error,
                     "its courses have %zu calls in all, and only a line with up to %d can "
                     "be drawn again",
                     calls, CALLS_MAX);
}

/* NULL if there is none within the reach. */
static StopSite *site_near(const PlannedCourse *course, Point at, double reach_m)
{
    StopSite *found = NULL;
    FOR_EACH (site, &course->sites) {
        if (point_distance(site->at, at) < (found ? point_distance(found->at, at) : reach_m))
            found = site;
    }
    return found;
}

static bool find_its_stop(const World *world, LinePlan *plan, Point at, Error *error)
{
    double reach_m = ITS_STOP_M;
    FOR_EACH (course, &plan->courses) {
        const StopSite *site = site_near(course, at, reach_m);
        reach_m = site ? point_distance(site->at, at) : reach_m;
        plan->stop = site ? row_of(world, stop, site->stop) : plan->stop;
    }
    return plan->stop != NO_ROW ||
           error_set(error, "none of its stops is within %.0f m of there", ITS_STOP_M);
}

static bool is_ring(const PlannedCourse *course)
{
    return point_distance(course->sites.items[0].at,
                          course->sites.items[course->sites.count - 1].at) == 0;
}

/* Where the line grows least as the crow flies. */
static void insert(PlannedCourse *course, StopSite site)
{
    size_t count = course->sites.count, best = 0;
    double best_m = INFINITY;
    for (size_t i = is_ring(course); i + is_ring(course) <= count; i++) {
        Point before = i ? course->sites.items[i - 1].at : site.at,
              after = i < count ? course->sites.items[i].at : site.at;
        double more_m = point_distance(before, site.at) + point_distance(site.at, after) -
                        (i && i < count ? point_distance(before, after) : 0);
        best = more_m < best_m ? i : best;
        best_m = least(best_m, more_m);
    }
    vec_push(&course->sites, site);
    StopSite *place = &course->sites.items[best];
    memmove(place + 1, place, (count - best) * sizeof site);
    *place = site;
}

/* Puts another in the place of each call at a stop or, with NULL, leaves those out. */
static void replace(PlannedCourse *course, Id stop, const StopSite *by)
{
    bool ring = is_ring(course);
    size_t kept = 0;
    for (size_t i = 0; i + ring < course->sites.count; i++) {
        StopSite site = course->sites.items[i];
        if (site.stop == stop && by)
            course->sites.items[kept++] = *by;
        else if (site.stop != stop && !(kept && course->sites.items[kept - 1].stop == site.stop))
            course->sites.items[kept++] = site;
    }
    course->sites.count = kept;
    if (ring && kept > 1)
        course->sites.items[course->sites.count++] = course->sites.items[0];
}

static bool change_course(const World *world, LinePlan *plan, PlannedCourse *course,
                          const Point *to, Error *error)
{
    const StopSite *old = plan->stop == NO_ROW
                              ? NULL
                              : site_near(course, stop_position(world, plan->stop), ITS_STOP_M);
    if (!old && (plan->stop != NO_ROW || !to))
        return true;
    if (!to) {
        replace(course, old->stop, NULL);
        return course->sites.count >= 2 ||
               error_set(error, "a line needs two stops; close_line closes it");
    }
    StopSite site;
    Error why;
    if (!stop_site_find(world, plan->mode, course->guideway, *to, &site, &why))
        return error_set(error, "that place %s", why.text);
    FOR_EACH (other, &course->sites) {
        if (point_distance(other->at, site.at) < LEAST_SPACING_M &&
            (!old || other->stop != old->stop || site.stop == old->stop))
            return error_set(error, "it calls at %.100s already",
                             stop_name(world, row_of(world, stop, other->stop)));
    }
    plan->new_stops |= !site.stop;
    if (old)
        replace(course, old->stop, &site);
    else
        insert(course, site);
    return true;
}

/* A public line is the district's where its first course begins, so one that does goes first. */
static bool keep_at_home(const World *world, Row line, LinePlan *plan, Error *error)
{
    Row home = district_at(world, line_point(world, line));
    FOR_EACH (course, &plan->courses) {
        if (!world->line.player[line].size && district_at(world, course->sites.items[0].at) != home)
            continue;
        PlannedCourse first = plan->courses.items[0];
        plan->courses.items[0] = *course;
        *course = first;
        return true;
    }
    return error_set(error, "the line is %s's, and must still have an end there",
                     text_of(world, district, name, home));
}

bool line_plan_change(const World *world, Row line, const Point *from, const Point *to,
                      LinePlan *plan, Error *error)
{
    *plan = (LinePlan){.mode = world->line.mode[line], .stop = NO_ROW};
    if (!copy_courses(world, line, plan, error) ||
        (from && !find_its_stop(world, plan, *from, error)))
        return false;
    FOR_EACH (course, &plan->courses) {
        if (!change_course(world, plan, course, to, error))
            return false;
    }
    return keep_at_home(world, line, plan, error) && draft_all(world, plan, error);
}

void line_plan_free(LinePlan *plan)
{
    FOR_EACH (course, &plan->courses) {
        vec_free(&course->sites);
        vec_free(&course->points);
        course_draft_free(&course->draft);
    }
    vec_free(&plan->courses);
}

PointList line_plan_trace(const World *world, const LinePlan *plan, const PlannedCourse *course)
{
    PointList line = {0};
    draft_trace(world, plan->mode, course->guideway, points_of(&course->points), &course->draft,
                &line);
    return line;
}

uint32_t line_plan_vehicles(const World *world, const LinePlan *plan)
{
    uint32_t vehicles = 0;
    FOR_EACH (course, &plan->courses)
        vehicles += vehicles_needed(world, planned_run_s(course), course->headway_s);
    return vehicles;
}

double line_plan_daily_cents(const World *world, const LinePlan *plan)
{
    double hours = 0, km = 0;
    FOR_EACH (course, &plan->courses) {
        double runs = (24.0 - SERVICE_FROM_HOUR) * 3600 / course->headway_s;
        PointList line = line_plan_trace(world, plan, course);
        hours += runs * (world->rules->lines.ready_s + planned_run_s(course)) / 3600;
        km += runs * path_length_m(points_of(&line)) / 1000;
        vec_free(&line);
    }
    return line_expected_cents(world, plan->mode, hours, km);
}

static bool plan_of(const World *world, const Command *command, LinePlan *plan)
{
    Error error;
    if (command->kind == COMMAND_build_line)
        return line_plan_new(world, &command->as.build_line, plan, &error);
    const Point *from = command->kind == COMMAND_move_stop     ? command->as.move_stop.from.items
                        : command->kind == COMMAND_remove_stop ? command->as.remove_stop.at.items
                                                               : NULL;
    const Point *to = command->kind == COMMAND_move_stop  ? command->as.move_stop.to.items
                      : command->kind == COMMAND_add_stop ? command->as.add_stop.at.items
                                                          : NULL;
    if (!from && !to)
        return false;
    const int64_t *id = command_argument(command, USE_PLACE, SUBJECT_BUS_LINE);
    Row line = find_of(world, line, *id);
    return line != NO_ROW && line_plan_change(world, line, from, to, plan, &error);
}

PointList line_plan_ends(const World *world, const Command *command)
{
    LinePlan plan = {0};
    PointList ends = {0};
    bool planned = plan_of(world, command, &plan), drawn[COURSE_DIRECTIONS] = {0};
    FOR_EACH (course, &plan.courses) {
        if (!planned || drawn[course->direction])
            continue;
        drawn[course->direction] = true;
        PointList line = line_plan_trace(world, &plan, course);
        for (size_t i = 1; i < line.count; i++) {
            vec_push(&ends, line.items[i - 1]);
            vec_push(&ends, line.items[i]);
        }
        vec_free(&line);
    }
    line_plan_free(&plan);
    return ends;
}

bool line_is_the_caretakers(const World *world, Row line)
{
    return world->line.vehicles[line] &&
           strcmp(text_of(world, line, agency, line), CARETAKER_NAME) == 0;
}
