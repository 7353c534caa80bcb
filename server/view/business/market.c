/* The market, and a chain of goods. */
#include "game/business/chains.h"
#include "game/business/openings.h"
#include "sim/economy/companies.h"
#include "view/business/answers.h"
#include "view/business/cells.h"
#include "view/cards/card.h"
#include "world/catalogues.h"

enum {
    PREMISES_LISTED = 12,
    SUPPLIES_LISTED = 12, /* For each good. */
};

static void write_opening(Text *answer, const World *world, const Opening *opening)
{
    const ProcessRules *process = &world->rules->process.items[opening->process];
    const char *name = process->name;
    cell(answer, "process", "%s", name);
    cell(answer, "makes", "%s", world->rules->good.items[opening->good].name);
    cell(answer, "outlook", "%s", opening_verdict(opening));
    cell_worth(answer, world, "profit", opening->profit_cents);
    cell_worth(answer, world, "to_open", opening->price_cents);
    cell_price(answer, world, "price", world->good.price_cents[opening->good]);
    cell_percent(answer, "margin", world->process.margin[opening->process]);
    cell(answer, "buyers", "%s",
         world->rules->good.items[opening->good].wanted_per_day > 0 ? "residents" : "companies");
    if (process->inputs.count)
        cell(answer, "from", "%s", world->rules->good.items[process->inputs.items[0].good].name);
    cell_percent(answer, "inputs", opening->input_share);
    cell(answer, "demand", "%.0f", world->good.demand[opening->good]);
    cell_percent(answer, "short", opening->short_share);
    cell_percent(answer, "imported", opening->import_share);
    cell(answer, "stock_days", "%.1f", opening->stock_days);
    cell(answer, "rivals", "%u", opening->rivals);
    cell(answer, "vacancies", "%u", opening->vacancies);
    cell(answer, "jobless", "%u", opening->jobless);
    cell(answer, "level", "%.0f", opening->level);
    cell(answer, "premises", "%u", opening->premises);
    if (!opening->barrier.reason) {
        line_end_with(answer, "found_company process=%s", name);
        return;
    }
    char *barrier = cause_text(world, opening->barrier);
    cell(answer, "barrier", "%s", barrier);
    line_end(answer);
    free(barrier);
}

static void list_premises(Text *answer, const World *world, const ProcessRules *process)
{
    Rows vacant = premises_vacant(world);
    int listed = 0;
    FOR_EACH (row, &vacant) {
        if ((int)building_use(world, *row) != process->building || listed++ >= PREMISES_LISTED)
            continue;
        cell(answer, "premises", "%u", world->building.rows.id[*row]);
        cell(answer, "district", "%s",
             text_of(world, district, name, building_district(world, *row)));
        cell(answer, "tax", "%d%%", world->district.tax_percent[building_district(world, *row)]);
        cell(answer, "places", "%u", building_places(world, *row));
        cell_price(answer, world, "rent", world->building.rent_cents[*row]);
        cell_percent(answer, "yield",
                     land_yield(world, process->land, building_point(world, *row)));
        line_end_with(answer, "found_company process=%s building=%u", process->name,
                      world->building.rows.id[*row]);
    }
    vec_free(&vacant);
}

bool answer_market(const World *world, const MarketCommand *command, Text *answer, Error *error)
{
    Row process = NO_ROW;
    if (*command->process && !process_named(world, command->process, &process, error))
        return false;
    Openings openings = openings_survey(world);
    FOR_EACH (opening, &openings) {
        if (process == NO_ROW || opening->process == process)
            write_opening(answer, world, opening);
        if (opening->process == process) {
            list_makers(answer, world, "rival", opening->good, NO_ROW);
            list_premises(answer, world, &world->rules->process.items[process]);
        }
    }
    vec_free(&openings);
    return answer->count > 0 || error_set(error, "there is nothing to sell in that trade");
}

static void write_stage(Text *answer, const World *world, Row good)
{
    GoodTotals totals = good_totals(world, good);
    cell(answer, "good", "%s", world->rules->good.items[good].name);
    if (totals.makers)
        cell(answer, "process", "%s", world->rules->process.items[totals.process].name);
    cell(answer, "makers", "%u", totals.makers);
    cell_price(answer, world, "price", world->good.price_cents[good]);
    cell(answer, "made", "%.0f", totals.made);
    cell(answer, "stock", "%.0f", totals.held);
    cell(answer, "demand", "%.0f", world->good.demand[good]);
    cell(answer, "sold_today", "%.0f", world->good.sold[good]);
    cell(answer, "imported_today", "%.0f", world->good.imported[good]);
    cell(answer, "short", "%.0f", world->good.shortfall[good]);
    line_end(answer);
}

static void list_supplies(Text *answer, const World *world, Row good)
{
    Supplies supplies = good_supplies(world, good);
    for (size_t i = 0; i < supplies.count && i < SUPPLIES_LISTED; i++) {
        const Supply *supply = &supplies.items[i];
        cell(answer, "flow", "%s", world->rules->good.items[good].name);
        cell(answer, "from", "%s",
             supply->seller == NO_ROW ? "outside" : text_of(world, company, name, supply->seller));
        cell(answer, "to", "%s", text_of(world, company, name, supply->buyer));
        cell(answer, "daily", "%.0f", supply->daily);
        cell(answer, "on_road", "%.0f", supply->on_road);
        line_end_with(answer, "company id=%u", world->company.rows.id[supply->buyer]);
    }
    vec_free(&supplies);
}

bool answer_chain(const World *world, const ChainCommand *command, Text *answer, Error *error)
{
    Row good;
    if (!good_named(world, command->good, &good, error))
        return false;
    Rows goods = chain_goods(world, good);
    FOR_EACH (each, &goods) {
        write_stage(answer, world, *each);
        list_supplies(answer, world, *each);
    }
    vec_free(&goods);
    return true;
}
