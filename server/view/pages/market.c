/* The market's openings, and one trade with its premises and its rivals. */
#include "game/business/openings.h"
#include "sim/crises.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "sim/economy/insurance.h"
#include "sim/economy/labour.h"
#include "view/pages/page.h"
#include "world/crises.h"

enum {
    PREMISES_LISTED = 20
};

/* What its makers spend on a unit; 0 if there are none, or no prices. */
static double unit_cost_cents(const World *world, const Opening *opening)
{
    Row row = opening->process;
    double sales = shift_sales_cents(world, &world->rules->process.items[row]);
    return opening->rivals && economy_of(world)->has_prices
               ? world->good.price_cents[opening->good] * world->process.shift_cents[row] *
                     (1 + world->process.overhead[row]) / sales
               : 0;
}

/* What districts offer to a trade, as details of the next line. Returns whether there is any. */
static bool add_aid(Page *page, Row process)
{
    const World *world = page->world;
    const AidTable *aid = &world->aid;
    size_t before = page->detail.count;
    FOR_ROWS (row, aid) {
        if (aid->process[row] != world->process.rows.id[process])
            continue;
        const char *district = text_of(world, district, name, district_row(aid->district[row]));
        if (aid->subsidy_percent[row])
            page_detail(page, "%s pays %d%% of wages", district, aid->subsidy_percent[row]);
        if (aid->bounty_cents[row])
            page_detail(page, "%s offers a bounty of %s", district,
                        worth_text(world, (double)aid->bounty_cents[row]).text);
    }
    return page->detail.count > before;
}

static void write_opening(Page *page, const Opening *opening, double best_cents)
{
    const World *world = page->world;
    double cost = unit_cost_cents(world, opening);
    bool barred = opening->barrier.reason;
    if (barred) {
        char *barrier = cause_text(world, opening->barrier);
        page_detail(page, "%s", barrier);
        free(barrier);
    } else {
        page_detail(page, "%s: %s", good_words(world, opening->good).text,
                    opening_verdict(opening));
        if (cost > 0)
            page_detail(page, "sells at %s, costs %s",
                        sum_text(world->good.price_cents[opening->good]).text, sum_text(cost).text);
        page_detail(page, "%u rival%s", opening->rivals, opening->rivals == 1 ? "" : "s");
        if (world->rules->good.items[opening->good].wanted_per_day == 0)
            page_detail(page, "%s", "only companies buy it");
        if (opening->jobless)
            page_detail(page, "best jobless at level %.0f", opening->level);
        else
            page_detail(page, "%s", "staff must be poached");
        if (opening->premises)
            page_detail(page, "%u empty premises", opening->premises);
        page_detail(page, "%s to open", worth_text(world, opening->price_cents).text);
        add_aid(page, opening->process);
    }
    Words name = as_title(world->rules->process.items[opening->process].name);
    page_write(page,
               (PageLineRow){.kind = LINE_ITEM,
                             .label = name.text,
                             .tone = barred ? TONE_PLAIN : (int)gain_tone(opening->profit_cents),
                             .level = barred ? 0 : bar_level(opening->profit_cents / best_cents),
                             .page = BUSINESS_TRADE,
                             .page_id = world->process.rows.id[opening->process]},
               "%s", barred ? "" : gain_text(world, opening->profit_cents).text);
}

void page_market(Page *page, Row row)
{
    (void)row;
    Openings openings = openings_survey(page->world);
    page_note(page, "Choose a trade to found a company in. Beside each is what a newcomer might "
                    "make in a day if it is left to its manager; good choices make far more.");
    FOR_EACH (opening, &openings) {
        if (opening->barrier.reason && (opening == openings.items || !opening[-1].barrier.reason))
            page_heading(page, "Not yet possible");
        write_opening(page, opening, most(openings.items->profit_cents, 1));
    }
    vec_free(&openings);
}

static void write_outlook(Page *page, const Opening *opening)
{
    const World *world = page->world;
    const ProcessRules *process = &world->rules->process.items[opening->process];
    double cost = unit_cost_cents(world, opening);
    page_heading(page, "The outlook");
    page_line(page, LINE_FACT, "Demand", "%.0f %s a day", world->good.demand[opening->good],
              good_words(world, opening->good).text);
    page_line(page, LINE_FACT, "Supply", "%.0f%% short, %.0f%% imported, stocks for %.1f days",
              100 * opening->short_share, 100 * opening->import_share, opening->stock_days);
    if (economy_of(world)->has_prices)
        page_line(page, LINE_FACT, "Price", "%s%s",
                  sum_text(world->good.price_cents[opening->good]).text,
                  cost > 0 ? price_text(world, ", against a cost of ", cost).text : "");
    char *skills = process_skills_text(world, process);
    if (opening->jobless)
        page_line(page, LINE_FACT, "Skill", "%u jobless could do it, the best at level %.0f in %s",
                  opening->jobless, opening->level, skills);
    else
        page_line(page, LINE_FACT, "Skill", "None of the jobless has enough in %s", skills);
    free(skills);
    page_line(page, LINE_FACT, "Vacancies", "%u at its rivals", opening->vacancies);
    FOR_EACH (input, &process->inputs)
        page_write(
            page,
            (PageLineRow){.label = "Uses", .page = BUSINESS_CHAIN, .page_id = input->good + 1},
            "%s%s", good_words(world, input->good).text,
            price_text(world, " at ", world->good.price_cents[input->good]).text);
    page_write(
        page, (PageLineRow){.label = "Makes", .page = BUSINESS_CHAIN, .page_id = opening->good + 1},
        "%s", good_words(world, opening->good).text);
}

static void write_premises(Page *page, const ProcessRules *process, Row building, bool is_best)
{
    const World *world = page->world;
    Point at = building_point(world, building);
    Row district = building_district(world, building);
    double yield = land_yield(world, process->land, at);
    page_detail(page, "room for %u", building_places(world, building));
    if (economy_of(world)->has_accounts && world->building.rent_cents[building] > 0)
        page_detail(page, "rent %s", sum_text(world->building.rent_cents[building]).text);
    page_detail(page, "%s, tax %d%%", text_of(world, district, name, district),
                world->district.tax_percent[district]);
    if (sells_over_counter(world, process))
        page_detail(page, "the nearest counter for about %.0f people",
                    premises_neighbours(world, process, building));
    if (yield < 1)
        page_detail(page, "poor land: %.0f%% yield", 100 * yield);
    if ((int)building_use(world, building) != process->building)
        page_detail(page, "%s", "must be converted");
    page_command(page, "found_company process=%s building=%u", process->name,
                 world->building.rows.id[building]);
    char *title = building_title(world, building);
    page_write(page,
               (PageLineRow){.kind = LINE_PREMISES,
                             .label = title,
                             .tone = is_best ? TONE_CHOSEN : TONE_PLAIN,
                             .subject = SUBJECT_BUILDING,
                             .subject_id = world->building.rows.id[building],
                             .at = {&at, 1},
                             .verb = "Found it"},
               "%s", worth_text(world, opening_price_cents(world, process, building)).text);
    free(title);
}

/* The best, then others that were built for the work, and then those that could be converted. A
 * new building has no number on the map, so it comes last. */
static void list_premises(Page *page, const Opening *opening)
{
    const World *world = page->world;
    const ProcessRules *process = &world->rules->process.items[opening->process];
    page_heading(page, "Premises");
    if (opening->building != NO_ROW)
        write_premises(page, process, opening->building, true);
    Rows vacant = premises_vacant(world);
    int listed = 1;
    for (int converted = 0; converted < 2; converted++) {
        FOR_EACH (row, &vacant) {
            if (*row != opening->building && premises_can_house(world, process, *row) &&
                ((int)building_use(world, *row) != process->building) == converted &&
                listed++ < PREMISES_LISTED)
                write_premises(page, process, *row, false);
        }
    }
    vec_free(&vacant);
    if (opening->building != NO_ROW)
        return;
    page_detail(page, "%s, so your firm builds its own",
                listed > 1 ? "few live near the empty ones" : "none are empty");
    page_command(page, "found_company process=%s", process->name);
    page_write(page,
               (PageLineRow){.kind = LINE_PREMISES,
                             .label = "A new building",
                             .tone = TONE_CHOSEN,
                             .verb = "Found it"},
               "%s", worth_text(world, opening->price_cents).text);
}

void page_blight_warning(Page *page, Row process)
{
    const World *world = page->world;
    if (crisis_announced(world) != CRISIS_BLIGHT || world->world.crisis[0] == CRISIS_BLIGHT)
        return;
    bool feeds[RULE_SECTIONS_MAX];
    labour_find_food_chains(world->rules, feeds);
    if (feeds[process])
        page_write(page, (PageLineRow){.kind = LINE_FACT, .label = "Forecast", .tone = TONE_BAD},
                   "A blight on day %u will rot %.0f%% of the stocks in this trade, and insurers "
                   "will bear %.0f%% of that",
                   world->season.crisis_day[season_running(world)],
                   100 * world->rules->crisis.blight_rot, 100 * STOCKS_INSURED);
}

static void write_trade(Page *page, const Opening *opening)
{
    const World *world = page->world;
    if (opening->barrier.reason) {
        page_write(page,
                   (PageLineRow){.kind = LINE_LIMIT, .label = "Not yet possible", .tone = TONE_BAD},
                   "A company could not work in this trade today");
        page_causes(page, opening->barrier);
    } else {
        page_detail(page, "%s", "a day");
        page_write(page,
                   (PageLineRow){.kind = LINE_FIGURE,
                                 .label = "Likely profit",
                                 .tone = (int)gain_tone(opening->profit_cents)},
                   "%s", gain_text(world, opening->profit_cents).text);
        page_line(page, LINE_FIGURE, as_title(world->rules->good.items[opening->good].name).text,
                  "%s", opening_verdict(opening));
        page_blight_warning(page, opening->process);
        list_premises(page, opening);
        if (economy_of(world)->has_accounts)
            page_note(page, "A stake is a loan: what you spend of it counts against your wealth.");
    }
    write_outlook(page, opening);
    if (add_aid(page, opening->process))
        page_line(page, LINE_ITEM, "Aid", "%s", "as a credit against tax");
    page_heading(page, "Rivals");
    page_makers(page, opening->good, NO_ROW);
}

void page_trade(Page *page, Row process)
{
    Openings openings = openings_survey(page->world);
    FOR_EACH (opening, &openings) {
        if (opening->process == process)
            write_trade(page, opening);
    }
    vec_free(&openings);
}
