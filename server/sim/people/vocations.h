/* server/sim/people/vocations.h
 *
 * Which processes the town lacks trained people for, what each pays, and so what people train for.
 */
#pragma once
#include "sim/people/person.h"

/* What a level of skill adds to the pay for the same work done: 1 at the level of the going wage.
 */
double pay_for_level(const World *world, double level);
/* A shift's pay at this level, in going wages, before any premium. */
double earnings_at(const World *world, double level);
/* Likewise in a process, with its premium. */
double earnings_in(const World *world, Row process, double level);

/* Sets each process's `skilled` and `untrained`. */
void vocations_survey(World *world);
/* How many should be trained for a process that has so many jobs, in a town of so many workers. One
 * that only the trained can do needs some to spare, and enough to begin with. */
double vocation_places(const ProcessRules *process, double jobs, double workers);
/* How much the town wants more people trained for it. */
double vocation_need(const World *world, Row process);

/* What a course offers. */
typedef struct {
    uint16_t subjects;
    double target_level;
    const uint8_t *reach; /* By skill, how far its teachers can teach; NULL if all alike. */
} Course;

/* Whether lessons towards this level would qualify a pupil. */
bool course_can_qualify(double target_level, const ProcessRules *process);
/* A process that the course trains for, drawn by the town's need, the pay and their own gifts; or
 * NO_ROW. */
Row vocation_draw(const World *world, Row person, Course course, Luck *luck);
/* They begin to train for it, and the town lacks one fewer. */
void vocation_take(World *world, Row person, Row process);
