/* server/sim/disease/outbreak.h
 *
 * Outbreaks as wholes: their start, their figures and their end.
 */
#pragma once
#include "world/disease.h"

/* How many could be first cases: those who have no disease, and no immunity from having had this
 * one. */
uint32_t outbreak_candidates(const World *world, Row disease);
/* Makes up to this many of them ill. */
void outbreak_start(World *world, Row disease, uint32_t cases);
/* Cures everyone who has it. With `forget`, nobody stays immune. */
void outbreak_stop(World *world, Row disease, bool forget);

/* Brings the figures up to date, and notices an outbreak's end. `plot` adds them to the curve. */
void outbreaks_count(World *world, bool plot);
/* At midnight, once the dead have gone and before the new day is planned. One may begin. */
void outbreaks_turn_day(World *world);
/* Of all diseases, as last counted. */
uint32_t outbreaks_ill(const World *world);
