#include "world/prices.h"

static double worth(const World *world, const GoodList *goods, double imported_markup)
{
    double cents = 0;
    FOR_EACH (item, goods) {
        bool imported = world->rules->good.items[item->good].import_price > 0;
        cents += item->amount * world->good.world_price_cents[item->good] *
                 (imported ? imported_markup : 1);
    }
    return cents;
}

double prices_of_needs(const World *world, const ProcessRules *process)
{
    double markup = world->rules->port.import_markup;
    return worth(world, &process->inputs, markup) + worth(world, &process->aids, markup);
}

double prices_of_outputs(const World *world, const ProcessRules *process)
{
    return worth(world, &process->outputs, 1);
}

static void offer_outputs(World *world, const ProcessRules *process, Row first)
{
    const Rules *rules = world->rules;
    double asked =
        (first_wage_cents(world) + prices_of_needs(world, process)) * rules->economy.usual_markup;
    FOR_EACH (output, &process->outputs) {
        double *price = &world->good.world_price_cents[output->good];
        if (output->good >= first && rules->good.items[output->good].import_price == 0)
            *price = least(*price, asked / (double)process->outputs.count / output->amount);
    }
}

void prices_begin(World *world, Row first)
{
    const Rules *rules = world->rules;
    GoodTable *good = &world->good;
    for (Row row = first; row < good->rows.end; row++) {
        double named = rules->good.items[row].import_price * 100;
        good->world_price_cents[row] = named > 0 ? most(named, 1e-6) : PRICE_MAX_CENTS;
    }
    /* Each round reaches a step further down the chains, and a few more settle those that loop. */
    for (size_t round = 0; round < rules->process.count + 20; round++) {
        FOR_EACH (process, &rules->process)
            offer_outputs(world, process, first);
    }
    for (Row row = first; row < good->rows.end; row++)
        good->price_cents[row] = good->world_price_cents[row];
}

int good_tier(const Rules *rules, Row good)
{
    int tier = -1;
    FOR_EACH (process, &rules->process) {
        FOR_EACH (output, &process->outputs) {
            if (output->good == good && (tier < 0 || process->tier < tier))
                tier = process->tier;
        }
    }
    return tier < 0 || rules->good.items[good].import_price > 0 ? 0 : tier;
}

Row material_good(const World *world)
{
    FOR_ROWS (row, &world->good) {
        if (world->rules->good.items[row].material)
            return row;
    }
    return NO_ROW;
}

Row care_good(const World *world)
{
    FOR_ROWS (row, &world->good) {
        if (world->rules->good.items[row].care)
            return row;
    }
    return NO_ROW;
}
