#include "sim/economy/public_debt.h"

/* Interest rises no further once a district owes this many times its credit. */
#define MOST_LOAD 2.0

int64_t treasury_credit_cents(const World *world, Row district)
{
    return whole_cents(
        most(least_reserve_cents(world),
             world->rules->district.credit_days * world->district.income_cents[district]));
}

int64_t debt_credit_left_cents(const World *world, Row district)
{
    return whole_cents(
        (double)(treasury_credit_cents(world, district) - world->district.debt_cents[district]));
}

int64_t debt_owed_cents(const World *world, Row district)
{
    return world->district.debt_cents[district] +
           whole_cents((double)-world->district.treasury_cents[district]);
}

double debt_rate(const World *world, Row district, double owed_cents)
{
    /* Or it could never get out of debt again. */
    if (district_is_insolvent(world, district) && !district_has_steward(world, district))
        owed_cents = 0;
    double load = owed_cents / most((double)treasury_credit_cents(world, district), 1);
    return per_day(world, world->rules->district.interest_per_day +
                              world->rules->debt.premium_per_day * least(load, MOST_LOAD));
}

bool debt_is_worrying(const World *world, Row district)
{
    int64_t held = world->district.treasury_cents[district];
    return held < 0 ||
           world->district.debt_cents[district] - held > treasury_credit_cents(world, district) / 2;
}

bool district_is_insolvent(const World *world, Row district)
{
    return treasury_is_empty(world, district) ||
           world->district.debt_cents[district] - world->district.treasury_cents[district] >
               treasury_credit_cents(world, district);
}

/* Interest stops on what could never be repaid, or it would grow for ever. */
double debt_interest_cents(const World *world, Row district, double owed_cents)
{
    double owed = least(owed_cents, MOST_LOAD * (double)treasury_credit_cents(world, district));
    return owed * debt_rate(world, district, owed);
}

void debt_charge_interest(World *world, Row district)
{
    double owed = (double)debt_owed_cents(world, district);
    pay(world, TREASURY(district), OUTSIDE, whole_cents(debt_interest_cents(world, district, owed)),
        MONEY_INTEREST);
}
