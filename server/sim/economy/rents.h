/* server/sim/economy/rents.h
 *
 * What those in a building pay its owners each day.
 */
#pragma once
#include "sim/economy/money.h"

/* A day's rent for the floor that it uses; 0 for a school, and without money. */
double premises_rent_cents(const World *world, Row company);
