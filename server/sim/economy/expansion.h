/* server/sim/economy/expansion.h
 *
 * A company that is full and makes a profit adds a floor, or opens a further site.
 */
#pragma once
#include "sim/economy/enterprise.h"

/* Takes what it needs from the empty premises, by kind, and counts those that it finds lacking. */
void companies_expand(World *world, Vacancies premises[BUILDING_KINDS],
                      uint32_t lacking[BUILDING_KINDS]);

bool can_go_higher(const World *world, Row building);
/* About what a further floor costs. */
double extension_cents(const World *world, Row company);
/* Why there are no materials for one, or NO_CAUSE. */
Cause extension_lack(const World *world, Market *market, Row company, Luck *luck);
/* Its firm, which has found the money, buys the materials and pays the district for the builders.
 */
void company_extend(World *world, Market *market, Row row, Luck *luck);
