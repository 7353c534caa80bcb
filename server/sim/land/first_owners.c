#include "sim/land/first_owners.h"
#include "sim/economy/bank.h"
#include "sim/economy/commuters.h"
#include "sim/economy/economy.h"
#include "sim/economy/pay.h"
#include "sim/economy/rents.h"
#include "sim/economy/savings.h"
#include "sim/economy/shopping.h"
#include "sim/economy/wealth.h"
#include "sim/land/rent_levels.h"
#include "sim/land/sales.h"
#include "sim/people/person.h"

/* Of those who have been able to save the deposit, the share who own their home. */
#define OWNING 0.75
/* Of what is let, the share that landlords have bought from the district. */
#define PRIVATELY_LET 0.9

enum {
    FIRST_BUYING_YEARS = 24,
    /* A block is sold in lots of about this many places. */
    LOT_PLACES = 4,
};

typedef struct {
    World *world;
    Luck luck;
    double *means; /* By person: what they have been able to put by. */
    double *odds;  /* By person: the sum, up to them, of the odds of being a landlord. */
} Past;

static void add_income(World *world, Row person, double day_cents)
{
    cents_add(&world->person.income_cents[person], whole_cents(per_year(world, day_cents)));
    cents_add(&world->household.income_cents[person_household(world, person)],
              whole_cents(day_cents));
}

static void recall_earnings(World *world)
{
    SupportRates rates = treasury_support_rates(world);
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        add_income(world, row,
                   world->person.gateway[row] ? ATTENDANCE * job_beyond_pay_cents(world, row)
                   : company == NO_ROW
                       ? (double)treasury_support_cents(world, row, rates)
                       : ATTENDANCE *
                             person_efficiency(world, row, company_process(world, company)) *
                             pay_per_shift_cents(world, row, company));
    }
    FOR_ROWS (row, &world->company) {
        Row owner = find_of(world, person, world->company.owner[row]);
        if (owner != NO_ROW)
            add_income(world, owner, (double)world->company.profit_cents[row]);
    }
}

static void weigh_means(Past *past)
{
    const World *world = past->world;
    double ration = ration_cents(world), odds = 0;
    for (Row row = 0; row < world->person.rows.end; row++) {
        if (world->person.rows.id[row])
            past->means[row] = savings_of_a_life_cents(world, row, ration);
        past->odds[row] = odds += past->means[row] * sqrt(past->means[row]);
    }
}

static void recall_purchase(Past *past, Row household, Row head)
{
    World *world = past->world;
    const PropertyRules *rules = &world->rules->property;
    Row home = household_home(world, household),
        partner = find_of(world, person, world->person.partner[head]);
    double share = household_share(world, household),
           price = share * world->building.price_cents[home];
    double means = past->means[head] + (partner == NO_ROW ? 0 : past->means[partner]);
    if (!building_is_for_sale(world, home) || means < rules->deposit * price ||
        !luck_chance(&past->luck, OWNING))
        return;
    double years =
        (world->person.age[head] - FIRST_BUYING_YEARS) * luck_between(&past->luck, 0.2, 1);
    double owed =
        is_of_working_age(world, head) ? clamp(1 - years / rules->mortgage_years, 0, 1) : 0;
    home_convey(world, head, share, whole_cents(owed * (1 - rules->deposit) * price));
}

static Row draw_landlord(Past *past)
{
    Row low = 0, high = past->world->person.rows.end - 1;
    double drawn = luck_share(&past->luck) * past->odds[high];
    while (low < high) {
        Row middle = low + (high - low) / 2;
        if (past->odds[middle] > drawn)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void recall_landlords(Past *past)
{
    World *world = past->world;
    Tenures tenures = tenures_take(world, WHOLE);
    FOR_ROWS (building, &world->building) {
        if (!building_is_for_sale(world, building) || !building_is_worth_letting(world, building))
            continue;
        double share = tenures_public_share(&tenures, world, building);
        int lots =
            building_is_home(world, building)
                ? (int)least(ceil(share * building_places(world, building) / LOT_PLACES), 1000)
                : 1;
        for (int lot = 0; share > CRUMB && lot < lots; lot++) {
            Row landlord = draw_landlord(past);
            if (past->means[landlord] > 0 && luck_chance(&past->luck, PRIVATELY_LET))
                title_add(world, building, landlord, share / lots);
        }
    }
    tenures_free(&tenures);
}

static void recall_rents(World *world)
{
    Tenures tenures = tenures_take(world, WHOLE);
    double *rents = memory_new(world->building.rows.end, sizeof *rents),
           *let = memory_new(world->building.rows.end, sizeof *let);
    FOR_ROWS (row, &world->household) {
        rent_assess(world, &tenures, row);
        rents[household_home(world, row)] += (double)world->household.rent_cents[row];
        let[household_home(world, row)] -=
            world->household.owned[row] * household_share(world, row);
    }
    FOR_ROWS (row, &world->company)
        rents[company_building(world, row)] += premises_rent_cents(world, row);
    FOR_ROWS (title, &world->title) {
        Row building = row_of(world, building, world->title.building[title]);
        double cents = rents[building] * tenures_let_share(&tenures, world, title) /
                       most(1 + let[building], CRUMB);
        add_income(world, title_owner(world, title), cents);
        /* A day's rents count towards the next day's income. */
        cents_add(&world->person.earned_cents[title_owner(world, title)], whole_cents(cents));
    }
    free(rents);
    free(let);
    tenures_free(&tenures);
}

static void recall_savings(Past *past)
{
    World *world = past->world;
    double means = 0, deposits = (double)world->world.bank_cents[0] + bank_loans_cents(world);
    FOR_ROWS (row, &world->person)
        means += past->means[row];
    FOR_ROWS (row, &world->person)
        world->person.savings_cents[row] =
            whole_cents(deposits * past->means[row] / most(means, 1));
}

static void recall_property(World *world)
{
    Past past = {world, luck_for(world_seed(world), "first owners", 0, 0),
                 memory_new(world->person.rows.end, sizeof *past.means),
                 memory_new(world->person.rows.end, sizeof *past.odds)};
    weigh_means(&past);
    Census households = census_of_households(world, WHOLE);
    FOR_ROWS (row, &world->household) {
        Row head = household_head(world, census_members(&households, row));
        if (head != NO_ROW)
            recall_purchase(&past, row, head);
    }
    census_free(&households);
    recall_landlords(&past);
    recall_rents(world);
    recall_savings(&past);
    free(past.means);
    free(past.odds);
}

void property_found(World *world)
{
    if (world->world.thrift[0] > 0)
        return;
    if (economy_of(world)->has_accounts && world->person.rows.count) {
        recall_earnings(world);
        rents_set(world);
        recall_property(world);
        wealth_count(world);
    }
    bank_open(world);
}
