/* server/sim/life/health.h
 *
 * Everyday ailments, hunger's harm and medicine. Infectious disease is in sim/disease/.
 */
#pragma once
#include "sim/people/person.h"

/* Ailments begin and mend, patients take their medicine, and health falls or recovers. */
void health_close_day(World *world, Slice slice);
/* As many founders are ill as on any other morning. */
void health_begin(World *world);
/* That of falling ill tonight. */
double health_ailment_chance(const World *world, Row person_row);
/* How many times likelier their health makes death. */
double health_frailty(const World *world, Row person);
