/* Drafts about shocks and their toll. */
#include "game/chronicle/draft.h"
#include <string.h>

#define SWEEPING_PERCENT 3.0
/* A death weighs as much as this many cases. */
#define CASES_PER_DEATH 40.0

static bool makes(const ProcessRules *process, Row good)
{
    return goods_include(&process->outputs, good);
}

static bool uses(const ProcessRules *process, Row good)
{
    return goods_include(&process->inputs, good);
}

static bool farms(const ProcessRules *process, Row good)
{
    (void)good;
    return process->land == GROUND_FIELD;
}

typedef struct {
    Row largest; /* NO_ROW if they are none. */
    uint32_t staff;
} Affected;

static Affected companies_that(const World *world, bool (*does)(const ProcessRules *, Row),
                               Row good)
{
    const CompanyTable *company = &world->company;
    Affected found = {NO_ROW, 0};
    FOR_ROWS (row, company) {
        if (!does(company_process(world, row), good))
            continue;
        found.staff += company->staff[row];
        if (found.largest == NO_ROW || company->staff[row] > company->staff[found.largest])
            found.largest = row;
    }
    return found;
}

static void price_jump(Writer *writer, Row shock)
{
    const World *world = writer->world;
    Row good = find_of(world, good, world->shock.good[shock]);
    if (good == NO_ROW)
        return;
    double factor = world->shock.factor[shock];
    Affected makers = companies_that(world, makes, good),
             touched = makers.staff ? makers : companies_that(world, uses, good);
    Draft *draft = draft_add(writer, TOPIC_WORLD_PRICE,
                             3 + 2 * percent_of_town(writer, touched.staff), good + 1, factor);
    const char *name = mention(draft, SUBJECT_GOOD, good + 1, text_of(world, good, name, good));
    if (factor > 1)
        say(draft, "The world price of %s %s to %.1f times the usual.", name,
            wording(writer, "leaps", "soars"), factor);
    else
        say(draft, "The world price of %s %s to %.0f%% of the usual.", name,
            wording(writer, "collapses", "slumps"), 100 * factor);
    if (touched.staff)
        say(draft, " It is %s news for the %s who %s it, above all at %s.",
            (factor > 1) == (makers.staff > 0) ? "good" : "bad",
            counted(touched.staff, "resident", "residents").text,
            makers.staff ? (touched.staff == 1 ? "makes" : "make")
                         : (touched.staff == 1 ? "works with" : "work with"),
            mention_company(draft, world, touched.largest));
}

static void bad_harvest(Writer *writer, Row shock)
{
    const World *world = writer->world;
    double factor = world->shock.factor[shock];
    Affected farmers = companies_that(world, farms, NO_ROW);
    if (farmers.largest == NO_ROW)
        return;
    Row last = entry_latest(writer, TOPIC_HARVEST, ABOUT_ANY);
    double years = years_since_entry(writer, last);
    Draft *draft = draft_add(writer, TOPIC_HARVEST, 45 * (1 - factor), 0, factor);
    if (years <= 1)
        say(draft, "The harvest fails for another year running");
    else if (last != NO_ROW && years >= 20)
        say(draft, "The harvest fails for the first time in %.0f years", years);
    else
        say(draft, "%s", factor < 0.65 ? "The harvest fails" : "It is a poor year on the land");
    say(draft, ": fields give %.0f%% of the usual. %s, with %s, loses most.", 100 * factor,
        mention_company(draft, world, farmers.largest),
        counted(world->company.staff[farmers.largest], "hand", "hands").text);
}

/* Its name, or such as "a house on Mill Lane". The caller frees it. */
static char *place_name(const World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    const char *use = enum_building_kind.values[kind];
    char *title = building_title(world, building);
    if (world->building.name[building].size)
        return title;
    char *name = text_format("%s %s%s", kind == BUILDING_OFFICE ? "an" : "a",
                             kind == BUILDING_INDUSTRY     ? "factory"
                             : kind == BUILDING_APARTMENTS ? "block of apartments"
                                                           : use,
                             title + strlen(use));
    free(title);
    return name;
}

static void fire(Writer *writer, Row row)
{
    const World *world = writer->world;
    const ShockTable *shock = &world->shock;
    double weight = 1 + 5 * percent_of_town(writer, shock->people[row]) +
                    1.5 * firm_weight(writer, shock->jobs[row]);
    Row building = find_of(world, building, shock->building[row]),
        district = find_of(world, district, shock->district[row]);
    if (district == NO_ROW)
        return;
    Draft *draft = draft_add(writer, TOPIC_FIRE, weight, 0, shock->buildings[row]);
    say(draft, "%s", wording(writer, "Fire destroys ", "A blaze guts "));
    if (building == NO_ROW) {
        say(draft, "a building");
    } else {
        char *title = place_name(world, building);
        say(draft, "%s", mention(draft, SUBJECT_BUILDING, (Id)shock->building[row], title));
        free(title);
    }
    say(draft, " in %s", mention_district(draft, world, district));
    if (shock->buildings[row] > 1)
        say(draft, ", and spreads to %s",
            counted(shock->buildings[row] - 1, "neighbour", "neighbours").text);
    say(draft, ".");
    if (shock->people[row])
        say(draft, " %s to be rehoused.",
            counted(shock->people[row], "person has", "people have").text);
    if (shock->company[row])
        say(draft, " %s loses its stock, and %s.",
            mention(draft, SUBJECT_COMPANY, (Id)shock->company[row],
                    text_of(world, shock, name, row)),
            find_of(world, company, shock->company[row]) == NO_ROW ? "closes for good"
                                                                   : "starts again elsewhere");
}

/* The day on which the outbreak that ran before this row began. */
static uint32_t outbreak_began(const Writer *writer, int64_t disease, Row before)
{
    const ShockTable *shock = &writer->world->shock;
    FOR_RECENT (row, shock) {
        if (row < before && shock->kind[row] == SHOCK_OUTBREAK && shock->disease[row] == disease)
            return shock->day[row];
    }
    return writer->day;
}

static void outbreak_over(Writer *writer, Row row)
{
    const World *world = writer->world;
    const ShockTable *shock = &world->shock;
    Row disease = find_of(world, disease, shock->disease[row]);
    if (disease == NO_ROW)
        return;
    uint32_t began = outbreak_began(writer, disease + 1, row), deaths = shock->deaths[row];
    Row told = entry_latest(writer, TOPIC_OUTBREAK, disease + 1);
    bool swept = told != NO_ROW && world->chronicle.day[told] >= began;
    double weight = percent_of_town(writer, shock->people[row] + CASES_PER_DEATH * deaths);
    Draft *draft = draft_add(writer, TOPIC_OUTBREAK, most(weight, swept ? WEIGHT_CERTAIN : 1.5),
                             disease + 1, deaths);
    say(draft, "%s outbreak of %s %s after %s. %s caught it, and %s.", swept ? "The" : "A small",
        text_of(world, disease, name, disease), swept ? "is over" : "dies out",
        counted(writer->day - began + 1, "day", "days").text,
        counted(shock->people[row], "person", "people").text,
        deaths ? counted(deaths, "died", "died").text : "none died");
}

static void outbreak_sweeps(Writer *writer, Row disease)
{
    const World *world = writer->world;
    uint32_t ill = world->disease.ill[disease];
    if (percent_of_town(writer, ill) < SWEEPING_PERCENT)
        return;
    Row told = entry_latest(writer, TOPIC_OUTBREAK, disease + 1);
    if (told != NO_ROW && world->chronicle.day[told] >= outbreak_began(writer, disease + 1, NO_ROW))
        return;
    Draft *draft = draft_add(writer, TOPIC_OUTBREAK, WEIGHT_CERTAIN, disease + 1, ill);
    say(draft, "An outbreak of %s sweeps the town: %s ill", text_of(world, disease, name, disease),
        counted(ill, "person is", "people are").text);
    Row worst = NO_ROW;
    FOR_ROWS (toll, &world->toll) {
        if (worst == NO_ROW || world->toll.ill[toll] > world->toll.ill[worst])
            worst = toll;
    }
    if (worst != NO_ROW && world->district.rows.count > 1)
        say(draft, ", and %s is hit hardest",
            mention_district(draft, world, district_row(world->toll.district[worst])));
    say(draft, ".");
}

void draft_shocks(Writer *writer)
{
    static void (*const writers[SHOCK_KINDS])(Writer *, Row) = {
        [SHOCK_PRICE_JUMP] = price_jump,
        [SHOCK_BAD_HARVEST] = bad_harvest,
        [SHOCK_FIRE] = fire,
        [SHOCK_OUTBREAK_OVER] = outbreak_over,
    };
    const ShockTable *shock = &writer->world->shock;
    FOR_RECENT (row, shock) {
        if (shock->day[row] < writer->day)
            break;
        if (shock->day[row] == writer->day && writers[shock->kind[row]])
            writers[shock->kind[row]](writer, row);
    }
    FOR_ROWS (disease, &writer->world->disease)
        outbreak_sweeps(writer, disease);
}
