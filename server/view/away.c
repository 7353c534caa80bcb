#include "view/away.h"
#include "command/deeds.h"
#include "command/remedies.h"
#include "game/petitions.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/player_firms.h"
#include "sim/life/happiness.h"
#include "sim/seasons.h"
#include "view/cards/card.h"
#include "view/milestones.h"
#include <stdarg.h>
#include <stdio.h>

/* Weights are about the per cent of what the player has that a thing touches. */
#define GRAVE 100.0
/* A treasury or a fortune that has changed by less than this share is not worth a line. */
#define NOTABLE_SHARE 0.01

typedef enum {
    SECTION_NEEDS,
    SECTION_OWN,
    SECTION_OTHERS,
    SECTION_TOWN,
    SECTIONS
} Section;

static const struct {
    const char *heading;
    size_t most;
} sections[SECTIONS] = {
    [SECTION_NEEDS] = {"Needs you", 5},
    [SECTION_OWN] = {"What has changed for you", 7},
    [SECTION_OTHERS] = {"What others did", 4},
    [SECTION_TOWN] = {"In the town", 4},
};

typedef struct {
    double weight;
    Subject subject;
    Id id;
    char *text;
    size_t order;
} Entry;

typedef struct {
    const World *world;
    Row absence;
    const char *player;
    int64_t since_tick;
    Row district, entrepreneur; /* Theirs now. Either may be NO_ROW. */
    VEC(Entry) entries[SECTIONS];
} Report;

Row absence_of(const World *world, Id player)
{
    FOR_ROWS (row, &world->absence) {
        if (world->absence.player[row] == player)
            return row;
    }
    return NO_ROW;
}

__attribute__((format(printf, 4, 5))) static void add(Report *report, Section section, Entry entry,
                                                      const char *format, ...)
{
    char raw[400];
    va_list args;
    va_start(args, format);
    vsnprintf(raw, sizeof raw, format, args);
    va_end(args);
    entry.text = text_cleaned(raw);
    entry.order = report->entries[section].count;
    vec_push(&report->entries[section], entry);
}

static Entry about(Subject subject, Id id, double weight)
{
    return (Entry){.weight = weight, .subject = subject, .id = id};
}

static double percent_change(double before, double now)
{
    return least(100 * fabs(now - before) / most(fabs(before), 1), GRAVE / 2);
}

static const char *way(double before, double now)
{
    return now > before ? "up" : "down";
}

/* Each weighs the happiness that it costs the district. */
static void add_petitions(Report *report)
{
    const World *world = report->world;
    const PetitionTable *petition = &world->petition;
    double residents = most(world->district.population[report->district], 1);
    FOR_ROWS (row, petition) {
        if (petition->district[row] != district_id(report->district) || !petition->people[row])
            continue;
        Row speaker = petition_speaker(world, row);
        double points =
            speaker == NO_ROW ? 0 : -feelings_of(world, speaker).points[petition->kind[row]];
        add(report, SECTION_NEEDS,
            about(SUBJECT_PETITION, petition->rows.id[row],
                  points * petition->people[row] / residents),
            "%u residents petition: %s", petition->people[row], concern_title(petition->kind[row]));
    }
}

static void add_district_needs(Report *report)
{
    const World *world = report->world;
    Row row = report->district, season = season_running(world);
    const char *name = text_of(world, district, name, row);
    if (treasury_is_empty(world, row))
        add(report, SECTION_NEEDS, about(SUBJECT_DISTRICT, district_id(row), GRAVE),
            "%s has run out of money, and has stopped its services", name);
    char *crisis = season == NO_ROW ? NULL : season_crisis(world, season);
    if (crisis && *crisis)
        add(report, SECTION_NEEDS, about(SUBJECT_TOWN, 1, GRAVE / 2), "%s", crisis);
    free(crisis);
    add_petitions(report);
}

static void add_sum(Report *report, Entry entry, const char *what, double before, double now)
{
    entry.weight = percent_change(before, now) / 4;
    if (fabs(now - before) > most(NOTABLE_SHARE * fabs(before), 100))
        add(report, SECTION_OWN, entry, "%s is %s, %s from %s", what,
            worth_text(report->world, now).text, way(before, now),
            worth_text(report->world, before).text);
}

static void add_count(Report *report, Entry entry, const char *holder, const char *what,
                      double before, double now)
{
    entry.weight = percent_change(before, now);
    if (now != before)
        add(report, SECTION_OWN, entry, "%s has %.0f %s, %s from %.0f", holder, now, what,
            way(before, now), before);
}

static void add_district_changes(Report *report)
{
    const World *world = report->world;
    const AbsenceTable *left = &world->absence;
    const DistrictTable *district = &world->district;
    Row row = report->district, own = report->absence;
    const char *name = text_of(world, district, name, row);
    Entry entry = about(SUBJECT_DISTRICT, district_id(row), 0);
    add_count(report, entry, name, "residents", left->left_population[own],
              district->population[row]);
    double before = round(left->left_happiness[own]), now = round(district->happiness[row]);
    if (now != before)
        add(report, SECTION_OWN, about(SUBJECT_DISTRICT, district_id(row), 2 * fabs(now - before)),
            "Happiness in %s is %.0f, %s from %.0f", name, now, way(before, now), before);
    if (!economy_of(world)->has_accounts) {
        add_count(report, entry, name, "materials", floor(left->left_materials[own]),
                  floor(district->materials[row]));
        add_count(report, entry, name, "shifts", floor(left->left_labour_days[own]),
                  floor(district->labour_days[row]));
        return;
    }
    add_sum(report, entry, "The treasury", (double)left->left_treasury_cents[own],
            (double)district->treasury_cents[row]);
    add_sum(report, entry, "The district's debt", (double)left->left_debt_cents[own],
            (double)district->debt_cents[row]);
}

static void add_district(Report *report)
{
    const World *world = report->world;
    Row was = find_of(world, district, world->absence.left_district[report->absence]);
    if (report->district != NO_ROW)
        add_district_needs(report);
    if (was == NO_ROW)
        return;
    if (was == report->district) {
        add_district_changes(report);
        return;
    }
    char *stewards = district_stewards(world, was, ", ");
    add(report, SECTION_OWN, about(SUBJECT_DISTRICT, district_id(was), GRAVE),
        "You no longer govern %s; %s does", text_of(world, district, name, was),
        *stewards ? stewards : "the caretaker");
    free(stewards);
}

static void add_trouble(Report *report, Row company, double share)
{
    const World *world = report->world;
    Id id = world->company.rows.id[company];
    const char *name = text_of(world, company, name, company);
    Cause cause = cause_of(&world->company, company);
    double profit = (double)world->company.profit_cents[company];
    char *text = why_holds(world, cause) ? cause_text(world, cause) : NULL;
    if (profit < 0)
        add(report, SECTION_NEEDS, about(SUBJECT_COMPANY, id, GRAVE * share / 2),
            "%s loses %s a day, and may close%s%s", name, worth_text(world, -profit).text,
            text ? ". " : "", text ? text : "");
    else if (text)
        add(report, SECTION_NEEDS, about(SUBJECT_COMPANY, id, GRAVE * share / 10),
            "%s makes less than it could. %s", name, text);
    free(text);
}

static void add_firm(Report *report)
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
    Rows sites = firm_sites(world, firm.head);
    FOR_EACH (site, &sites)
        add_trouble(report, *site, 1.0 / firm.sites);
    vec_free(&sites);
}

static void add_milestones(Report *report)
{
    const World *world = report->world;
    Holders holders = player_holders(world, report->player);
    FOR_ROWS (row, &world->milestone) {
        if (world->milestone.reached_tick[row] <= report->since_tick ||
            !holders_have(&holders, world, row))
            continue;
        Milestone reached = milestone_reached(world, row);
        add(report, reached.is_own ? SECTION_OWN : SECTION_TOWN,
            about(reached.subject, reached.subject_id, GRAVE / 10), "%s reached a milestone: %s",
            reached.holder, reached.title);
    }
}

/* Whether someone else did it since they left, in their district or for it. */
static bool concerns_them(const Report *report, Row deed)
{
    const World *world = report->world;
    Id own = district_id(report->district);
    return world->deed.tick[deed] >= report->since_tick && deed_stands(world, deed) &&
           !deed_is_by(world, deed, report->player) &&
           (world->deed.district[deed] == own || world->deed.gift_to[deed] == own ||
            district_at(world, deed_site(world, deed)) == report->district);
}

/* One line for each player, with the dearest of their deeds. */
static void add_deeds(Report *report)
{
    typedef struct {
        Row dearest;
        uint32_t count;
    } Doer;
    const World *world = report->world;
    const DeedTable *deed = &world->deed;
    VEC(Doer) doers = {0};
    FOR_ROWS (row, deed) {
        if (!concerns_them(report, row))
            continue;
        size_t i = 0;
        while (i < doers.count &&
               !deed_is_by(world, doers.items[i].dearest, text_of(world, deed, player, row)))
            i++;
        if (i == doers.count)
            vec_push(&doers, (Doer){row, 0});
        Doer *doer = &doers.items[i];
        doer->count++;
        if (deed->price_cents[row] + deed->gift_cents[row] >=
            deed->price_cents[doer->dearest] + deed->gift_cents[doer->dearest])
            doer->dearest = row;
    }
    FOR_EACH (doer, &doers) {
        char *more = doer->count > 1 ? text_format(", and %u more", doer->count - 1) : NULL;
        add(report, SECTION_OTHERS,
            about(SUBJECT_DISTRICT, district_id(report->district), doer->count),
            "%s, on day %u: %s%s", text_of(world, deed, player, doer->dearest),
            deed->day[doer->dearest],
            deed->summary[doer->dearest].size
                ? text_of(world, deed, summary, doer->dearest)
                : in_words(text_of(world, deed, command, doer->dearest)).text,
            more ? more : "");
        free(more);
    }
    vec_free(&doers);
}

static Entry about_first_link(const World *world, Row entry)
{
    const ChronicleLinkTable *link = &world->chronicle_link;
    double weight = world->chronicle.weight[entry];
    for (Row row = link->rows.end;
         row-- > 0 && link->entry[row] >= world->chronicle.rows.id[entry];) {
        if (link->entry[row] == world->chronicle.rows.id[entry] &&
            (row == 0 || link->entry[row - 1] != link->entry[row]))
            return about(link->subject[row], link->subject_id[row], weight);
    }
    return about(SUBJECT_TOWN, 1, weight);
}

static void add_chronicle(Report *report)
{
    const World *world = report->world;
    const ChronicleTable *chronicle = &world->chronicle;
    Heap weightiest = {0};
    FOR_ROWS (row, chronicle) {
        if (chronicle->day[row] >= world->absence.left_day[report->absence])
            heap_push(&weightiest, (uint64_t)(1e9 / (1 + chronicle->weight[row])), row);
    }
    for (size_t i = 0; i < sections[SECTION_TOWN].most && weightiest.count; i++) {
        Row row = heap_pop(&weightiest).value;
        add(report, SECTION_TOWN, about_first_link(world, row), "Day %u: %s", chronicle->day[row],
            text_of(world, chronicle, text, row));
    }
    vec_free(&weightiest);
}

static void add_season(Report *report)
{
    const World *world = report->world;
    const StandingTable *standing = &world->standing;
    Id own = world->absence.left_district[report->absence];
    Row last = NO_ROW;
    FOR_ROWS (row, standing) {
        if (standing->district[row] == own &&
            standing->day[row] >= world->absence.left_day[report->absence])
            last = row;
    }
    if (last != NO_ROW)
        add(report, SECTION_OWN, about(SUBJECT_DISTRICT, own, GRAVE / 2),
            "The season %s on day %u, with %s in place %u",
            standing->outcome[last] == SEASON_LOST ? "was lost" : "ended", standing->day[last],
            text_of(world, district, name, district_row(own)), standing->rank[last]);
}

static int compare_weights(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->order, b->order);
}

static void write_section(Report *report, Section section, Text *text)
{
    size_t count = report->entries[section].count, shown = 0;
    vec_sort(&report->entries[section], compare_weights);
    if (count > sections[section].most && section == SECTION_NEEDS)
        text_append(text, "%s: the first %zu of %zu\n", sections[section].heading,
                    sections[section].most, count);
    else if (count)
        text_append(text, "%s\n", sections[section].heading);
    FOR_EACH (entry, &report->entries[section]) {
        if (shown++ < sections[section].most)
            text_append(text, "  %s (%s %u)\n", entry->text, enum_subject.values[entry->subject],
                        entry->id);
        free(entry->text);
    }
    vec_free(&report->entries[section]);
}

void away_write(const World *world, Row absence, Text *text)
{
    const char *player =
        text_of(world, player, name, row_of(world, player, world->absence.player[absence]));
    Row steward = steward_named(world, player);
    Report report = {world,
                     absence,
                     player,
                     world->absence.left_tick[absence],
                     steward == NO_ROW ? NO_ROW : district_row(world->steward.district[steward]),
                     .entrepreneur = entrepreneur_named(world, player)};
    add_district(&report);
    if (report.district != NO_ROW)
        add_deeds(&report);
    if (report.entrepreneur != NO_ROW)
        add_firm(&report);
    add_season(&report);
    add_milestones(&report);
    add_chronicle(&report);

    uint32_t day = world->absence.left_day[absence], days = world_day(world) - day;
    if (days < 2)
        text_append(text, "Since %s", days ? "yesterday" : "earlier today");
    else
        text_append(text, "Since day %u, %u days ago", day, days);
    uint32_t before = world->absence.left_town_population[absence], now = world->person.rows.count;
    text_append(text, before == now ? ".\n" : ". The town has gone from %u people to %u.\n", before,
                now);
    if (!report.entries[SECTION_NEEDS].count)
        text_append(text, "Nothing needs you\n");
    for (Section section = 0; section < SECTIONS; section++)
        write_section(&report, section, text);
}
