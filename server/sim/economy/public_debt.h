/* server/sim/economy/public_debt.h
 *
 * What a district owes the outside. Its loans and its overdraft bear one rate of interest, which
 * rises with the share of its credit that they take. An insolvent district with no steward pays
 * only the lowest.
 */
#pragma once
#include "sim/economy/treasury.h"

/* The most that it may borrow. */
int64_t treasury_credit_cents(const World *world, Row district);
/* What is left of that. */
int64_t debt_credit_left_cents(const World *world, Row district);
/* Its loans and its overdraft. */
int64_t debt_owed_cents(const World *world, Row district);
/* For a day, if it owed this much. */
double debt_rate(const World *world, Row district, double owed_cents);
/* What it would pay tonight, if it owed this much. */
double debt_interest_cents(const World *world, Row district, double owed_cents);
/* Whether it is overdrawn, or owes over half its credit beyond what it holds. */
bool debt_is_worrying(const World *world, Row district);
/* Whether its services have stopped, or it owes more than its credit beyond what it holds. */
bool district_is_insolvent(const World *world, Row district);
void debt_charge_interest(World *world, Row district);
