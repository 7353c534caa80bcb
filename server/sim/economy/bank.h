/* server/sim/economy/bank.h
 *
 * The town's bank. A loan puts money into the borrower's hands and leaves the bank short by as
 * much, so the town's total does not change. `debt_cents` is the borrower's own column.
 *
 * It neither hoards money nor makes it. Savers get its interest and bear its losses, and its rate
 * rises while it holds less than its reserve, until they save the difference.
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

/* What is repaid in a day of a mortgage on a home of this price, and today of a title's. */
double bank_repayment_cents(const World *world, double price_cents);
int64_t bank_instalment_cents(const World *world, Row title);
/* What it likes to hold. */
double bank_reserve_cents(const World *world);
/* How tight credit must be, as world.appetite, for savers to bring it this much in a day. */
double bank_appetite_to_take_in(const World *world, double cents);
/* To firms and on mortgages. */
double bank_loans_cents(const World *world);
/* Sets world.interest, savers_return and thrift: for the first time, and for each night. */
void bank_open(World *world);
void bank_close_day(World *world);
