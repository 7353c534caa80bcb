#include "sim/economy/player_founding.h"
#include "sim/economy/bank.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/freight.h"
#include "sim/economy/methods.h"
#include "sim/economy/treasury.h"
#include "sim/people/person.h"

/* A new company's first custom is at most this share of the town's. */
#define FIRST_SHARE 0.3
/* It costs this multiple of what advertising for as much would. */
#define FIRST_CUSTOM_PRICE 2.0
/* Fitting out premises that were built for other work costs this many years of the going wage. */
#define CONVERSION_YEARS 3.0

enum {
    STAKE_HALVINGS = 2
};

double stake_offered_cents(const World *world, const char *player)
{
    Row row = entrepreneur_named(world, player);
    double halvings =
        row == NO_ROW ? 0 : least(world->entrepreneur.bankruptcies[row], STAKE_HALVINGS);
    return (double)whole_cents(wage_years_cents(world, world->rules->entrepreneurs.stake) /
                               (1 << (int)halvings));
}

double first_productivity(const World *world, const ProcessRules *process)
{
    return equipment_to_be_had(world, process) *
           method_of_trade(world, (Row)(process - world->rules->process.items));
}

double first_custom(const World *world, const ProcessRules *process, Row building)
{
    double hands = world->rules->entrepreneurs.first_staff, town = 0;
    if (building != NO_ROW)
        hands = least(hands, building_places(world, building));
    FOR_EACH (output, &process->outputs)
        town = most(town, world->good.demand[output->good] / output->amount);
    return least(hands * USUAL_EFFICIENCY * first_productivity(world, process),
                 most(FIRST_SHARE * town, USUAL_EFFICIENCY));
}

/* As for whatever else goes up, only the materials are paid for. */
static double premises_cents(const World *world, const ProcessRules *process, Row building)
{
    if (building != NO_ROW)
        return ((int)building_use(world, building) != process->building) *
               wage_years_cents(world, CONVERSION_YEARS);
    Cost cost = building_cost(world, process->building, land_usual_m2(world, process->building));
    Row good = material_good(world);
    return good == NO_ROW ? 0 : cost.materials * world->good.price_cents[good];
}

double opening_price_cents(const World *world, const ProcessRules *process, Row building)
{
    return FIRST_CUSTOM_PRICE *
               custom_price_cents(world, process, first_custom(world, process, building)) +
           premises_cents(world, process, building);
}

double first_credit_cents(const World *world, const ProcessRules *process, Row building)
{
    return per_year(world,
                    first_custom(world, process, building) * shift_sales_cents(world, process)) /
           world->rules->economy.usual_markup * world->rules->firms.reserve_years;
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
                        const char *name, double price_cents)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    double shifts = first_custom(world, rules, building);
    double stake = stake_offered_cents(world, player);
    Row head = player_firm(world, player);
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
    firm_invest(world, head, price_cents);
    enterprise_begin(world, row, CUSTOM_PLANNED_FOR * shifts);
    world->company.custom[row] = least(shifts, AMOUNT_MAX);
    link_sites(world, row);
    want_spare_premises(world, world->building.kind[building]);
    world->entrepreneur.next_day[owner] = world_day(world) + 1;
    world->entrepreneur.wealth_cents[owner] = signed_cents(entrepreneur_wealth_cents(world, owner));
    world->world.opened[0]++;
    return row;
}
