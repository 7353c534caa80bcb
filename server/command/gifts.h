/* server/command/gifts.h
 *
 * The limits on what one district does for another. They bind districts, not names, so more names
 * get a player no more. Private to command/.
 */
#pragma once
#include "command/handlers.h"

/* What each unit of a gift is worth. */
int64_t gift_unit_cents(const World *world);
/* Within a column of district: the amount, or as much as there is. */
void stores_move(double *stores, Row from, Row to, double amount);
/* For a deed that has its price: works out how much of it counts as a gift, or refuses. */
bool gift_check(const World *world, Outcome *outcome);
/* Whether the limits still count this deed. */
bool gift_is_counted(const World *world, Row deed);
