/* server/sim/economy/world_prices.h
 *
 * Each good's price outside wanders about its usual one, and now and then jumps. Nothing that the
 * town does moves it.
 */
#pragma once
#include "world/society.h"

/* As a day begins. */
void world_prices_move(World *world);
/* Whether it stands higher than drift alone is likely to take it. */
bool world_price_is_high(const World *world, Row good);
