#include "sim/economy/treasury.h"
#include "sim/economy/economy.h"
#include "sim/economy/shopping.h"
#include "sim/people/person.h"
#include "world/prices.h"
#include "world/roads.h"

#define REBATE 0.2
#define OVERDRAFT_DAYS 2.0
#define MEMORY 0.3
/* Of the roads that a map brought, a district keeps up no more than this for each resident. */
#define INHERITED_M2 100.0

Cost road_cost(const World *world, double length_m, double width_m, bool bridge)
{
    const PriceRules *rules = &world->rules->price;
    return cost_scaled((Cost){rules->road_materials_per_m2, rules->road_labour_days_per_m2},
                       length_m * width_m * (bridge ? rules->bridge_factor : 1));
}

Cost building_cost(const World *world, BuildingKind kind, double floor_m2)
{
    const LandRules *rules = &world->rules->land;
    return cost_scaled((Cost){rules->materials_per_m2, rules->labour_days_per_m2},
                       floor_m2 * (kind == BUILDING_PARK ? 0.5 : 1));
}

int64_t cost_cents(const World *world, Cost cost)
{
    Row good = material_good(world);
    return whole_cents(cost.labour_days * first_wage_cents(world) +
                       (good == NO_ROW ? 0 : cost.materials * world->good.world_price_cents[good]));
}

double treasury_reserve_cents(const World *world, Row district)
{
    const DistrictRules *rules = &world->rules->district;
    return most(rules->least_reserve * 100,
                rules->reserve_days * world->district.outlay_cents[district]);
}

bool treasury_is_empty(const World *world, Row district)
{
    return (double)-world->district.treasury_cents[district] >
           OVERDRAFT_DAYS * world->district.outlay_cents[district];
}

double treasuries_income_cents(const World *world)
{
    double cents = 0;
    FOR_ROWS (row, &world->district)
        cents += world->district.income_cents[row];
    return cents;
}

double treasury_support_share(const World *world, Row district)
{
    return treasury_is_empty(world, district) ? 0
                                              : world->district.support_percent[district] / 100.0;
}

int64_t treasury_credit_cents(const World *world, Row district)
{
    const DistrictRules *rules = &world->rules->district;
    return whole_cents(most(rules->least_reserve * 100,
                            rules->credit_days * world->district.income_cents[district]));
}

typedef struct {
    Cost kept_up;
    double inherited_m2;
    int64_t builders_cents;
    uint32_t residents;
    Row some_home;
} Books;

static void survey_property(const World *world, Books *books)
{
    const LinkTable *link = &world->link;
    FOR_ROWS (row, link) {
        Books *own = &books[district_at(world, segment_at(link_segment(world, row), 0.5))];
        if (link->deed[row])
            own->kept_up =
                cost_sum(own->kept_up, road_cost(world, link->length_m[row],
                                                 link_width_m(world, row), link->bridge[row]));
        else
            own->inherited_m2 += link->length_m[row] * link_width_m(world, row);
    }
    const BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        BuildingKind kind = building->kind[row];
        Books *own = &books[building_district(world, row)];
        if (building_is_open(world, row) &&
            (kind == BUILDING_SCHOOL || kind == BUILDING_CLINIC || kind == BUILDING_PARK))
            own->kept_up = cost_sum(
                own->kept_up,
                building_cost(world, kind,
                              least(building->area_m2[row] * building->floors[row], 3000)));
    }
    /* A line is kept up by the district of its first stop. */
    Id last_line = 0;
    FOR_ROWS (stop, &world->bus_stop) {
        Books *own = &books[district_at(
            world, (Point){world->bus_stop.x_m[stop], world->bus_stop.y_m[stop]})];
        Row line = row_of(world, bus_line, world->bus_stop.line[stop]);
        if (world->bus_stop.line[stop] != last_line)
            own->kept_up.labour_days +=
                world->bus_line.buses[line] * world->rules->price.bus_labour_days;
        last_line = world->bus_stop.line[stop];
    }
}

/* The builders are paid once a deed can no longer be undone. */
static void settle_deeds(World *world, Books *books)
{
    DeedTable *deed = &world->deed;
    FOR_ROWS (row, deed) {
        if (deed->state[row] == DEED_OPEN &&
            world_day(world) + 1 >= deed->day[row] + DEED_OPEN_DAYS) {
            deed->state[row] = DEED_PAID;
            books[district_row(deed->district[row])].builders_cents += deed->price_cents[row];
        }
    }
}

SupportRates treasury_support_rates(const World *world)
{
    double ration = ration_cents(world),
           income = treasuries_income_cents(world) / most(world->person.rows.count, 1);
    return (SupportRates){ration, most(ration, world->rules->district.support_of_income * income)};
}

int64_t treasury_support_cents(const World *world, Row row, SupportRates rates)
{
    const DistrictRules *rules = &world->rules->district;
    const PersonTable *person = &world->person;
    Row household = person_household(world, row);
    /* A worker whose household is down to tomorrow's food money gets what the jobless do. */
    bool in_need = (double)world->household.cash_cents[household] <
                   1.2 * rates.ration_cents * world->household.members[household];
    double rations = person->age[row] < world->rules->work.from_years ? rules->child_rations
                     : !is_of_working_age(world, row)                 ? rules->pension_rations
                     : !person->company[row] || in_need               ? rules->jobless_rations
                                                                      : 0;
    return whole_cents(
        rations * (is_adult(world, row) ? rates.adult_cents : rates.ration_cents) *
        treasury_support_share(world, building_district(world, person_home(world, row))));
}

void treasuries_pay_support(World *world, Slice slice)
{
    SupportRates rates = treasury_support_rates(world);
    FOR_SLICE (row, &world->person, slice)
        pay_earnings(world, TREASURY(building_district(world, person_home(world, row))), row,
                     treasury_support_cents(world, row, rates), MONEY_SUPPORT);
}

/* What each resident of a district gets today. Whatever does not divide evenly stays where it is.
 */
typedef struct {
    int64_t upkeep, builders, rebate;
} Shares;

static Shares share_out(World *world, Market *market, Row row, Books *books)
{
    DistrictTable *district = &world->district;
    const DistrictRules *rules = &world->rules->district;
    pay(world, TREASURY(row), OUTSIDE,
        whole_cents((double)district->debt_cents[row] * per_day(world, rules->interest_per_day)),
        MONEY_INTEREST);
    int64_t residents = books->residents;
    if (residents == 0) {
        pay(world, WORKS(row), OUTSIDE, books->builders_cents, MONEY_BUILDERS);
        return (Shares){0};
    }
    Cost inherited =
        road_cost(world, least(books->inherited_m2, INHERITED_M2 * (double)residents), 1, false);
    Cost upkeep = cost_scaled(cost_sum(books->kept_up, inherited), rules->upkeep_per_day);
    if (economy_of(world)->levy)
        economy_of(world)->levy(world, market, row, books->some_home, upkeep);
    pay(world, WORKS(row), TREASURY(row), books->builders_cents % residents, MONEY_WORKS);
    double spare = (double)(district->treasury_cents[row] - district->debt_cents[row]) -
                   2 * treasury_reserve_cents(world, row);
    return (Shares){cost_cents(world, upkeep) / residents, books->builders_cents / residents,
                    whole_cents(REBATE * spare) / residents};
}

static void review_budget(World *world, Row row)
{
    static const Category running[] = {MONEY_SUPPORT,  MONEY_TEACHERS,  MONEY_CARE,
                                       MONEY_UPKEEP,   MONEY_MATERIALS, MONEY_BAD_DEBTS,
                                       MONEY_INTEREST, MONEY_HOUSING};
    DistrictTable *district = &world->district;
    double outlay = 0;
    for (size_t i = 0; i < COUNT_OF(running); i++)
        outlay -= (double)world->flow.today_cents[flow_row(row, running[i])];
    /* Services that have stopped are still owed. */
    if (!treasury_is_empty(world, row))
        amount_add(&district->outlay_cents[row], MEMORY * (outlay - district->outlay_cents[row]));
    amount_add(&district->income_cents[row],
               MEMORY * (district->income_today_cents[row] - district->income_cents[row]));
    district->income_today_cents[row] = 0;
}

void treasuries_close_day(World *world)
{
    const HouseholdTable *household = &world->household;
    Books books[DISTRICTS_MAX] = {0};
    FOR_ROWS (row, household) {
        Books *own = &books[building_district(world, household_home(world, row))];
        own->residents += household->members[row];
        own->some_home = household_home(world, row);
    }
    survey_property(world, books);
    settle_deeds(world, books);

    Market *market = market_open(world);
    Shares shares[DISTRICTS_MAX] = {0};
    FOR_ROWS (row, &world->district)
        shares[row] = share_out(world, market, row, &books[row]);
    market_close(market);
    FOR_ROWS (row, household) {
        Row district = building_district(world, household_home(world, row));
        int64_t members = household->members[row];
        pay(world, TREASURY(district), PURSE(row), shares[district].upkeep * members, MONEY_UPKEEP);
        pay(world, WORKS(district), PURSE(row), shares[district].builders * members,
            MONEY_BUILDERS);
        pay(world, TREASURY(district), PURSE(row), shares[district].rebate * members, MONEY_REBATE);
    }
    FOR_ROWS (row, &world->district)
        review_budget(world, row);
}
