/* server/sim/law_interests.h
 *
 * Who would gain from a change of law, as far as residents can tell from today's pay, rents and
 * trade. Sums count as a share of the household's income, so a dollar weighs more to the poor.
 */
#pragma once
#include "world/society.h"

/* By district: its residents' mean gain, as a share of their incomes, from this level. */
void law_weigh(const World *world, Law law, int percent, double gains[DISTRICTS_MAX]);
