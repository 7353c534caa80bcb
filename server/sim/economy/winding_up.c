/* Companies that fail, or whose owner goes. */
#include "sim/economy/enterprise.h"
#include "sim/economy/market.h"
#include "sim/people/person.h"

/* What rivals pay for a closing company's stock, as a share of its price. */
#define SALE_PRICE 0.8

enum {
    BUYERS_MAX = 8,
    /* Of a trade's companies, about one in so many fails in a day. The rest are given time, or a
     * glut would leave nobody to make the next harvest. */
    ONE_FAILURE_IN = 25,
};

/* The best of the staff takes over. */
static void find_successors(World *world, const Map *orphaned)
{
    CompanyTable *company = &world->company;
    FOR_ROWS (row, &world->person) {
        if (!world->person.company[row] || !map_get(orphaned, world->person.company[row]))
            continue;
        Row own = row_of(world, company, world->person.company[row]);
        Row rival = find_of(world, person, company->owner[own]);
        const ProcessRules *process = company_process(world, own);
        if (rival == NO_ROW || world->person.company[rival] != world->person.company[row] ||
            person_level(world, row, process) > person_level(world, rival, process))
            company->owner[own] = world->person.rows.id[row];
    }
}

static void sell_off(World *world, Row seller, Row buyer, const GoodList *goods, double share)
{
    FOR_EACH (item, goods) {
        Row from = stock_of(world, seller, item->good);
        double amount = world->stock.amount[from] * share;
        amount_add(&world->stock.amount[from], -amount);
        amount_add(&world->stock.amount[stock_of(world, buyer, item->good)], amount);
        /* Nobody goes into debt for it, or one failure would bring down the next. */
        double cents = least(amount * world->stock.price_cents[from] * SALE_PRICE,
                             most((double)world->company.cash_cents[buyer], 0) / 2);
        pay(world, TILL(buyer), TILL(seller), whole_cents(cents), MONEY_SUPPLIES);
    }
}

/* Some rivals that stay open buy its stock, and plan for its customers. */
static void pass_on_custom(World *world, Row closing, const Map *doomed)
{
    Rows rivals = {0};
    for (Row step = 1; step < world->company.rows.end && rivals.count < BUYERS_MAX; step++) {
        Row row = (closing + step) % world->company.rows.end;
        if (world->company.rows.id[row] && !map_get(doomed, row) &&
            world->company.process[row] == world->company.process[closing] &&
            building_is_served(world, company_building(world, row)))
            vec_push(&rivals, row);
    }
    const ProcessRules *process = company_process(world, closing);
    for (size_t i = 0; i < rivals.count; i++) {
        Row *rival = &rivals.items[i];
        sell_off(world, closing, *rival, &process->inputs, 1 / (double)(rivals.count - i));
        sell_off(world, closing, *rival, &process->outputs, 1 / (double)(rivals.count - i));
        FOR_EACH (output, &company_process(world, closing)->outputs)
            amount_add(&world->stock.demand[stock_of(world, *rival, output->good)],
                       world->stock.demand[stock_of(world, closing, output->good)] /
                           (double)rivals.count);
    }
    vec_free(&rivals);
}

void enterprise_close(World *world, Slice slice)
{
    const CompanyTable *company = &world->company;
    const EconomyRules *rules = &world->rules->economy;
    uint32_t rivals[RULE_SECTIONS_MAX] = {0};
    double spare[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, company) {
        rivals[company->process[row] - 1] +=
            building_is_served(world, company_building(world, row));
        spare[company->process[row] - 1] +=
            (double)company_places(world, row) - company->staff[row];
    }

    VEC(Closure) closures = {0};
    Map orphaned = {0}, doomed = {0};
    uint32_t failures[RULE_SECTIONS_MAX] = {0};
    FOR_SLICE (row, company, slice) {
        if (company->school[row])
            continue;
        Row owner = find_of(world, person, company->owner[row]);
        bool served = building_is_served(world, company_building(world, row));
        Luck luck = luck_today(world, "succession", company->building[row]);
        uint32_t *others = &rivals[company->process[row] - 1];
        Cause cause = NO_CAUSE;
        bool fails = company->bad_days[row] >= (uint32_t)rules->patience_days * (served ? 1 : 2);
        if (fails && served && failures[company->process[row] - 1]++ > *others / ONE_FAILURE_IN)
            continue;
        if (fails)
            cause = company->cash_cents[row] < 0 && served ? (Cause){REASON_NO_CASH, 0}
                    : company->reason[row]                 ? cause_of(company, row)
                                                           : (Cause){REASON_FEW_ORDERS, 0};
        else if (owner != NO_ROW && world->person.age[owner] < world->rules->work.until_years)
            continue;
        else if (*others > 1 &&
                 spare[company->process[row] - 1] >= company_places(world, row) * 0.75 &&
                 company->staff[row] && luck_chance(&luck, rules->winding_up))
            cause = (Cause){REASON_OWNER_RETIRED, 0};
        else
            map_set(&orphaned, company->rows.id[row], 1);
        if (cause.reason) {
            vec_push(&closures, (Closure){row, cause});
            map_set(&doomed, row, 1);
            *others -= served;
        }
    }
    FOR_EACH (closure, &closures) {
        if (building_is_served(world, company_building(world, closure->company)))
            pass_on_custom(world, closure->company, &doomed);
    }
    if (orphaned.count)
        find_successors(world, &orphaned);
    companies_close(world, closures.items, closures.count);
    world->world.closed[0] += (uint32_t)closures.count;
    vec_free(&closures);
    map_free(&orphaned);
    map_free(&doomed);
}
