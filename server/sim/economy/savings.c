#include "sim/economy/savings.h"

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
    world->person.savings_cents[person] +=
        pay(world, PURSE(person_household(world, person)), BANK, cents, MONEY_SAVINGS);
}
