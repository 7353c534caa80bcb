/* A firm's loans, and its player's own cash. */
#include "command/firms.h"
#include "sim/economy/bank.h"
#include "sim/economy/finance.h"

static bool find_firm(const World *world, Outcome *outcome, Row *head)
{
    return find_own_company(world, 0, outcome, head) &&
           needs_money(world, "a firm draws on its stake and on its surplus", outcome);
}

static bool is_within(double cents, double limit_cents, const char *whose, Outcome *outcome)
{
    return cents <= limit_cents ||
           error_set(&outcome->error, "%s at most %s", whose,
                     sum_text(floor(most(limit_cents, 0) / 100) * 100).text);
}

bool check_company_borrow(const World *world, const CompanyBorrowCommand *command, Outcome *outcome)
{
    Row head;
    double cents = 100 * (double)command->amount;
    return find_firm(world, outcome, &head) &&
           is_within(cents, firm_credit_left_cents(world, head), "the bank would lend", outcome) &&
           outcome_accept(outcome, "a loan of %s, at %s a day", sum_text(cents).text,
                          sum_text(cents * per_day(world, bank_rate(world))).text);
}

void apply_company_borrow(const Scene *scene, const CompanyBorrowCommand *command)
{
    Row head = own_company(scene, 0);
    bank_lend(scene->world, TILL(head), &scene->world->company.debt_cents[head],
              100 * command->amount);
}

static double repayment_cents(const World *world, Row head, const CompanyRepayCommand *command)
{
    return least(100 * (double)command->amount, (double)world->company.debt_cents[head]);
}

bool check_company_repay(const World *world, const CompanyRepayCommand *command, Outcome *outcome)
{
    Row head;
    if (!find_firm(world, outcome, &head))
        return false;
    double cents = repayment_cents(world, head, command),
           left = (double)world->company.debt_cents[head] - cents;
    return (cents > 0 || error_set(&outcome->error, "your firm owes nothing")) &&
           is_within(cents, firm_means_cents(world, head), "your firm can spare", outcome) &&
           outcome_accept(outcome, "a repayment of %s, which leaves %s owing", sum_text(cents).text,
                          sum_text(left).text);
}

void apply_company_repay(const Scene *scene, const CompanyRepayCommand *command)
{
    World *world = scene->world;
    Row head = own_company(scene, 0);
    int64_t stake = world->company.stake_cents[head];
    firm_repay(world, head, whole_cents(repayment_cents(world, head, command)));
    /* A stake is not lent twice. */
    world->company.credit_cents[head] = whole_cents(
        (double)(world->company.credit_cents[head] - stake + world->company.stake_cents[head]));
}

bool check_put_in(const World *world, const PutInCommand *command, Outcome *outcome)
{
    Row head;
    double cents = 100 * (double)command->amount;
    return find_firm(world, outcome, &head) &&
           is_within(cents, funds(world, WALLET(company_entrepreneur(world, head))),
                     "of your own cash you can put in", outcome) &&
           outcome_accept(outcome, "%s into %s", sum_text(cents).text,
                          text_of(world, company, name, head));
}

void apply_put_in(const Scene *scene, const PutInCommand *command)
{
    Row head = own_company(scene, 0);
    pay(scene->world, WALLET(company_entrepreneur(scene->world, head)), TILL(head),
        100 * command->amount, MONEY_CAPITAL);
}

bool check_draw_out(const World *world, const DrawOutCommand *command, Outcome *outcome)
{
    Row head;
    if (!find_firm(world, outcome, &head))
        return false;
    if (world->company.stake_cents[head])
        return error_set(&outcome->error,
                         "nothing may leave your firm until company_repay has cleared its stake; "
                         "it owes %s",
                         sum_text((double)world->company.debt_cents[head]).text);
    double cents = 100 * (double)command->amount;
    return is_within(cents, firm_may_part_with_cents(world, head),
                     "after its debts, your firm can spare", outcome) &&
           outcome_accept(outcome, "%s out of %s", sum_text(cents).text,
                          text_of(world, company, name, head));
}

void apply_draw_out(const Scene *scene, const DrawOutCommand *command)
{
    World *world = scene->world;
    Row head = own_company(scene, 0), owner = company_entrepreneur(world, head);
    pay(world, TILL(head), WALLET(owner), 100 * command->amount, MONEY_DIVIDENDS);
    entrepreneur_pay_debts(world, owner);
}
