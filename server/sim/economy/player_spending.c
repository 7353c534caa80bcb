#include "sim/economy/player_spending.h"
#include "sim/economy/bank.h"
#include "sim/economy/economy.h"

double firm_means_cents(const World *world, Row head)
{
    const CompanyTable *company = &world->company;
    if (economy_of(world)->has_accounts)
        return firm_equity_cents(world, head) + (double)company->debt_cents[head];
    return (double)(company->stake_cents[head] +
                    world->entrepreneur.surplus_cents[company_entrepreneur(world, head)]);
}

double firm_credit_left_cents(const World *world, Row head)
{
    return most((double)(world->company.credit_cents[head] - world->company.debt_cents[head]), 0);
}

static double own_cash_cents(const World *world, Row head)
{
    return most((double)world->entrepreneur.cash_cents[company_entrepreneur(world, head)], 0);
}

double firm_own_funds_cents(const World *world, Row head)
{
    const CompanyTable *company = &world->company;
    return firm_means_cents(world, head) + own_cash_cents(world, head) -
           most((double)company->debt_cents[head], (double)company->stake_cents[head]);
}

double firm_budget_cents(const World *world, Row head)
{
    return most(firm_means_cents(world, head) + own_cash_cents(world, head) +
                    firm_credit_left_cents(world, head),
                0);
}

double firm_loan_needed_cents(const World *world, Row head, double cents)
{
    return clamp(cents - firm_means_cents(world, head) - own_cash_cents(world, head), 0,
                 firm_credit_left_cents(world, head));
}

void firm_raise(World *world, Row head, double cents)
{
    Row owner = company_entrepreneur(world, head);
    if (!economy_of(world)->has_accounts) {
        cents_add(&world->entrepreneur.surplus_cents[owner], -whole_cents(cents));
        return;
    }
    int64_t loan = whole_cents(firm_loan_needed_cents(world, head, cents));
    pay(world, WALLET(owner), TILL(head),
        whole_cents(least(cents - firm_means_cents(world, head), own_cash_cents(world, head))),
        MONEY_CAPITAL);
    bank_lend(world, TILL(head), &world->company.debt_cents[head], loan);
}

void firm_invest(World *world, Row head, double cents)
{
    firm_raise(world, head, cents);
    pay(world, TILL(head), OUTSIDE, whole_cents(cents), MONEY_INVESTMENT);
}

void firm_take_back(World *world, Row head, Account from, int64_t cents)
{
    if (economy_of(world)->has_accounts)
        pay(world, from, TILL(head), cents, MONEY_INVESTMENT);
    else
        cents_add(&world->entrepreneur.surplus_cents[company_entrepreneur(world, head)], cents);
}
