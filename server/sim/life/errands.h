/* server/sim/life/errands.h
 *
 * What people do beside work and school: shopping, outings, the clinic and evening classes.
 */
#pragma once
#include "sim/people/activity.h"
#include "sim/people/person.h"

/* Founders have been going out, and shopping on different days. */
void errands_begin(World *world);
/* Gives today's errand, if any, to everyone who is at home in a slice of the households. */
void errands_plan(World *world, Slice slice);
/* When someone with no duty today leaves for theirs, in minutes since midnight. */
double errand_leaving_min(const World *world, Row person);
/* Does what they came for. Returns the tick at which they leave. */
int64_t errand_arrive(World *world, Row person);
/* As they leave. */
void errand_finish(World *world, Row person);
