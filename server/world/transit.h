/* server/world/transit.h
 *
 * Reading lines. A *call* is a row of course_stop; a course's calls are chained in their order.
 * sim/transit/lines.h adds and removes them.
 */
#pragma once
#include "world/society.h"

enum {
    COURSE_MAX_S = 86400, /* The longest that a drawn course may take. */
};

#define FOR_CALLS(call, world, of_course)                                                          \
    for (Row call = course_first_call(world, of_course); call != NO_ROW;                           \
         call = call_after(world, call))

/* Builds the indexes of loaded tables, or of those to which rows have been restored. */
void transit_open(World *world);
/* Makes a course the first of its line, if that has none. */
void course_index(World *world, Row course);
/* Chains a call to the end of its course. */
void call_index(World *world, Row call);

/* Its first stop, where it belongs; the origin if it has none. */
Point line_point(const World *world, Row line);

/* The row of `driver` for a person's id, or NO_ROW. */
Row driver_of(const World *world, int64_t person);

/* To be called whenever stops, courses, departures or transfers change. */
static inline void transit_note_change(World *world)
{
    world->transit.changes++;
}

/* NO_ROW if it has none. */
static inline Row line_first_course(const World *world, Row line)
{
    return find_of(world, course, world->line.first_course[line]);
}

static inline Row course_first_call(const World *world, Row course)
{
    return find_of(world, course_stop, world->course.first_call[course]);
}

static inline Row course_last_call(const World *world, Row course)
{
    return find_of(world, course_stop, world->course.last_call[course]);
}

/* NO_ROW after the last. */
static inline Row call_after(const World *world, Row call)
{
    return find_of(world, course_stop, world->course_stop.next_call[call]);
}

/* NO_ROW before the first. */
static inline Row call_before(const World *world, Row call)
{
    return find_of(world, course_stop, world->course_stop.call_before[call]);
}

static inline Row course_line(const World *world, Row course)
{
    return row_of(world, line, world->course.line[course]);
}

static inline Row call_course(const World *world, Row call)
{
    return row_of(world, course, world->course_stop.course[call]);
}

static inline Row call_line(const World *world, Row call)
{
    return course_line(world, call_course(world, call));
}

static inline Row call_stop(const World *world, Row call)
{
    return row_of(world, stop, world->course_stop.stop[call]);
}

static inline Point stop_position(const World *world, Row stop)
{
    return (Point){world->stop.x_m[stop], world->stop.y_m[stop]};
}

static inline Point call_point(const World *world, Row call)
{
    return stop_position(world, call_stop(world, call));
}

static inline bool course_is_loop(const World *world, Row course)
{
    return world->course_stop.stop[course_first_call(world, course)] ==
           world->course_stop.stop[course_last_call(world, course)];
}

static inline Row run_call(const World *world, Row run)
{
    return row_of(world, course_stop, world->run.course_stop[run]);
}

static inline Row run_line(const World *world, Row run)
{
    return course_line(world, row_of(world, course, world->run.course[run]));
}

/* Running times are in the street's seconds on either clock. */
static inline int64_t ticks_of_s(double seconds)
{
    return (int64_t)ceil(seconds / TICK_S);
}

static inline const TransitRules *line_rules(const World *world, Row line)
{
    return &world->rules->transit[world->line.mode[line]];
}

/* How many riders each of its vehicles holds. */
static inline uint32_t line_places(const World *world, Row line)
{
    return (uint32_t)ceil((double)world->rules->bus.places * line_rules(world, line)->busloads);
}

/* What runs a line's courses on the street. */
static inline VehicleKind street_vehicle(TransitMode mode)
{
    return mode == TRANSIT_TRAM ? VEHICLE_TRAM : VEHICLE_BUS;
}

static inline bool line_is_on_streets(const World *world, Row line)
{
    Row course = line_first_course(world, line);
    return course != NO_ROW && world->course.guideway[course] == GUIDEWAY_STREET;
}

/* Such as "buses". */
static inline const char *vehicles_word(TransitMode mode, uint32_t count)
{
    static const char *const words[TRANSIT_MODES][2] = {{"bus", "buses"},
                                                        {"tram", "trams"},
                                                        {"train", "trains"},
                                                        {"train", "trains"},
                                                        {"ferry", "ferries"}};
    return words[mode][count != 1];
}
