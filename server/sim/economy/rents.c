#include "sim/economy/rents.h"
#include "sim/economy/bank.h"
#include "sim/economy/economy.h"
#include "sim/economy/savings.h"
#include "sim/economy/shopping.h"
#include "sim/people/biography.h"

/* A rent over this multiple of the town's mean is a cause of arrears by itself. */
#define DEAR 1.1
/* Landlords give up on what is owed beyond this multiple of their patience. */
#define MOST_ARREARS 2.0

typedef struct {
    Account from;
    int64_t cents;
} Payment;

typedef struct {
    World *world;
    Tenures tenures;
    double ration_cents;
    VEC(Payment) payments; /* For one building. */
} Collection;

double building_used_share(const World *world, Row row)
{
    const BuildingTable *building = &world->building;
    if (building_is_home(world, row))
        return home_share(world, row, building->residents[row]);
    if (!building->company[row])
        return 0;
    BuildingKind kind = building_use(world, row);
    double used_m2 =
        most(land_usual_m2(world, kind),
             world->rules->building[kind].m2_per_person *
                 company_workers(world, row_of(world, company, building->company[row])));
    return least(used_m2 / most(building_floor_m2(world, row), 1), 1);
}

double premises_rent_cents(const World *world, Row company)
{
    Row building = company_building(world, company);
    return world->building.rent_cents[building] * building_used_share(world, building);
}

void rent_assess(World *world, const Tenures *tenures, Row row)
{
    HouseholdTable *household = &world->household;
    double share = household_share(world, row);
    household->owned[row] = least(tenures->own[row] / share, 1);
    household->rent_cents[row] =
        whole_cents(world->building.rent_cents[household_home(world, row)] * share *
                    (1 - household->owned[row]));
}

static double patience_days(const World *world)
{
    return per_year(world, world->rules->rent.patience_years);
}

bool rent_is_overdue(const World *world, Row household)
{
    return (double)world->household.arrears_cents[household] >
           patience_days(world) * (double)world->household.rent_cents[household];
}

static void note_cause(World *world, Row household, Cause cause)
{
    cause_store(&world->household.home_reason[household],
                &world->household.home_reason_id[household], cause);
}

static void pay_housing_support(Collection *collection, Row row, Row home)
{
    World *world = collection->world;
    const HouseholdTable *household = &world->household;
    Row district = building_district(world, home);
    double members = household->members[row];
    double covered =
        least((double)household->rent_cents[row], members * world->world.rent_cents[0]);
    double means =
        most((double)household->income_cents[row] - members * collection->ration_cents, 0);
    pay(world, TREASURY(district), PURSE(row),
        whole_cents((covered - world->rules->rent.support_above * means) *
                    least(treasury_support_share(world, district), 1)),
        MONEY_HOUSING);
}

static void charge_household(Collection *collection, Row row, Row home)
{
    World *world = collection->world;
    HouseholdTable *household = &world->household;
    rent_assess(world, &collection->tenures, row);
    pay_housing_support(collection, row, home);
    double rent = (double)household->rent_cents[row],
           due = rent + (double)household->arrears_cents[row];
    int64_t paid =
        whole_cents(least(due, household_spare_cents(world, row, collection->ration_cents)));
    vec_push(&collection->payments, (Payment){PURSE(row), paid});
    household->arrears_cents[row] =
        whole_cents(least(due - (double)paid, MOST_ARREARS * most(patience_days(world), 1) * rent));
    if (household->arrears_cents[row])
        note_cause(world, row,
                   place_rent_cents(world, home) > DEAR * world->world.rent_cents[0]
                       ? (Cause){REASON_HIGH_RENT, household->home[row]}
                       : (Cause){REASON_LOW_INCOME, household->rows.id[row]});
    else if (year_ends(world))
        note_cause(world, row, NO_CAUSE);
}

/* Each owner gets the part of the rents that they have of what is let. */
static void pay_owners(Collection *collection, Row building)
{
    World *world = collection->world;
    Members titles = census_members(&collection->tenures.titles, building);
    double rents = 0, let = tenures_public_share(&collection->tenures, world, building);
    FOR_EACH (payment, &collection->payments)
        rents += (double)payment->cents;
    if (rents == 0)
        return;
    FOR_EACH (title, &titles)
        let += tenures_let_share(&collection->tenures, world, *title);
    size_t next = 0;
    FOR_EACH (title, &titles) {
        int64_t due = whole_cents(rents * tenures_let_share(&collection->tenures, world, *title) /
                                  most(let, CRUMB));
        while (due > 0 && next < collection->payments.count) {
            Payment *payment = &collection->payments.items[next];
            int64_t cents = due < payment->cents ? due : payment->cents;
            pay_income(world, payment->from, title_owner(world, *title), cents, MONEY_RENT);
            due -= cents;
            next += (payment->cents -= cents) == 0;
        }
    }
    Row district = building_district(world, building),
        landlord = building_landlord(world, building);
    FOR_EACH (payment, &collection->payments)
        pay(world, payment->from, landlord == NO_ROW ? TREASURY(district) : WALLET(landlord),
            payment->cents, MONEY_RENT);
    if (landlord != NO_ROW)
        pay(world, WALLET(landlord), TREASURY(district),
            whole_cents(rents * world->district.tax_percent[district] / 100), MONEY_TAX);
}

static void repossess(World *world, Row title, Row building)
{
    Row owner = title_owner(world, title);
    if (title_is_owners_home(world, title)) {
        char *name = building_title(world, building);
        biography_note(world, owner, LIFE_LOST_HOME, world->title.building[title], name);
        free(name);
        world->household.owned[person_household(world, owner)] = 0;
    }
    title_sell_to_district(world, title);
}

static void charge_mortgage(Collection *collection, Row row, Row building)
{
    World *world = collection->world;
    TitleTable *title = &world->title;
    Row owner = title_owner(world, row), household = person_household(world, owner);
    int64_t instalment = bank_instalment_cents(world, row);
    double lacking = (double)instalment +
                     per_day(world, bank_rate(world)) * (double)title->mortgage_cents[row] -
                     household_spare_cents(world, household, collection->ration_cents);
    if (lacking <= (double)savings_cents(world, owner)) {
        savings_draw(world, owner, PURSE(household), whole_cents(lacking), MONEY_SAVINGS);
        bank_charge(world, PURSE(household), title->mortgage_cents[row]);
        bank_repay(world, PURSE(household), &title->mortgage_cents[row], instalment);
        title->missed_days[row] -= title->missed_days[row] > 0;
        return;
    }
    if (title_is_owners_home(world, row))
        note_cause(world, household, (Cause){REASON_MORTGAGE, world->household.rows.id[household]});
    if (++title->missed_days[row] > patience_days(world))
        repossess(world, row, building);
}

void rents_collect(World *world, Slice slice)
{
    if (!economy_of(world)->has_accounts)
        return;
    Collection collection = {world, tenures_take(world, slice),
                             .ration_cents = ration_cents(world)};
    FOR_SLICE (building, &world->building, slice) {
        Members households = census_members(&collection.tenures.households, building),
                titles = census_members(&collection.tenures.titles, building);
        Row company = find_of(world, company, world->building.company[building]);
        collection.payments.count = 0;
        FOR_EACH (household, &households)
            charge_household(&collection, *household, building);
        if (company != NO_ROW)
            vec_push(&collection.payments,
                     (Payment){TILL(company), whole_cents(premises_rent_cents(world, company))});
        pay_owners(&collection, building);
        FOR_EACH (title, &titles) {
            if (world->title.mortgage_cents[*title])
                charge_mortgage(&collection, *title, building);
        }
    }
    vec_free(&collection.payments);
    tenures_free(&collection.tenures);
}
