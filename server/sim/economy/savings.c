#include "sim/economy/savings.h"
#include "sim/economy/economy.h"
#include "sim/economy/shopping.h"
#include "sim/people/person.h"

/* Nothing is saved of an income up to the price of so many days' food. */
#define NEEDS_RATIONS 2.0

double person_thrift(const World *world, Row person)
{
    Luck luck = {(uint64_t)world->person.luck[person]};
    double share = luck_share(&luck);
    return 3 * share * share;
}

static double saved_of(const World *world, Row person, double income_cents, double ration)
{
    return least(world->rules->bank.saving * person_thrift(world, person), 1) *
           most(income_cents - NEEDS_RATIONS * ration, 0);
}

Saving savings_usual(const World *world, Row person, double ration)
{
    const BankRules *rules = &world->rules->bank;
    if (!is_adult(world, person))
        return (Saving){0};
    double drawing = is_of_working_age(world, person) ? rules->drawing_per_year
                                                      : rules->retired_drawing_per_year;
    return (Saving){
        saved_of(world, person, per_day(world, (double)world->person.income_cents[person]), ration),
        per_day(world, drawing) * (double)world->person.savings_cents[person]};
}

double savings_of_a_life_cents(const World *world, Row person, double ration)
{
    const WorkRules *work = &world->rules->work;
    double age = world->person.age[person];
    double pay_cents = has_job(world, person)
                           ? per_day(world, (double)world->person.income_cents[person])
                           : USUAL_EFFICIENCY * world->world.wage_cents[0];
    return per_year(world, saved_of(world, person, pay_cents, ration)) *
           most(least(age, work->until_years) - work->from_years, 0) /
           (1 + world->rules->bank.retired_drawing_per_year * most(age - work->until_years, 0));
}

int64_t savings_cents(const World *world, Row person)
{
    Row partner = find_of(world, person, world->person.partner[person]);
    return world->person.savings_cents[person] +
           (partner == NO_ROW ? 0 : world->person.savings_cents[partner]);
}

double savings_spare_cents(const World *world, Row person)
{
    return (double)savings_cents(world, person) +
           funds(world, PURSE(person_household(world, person))) / 2;
}

static int64_t withdraw(World *world, Row person, Account to, int64_t cents, Category category)
{
    int64_t *held = &world->person.savings_cents[person];
    cents = pay(world, BANK, to, cents < *held ? cents : *held, category);
    *held -= cents;
    return cents;
}

int64_t savings_draw(World *world, Row person, Account to, int64_t cents, Category category)
{
    Account purse = PURSE(person_household(world, person));
    Row partner = find_of(world, person, world->person.partner[person]);
    int64_t moved = withdraw(world, person, to, cents, category);
    if (partner != NO_ROW)
        moved += withdraw(world, partner, to, cents - moved, category);
    return moved + pay(world, purse, to,
                       whole_cents(least((double)(cents - moved), funds(world, purse) / 2)),
                       category);
}

void savings_deposit(World *world, Row person, int64_t cents)
{
    cents_add(&world->person.savings_cents[person],
              pay(world, PURSE(person_household(world, person)), BANK, cents, MONEY_SAVINGS));
}

void savings_close_day(World *world, Slice slice)
{
    if (!economy_of(world)->has_accounts)
        return;
    double ration = ration_cents(world), thrift = most(world->world.thrift[0], CRUMB);
    FOR_SLICE (row, &world->person, slice) {
        int64_t *held = &world->person.savings_cents[row];
        double interest = per_day(world, world->world.savers_return[0]) * (double)*held;
        if (interest > 0)
            pay_income(world, BANK, row, whole_cents(interest), MONEY_INTEREST);
        else
            cents_add(held, -whole_cents(-interest));

        Row household = person_household(world, row);
        Saving usual = savings_usual(world, row, ration);
        double saved = least(usual.in_cents * thrift - usual.out_cents / thrift,
                             household_spare_cents(world, household, ration) -
                                 (double)world->household.arrears_cents[household]);
        if (saved > 0)
            savings_deposit(world, row, whole_cents(saved));
        else
            withdraw(world, row, PURSE(household), whole_cents(-saved), MONEY_SAVINGS);
    }
}
