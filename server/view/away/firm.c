/* An entrepreneur's firm: its troubles, how it has changed, and what other players did to it. */
#include "game/business/limits.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/player_books.h"
#include "sim/economy/player_firms.h"
#include "view/away/report.h"
#include <string.h>

static void add_trouble(Report *report, Row company, double share)
{
    const World *world = report->world;
    Id id = world->company.rows.id[company];
    const char *name = text_of(world, company, name, company);
    CompanyLimit limit = company_limit(world, company);
    double profit = (double)world->company.profit_cents[company];
    if (profit < 0)
        add(report, SECTION_NEEDS, about(SUBJECT_COMPANY, id, GRAVE * share / 2),
            "%s loses %s a day. %s", name, worth_text(world, -profit).text, limit.text);
    else if (limit.is_trouble)
        add(report, SECTION_NEEDS, about(SUBJECT_COMPANY, id, GRAVE * share / 10),
            "%s is held back. %s", name, limit.text);
}

static bool is_theirs(const Report *report, Row company)
{
    return company != NO_ROW &&
           strcmp(text_of(report->world, company, player, company), report->player) == 0;
}

/* Other players' companies that have opened in their trades, or in their district. */
void add_newcomers(Report *report)
{
    const World *world = report->world;
    const CompanyTable *company = &world->company;
    bool trades[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, company)
        trades[company->process[row] - 1] |= is_theirs(report, row);
    FOR_ROWS (row, company) {
        if (!company_is_players(world, row) || is_theirs(report, row) ||
            company->opened_day[row] < world->absence.left_day[report->absence])
            continue;
        bool rival = trades[company->process[row] - 1];
        if (rival || building_district(world, company_building(world, row)) == report->district)
            add(report, SECTION_OTHERS,
                about(SUBJECT_COMPANY, company->rows.id[row], rival ? 20 : 2),
                "%s has opened %s, %s", text_of(world, company, player, row),
                text_of(world, company, name, row),
                rival ? "a rival of yours" : "in your district");
    }
}

/* Their workers whom other players hired by name: each one's previous hiring was by their firm. */
static void add_poaching(Report *report)
{
    const World *world = report->world;
    const LifeEventTable *event = &world->life_event;
    Map theirs = {0};
    FOR_ROWS (row, event) {
        if (event->kind[row] != LIFE_HIRED && event->kind[row] != LIFE_LOST_JOB)
            continue;
        Row company =
            event->kind[row] == LIFE_HIRED ? find_of(world, company, event->other[row]) : NO_ROW;
        bool own = is_theirs(report, company), was_own = map_get(&theirs, event->person[row]);
        if (own != was_own)
            map_set(&theirs, event->person[row], own);
        if (was_own && !own && company != NO_ROW && company_is_players(world, company) &&
            event->command_seq[row] && event->day[row] >= world->absence.left_day[report->absence])
            add(report, SECTION_OTHERS, about(SUBJECT_COMPANY, (Id)event->other[row], 10),
                "%s hired one of your workers for %s on day %u",
                text_of(world, company, player, company), text_of(world, company, name, company),
                event->day[row]);
    }
    map_free(&theirs);
}

void add_firm(Report *report)
{
    const World *world = report->world;
    const AbsenceTable *left = &world->absence;
    Row row = report->entrepreneur, own = report->absence;
    FirmTotals firm = player_firm_total(world, row);
    Entry entry = firm.sites ? about(SUBJECT_COMPANY, world->company.rows.id[firm.head], 0)
                             : about(SUBJECT_TOWN, 1, 0);
    add_sum(report, entry, "Your wealth", (double)left->left_wealth_cents[own],
            (double)world->entrepreneur.wealth_cents[row]);
    if (!firm.sites) {
        if (left->left_sites[own])
            add(report, SECTION_NEEDS, about(SUBJECT_TOWN, 1, GRAVE),
                "Your firm has %s. You can found another",
                world->entrepreneur.bankruptcies[row] > left->left_bankruptcies[own]
                    ? "gone bankrupt"
                    : "closed or been sold");
        return;
    }
    const char *name = text_of(world, company, name, firm.head);
    if (firm.profit_cents >= 0)
        add(report, SECTION_OWN, about(entry.subject, entry.id, GRAVE / 4), "%s makes %s a day",
            name, worth_text(world, firm.profit_cents).text);
    if (left->left_sites[own]) {
        add_count(report, entry, name, firm.sites == 1 ? "site" : "sites", left->left_sites[own],
                  firm.sites);
        add_count(report, entry, name, "staff", left->left_staff[own], firm.staff);
    }
    add_poaching(report);
    uint32_t days = firm_days_left(world, firm.head);
    if (days) {
        add(report, SECTION_NEEDS, about(entry.subject, entry.id, GRAVE),
            "%s cannot pay its way, and will be bankrupt in %u day%s", name, days,
            days == 1 ? "" : "s");
        return;
    }
    Rows sites = firm_sites(world, firm.head);
    FOR_EACH (site, &sites)
        add_trouble(report, *site, 1.0 / firm.sites);
    vec_free(&sites);
}
