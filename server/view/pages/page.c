#include "view/pages/page.h"
#include "common/line.h"
#include "game/business/chains.h"
#include "sim/economy/economy.h"
#include <ctype.h>
#include <stdio.h>

enum {
    MAKERS_LISTED = 8
};

static const struct {
    const char *tab;
    PageBody *write;
} pages[BUSINESS_PAGES] = {
    [BUSINESS_MARKET] = {"Market", page_market},  [BUSINESS_TRADE] = {"Trade", page_trade},
    [BUSINESS_CHAIN] = {"Chains", page_chain},    [BUSINESS_COMPANY] = {"Today", page_overview},
    [BUSINESS_STAFF] = {"Staff", page_staff},     [BUSINESS_HIRING] = {"Hire", page_hiring},
    [BUSINESS_TRADING] = {"Trade", page_trading}, [BUSINESS_GROWTH] = {"Grow", page_growth},
    [BUSINESS_FIRM] = {"Firm", page_firm},        [BUSINESS_FLOWS] = {"Chain", page_flows},
};

static const char *taken(Text *text, bool wanted)
{
    wanted &= text->count > 0;
    text->count = 0;
    return wanted ? text->items : "";
}

void page_write(Page *page, PageLineRow line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    CleanLine value = line_format(format, args);
    va_end(args);
    line.id = (int64_t)page->rows->marks.count + 1;
    line.value = value.text;
    line.detail = taken(&page->detail, true);
    line.numbers = taken(&page->numbers, true);
    line.command = taken(&page->command, page->player);
    line.reset = taken(&page->reset, page->player);
    line.player = page->player;
    rows_add(page->rows, &line);
}

void page_number(Page *page, double number)
{
    text_append(&page->numbers, "%s%.12g", page->numbers.count ? " " : "", number);
}

void page_range(Page *page, double low, double high)
{
    page_number(page, low);
    page_number(page, high);
}

Words as_title(const char *name)
{
    Words words = in_words(name);
    *words.text = (char)toupper((unsigned char)*words.text);
    return words;
}

Words good_words(const World *world, Row good)
{
    return in_words(world->rules->good.items[good].name);
}

Sum gain_text(const World *world, double cents)
{
    Sum text;
    snprintf(text.text, sizeof text.text, "%s%.*s", cents > 0 ? "+" : "", (int)sizeof text.text - 2,
             worth_text(world, cents).text);
    return text;
}

void page_company(Page *page, Row company, PageLineRow line, const char *value)
{
    const World *world = page->world;
    Point at = building_point(world, company_building(world, company));
    if (company_is_players(world, company))
        page_detail(page, "run by %s", text_of(world, company, player, company));
    line.kind = LINE_ITEM;
    line.label = text_of(world, company, name, company);
    line.page = BUSINESS_COMPANY;
    line.page_id = world->company.rows.id[company];
    line.at = (Points){&at, 1};
    page_write(page, line, "%s", value);
}

void page_causes(Page *page, Cause first)
{
    Why chain = why_chain(page->world, first);
    FOR_EACH (cause, &chain) {
        Pointer pointer = why_pointer(page->world, *cause);
        char *text = cause_text(page->world, *cause);
        page_write(page,
                   (PageLineRow){.kind = LINE_CAUSE,
                                 .subject = (int)pointer.subject,
                                 .subject_id = pointer.id,
                                 .at = {&pointer.at, pointer.has_place}},
                   "%s", text);
        free(text);
    }
}

Sum maker_terms(Page *page, Row company, Row good)
{
    const World *world = page->world;
    Row stock = stock_of(world, company, good);
    Sum terms;
    snprintf(terms.text, sizeof terms.text, "quality %.0f%%",
             100 * world->company.quality[company]);
    if (economy_of(world)->has_prices) {
        page_detail(page, "%s", terms.text);
        terms = sum_text(world->stock.price_cents[stock]);
    }
    page_detail(page, "%.0f in stock", world->stock.amount[stock]);
    page_detail(page, "%u staff", world->company.staff[company]);
    return terms;
}

void page_makers(Page *page, Row good, Row own)
{
    const World *world = page->world;
    Rows makers = good_makers(world, good);
    double all = CRUMB;
    FOR_EACH (maker, &makers)
        all += world->stock.demand[stock_of(world, *maker, good)];
    for (size_t i = 0; i < makers.count; i++) {
        Row row = makers.items[i];
        if (i >= MAKERS_LISTED && row != own)
            continue;
        double share = world->stock.demand[stock_of(world, row, good)] / all;
        page_detail(page, "%.0f%% of the market", 100 * share);
        page_company(
            page, row,
            (PageLineRow){.level = bar_level(share), .tone = row == own ? TONE_CHOSEN : TONE_PLAIN},
            maker_terms(page, row, good).text);
    }
    if (makers.count > MAKERS_LISTED)
        page_note(page, "%zu make it in all.", makers.count);
    else if (!makers.count)
        page_note(page, "Nobody in town makes %s.", good_words(world, good).text);
    vec_free(&makers);
}

static void write_tab(Page *page, BusinessPage kind, Id id, BusinessPage open)
{
    page_write(page,
               (PageLineRow){.kind = LINE_TAB,
                             .label = pages[kind].tab,
                             .tone = kind == open ? TONE_CHOSEN : TONE_PLAIN,
                             .page = (int)kind,
                             .page_id = id},
               "%s", "");
}

static void write_company_head(Page *page, PageLineRow title, Row row)
{
    const World *world = page->world;
    Row building = company_building(world, row),
        owner = find_of(world, person, world->company.owner[row]);
    Point at = building_point(world, building);
    page->player = company_is_players(world, row) ? text_of(world, company, player, row) : NULL;
    char *label = text_format("%s in %s", as_title(company_process(world, row)->name).text,
                              text_of(world, district, name, building_district(world, building)));
    if (page->player)
        page_detail(page, "run by %s", page->player);
    else if (owner != NO_ROW)
        page_detail(page, "owned by %s", text_of(world, person, name, owner));
    title.label = label;
    title.at = (Points){&at, 1};
    title.subject = SUBJECT_COMPANY;
    title.subject_id = title.page_id;
    page_write(page, title, "%s", text_of(world, company, name, row));
    free(label);
    for (BusinessPage kind = BUSINESS_COMPANY; kind < BUSINESS_PAGES; kind++) {
        if (page->player || (kind != BUSINESS_HIRING && kind != BUSINESS_GROWTH))
            write_tab(page, kind, (Id)title.page_id, (BusinessPage)title.page);
    }
}

static void write_market_head(Page *page, PageLineRow title, Row row)
{
    const Rules *rules = page->world->rules;
    bool of_good = title.page == BUSINESS_CHAIN;
    title.label = of_good ? "From field to shop" : "The market";
    page_write(page, title, "%s",
               title.page == BUSINESS_MARKET ? "What the town lacks"
               : of_good                     ? as_title(rules->good.items[row].name).text
                                             : as_title(rules->process.items[row].name).text);
    write_tab(page, BUSINESS_MARKET, 0, (BusinessPage)title.page);
    write_tab(page, BUSINESS_CHAIN, 0, (BusinessPage)title.page);
}

static Row good_most_wanted(const World *world)
{
    Row best = 0;
    FOR_ROWS (row, &world->good) {
        if (world->rules->good.items[row].wanted_per_day >
            world->rules->good.items[best].wanted_per_day)
            best = row;
    }
    return best;
}

/* NO_ROW if there is no such thing, or it sells nothing. */
static Row find_subject(const World *world, BusinessPage kind, Id id)
{
    if (kind == BUSINESS_MARKET)
        return 0;
    if (kind == BUSINESS_CHAIN)
        return id ? find_of(world, good, id) : good_most_wanted(world);
    Row row = kind == BUSINESS_TRADE ? find_of(world, process, id) : find_of(world, company, id);
    if (row == NO_ROW)
        return NO_ROW;
    const ProcessRules *process =
        kind == BUSINESS_TRADE ? &world->rules->process.items[row] : company_process(world, row);
    return process->outputs.count && process->building != BUILDING_SCHOOL ? row : NO_ROW;
}

static void write_missing(Page *page, PageLineRow title)
{
    const char *name = title.page < BUSINESS_COMPANY
                           ? NULL
                           : past_name(page->world, SUBJECT_COMPANY, (Id)title.page_id);
    title.label = "Business";
    title.subject = name ? SUBJECT_COMPANY : SUBJECT_NONE;
    title.subject_id = title.page_id;
    page_write(page, title, "%s", name ? name : "No such business");
    if (name)
        page_note(page, "It has closed.");
    page_write(page,
               (PageLineRow){
                   .kind = LINE_ITEM, .label = "See what the town lacks", .page = BUSINESS_MARKET},
               "%s", "");
}

void page_list(const World *world, BusinessPage kind, Id id, RowSet *rows)
{
    Page page = {.world = world, .rows = rows, .player = ""};
    PageLineRow title = {.kind = LINE_TITLE, .page = (int)kind, .page_id = id};
    Row row = find_subject(world, kind, id);
    if (row == NO_ROW) {
        write_missing(&page, title);
    } else {
        (kind < BUSINESS_COMPANY ? write_market_head : write_company_head)(&page, title, row);
        /* A resident's company has neither of these, and may be one that a player has just sold. */
        bool lacks = !page.player && (kind == BUSINESS_HIRING || kind == BUSINESS_GROWTH);
        pages[lacks ? BUSINESS_COMPANY : kind].write(&page, row);
    }
    vec_free(&page.detail);
    vec_free(&page.command);
    vec_free(&page.reset);
    vec_free(&page.numbers);
}

const char *page_player(const World *world, BusinessPage kind, Id id)
{
    Row row = kind < BUSINESS_COMPANY ? NO_ROW : find_of(world, company, id);
    return row == NO_ROW ? "" : text_of(world, company, player, row);
}
