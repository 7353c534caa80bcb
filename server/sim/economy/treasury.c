#include "sim/economy/treasury.h"
#include "sim/economy/economy.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/shopping.h"
#include "sim/economy/upkeep.h"
#include "sim/people/person.h"
#include "world/prices.h"

#define REBATE 0.2
#define OVERDRAFT_DAYS 2.0
#define MEMORY 0.3

Cost road_cost(const World *world, double length_m, double width_m, bool bridge)
{
    const PriceRules *rules = &world->rules->price;
    return cost_scaled((Cost){rules->road_materials_per_m2, rules->road_labour_days_per_m2},
                       length_m * width_m * (bridge ? rules->bridge_factor : 1));
}

Cost car_park_cost(const World *world, uint32_t places)
{
    return road_cost(world, places, world->rules->parking.m2_per_place, false);
}

Cost track_cost(const World *world, TrackLevel level, TrackWay way, double length_m)
{
    const RailRules *rules = &world->rules->rail;
    const double factors[TRACK_LEVELS] = {1, rules->bridge_factor, rules->tunnel_factor,
                                          rules->street_factor};
    return cost_scaled((Cost){rules->track_materials_per_m, rules->track_labour_days_per_m},
                       length_m * factors[level] *
                           (way == TRACK_DOUBLE ? rules->double_factor : 1));
}

Cost street_rails_cost(const World *world, Row link)
{
    return track_cost(world, TRACK_STREET, world->link.oneway[link] ? TRACK_SINGLE : TRACK_DOUBLE,
                      world->link.length_m[link]);
}

Cost station_cost(const World *world, TrackLevel level)
{
    return track_cost(world, level, TRACK_SINGLE, world->rules->rail.station_m);
}

Cost shell_cost(const World *world, BuildingKind kind, double floor_m2)
{
    const LandRules *rules = &world->rules->land;
    return cost_scaled((Cost){rules->materials_per_m2, rules->labour_days_per_m2},
                       floor_m2 * (kind == BUILDING_PARK ? 0.5 : 1));
}

Cost building_cost(const World *world, BuildingKind kind, double floor_m2)
{
    Cost cost = shell_cost(world, kind, floor_m2);
    cost.labour_days *= kind_is_public(kind) ? world->rules->price.public_factor : 1;
    return cost;
}

int64_t cost_cents(const World *world, Cost cost)
{
    Row good = material_good(world);
    return whole_cents(cost.labour_days * world->world.wage_cents[0] +
                       (good == NO_ROW ? 0 : cost.materials * world->good.world_price_cents[good]));
}

double cost_labour_days(const World *world, Cost cost)
{
    return cost.labour_days +
           (double)cost_cents(world, (Cost){cost.materials, 0}) / first_wage_cents(world);
}

Cost outlay_cost(const World *world, double cents)
{
    return (Cost){0, cents * economy_of(world)->stores_share / world->world.wage_cents[0]};
}

double least_reserve_cents(const World *world)
{
    return world->rules->district.least_reserve * 100 * world->world.wage_cents[0] /
           first_wage_cents(world);
}

double treasury_reserve_cents(const World *world, Row district)
{
    return most(least_reserve_cents(world),
                world->rules->district.reserve_days * world->district.outlay_cents[district]);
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

typedef struct {
    int64_t builders_cents;
    uint32_t residents;
    Row some_home;
} Books;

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
                     : !has_job(world, row) || in_need                ? rules->jobless_rations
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
    debt_charge_interest(world, row);
    int64_t residents = books->residents;
    if (residents == 0) {
        pay(world, WORKS(row), OUTSIDE, books->builders_cents, MONEY_BUILDERS);
        return (Shares){0};
    }
    Cost upkeep = upkeep_budgeted(world, row);
    double met = economy_of(world)->levy
                     ? economy_of(world)->levy(world, market, row, books->some_home, upkeep)
                     : 1;
    upkeep_note_paid(world, row, met);
    pay(world, WORKS(row), TREASURY(row), books->builders_cents % residents, MONEY_WORKS);
    /* A steward may be saving up. */
    double spare = district_has_steward(world, row)
                       ? 0
                       : (double)(district->treasury_cents[row] - district->debt_cents[row]) -
                             2 * treasury_reserve_cents(world, row);
    return (Shares){cost_cents(world, upkeep) / residents, books->builders_cents / residents,
                    whole_cents(REBATE * spare) / residents};
}

static void review_budget(World *world, Row row)
{
    static const Category running[] = {MONEY_SUPPORT,  MONEY_TEACHERS,  MONEY_CARE,
                                       MONEY_UPKEEP,   MONEY_MATERIALS, MONEY_BAD_DEBTS,
                                       MONEY_INTEREST, MONEY_HOUSING,   MONEY_SUBSIDIES,
                                       MONEY_TRANSIT,  MONEY_FARES};
    DistrictTable *district = &world->district;
    double outlay = 0;
    for (size_t i = 0; i < COUNT_OF(running); i++)
        outlay -= (double)world->flow.today_cents[flow_row(row, running[i])];
    /* Services that have stopped are still owed. */
    if (!treasury_is_empty(world, row))
        amount_add(&district->outlay_cents[row], MEMORY * (outlay - district->outlay_cents[row]));
    amount_add(&district->income_cents[row],
               MEMORY * (district->income_today_cents[row] - district->income_cents[row]));
    district->taxed_percent[row] =
        clamp(100 * (double)world->flow.today_cents[flow_row(row, MONEY_TAX)] /
                  most(district->income_today_cents[row], 1),
              0, 100);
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
    upkeep_survey(world);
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
