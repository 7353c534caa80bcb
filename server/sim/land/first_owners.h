/* server/sim/land/first_owners.h
 *
 * The past of a town that has been founded, or upgraded from before there was property.
 */
#pragma once
#include "world/world.h"

/* Gives it the incomes, rents, owners, mortgages and savings of one that has run for long. Savings
 * come to what the bank holds and has lent, so no money moves. Does nothing a second time. */
void property_found(World *world);
