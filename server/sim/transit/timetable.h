/* server/sim/transit/timetable.h
 *
 * Turns departures and calendars into the runs of a day, in ticks. A call is then due at the run's
 * tick plus ticks_of_s(arrive_s). On the true clock, they are the timetable's own. On any other,
 * each direction of a line keeps its headway at that time of day, in the street's time: a day a
 * twelfth as long has every twelfth run.
 */
#pragma once
#include "world/transit.h"

/* The same for each row of calendar. The caller frees it. */
bool *calendars_running(const World *world, int64_t day);
/* Appends the runs of a day's timetable, some of which may leave after its end, and puts the whole
 * list in order of tick and course. Other days are taken to be as long as today. */
void timetable_list(const World *world, int64_t day, RunStarts *starts);
/* By row of course, its runs in that day as if it were a true one. The caller frees them. */
uint32_t *timetable_count(const World *world, int64_t day);
