#include "sim/economy/wealth.h"
#include "sim/economy/economy.h"
#include "sim/people/person.h"

void incomes_close_day(World *world)
{
    PersonTable *person = &world->person;
    FOR_ROWS (row, &world->household)
        world->household.income_cents[row] = 0;
    FOR_ROWS (row, person) {
        cents_add(&world->household.income_cents[person_household(world, row)],
                  person->earned_cents[row]);
        cents_add(&person->income_cents[row],
                  person->earned_cents[row] -
                      llround(per_day(world, (double)person->income_cents[row])));
        person->earned_cents[row] = 0;
    }
}

typedef struct {
    double cents;
    uint32_t adults;
} Worth;

void wealth_count(World *world)
{
    if (!economy_of(world)->has_accounts)
        return;
    const HouseholdTable *household = &world->household;
    const TitleTable *title = &world->title;
    PersonTable *person = &world->person;
    Worth *worths = memory_new(household->rows.end, sizeof *worths);
    FOR_ROWS (row, household)
        worths[row].cents = (double)(household->cash_cents[row] - household->arrears_cents[row]);
    FOR_ROWS (row, title)
        worths[person_household(world, row_of(world, person, title->owner[row]))].cents +=
            (double)(title->value_cents[row] - title->mortgage_cents[row]);
    FOR_ROWS (row, &world->company) {
        Row owner = find_of(world, person, world->company.owner[row]);
        if (owner != NO_ROW && !world->company.parent[row])
            worths[person_household(world, owner)].cents += (double)world->company.worth_cents[row];
    }
    FOR_ROWS (row, person) {
        Worth *worth = &worths[person_household(world, row)];
        worth->cents += (double)person->savings_cents[row];
        worth->adults += is_adult(world, row);
    }
    FOR_ROWS (row, person) {
        Worth worth = worths[person_household(world, row)];
        person->wealth_cents[row] =
            is_adult(world, row)
                ? (int64_t)clamp(worth.cents / worth.adults, -(double)CENTS_MAX, (double)CENTS_MAX)
                : 0;
    }
    free(worths);
}
