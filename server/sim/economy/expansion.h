/* server/sim/economy/expansion.h
 *
 * A company that is full and makes a profit adds a floor, or opens a further site.
 */
#pragma once
#include "sim/economy/enterprise.h"

/* Takes what it needs from the empty premises, by kind, and counts those that it finds lacking. */
void companies_expand(World *world, Vacancies premises[BUILDING_KINDS],
                      uint32_t lacking[BUILDING_KINDS]);
