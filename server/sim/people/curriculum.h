/* server/sim/people/curriculum.h
 *
 * The subjects that a school offers, and how far its teachers can take a pupil in each.
 */
#pragma once
#include "sim/people/vocations.h"

/* Reads names of skills with commas between. There may be none. */
bool curriculum_parse(const Rules *rules, const char *text, SkillList *subjects, Error *error);
/* Their names with commas, for the caller to free. */
char *curriculum_text(const Rules *rules, const SkillList *subjects);

/* By skill, how much the town wants it taught at this level of school. */
void curriculum_needs(const World *world, SchoolLevel level, double needs[SKILLS]);
/* Every skill, as a school ranks those needs. */
SkillList curriculum_most_needed(const World *world, Row school, const double needs[SKILLS]);
/* How many subjects a school has teachers for. */
size_t curriculum_room(const World *world, Row school);
/* Sets each school's `subjects`: as many as it has teachers for, of those that its steward chose or
 * else of those most needed. */
void curricula_choose(World *world);
/* Sets each school's `reach`. A steward's curriculum leaves out all else; a school that follows the
 * town's needs still sees its pupils through the courses that it no longer offers. */
void curricula_staff(World *world);

static inline bool school_offers(const World *world, Row school, int skill)
{
    return world->school.subjects[school] >> skill & 1;
}

static inline Course school_course(const World *world, Row school)
{
    return (Course){world->school.subjects[school],
                    world->rules->school[world->school.level[school]].target_level,
                    world->school.reach[school]};
}

/* The mean level in a process's skills towards which it teaches. */
static inline double school_reach(const World *world, Row school, const ProcessRules *process)
{
    return process_mean(process, world->school.reach[school]);
}
