#include "game/business/chains.h"
#include "sim/economy/companies.h"

static double amount_in(const GoodList *goods, Row good)
{
    FOR_EACH (item, goods) {
        if (item->good == good)
            return item->amount;
    }
    return 0;
}

typedef struct {
    const Rules *rules;
    bool listed[RULE_SECTIONS_MAX], followed[RULE_SECTIONS_MAX];
    Rows goods;
} Walk;

static void add_with_inputs(Walk *walk, Row good)
{
    if (walk->listed[good])
        return;
    walk->listed[good] = true;
    FOR_EACH (process, &walk->rules->process) {
        for (size_t i = 0; amount_in(&process->outputs, good) > 0 && i < process->inputs.count; i++)
            add_with_inputs(walk, process->inputs.items[i].good);
    }
    vec_push(&walk->goods, good);
}

static void add_with_products(Walk *walk, Row good)
{
    if (walk->followed[good])
        return;
    walk->followed[good] = true;
    add_with_inputs(walk, good);
    FOR_EACH (process, &walk->rules->process) {
        /* The higher tiers use a little of everything, and would join all the chains into one. */
        if (amount_in(&process->inputs, good) == 0 || process->tier > good_tier(walk->rules, good))
            continue;
        FOR_EACH (output, &process->outputs)
            add_with_products(walk, output->good);
    }
}

Rows chain_goods(const World *world, Row good)
{
    Walk walk = {.rules = world->rules};
    add_with_products(&walk, good);
    return walk.goods;
}

static uint64_t largest_first(double amount)
{
    return (uint64_t)(1000 * (AMOUNT_MAX - least(amount, AMOUNT_MAX)));
}

Rows good_makers(const World *world, Row good)
{
    Heap order = {0};
    FOR_ROWS (row, &world->company) {
        if (company_makes(world, row, good))
            heap_push(&order, largest_first(world->stock.demand[stock_of(world, row, good)]), row);
    }
    Rows makers = {0};
    while (order.count)
        vec_push(&makers, heap_pop(&order).value);
    vec_free(&order);
    return makers;
}

double market_share(const World *world, Row company, Row good)
{
    double all = 0;
    FOR_ROWS (row, &world->company) {
        if (company_makes(world, row, good))
            all += world->stock.demand[stock_of(world, row, good)];
    }
    return world->stock.demand[stock_of(world, company, good)] / most(all, CRUMB);
}

GoodTotals good_totals(const World *world, Row good)
{
    GoodTotals totals = {.process = NO_ROW};
    FOR_ROWS (row, &world->company) {
        if (!company_makes(world, row, good))
            continue;
        if (!totals.makers++)
            totals.process = world->company.process[row] - 1;
        totals.made += world->company.output_yesterday[row] /
                       (double)company_process(world, row)->outputs.count;
        totals.held += world->stock.amount[stock_of(world, row, good)];
    }
    return totals;
}

static int compare_supplies(const void *first, const void *second)
{
    const Supply *a = first, *b = second;
    return a->daily != b->daily ? COMPARE(b->daily, a->daily) : COMPARE(a->buyer, b->buyer);
}

Supplies good_supplies(const World *world, Row good)
{
    const CompanyTable *company = &world->company;
    Supplies supplies = {0};
    Map positions = {0};
    FOR_ROWS (row, company) {
        const ProcessRules *process = company_process(world, row);
        double each = amount_in(&process->inputs, good) + amount_in(&process->aids, good);
        if (each == 0)
            continue;
        Row seller = find_of(world, company, world->stock.supplier[stock_of(world, row, good)]);
        vec_push(&supplies, (Supply){good, row, seller, each * company->shifts_planned[row], 0});
        map_set(&positions, company->rows.id[row], (uint32_t)supplies.count);
    }
    FOR_ROWS (row, &world->shipment) {
        Id buyer = (Id)world->shipment.buyer[row];
        uint32_t position =
            buyer && world->shipment.good[row] == good + 1 ? map_get(&positions, buyer) : 0;
        if (position && supplies.items)
            supplies.items[position - 1].on_road += world->shipment.amount[row];
    }
    map_free(&positions);
    if (supplies.count)
        qsort(supplies.items, supplies.count, sizeof *supplies.items, compare_supplies);
    return supplies;
}
