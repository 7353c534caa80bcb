/* A company: how it works, what it holds, its books and the other sites of its firm. */
#include "sim/economy/economy.h"
#include "sim/economy/rents.h"
#include "view/cards/card.h"
#include "view/cards/deals.h"

enum {
    SITES_MAX = 20
};

/* For a multiple of the usual output. */
static void describe_factor(Card card, const char *label, double factor, const char *usual)
{
    double percent = round(100 * (factor - 1));
    if (percent == 0)
        card_line(card, label, "%s", usual);
    else
        card_line(card, label, "%.0f%% %s output", fabs(percent), percent > 0 ? "more" : "less");
}

static void describe_work(Card card, Row row)
{
    const CompanyTable *company = &card.world->company;
    const ProcessRules *process = company_process(card.world, row);
    char *skills = process_skills_text(card.world, process);
    card_line(card, "Output", "%.0f today, %.0f yesterday", company->output_today[row],
              company->output_yesterday[row]);
    card_heading(card, "Work");
    if (process->least_level)
        card_line(card, "Tier", "%d: needs level %d in %s", process->tier, process->least_level,
                  skills);
    else
        card_line(card, "Tier", "%d: uses %s", process->tier, skills);
    card_line(card, "Quality", "%.0f%% of the usual", 100 * company->quality[row]);
    describe_factor(card, "Method", company->method[row], "The common one");
    if (company->research[row] > 0)
        card_line(card, "Research", "%.0f%% of its staff's time", 100 * company->research[row]);
    describe_factor(card, "Management", company->management[row], "Ordinary");
    describe_factor(card, "Equipment", company->equipped[row], "None");
    free(skills);
}

static void describe_stocks(Card card, Row company, const char *label, const GoodList *goods,
                            bool sells)
{
    const World *world = card.world;
    const StockTable *stock = &world->stock;
    FOR_EACH (item, goods) {
        Row row = stock_of(world, company, item->good);
        const EconomyRules *rules = &world->rules->economy;
        double full =
            sells ? stock->demand[row] * rules->output_days
                  : world->company.shifts_planned[company] * item->amount * rules->input_days;
        card_write(card,
                   (CardRow){.label = label,
                             .level = (int64_t)clamp(
                                 UINT8_MAX * stock->amount[row] / most(full, CRUMB), 1, UINT8_MAX),
                             .subject = SUBJECT_GOOD,
                             .subject_id = item->good + 1},
                   "%.0f %s%s", stock->amount[row],
                   in_words(world->rules->good.items[item->good].name).text,
                   price_text(world, " at ", stock->price_cents[row]).text);
        if (!sells)
            card_link(card, "Supplier", SUBJECT_COMPANY, (Id)stock->supplier[row]);
    }
}

static void describe_books(Card card, Row row)
{
    const World *world = card.world;
    const CompanyTable *company = &world->company;
    card_heading(card, "Books");
    if (!company->parent[row])
        card_line(card, "Cash", "%s", sum_text((double)company->cash_cents[row]).text);
    card_line(card, "Stocks at cost", "%s", sum_text(company->stock_cents[row]).text);
    card_line(card, "Sales yesterday", "%s", sum_text((double)company->sales_cents[row]).text);
    card_line(card, "Costs yesterday", "%s", sum_text((double)company->costs_cents[row]).text);
    card_line(card, company->profit_cents[row] < 0 ? "Loss" : "Profit", "%s a day, lately",
              sum_text(fabs((double)company->profit_cents[row])).text);
    card_line(card, "Rent", "%s a day", sum_text(premises_rent_cents(world, row)).text);
    card_line(card, "Full day's pay", "%s", sum_text(company->shift_pay_cents[row]).text);
    if (company->parent[row])
        return;
    card_line(card, "Debt", "%s, with credit up to %s",
              sum_text((double)company->debt_cents[row]).text,
              sum_text((double)company->credit_cents[row]).text);
    card_line(card, "Worth", "%s", sum_text((double)company->worth_cents[row]).text);
}

static void describe_sites(Card card, Row head)
{
    const CompanyTable *company = &card.world->company;
    Row listed[SITES_MAX];
    uint32_t further = 0, staff = company->staff[head];
    double profit_cents = (double)company->profit_cents[head];
    FOR_ROWS (row, company) {
        if (company->parent[row] != company->rows.id[head])
            continue;
        if (further++ < SITES_MAX)
            listed[further - 1] = row;
        staff += company->staff[row];
        profit_cents += (double)company->profit_cents[row];
    }
    if (!further)
        return;
    card_heading(card, "The whole firm");
    card_line(card, "Sites", "%u, employing %u%s", further + 1, staff,
              price_text(card.world, ", with a daily profit of ", profit_cents).text);
    for (uint32_t i = 0; i < further && i < SITES_MAX; i++) {
        char *label = text_format("Employing %u", company->staff[listed[i]]);
        card_link(card, label, SUBJECT_COMPANY, company->rows.id[listed[i]]);
        free(label);
    }
    if (further > SITES_MAX)
        card_line(card, "And", "%u more", further - SITES_MAX);
}

static void describe_business(Card card, Row row)
{
    const World *world = card.world;
    const ProcessRules *process = company_process(world, row);
    const GoodList *equipment = process_equipment(world->rules, process);
    describe_work(card, row);
    card_heading(card, "Stocks");
    describe_stocks(card, row, "Uses", &process->inputs, false);
    describe_stocks(card, row, "Works with", &process->aids, false);
    if (world->company.equipped[row] > 1)
        describe_stocks(card, row, "Equipped with", equipment, false);
    describe_stocks(card, row, "Makes", &process->outputs, true);
    if (economy_of(world)->has_accounts)
        describe_books(card, row);
    describe_sites(card, row);
    describe_company_years(card, world->company.rows.id[row]);
    describe_company_story(card, world->company.rows.id[row]);
}

void describe_company(Card card, Row row)
{
    const World *world = card.world;
    const CompanyTable *company = &world->company;
    card_line(card, "Process", "%s, since day %u", in_words(company_process(world, row)->name).text,
              company->opened_day[row]);
    card_link(card, "Premises", SUBJECT_BUILDING, company->building[row]);
    card_link(card, "Owner", SUBJECT_PERSON, (Id)company->owner[row]);
    if (company->player[row].size) {
        const char *player = text_of(world, company, player, row);
        Row steward = steward_named(world, player);
        card_line(card, "Player", "%s%s%s", player, steward == NO_ROW ? "" : ", a steward of ",
                  steward == NO_ROW ? ""
                                    : text_of(world, district, name,
                                              district_row(world->steward.district[steward])));
    }
    card_link(card, "Site of", SUBJECT_COMPANY, company->parent[row]);
    card_link(card, "School", SUBJECT_SCHOOL, company->school[row]);
    if (!company->school[row])
        describe_business(card, row);
    describe_dealings(card, row);
    card_heading(card, "People");
    if (company->commuters[row])
        card_line(card, "Commuters", "%u from out of town, beside its staff",
                  company->commuters[row]);
    list_persons(card, "Staff", world->person.company, company->rows.id[row],
                 company->staff_wanted[row]);
}
