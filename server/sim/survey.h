/* server/sim/survey.h
 *
 * The town as it stands, as rows of the yearly tables. Each function appends to the table that it
 * is given, which need not be the world's own, and changes nothing else.
 */
#pragma once
#include "world/world.h"

/* A row for each kind, in their order; nothing in a town without money. */
void survey_distributions(const World *world, DistributionYearTable *year);
void survey_processes(const World *world, ProcessYearTable *year);
void survey_skills(const World *world, SkillYearTable *year);
void survey_schools(const World *world, SchoolYearTable *year);
void survey_districts(const World *world, DistrictYearTable *year);
