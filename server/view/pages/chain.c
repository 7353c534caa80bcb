/* The stages from field to shop and the flows between buildings, of a good or of a firm. */
#include "game/business/chains.h"
#include "game/business/openings.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "view/pages/page.h"

enum {
    FLOWS_LISTED = 24 /* For each good. */
};

static void add_inputs(Page *page, Row good)
{
    FOR_EACH (process, &page->world->rules->process) {
        FOR_EACH (output, &process->outputs) {
            for (size_t i = 0; output->good == good && i < process->inputs.count; i++)
                page_number(page, process->inputs.items[i].good + 1);
        }
    }
}

static void write_stage(Page *page, Row good, bool is_chosen)
{
    const World *world = page->world;
    GoodTotals totals = good_totals(world, good);
    double short_share = least(world->good.shortfall[good] / most(world->good.demand[good], 1), 1);
    page_detail(page, "%u maker%s", totals.makers, totals.makers == 1 ? "" : "s");
    if (economy_of(world)->has_prices)
        page_detail(page, "%s", sum_text(world->good.price_cents[good]).text);
    if (short_share > SHORT_SHARE)
        page_detail(page, "%.0f%% short", 100 * short_share);
    if (world->good.imported[good] >= 1)
        page_detail(page, "%.0f imported", world->good.imported[good]);
    add_inputs(page, good);
    Words name = as_title(world->rules->good.items[good].name);
    page_write(page,
               (PageLineRow){.kind = LINE_STAGE,
                             .label = name.text,
                             .tone = is_chosen                   ? TONE_CHOSEN
                                     : short_share > SHORT_SHARE ? TONE_BAD
                                                                 : TONE_PLAIN,
                             .page = BUSINESS_CHAIN,
                             .page_id = good + 1},
               "%.0f made, %.0f wanted", totals.made, world->good.demand[good]);
}

/* The last stage, for those of the goods that people buy. */
static void write_residents(Page *page, const Rows *goods)
{
    FOR_EACH (good, goods) {
        if (page->world->rules->good.items[*good].wanted_per_day > 0)
            page_number(page, *good + 1);
    }
    if (page->numbers.count)
        page_line(page, LINE_STAGE, "Residents", "%u", page->world->person.rows.count);
}

static void write_flow(Page *page, const Supply *supply, double largest)
{
    const World *world = page->world;
    bool imported = supply->seller == NO_ROW;
    Point ends[2] = {
        building_point(world, company_building(world, imported ? supply->buyer : supply->seller)),
        building_point(world, company_building(world, supply->buyer))};
    page_detail(page, "from %s",
                imported ? "outside" : text_of(world, company, name, supply->seller));
    if (supply->on_road >= 1)
        page_detail(page, "%.0f on the road", supply->on_road);
    page_write(page,
               (PageLineRow){.kind = LINE_FLOW,
                             .label = text_of(world, company, name, supply->buyer),
                             .level = bar_level(supply->daily / largest),
                             .page_id = supply->good + 1,
                             .subject = SUBJECT_COMPANY,
                             .subject_id = world->company.rows.id[supply->buyer],
                             .at = {ends, imported ? 1 : 2}},
               "%.0f a day", supply->daily);
}

/* All the largest or, unless `firm` is NO_ROW, those to and from its sites. */
static void list_flows(Page *page, Row good, Row firm)
{
    const World *world = page->world;
    Supplies supplies = good_supplies(world, good);
    int listed = 0;
    double largest = 0;
    FOR_EACH (supply, &supplies) {
        bool wanted = firm == NO_ROW || is_same_firm(world, supply->buyer, firm) ||
                      (supply->seller != NO_ROW && is_same_firm(world, supply->seller, firm));
        if (!wanted || supply->daily < CRUMB || listed >= FLOWS_LISTED)
            continue;
        if (!listed++) {
            char *heading = text_format("Where %s goes", good_words(world, good).text);
            page_heading(page, heading);
            free(heading);
            largest = supply->daily;
        }
        write_flow(page, supply, largest);
    }
    vec_free(&supplies);
}

static bool holds(const Rows *rows, Row row)
{
    FOR_EACH (each, rows) {
        if (*each == row)
            return true;
    }
    return false;
}

static void write_chains(Page *page, const Rows *chosen, Row firm)
{
    Rows goods = {0};
    FOR_EACH (good, chosen) {
        Rows chain = chain_goods(page->world, *good);
        FOR_EACH (each, &chain) {
            if (!holds(&goods, *each))
                vec_push(&goods, *each);
        }
        vec_free(&chain);
    }
    FOR_EACH (good, &goods)
        write_stage(page, *good, holds(chosen, *good));
    write_residents(page, &goods);
    for (size_t i = 0; firm == NO_ROW && i < chosen->count; i++) {
        page_heading(page, "Who makes it");
        page_makers(page, chosen->items[i], NO_ROW);
    }
    FOR_EACH (good, &goods)
        list_flows(page, *good, firm);
    vec_free(&goods);
}

void page_chain(Page *page, Row good)
{
    const World *world = page->world;
    FOR_ROWS (row, &world->good) {
        Words name = as_title(world->rules->good.items[row].name);
        page_write(page,
                   (PageLineRow){.kind = LINE_OPTION,
                                 .label = name.text,
                                 .tone = row == good ? TONE_CHOSEN : TONE_PLAIN,
                                 .page = BUSINESS_CHAIN,
                                 .page_id = row + 1},
                   "%s", "");
    }
    write_chains(page, &(Rows){.items = &good, .count = 1}, NO_ROW);
}

void page_flows(Page *page, Row company)
{
    Rows sites = firm_sites(page->world, company_head(page->world, company)), made = {0};
    FOR_EACH (site, &sites) {
        FOR_EACH (output, &company_process(page->world, *site)->outputs)
            vec_push(&made, output->good);
    }
    write_chains(page, &made, company);
    vec_free(&made);
    vec_free(&sites);
}
