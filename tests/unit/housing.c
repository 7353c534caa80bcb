#include "tests/unit/housing.h"
#include "sim/economy/savings.h"
#include "sim/people/person.h"
#include "view/cards/card.h"

void dispossess(World *world)
{
    FOR_ROWS (row, &world->title)
        table_remove(&world->title.rows, row);
    FOR_ROWS (row, &world->person)
        world->person.savings_cents[row] = 0;
    FOR_ROWS (row, &world->household)
        world->household.owned[row] = 0;
}

Row single_worker(const World *world)
{
    FOR_ROWS (row, &world->person) {
        if (world->person.company[row] && is_of_working_age(world, row) &&
            world->household.members[person_household(world, row)] == 1)
            return row;
    }
    cr_assert_fail("nobody with a job lives alone");
    return NO_ROW;
}

void set_purse(World *world, Row household, int64_t cents)
{
    pay(world, PURSE(household), OUTSIDE, world->household.cash_cents[household], MONEY_GIFTS);
    pay(world, OUTSIDE, PURSE(household), cents, MONEY_GIFTS);
}

void give_savings(World *world, Row person, int64_t cents)
{
    savings_deposit(
        world, person,
        pay(world, OUTSIDE, PURSE(person_household(world, person)), cents, MONEY_GIFTS));
}

double share_held(const World *world, Row person, Row building)
{
    double share = 0;
    FOR_ROWS (row, &world->title) {
        if (world->title.owner[row] == world->person.rows.id[person] &&
            (building == NO_ROW || world->title.building[row] == world->building.rows.id[building]))
            share += world->title.share[row];
    }
    return share;
}

const char *card_of(const World *world, Subject subject, Id id, bool only_troubles)
{
    static Text text;
    text.count = 0;
    cr_assert(card_describe((Card){.world = world, .text = &text, .only_troubles = only_troubles},
                            subject, id));
    return text.items;
}
