/* server/sim/life_expectancy.h
 *
 * Healthy life expectancy: the years without an ailment that a child would live, if the risks that
 * a district's residents run today held all its life. It is worked out from their chances, and not
 * from who fell ill or died, so luck has no part in it.
 */
#pragma once
#include "world/society.h"

/* It visits everyone. A district with no residents gets 0. */
void healthy_years_count(const World *world, double years[DISTRICTS_MAX]);
