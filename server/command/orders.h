/* server/command/orders.h
 *
 * Commands that the game words for itself, as a player would type them. Only the last value in a
 * line may hold a space.
 */
#pragma once
#include "world/world.h"

/* Returns whether it was carried out. */
bool caretaker_order(World *world, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Whether the land and the roads allow it, whoever pays. */
bool order_is_possible(const World *world, const char *line);
