/* server/sim/economy/enterprise.h
 *
 * Companies are founded where demand outgrows those that there are, and by workers who think that
 * they can do better. They close when they lose money, or have nothing to do.
 */
#pragma once
#include "sim/economy/companies.h"
#include "sim/people/vacancies.h"
#include "sim/slice.h"

void enterprise_close(World *world, Slice slice);
/* It also lets companies grow, and says which premises the town wants built. */
void enterprise_found(World *world);
/* Plans a company that has just opened for selling the work of this many shifts a day. */
void enterprise_begin(World *world, Row company, double shifts);
/* A company moves to the nearest empty premises, without its stock, or else closes. */
void company_lose_premises(World *world, Row company, Cause cause);
