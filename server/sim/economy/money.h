/* server/sim/economy/money.h
 *
 * Every cent that moves, moves here: from one account to another, under a category of the ledger.
 * In a town without money nothing moves, and every account can afford anything.
 */
#pragma once
#include "world/society.h"

typedef struct {
    enum {
        ACCOUNT_OUTSIDE,
        ACCOUNT_HOUSEHOLD,
        ACCOUNT_COMPANY,
        ACCOUNT_TREASURY,
        ACCOUNT_WORKS, /* What a district has paid for deeds that may yet be undone. */
        ACCOUNT_BANK,
        ACCOUNT_ENTREPRENEUR,
        ACCOUNT_FUND, /* Of a great work. */
    } kind;
    Row row;
} Account;

#define OUTSIDE ((Account){ACCOUNT_OUTSIDE, 0})
#define BANK ((Account){ACCOUNT_BANK, 0})
#define PURSE(household) ((Account){ACCOUNT_HOUSEHOLD, household})
#define TILL(company) ((Account){ACCOUNT_COMPANY, company})
#define WALLET(entrepreneur) ((Account){ACCOUNT_ENTREPRENEUR, entrepreneur})
#define FUND(work) ((Account){ACCOUNT_FUND, work})
#define TREASURY(district) ((Account){ACCOUNT_TREASURY, district})
#define WORKS(district) ((Account){ACCOUNT_WORKS, district})

/* Rounds a sum, and keeps it within what a payment can be. */
static inline int64_t whole_cents(double cents)
{
    return (int64_t)(clamp(cents, 0, 1e12) + 0.5);
}

static inline int64_t signed_cents(double cents)
{
    return whole_cents(cents) - whole_cents(-cents);
}

/* Adds to a sum that is no account, and keeps it within what a column can hold. */
static inline void cents_add(int64_t *cents, int64_t more)
{
    *cents = (int64_t)clamp((double)(*cents + more), -CENTS_MAX, CENTS_MAX);
}

/* A day's flow, kept up for a year. */
static inline double per_year(const World *world, double per_day)
{
    return per_day * world->rules->clock.days_per_year;
}

/* Returns what moved. The payer may go into debt. */
int64_t pay(World *world, Account from, Account to, int64_t cents, Category category);
/* Pays a person's household, and counts it as their income. */
void pay_earnings(World *world, Account from, Row person, int64_t cents, Category category);
/* The same, and takes its district's tax out of that; or out of a firm's profit, that of the
 * firm's. */
void pay_income(World *world, Account from, Row person, int64_t cents, Category category);
/* The same as pay, but a negative sum goes the other way. */
static inline void settle_between(World *world, Account from, Account to, int64_t cents,
                                  Category category)
{
    pay(world, cents < 0 ? to : from, cents < 0 ? from : to, llabs(cents), category);
}

/* What an account can spend; never negative. */
double funds(const World *world, Account account);
/* Writes the day's page of the ledger, and opens the next. */
void ledger_turn(World *world);

static inline Row flow_row(Row district, Category category)
{
    return district_id(district) * CATEGORIES + category;
}

typedef struct {
    char text[32];
} Sum;

/* Such as "$12,400", or "$3.25" for a small one. */
Sum sum_text(double cents);
/* The same after a few words, such as " at $3.25"; nothing at all in a town without prices. */
Sum price_text(const World *world, const char *before, double cents);
