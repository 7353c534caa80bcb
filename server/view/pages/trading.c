/* A company's suppliers, customers and rivals. */
#include "game/business/chains.h"
#include "sim/economy/companies.h"
#include "sim/economy/freight.h"
#include "view/pages/page.h"

enum {
    SUPPLIERS_LISTED = 5,
    CUSTOMERS_LISTED = 8,
    PROSPECTS_LISTED = 5,
};

static void write_heading(Page *page, const char *before, Row good)
{
    char *heading = text_format("%s %s", before, good_words(page->world, good).text);
    page_heading(page, heading);
    free(heading);
}

static void write_supplier(Page *page, Row buyer, Row good, Row seller, bool is_chosen)
{
    const World *world = page->world;
    const Id *id = world->company.rows.id;
    const char *name = world->rules->good.items[good].name;
    bool needs_contract = company_is_players(world, seller) && !is_same_firm(world, seller, buyer);
    if (needs_contract)
        page_command(page, "offer_supply company=%u with=%u good=%s", id[buyer], id[seller], name);
    else if (!is_chosen)
        page_command(page, "set_supplier company=%u good=%s supplier=%u", id[buyer], name,
                     id[seller]);
    page_company(page, seller,
                 (PageLineRow){.tone = is_chosen ? TONE_CHOSEN : TONE_PLAIN,
                               .verb = needs_contract ? "Offer a contract" : "Buy here"},
                 maker_terms(page, seller, good).text);
}

static void write_input(Page *page, Row row, const GoodAmount *input)
{
    const World *world = page->world;
    Row stock = stock_of(world, row, input->good), preferred = preferred_stock(world, stock),
        chosen = preferred == NO_ROW ? NO_ROW : stock_company(world, preferred),
        last = find_of(world, company, world->stock.supplier[stock]);
    write_heading(page, "Suppliers of", input->good);
    page_detail(page, "%.0f in store", world->stock.amount[stock]);
    double daily = input->amount * world->company.shifts_planned[row];
    page_detail(page, "uses %.*f a day", daily < 10, daily);
    if (last != NO_ROW)
        page_detail(page, "last from %s", text_of(world, company, name, last));
    if (chosen != NO_ROW)
        page_reset(page, "set_supplier company=%u good=%s supplier=0", world->company.rows.id[row],
                   world->rules->good.items[input->good].name);
    page_line(page, LINE_SETTING, "Supplier", "%s",
              chosen == NO_ROW ? "shops around" : text_of(world, company, name, chosen));
    Rows makers = good_makers(world, input->good);
    int others = 0;
    FOR_EACH (maker, &makers) {
        if (*maker == chosen || is_same_firm(world, *maker, row) || others++ < SUPPLIERS_LISTED)
            write_supplier(page, row, input->good, *maker, *maker == chosen);
    }
    if (!makers.count)
        page_note(page, "Nobody in town makes it.");
    vec_free(&makers);
}

static void write_buyer(Page *page, Row row, const Supply *supply, double asked)
{
    const World *world = page->world;
    const Id *id = world->company.rows.id;
    if (!is_same_firm(world, supply->buyer, row))
        page_command(page, "offer_supply company=%u with=%u good=%s", id[row], id[supply->buyer],
                     world->rules->good.items[supply->good].name);
    char *daily = text_format("%.0f a day", supply->daily);
    page_company(page, supply->buyer,
                 (PageLineRow){.level = asked > 0 ? bar_level(supply->daily / asked) : 0,
                               .verb = "Offer a contract"},
                 daily);
    free(daily);
}

static void write_customers(Page *page, Row row, Row good)
{
    const World *world = page->world;
    double asked = world->stock.demand[stock_of(world, row, good)], others = asked;
    write_heading(page, "Customers for", good);
    Supplies supplies = good_supplies(world, good);
    int listed = 0;
    FOR_EACH (supply, &supplies) {
        if (supply->seller != row || listed++ >= CUSTOMERS_LISTED)
            continue;
        others -= supply->daily;
        write_buyer(page, row, supply, asked);
    }
    if (others >= 1 || !listed)
        page_write(page,
                   (PageLineRow){.kind = LINE_ITEM,
                                 .label = world->rules->good.items[good].wanted_per_day > 0
                                              ? "Residents and others"
                                              : "Others",
                                 .level = bar_level(others / most(asked, CRUMB))},
                   "%.0f a day", others);
    listed = 0;
    FOR_EACH (supply, &supplies) {
        if (!page->player || supply->seller == row || listed >= PROSPECTS_LISTED)
            continue;
        if (!listed++)
            write_heading(page, "Others who use", good);
        write_buyer(page, row, supply, 0);
    }
    vec_free(&supplies);
}

void page_trading(Page *page, Row row)
{
    const ProcessRules *process = company_process(page->world, row);
    FOR_EACH (input, &process->inputs)
        write_input(page, row, input);
    FOR_EACH (output, &process->outputs) {
        write_customers(page, row, output->good);
        write_heading(page, "Rivals in", output->good);
        page_makers(page, output->good, row);
    }
    FOR_EACH (aid, &process->aids)
        write_input(page, row, aid);
}
