/* server/sim/transit/frequencies.h
 *
 * A line's timetable as players see and set it: how often it runs in some hours of the day.
 */
#pragma once
#include "world/transit.h"

enum {
    COURSE_DIRECTIONS = 2,
    SERVICE_FROM_HOUR = 5, /* A new line runs from then until midnight. */
};

/* Seconds after midnight. The end may be past the next. */
typedef struct {
    uint32_t from_s, until_s;
} Period;

/* An end that is not after the start is on the next day. */
static inline Period period_of_hours(int64_t from, int64_t until)
{
    return (Period){(uint32_t)from * 3600, (uint32_t)(until > from ? until : until + 24) * 3600};
}

/* For each direction, the course with the most stops; or NO_ROW. */
void line_main_courses(const World *world, Row line, Row courses[COURSE_DIRECTIONS]);
/* The mean time between today's runs, in the direction that has more; 0 if there are none. */
double line_headway_s(const World *world, Row line, Period period);
/* The least that a course has at any time; 0 if it has only single departures. */
uint32_t course_least_headway_s(const World *world, Row course);
/* How many it takes to work a course of this length at a headway. */
uint32_t vehicles_needed(const World *world, uint32_t run_s, uint32_t headway_s);

void course_add_frequency(World *world, Id course, Period period, uint32_t headway_s);
/* Takes out all that leaves in the period, on any day. Unless the headway is 0, its main courses
 * then leave so often. */
void line_set_frequency(World *world, Row line, Period period, uint32_t headway_s);
