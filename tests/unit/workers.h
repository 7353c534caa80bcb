/* tests/unit/workers.h
 *
 * Finding the people, skills and schools that a test of learning or of jobs stages.
 */
#pragma once
#include "tests/unit/fixtures.h"

int skill_named(const World *world, const char *name);
Row process_row(const World *world, const char *name);
/* One who does not own their company. */
Row a_worker_in(const World *world, const char *process);
Row employer_of(const World *world, Row person);
Row a_school(const World *world, SchoolLevel level);
/* Gives them this level in every skill, middling talents and no training. */
void make_plain(World *world, Row person, uint8_t level, uint8_t attainment);
