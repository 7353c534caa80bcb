/* server/sim/people/curriculum.h
 *
 * The subjects that a school offers, and how far its teachers can take a pupil in each.
 */
#pragma once
#include "sim/people/person.h"

/* Reads names of skills with commas between. There may be none. */
bool curriculum_parse(const Rules *rules, const char *text, SkillList *subjects, Error *error);
/* Their names with commas, for the caller to free. */
char *curriculum_text(const Rules *rules, const SkillList *subjects);
