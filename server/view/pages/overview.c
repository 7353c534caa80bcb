/* A company's day: what limits it, its books, and what its player has set. */
#include "command/firms.h"
#include "game/business/limits.h"
#include "protocol/command_line.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "sim/economy/pricing.h"
#include "view/pages/page.h"
#include "world/catalogues.h"

enum {
    YEARS_CHARTED = 60
};

/* A remedy that is a question, or that needs a choice, leads to the page for that. */
static void offer_remedy(Page *page, Row row, const char *remedy, PageLineRow *line)
{
    static const char *const investments[INVESTMENTS] = {"Buy a better method", "Buy equipment",
                                                         "Advertise"};
    const World *world = page->world;
    Command command;
    Row good;
    if (!page->player || !command_from_line(&command, remedy, &(Error){0}))
        return;
    if (command.kind == COMMAND_candidates) {
        line->verb = "Find staff";
        line->page = BUSINESS_HIRING;
        line->page_id = world->company.rows.id[row];
    } else if (command.kind == COMMAND_chain &&
               good_named(world, command.as.chain.good, &good, &(Error){0})) {
        line->verb = company_makes(world, row, good) ? "Find a buyer" : "Find a supplier";
        line->page = BUSINESS_TRADING;
        line->page_id = world->company.rows.id[row];
    } else if (command.kind == COMMAND_found_company) {
        line->verb = "Open another site";
        line->page = BUSINESS_TRADE;
        line->page_id = world->company.process[row];
    } else if (command.kind == COMMAND_market) {
        line->verb = "See the market";
        line->page = BUSINESS_MARKET;
    } else if (command.kind == COMMAND_declare_bankruptcy) {
        line->verb = "Borrow, sell or give up";
        line->page = BUSINESS_FIRM;
        line->page_id = world->company.rows.id[row];
    } else {
        line->verb = command.kind == COMMAND_invest           ? investments[command.as.invest.in]
                     : command.kind == COMMAND_extend_company ? "Add a floor"
                                                              : "Leave it to the manager";
        page_command(page, "%s", remedy);
    }
}

static void write_limit(Page *page, Row row)
{
    CompanyLimit limit = company_limit(page->world, row);
    PageLineRow line = {.kind = LINE_LIMIT,
                        .label = "What limits it today",
                        .tone = limit.is_trouble ? TONE_BAD : TONE_PLAIN};
    offer_remedy(page, row, limit.remedy, &line);
    page_write(page, line, "%s", limit.text);
    page_causes(page, limit.cause);
}

typedef enum {
    SERIES_TIME,
    SERIES_SALES,
    SERIES_COSTS,
    SERIES_OUTPUT,
    SERIES_COUNT,
} Series;

static void write_chart(Page *page, Row company)
{
    const World *world = page->world;
    const CompanyYearTable *year = &world->company_year;
    Rows years = {0};
    FOR_ROWS (row, year) {
        if (year->company[row] == world->company.rows.id[company])
            vec_push(&years, row);
    }
    bool has_accounts = economy_of(world)->has_accounts;
    const char *labels[SERIES_COUNT] = {
        world->rules->clock.days_per_year == 1 ? "Day" : "Year", has_accounts ? "Sales, $" : NULL,
        has_accounts ? "Costs, $" : NULL, has_accounts ? NULL : "Output"};
    for (Series series = 0; years.count > 1 && series < SERIES_COUNT; series++) {
        if (!labels[series])
            continue;
        for (size_t i = years.count > YEARS_CHARTED ? years.count - YEARS_CHARTED : 0;
             i < years.count; i++) {
            Row row = years.items[i];
            const double values[SERIES_COUNT] = {
                year->year[row], (double)year->sales_cents[row] / 100,
                (double)year->costs_cents[row] / 100, year->output[row]};
            page_number(page, round(values[series]));
        }
        page_line(page, LINE_SERIES, labels[series], "%s", "");
    }
    vec_free(&years);
}

static void write_books(Page *page, Row row)
{
    const World *world = page->world;
    const CompanyTable *company = &world->company;
    double profit = (double)company->profit_cents[row];
    page_heading(page, "Books");
    page_detail(page, "%s", "a day, lately");
    page_write(
        page, (PageLineRow){.kind = LINE_FIGURE, .label = "Profit", .tone = (int)gain_tone(profit)},
        "%s", gain_text(world, profit).text);
    if (economy_of(world)->has_accounts) {
        page_detail(page, "%s today", sum_text((double)company->sales_today_cents[row]).text);
        page_line(page, LINE_FIGURE, "Sales yesterday", "%s",
                  sum_text((double)company->sales_cents[row]).text);
        page_detail(page, "%s today", sum_text((double)company->costs_today_cents[row]).text);
        page_line(page, LINE_FIGURE, "Costs yesterday", "%s",
                  sum_text((double)company->costs_cents[row]).text);
        page_note(page, "Profit also counts the change in its stocks, so supplies that it has "
                        "bought but not yet used are no loss.");
    } else {
        page_detail(page, "%.0f today", company->output_today[row]);
        page_line(page, LINE_FIGURE, "Made yesterday", "%.0f", company->output_yesterday[row]);
    }
    write_chart(page, row);
}

static void write_price(Page *page, Row row)
{
    const World *world = page->world;
    const CompanyTable *company = &world->company;
    const GoodAmount *output = company_process(world, row)->outputs.items;
    double highest = (double)command_parameter(COMMAND_set_price, "percent")->max;
    double percent = company->price_percent[row]
                         ? company->price_percent[row]
                         : 100 * company->markup[row] / world->rules->economy.usual_markup;
    page_command(page, "set_price company=%u percent=%.0f", company->rows.id[row],
                 clamp(percent, LEAST_PRICE_PERCENT, highest));
    page_range(page, LEAST_PRICE_PERCENT, highest);
    if (company->price_percent[row]) {
        page_reset(page, "set_price company=%u percent=0", company->rows.id[row]);
        page_detail(page, "%s", "follows its costs, not the market");
    }
    page_detail(page, "costs %s to make", sum_text(company_unit_cents(world, row, output)).text);
    page_detail(page, "the town pays %s", sum_text(world->good.price_cents[output->good]).text);
    page_line(page, LINE_SETTING, "Price", "%s",
              sum_text(world->stock.price_cents[stock_of(world, row, output->good)]).text);
}

static void write_pay(Page *page, Row row)
{
    const CompanyTable *company = &page->world->company;
    double highest = (double)command_parameter(COMMAND_set_pay, "percent")->max;
    double percent =
        company->pay_percent[row] ? company->pay_percent[row] : 100 * company->pay[row];
    page_command(page, "set_pay company=%u percent=%.0f", company->rows.id[row],
                 clamp(percent, LEAST_PAY_PERCENT, highest));
    page_range(page, LEAST_PAY_PERCENT, highest);
    if (company->pay_percent[row])
        page_reset(page, "set_pay company=%u percent=0", company->rows.id[row]);
    page_line(page, LINE_SETTING, "Pay", "%.0f%% of the going rate", percent);
}

static void write_staffing(Page *page, Row row)
{
    const CompanyTable *company = &page->world->company;
    uint32_t places = company_places(page->world, row), wanted = company->staff_set[row]
                                                                     ? company->staff_set[row]
                                                                     : company->staff_wanted[row];
    page_command(page, "set_staff company=%u count=%.0f", company->rows.id[row], most(wanted, 1));
    page_range(page, 1, places);
    if (company->staff_set[row])
        page_reset(page, "set_staff company=%u count=0", company->rows.id[row]);
    page_detail(page, "room for %u", places);
    page_line(page, LINE_SETTING, "Staff", "%u, and wants %u", company->staff[row], wanted);
}

static void write_quality(Page *page, Row row)
{
    const CompanyTable *company = &page->world->company;
    const char *grade = enum_grade.values[company->grade[row]];
    page_command(page, "set_quality company=%u grade=%s", company->rows.id[row], grade);
    if (company->grade[row] != GRADE_USUAL)
        page_reset(page, "set_quality company=%u grade=usual", company->rows.id[row]);
    page_line(page, LINE_SETTING, "Quality", "%s, %.0f%%", grade, 100 * company->quality[row]);
}

void page_overview(Page *page, Row row)
{
    const World *world = page->world;
    page_blight_warning(page, world->company.process[row] - 1);
    write_limit(page, row);
    write_books(page, row);
    page_heading(page, "How it is run");
    if (economy_of(world)->has_prices)
        write_price(page, row);
    write_pay(page, row);
    write_staffing(page, row);
    write_quality(page, row);
    page_heading(page, "Its place in the market");
    page_makers(page, company_process(world, row)->outputs.items->good, row);
}
