#include "sim/economy/bank.h"

#define RATE 0.05

double bank_rate(const World *world)
{
    (void)world;
    return RATE;
}

void bank_lend(World *world, Account to, int64_t *debt_cents, int64_t cents)
{
    *debt_cents += pay(world, BANK, to, cents, MONEY_LOANS);
}

void bank_charge(World *world, Account from, int64_t debt_cents)
{
    pay(world, from, BANK, whole_cents((double)debt_cents * per_day(world, bank_rate(world))),
        MONEY_INTEREST);
}

void bank_repay(World *world, Account from, int64_t *debt_cents, int64_t cents)
{
    *debt_cents -= pay(world, from, BANK, cents < *debt_cents ? cents : *debt_cents, MONEY_LOANS);
}

void bank_write_off(World *world, Account closing, int64_t *debt_cents, int64_t overdraft_cents)
{
    pay(world, BANK, closing, overdraft_cents, MONEY_BAD_DEBTS);
    *debt_cents = 0;
}
