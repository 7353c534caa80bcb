/* Companies that fail, or are given up. */
#include "sim/economy/enterprise.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"
#include "sim/economy/insurance.h"
#include "sim/economy/ownership.h"
#include "sim/people/person.h"

/* A trade loses no more than this share of its work to closures in a day. The rest are given time,
 * or a glut would leave nobody to make the next harvest. */
#define MOST_LOST 0.2
/* The loss, as a share of its costs, to which firms.giving_up_per_year applies. */
#define HEAVY_LOSS 0.2

enum {
    BUYERS_MAX = 8
};

static void sell_off(World *world, Row seller, Row buyer, const GoodList *goods, double share)
{
    /* A player could ask what they liked on the last day. */
    bool at_cost =
        company_is_players(world, seller) && goods == &company_process(world, seller)->outputs;
    FOR_EACH (item, goods) {
        Row from = stock_of(world, seller, item->good);
        double amount = world->stock.amount[from] * share;
        double cents =
            CLOSING_SALE_PRICE * (at_cost ? share * company_output_cents(world, seller, item)
                                          : amount * world->stock.price_cents[from]);
        amount_add(&world->stock.amount[from], -amount);
        amount_add(&world->stock.amount[stock_of(world, buyer, item->good)], amount);
        /* It is paid for with the credit that it gives, and is neither one's profit or loss. */
        amount_add(&world->company.stock_cents[buyer], cents);
        pay(world, TILL(buyer), TILL(seller), whole_cents(cents), MONEY_TAKEOVERS);
    }
}

/* Some rivals that stay open buy its stock, and plan for its customers. One player's company leaves
 * nothing to another's. */
static void pass_on_custom(World *world, Row closing, const Map *doomed)
{
    Rows rivals = {0};
    for (Row step = 1; step < world->company.rows.end && rivals.count < BUYERS_MAX; step++) {
        Row row = (closing + step) % world->company.rows.end;
        if (world->company.rows.id[row] && !map_get(doomed, row) &&
            world->company.process[row] == world->company.process[closing] &&
            !(company_is_players(world, row) && company_is_players(world, closing)) &&
            building_is_served(world, company_building(world, row)))
            vec_push(&rivals, row);
    }
    const ProcessRules *process = company_process(world, closing);
    double all = 0, unsold = 0;
    FOR_EACH (rival, &rivals) {
        all += company_renown(world, *rival);
        unsold += !company_is_players(world, *rival) * company_renown(world, *rival);
    }
    FOR_EACH (rival, &rivals) {
        double renown = company_renown(world, *rival);
        FOR_EACH (output, &process->outputs)
            amount_add(&world->stock.demand[stock_of(world, *rival, output->good)],
                       world->stock.demand[stock_of(world, closing, output->good)] * renown / all);
        /* No player is made to buy. */
        if (company_is_players(world, *rival))
            continue;
        sell_off(world, closing, *rival, &process->inputs, renown / unsold);
        sell_off(world, closing, *rival, &process->outputs, renown / unsold);
        unsold -= renown;
    }
    vec_free(&rivals);
}

/* Its buyers will pay the outside for these. */
static void collect_for_loads(World *world, Row closing)
{
    FOR_ROWS (row, &world->shipment) {
        if (world->shipment.seller[row] == world->company.rows.id[closing])
            pay(world, OUTSIDE, TILL(closing),
                whole_cents((double)world->shipment.price_cents[row]), MONEY_TAKEOVERS);
    }
}

static void sell_up_stock(World *world, const Closure *closures, size_t count)
{
    Map doomed = {0};
    for (size_t i = 0; i < count; i++)
        map_set(&doomed, closures[i].company, 1);
    for (size_t i = 0; i < count; i++) {
        Row row = closures[i].company;
        if (company_is_players(world, row))
            collect_for_loads(world, row);
        if (building_is_served(world, company_building(world, row)))
            pass_on_custom(world, row, &doomed);
    }
    map_free(&doomed);
}

void companies_wind_up(World *world, const Closure *closures, size_t count)
{
    sell_up_stock(world, closures, count);
    companies_close(world, closures, count);
    world->world.closed[0] += (uint32_t)count;
}

double company_patience_days(const World *world)
{
    return most(world->rules->economy.patience_days,
                floor(world->rules->clock.days_per_year / 4.0));
}

bool company_is_needed(const World *world, Row own)
{
    double work = 0;
    FOR_ROWS (row, &world->company)
        work += (world->company.process[row] == world->company.process[own]) *
                world->company.custom[row];
    return world->company.staff[own] > SMALL_STAFF && world->company.custom[own] > MOST_LOST * work;
}

/* Why it should close today, or NO_CAUSE. */
static Cause reason_to_close(const World *world, Row row)
{
    const CompanyTable *company = &world->company;
    const EconomyRules *rules = &world->rules->economy;
    Id id = company->rows.id[row];
    bool served = building_is_served(world, company_building(world, row));
    if (company->bad_days[row] >= company_patience_days(world) * (served ? 1 : 2))
        return company->means_cents[row] < 0 && served ? (Cause){REASON_NO_CASH, 0}
               : company->reason[row]                  ? cause_of(company, row)
                                                       : (Cause){REASON_FEW_ORDERS, 0};
    Luck luck = luck_today(world, "giving up a company", id);
    double loss = (double)-company->profit_cents[row] / company_costs_cents(world, row);
    if (served && luck_chance(&luck, least(loss / HEAVY_LOSS, 2) *
                                         per_day(world, world->rules->firms.giving_up_per_year)))
        return (Cause){REASON_LOSSES, id};
    bool unwanted = !company->parent[row] && company->staff[row] <= SMALL_STAFF &&
                    owner_retires(world, row) && luck_chance(&luck, rules->winding_up);
    return unwanted ? (Cause){REASON_OWNER_RETIRED, 0} : NO_CAUSE;
}

void enterprise_close(World *world, Slice slice)
{
    const CompanyTable *company = &world->company;
    double work[RULE_SECTIONS_MAX] = {0}, lost[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, company)
        work[company->process[row] - 1] +=
            building_is_served(world, company_building(world, row)) * company->custom[row];

    VEC(Closure) closures = {0};
    FOR_SLICE (row, company, slice) {
        Cause cause = company->school[row] || company_is_players(world, row)
                          ? NO_CAUSE
                          : reason_to_close(world, row);
        if (!cause.reason)
            continue;
        /* One that cannot work is no loss to its trade. */
        bool works = cause.reason == REASON_NO_CASH || cause.reason == REASON_LOSSES ||
                     cause.reason == REASON_OWNER_RETIRED || cause.reason == REASON_FEW_ORDERS;
        Row process = company->process[row] - 1;
        double own = works && work[process] > 0.1 ? company->custom[row] : 0;
        if (own > 0 && lost[process] + own > MOST_LOST * work[process] &&
            (lost[process] > 0 || own > work[process] / 2)) {
            if (cause.reason == REASON_NO_CASH && lost[process] == 0)
                firm_restructure(world, row);
            continue;
        }
        lost[process] += own;
        vec_push(&closures, (Closure){row, cause});
    }
    companies_wind_up(world, closures.items, closures.count);
    vec_free(&closures);
}

void company_lose_premises(World *world, Row company, Cause cause)
{
    Row old = company_building(world, company);
    Vacancies premises = {0};
    FOR_ROWS (row, &world->building) {
        if (building_use(world, row) == building_use(world, old) && building_is_vacant(world, row))
            vacancies_offer(&premises, world, row, row, 1);
    }
    Row building = world->company.school[company]
                       ? NO_ROW
                       : vacancies_take(&premises, building_point(world, old), 1);
    vacancies_free(&premises);
    if (company_is_players(world, company))
        news_tell(world, NO_ROW, building_point(world, old),
                  "%s's company %s has lost its premises, and %s",
                  text_of(world, company, player, company), text_of(world, company, name, company),
                  building == NO_ROW ? "has had to close" : "has moved");
    if (building == NO_ROW) {
        if (company_is_players(world, company) && cause.reason != REASON_FIRE)
            sell_up_stock(world, &(Closure){company, cause}, 1);
        companies_close(world, &(Closure){company, cause}, 1);
        world->world.closed[0]++;
        return;
    }
    FOR_ROWS (row, &world->stock) {
        if (cause.reason == REASON_FIRE &&
            world->stock.company[row] == world->company.rows.id[company])
            world->stock.amount[row] = 0;
    }
    if (cause.reason == REASON_FIRE)
        company_claim_insurance(world, company, 1);
    company_move(world, company, building);
    set_cause(&world->company, company, cause);
}
