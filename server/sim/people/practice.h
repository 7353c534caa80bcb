/* server/sim/people/practice.h
 *
 * What work teaches.
 */
#pragma once
#include "world/society.h"

/* For this share of a day at their company. */
void person_practise(World *world, Row worker, Row company, double share);
