/* server/sim/economy/siting.h
 *
 * Where residents' companies choose to be. They weigh each district's tax and subsidy, in founding,
 * in opening a site, and in moving to empty premises over a border.
 */
#pragma once
#include "sim/people/vacancies.h"

/* A district's tax, less what its subsidy is worth to a trade, in points of tax. */
double trade_burden(const World *world, Row district, Row process);
/* Takes the best of some empty premises, of which one must be free, and returns the building. */
Row premises_choose(const World *world, Vacancies *premises, Row process, Point near);
/* Takes those in a district that are nearest to its centre; NO_ROW if it has none. */
Row premises_take_in(const World *world, Vacancies *premises, Row district);
/* Moves companies that would do much better in another district, and counts in `lacking` those that
 * found no premises there. */
void companies_relocate(World *world, Vacancies premises[BUILDING_KINDS],
                        uint32_t lacking[BUILDING_KINDS]);
