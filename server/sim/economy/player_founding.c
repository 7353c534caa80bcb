#include "sim/economy/player_founding.h"
#include "common/text.h"
#include "sim/economy/bank.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/freight.h"
#include "sim/economy/savings.h"
#include "sim/people/person.h"

/* A new company's first custom is at most this share of the town's. */
#define FIRST_SHARE 0.3
/* A lease costs this many years of the going wage, and as much again for each worker put out. */
#define LEASE_YEARS 1.0
/* Fitting out premises that were built for other work, in the same years. */
#define CONVERSION_YEARS 3.0

enum {
    STAKE_HALVINGS = 2,
    /* More places than this make premises no better to begin in. */
    ROOMY_PLACES = 40,
};

double stake_offered_cents(const World *world, const char *player)
{
    Row row = entrepreneur_named(world, player);
    double halvings =
        row == NO_ROW ? 0 : least(world->entrepreneur.bankruptcies[row], STAKE_HALVINGS);
    return (double)whole_cents(wage_years_cents(world, world->rules->entrepreneurs.stake) /
                               (1 << (int)halvings));
}

double first_custom(const World *world, const ProcessRules *process, Row building)
{
    double hands = world->rules->entrepreneurs.first_staff, town = 0;
    if (building != NO_ROW)
        hands = least(hands, building_places(world, building));
    FOR_EACH (output, &process->outputs)
        town = most(town, world->good.demand[output->good] / output->amount);
    return least(hands * USUAL_EFFICIENCY, most(FIRST_SHARE * town, USUAL_EFFICIENCY));
}

Rows premises_vacant(const World *world)
{
    Rows vacant = {0};
    FOR_ROWS (row, &world->building) {
        if (building_is_vacant(world, row))
            vec_push(&vacant, row);
    }
    return vacant;
}

static double suitability(const World *world, const ProcessRules *process, Row building)
{
    return 10 * land_yield(world, process->land, building_point(world, building)) +
           least(building_places(world, building), ROOMY_PLACES) / ROOMY_PLACES +
           (process->building == BUILDING_SHOP) * world->building.land_value[building] / 255.0;
}

bool premises_can_house(const World *world, const ProcessRules *process, Row building)
{
    BuildingKind kind = world->building.kind[building];
    return (int)kind == process->building || kind == BUILDING_SHOP || kind == BUILDING_OFFICE ||
           kind == BUILDING_INDUSTRY || kind == BUILDING_FARM;
}

static bool suits(const World *world, const ProcessRules *process, Row building, bool converted)
{
    return converted ? premises_can_house(world, process, building)
                     : world->building.kind[building] == process->building;
}

/* Of the least profitable small company that is not the only one of its trade. */
static Row lease_for_sale(const World *world, const ProcessRules *process, bool converted)
{
    const CompanyTable *company = &world->company;
    Row weakest = NO_ROW;
    FOR_ROWS (row, company) {
        if (!company->owner[row] || company->staff[row] > SMALL_STAFF)
            continue;
        const GoodList *outputs = &company_process(world, row)->outputs;
        Row building = company_building(world, row);
        if (suits(world, process, building, converted) && building_is_served(world, building) &&
            outputs->count && world->good.makers[outputs->items[0].good] > 1 &&
            (weakest == NO_ROW || company->profit_cents[row] < company->profit_cents[weakest]))
            weakest = row;
    }
    return weakest == NO_ROW ? NO_ROW : company_building(world, weakest);
}

static Row best_vacant(const World *world, const ProcessRules *process, const Rows *vacant,
                       bool converted)
{
    Row best = NO_ROW;
    double highest = -INFINITY;
    FOR_EACH (building, vacant) {
        double score = suits(world, process, *building, converted)
                           ? suitability(world, process, *building)
                           : -INFINITY;
        if (score > highest) {
            best = *building;
            highest = score;
        }
    }
    return best;
}

Row premises_best(const World *world, const ProcessRules *process, const Rows *vacant)
{
    Row best = NO_ROW;
    for (int converted = 0; converted < 2 && best == NO_ROW; converted++)
        best = best_vacant(world, process, vacant, converted);
    for (int converted = 0; converted < 2 && best == NO_ROW; converted++)
        best = lease_for_sale(world, process, converted);
    return best;
}

static double fitting_out_cents(const World *world, const ProcessRules *process, Row building)
{
    bool converted = building != NO_ROW && !suits(world, process, building, false);
    return custom_price_cents(world, process, first_custom(world, process, building)) +
           converted * wage_years_cents(world, CONVERSION_YEARS);
}

static double lease_cents(const World *world, Row building)
{
    Row tenant = find_of(world, company, world->building.company[building]);
    return tenant == NO_ROW
               ? 0
               : wage_years_cents(world, LEASE_YEARS) * (1 + world->company.staff[tenant]);
}

double opening_price_cents(const World *world, const ProcessRules *process, Row building)
{
    return fitting_out_cents(world, process, building) +
           (building == NO_ROW ? 0 : lease_cents(world, building));
}

double first_credit_cents(const World *world, const ProcessRules *process, Row building)
{
    return per_year(world,
                    first_custom(world, process, building) * shift_sales_cents(world, process)) /
           world->rules->economy.usual_markup * world->rules->firms.reserve_years;
}

/* Returns who is owed for the lease, or NO_ROW. */
static Row put_out_tenant(World *world, Row building)
{
    Row tenant = find_of(world, company, world->building.company[building]);
    if (tenant == NO_ROW)
        return NO_ROW;
    Row owner = find_of(world, person, world->company.owner[tenant]);
    companies_wind_up(world, &(Closure){tenant, {REASON_OWNER_CLOSED, 0}}, 1);
    return owner;
}

static void stake_firm(World *world, Row head, Row owner, double stake_cents, double credit_cents)
{
    CompanyTable *company = &world->company;
    company->stake_cents[head] = whole_cents(stake_cents);
    bank_lend(world, TILL(head), &company->debt_cents[head], company->stake_cents[head]);
    if (company->debt_cents[head])
        company->credit_cents[head] = company->debt_cents[head] + whole_cents(credit_cents);
    world->entrepreneur.stakes[owner]++;
}

/* Those of a firm's companies that have chosen no supplier buy from one another. */
static void link_sites(World *world, Row opened)
{
    Rows sites = firm_sites(world, company_head(world, opened));
    FOR_EACH (site, &sites) {
        const Row pairs[][2] = {{*site, opened}, {opened, *site}};
        for (size_t i = 0; *site != opened && i < COUNT_OF(pairs); i++) {
            FOR_EACH (output, &company_process(world, pairs[i][1])->outputs) {
                Row input = company_input(world, pairs[i][0], output->good);
                if (input != NO_ROW && preferred_stock(world, input) == NO_ROW)
                    stock_prefer(world, input, pairs[i][1]);
            }
        }
    }
    vec_free(&sites);
}

/* So that the next founder need not wait for midnight. */
static void want_spare_premises(World *world, BuildingKind kind)
{
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == kind &&
            (building_is_vacant(world, row) || world->building.state[row] == STATE_SITE))
            return;
    }
    if (kind != BUILDING_CLINIC && !world->demand.wanted[kind])
        world->demand.wanted[kind] = 1;
}

Row player_open_company(World *world, const char *player, Row process, Row building,
                        const char *name)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    double shifts = first_custom(world, rules, building), lease = lease_cents(world, building);
    double stake = stake_offered_cents(world, player);
    Row tenant = put_out_tenant(world, building), head = player_firm(world, player);
    Row owner = entrepreneur_enrol(world, player);
    Row row = company_open_for(world, player, process, building, name);
    if (head == NO_ROW) {
        head = row;
        stake_firm(world, head, owner, stake, first_credit_cents(world, rules, building));
        company_note(world, row, COMPANY_FOUNDED, 0, player, 0);
    } else {
        company_join_firm(world, row, head);
        company_note(world, head, COMPANY_OPENED_SITE, world->company.rows.id[row],
                     text_of(world, company, name, row), 0);
    }
    firm_invest(world, head, fitting_out_cents(world, rules, building));
    firm_raise(world, head, lease);
    if (tenant != NO_ROW)
        savings_deposit(world, tenant,
                        pay(world, TILL(head), PURSE(person_household(world, tenant)),
                            whole_cents(lease), MONEY_TAKEOVERS));
    enterprise_begin(world, row, shifts);
    link_sites(world, row);
    want_spare_premises(world, world->building.kind[building]);
    world->entrepreneur.next_day[owner] = world_day(world) + 1;
    world->entrepreneur.wealth_cents[owner] = signed_cents(entrepreneur_wealth_cents(world, owner));
    world->world.opened[0]++;
    return row;
}
