/* server/sim/life/study.h
 *
 * The choice to go on studying, and so the places that the town's schools lack.
 */
#pragma once
#include "sim/people/schools.h"

/* Whether they would go to a trade school or a university, were they free to. If they would like to
 * and cannot, `reason` is set. */
bool study_wished(const World *world, Row person, SchoolLevel level, Reason *reason);
/* What they would learn at this evening college: their job's process, or one that would pay clearly
 * better. NO_ROW if it has nothing to teach them. */
Row study_evening_course(const World *world, Row person, Row school);

/* By level: how many more want a place than the schools' buildings hold. */
void schools_count_lacking(const World *world, int64_t lacking[SCHOOL_LEVELS]);
/* The level that most needs another school, children's first; SCHOOL_LEVELS if none has enough
 * pupils for one. */
SchoolLevel schools_level_lacking(const World *world);
/* The same, or else the best use for a school that has been built anyway. */
SchoolLevel schools_level_needed(const World *world);
