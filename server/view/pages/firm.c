/* How a company can grow; and its firm's sites, loans and ways out. */
#include "game/business/limits.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "sim/economy/expansion.h"
#include "sim/economy/player_returns.h"
#include "view/pages/page.h"

enum {
    SITES_LISTED = 100
};

static void write_action(Page *page, const char *label, const char *verb, const char *value)
{
    page_write(page, (PageLineRow){.kind = LINE_ITEM, .label = label, .verb = verb}, "%s", value);
}

static void write_investment(Page *page, Row row, Investment kind)
{
    static const char *const labels[INVESTMENTS] = {"A better method", "New equipment",
                                                    "Advertising"};
    const World *world = page->world;
    if (has_invested(world, row, kind)) {
        write_action(page, labels[kind], "", "done this year");
        return;
    }
    char *gain = investment_text(world, row, kind);
    page_detail(page, "%s", gain);
    free(gain);
    if (kind == INVEST_EQUIPMENT)
        page_detail(page, "%s", "wears off over some years");
    if (kind == INVEST_METHODS)
        page_detail(page, "takes a worker of level %.0f", ceil(next_method_level(world, row)));
    page_command(page, "invest company=%u in=%s", world->company.rows.id[row],
                 enum_investment.values[kind]);
    write_action(page, labels[kind], "Invest",
                 worth_text(world, investment_price_cents(world, row, kind)).text);
}

void page_growth(Page *page, Row row)
{
    const World *world = page->world;
    const CompanyTable *company = &world->company;
    page_line(page, LINE_FIGURE, "Can spend", "%s",
              worth_text(world, firm_budget_cents(world, company_head(world, row))).text);
    page_line(page, LINE_FIGURE, "Method", "%.0f%%", 100 * company->method[row]);
    page_line(page, LINE_FIGURE, "Equipment", "%.0f%%", 100 * company->equipped[row]);
    page_heading(page, "Investments");
    for (Investment kind = 0; kind < INVESTMENTS; kind++)
        write_investment(page, row, kind);
    if (economy_of(world)->has_prices)
        page_note(page, "Prices follow costs, so about half of a saving goes to buyers, and wins "
                        "more of them. Raise the price to keep it.");
    page_heading(page, "More room");
    if (can_go_higher(world, company_building(world, row))) {
        page_detail(page, "%u of %u places are in use", company->staff[row],
                    company_places(world, row));
        page_command(page, "extend_company company=%u", company->rows.id[row]);
        write_action(page, "A further floor", "Build",
                     worth_text(world, extension_cents(world, row)).text);
    }
    page_write(page,
               (PageLineRow){.kind = LINE_ITEM,
                             .label = "Another site in this trade",
                             .page = BUSINESS_TRADE,
                             .page_id = company->process[row]},
               "%s", "");
    page_write(page,
               (PageLineRow){
                   .kind = LINE_ITEM, .label = "A site in another trade", .page = BUSINESS_MARKET},
               "%s", "");
}

/* Nothing unless there is a dollar to move. */
static void write_transfer(Page *page, const char *label, const char *verb, const char *command,
                           double most_cents)
{
    double dollars = floor(most_cents / 100);
    if (dollars < 1)
        return;
    page_command(page, "%s amount=%.0f", command, ceil(dollars / 2));
    page_range(page, 1, dollars);
    page_write(page, (PageLineRow){.kind = LINE_ITEM, .label = label, .verb = verb}, "up to %s",
               sum_text(100 * dollars).text);
}

static void write_money(Page *page, Row head)
{
    const World *world = page->world;
    double means = firm_means_cents(world, head), debt = (double)world->company.debt_cents[head],
           own = (double)world->entrepreneur.cash_cents[company_entrepreneur(world, head)];
    double cash = 0;
    Rows sites = firm_sites(world, head);
    FOR_EACH (site, &sites)
        cash += (double)world->company.cash_cents[*site];
    vec_free(&sites);
    page_heading(page, "Money");
    page_line(page, LINE_FACT, "Firm's cash", "%s%s", sum_text(cash).text,
              cash < 0 ? ", overdrawn against its stocks" : "");
    page_line(page, LINE_FACT, "Own cash", "%s, outside the firm", sum_text(own).text);
    write_transfer(page, "A loan from the bank", "Borrow", "company_borrow",
                   firm_credit_left_cents(world, head));
    write_transfer(page, "Its debts", "Repay", "company_repay", least(debt, means));
    write_transfer(page, "Cash into the firm", "Put in", "put_in", own);
    write_transfer(page, "Cash out of the firm", "Draw out", "draw_out",
                   firm_may_part_with_cents(world, head));
    if (world->company.stake_cents[head])
        page_note(page, "Nothing can be drawn out until the stake is repaid.");
}

static void write_ways_out(Page *page, Row row)
{
    const World *world = page->world;
    page_heading(page, "Ways out");
    page_command(page, "sell_company");
    page_detail(page, "%s", "to the highest bidder, debts and all");
    write_action(page, "The whole firm", "Sell up", "");
    page_command(page, "close_company company=%u", world->company.rows.id[row]);
    page_detail(page, "%s", "its staff go, and its stock is sold");
    write_action(page, "This site", "Close it", "");
    page_command(page, "declare_bankruptcy");
    page_detail(page, "%s", "for a firm that owes more than it has");
    write_action(page, "Bankruptcy", "Give up", "");
}

static void list_sites(Page *page, Row row, Row head)
{
    const World *world = page->world;
    Rows sites = firm_sites(world, head);
    page_heading(page, "Sites");
    for (size_t i = 0; i < sites.count && i < SITES_LISTED; i++) {
        Row site = sites.items[i];
        double profit = (double)world->company.profit_cents[site];
        page_detail(page, "%s", company_limit(world, site).text);
        page_company(page, site,
                     (PageLineRow){.tone = site == row ? TONE_CHOSEN : (int)gain_tone(profit)},
                     gain_text(world, profit).text);
    }
    if (sites.count > SITES_LISTED)
        page_note(page, "And %zu more.", sites.count - SITES_LISTED);
    vec_free(&sites);
}

void page_firm(Page *page, Row row)
{
    const World *world = page->world;
    Row head = company_head(world, row);
    bool has_accounts = economy_of(world)->has_accounts;
    double stake = (double)world->company.stake_cents[head];
    page_line(page, LINE_FIGURE, "Worth", "%s",
              worth_text(world, firm_worth_cents(world, head)).text);
    if (has_accounts || page->player) {
        page_detail(page, "%s", has_accounts ? "cash and stocks" : "its stake and surplus");
        page_line(page, LINE_FIGURE, "In hand", "%s",
                  worth_text(world, firm_means_cents(world, head)).text);
    }
    if (has_accounts) {
        if (stake > 0)
            page_detail(page, "%s is its stake", sum_text(stake).text);
        page_line(page, LINE_FIGURE, "Owes", "%s",
                  sum_text((double)world->company.debt_cents[head]).text);
    }
    list_sites(page, row, head);
    if (!page->player)
        return;
    if (has_accounts)
        write_money(page, head);
    write_ways_out(page, row);
}
