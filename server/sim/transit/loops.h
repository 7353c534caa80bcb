/* server/sim/transit/loops.h
 *
 * Bus lines that are given as a ring of stops and a number of buses, which go round all day at even
 * headways and take the quickest way between stops.
 */
#pragma once
#include "world/transit.h"

/* Whether buses can drive from each point to the next, and from the last to the first. Gives their
 * headway, and for a refusal, the stop at fault. */
bool loop_check(const World *world, Points stops, uint32_t buses, uint32_t *headway_s,
                Error *error);
/* For stops that have passed that check. Its buses start spread along it. */
void loop_open(World *world, const char *name, Points stops, uint32_t buses);
/* Gives a line that has vehicles its course and timetable, through stops that exist. */
void loop_add_course(World *world, Row line, const IdList *stops);
