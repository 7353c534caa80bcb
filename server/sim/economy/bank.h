/* server/sim/economy/bank.h
 *
 * The town's bank. A loan puts money into the borrower's hands and leaves the bank short by as
 * much, so the town's total does not change. `debt_cents` is the borrower's own column.
 */
#pragma once
#include "sim/economy/money.h"

/* What borrowers pay in a year, as a share of their debt. */
double bank_rate(const World *world);
void bank_lend(World *world, Account to, int64_t *debt_cents, int64_t cents);
/* Takes a day's interest. */
void bank_charge(World *world, Account from, int64_t debt_cents);
/* Pays back this much, or all that is owed if that is less. */
void bank_repay(World *world, Account from, int64_t *debt_cents, int64_t cents);
/* Clears the debt, and an overdraft, of an account that is closing. The loss is the bank's. */
void bank_write_off(World *world, Account closing, int64_t *debt_cents, int64_t overdraft_cents);
