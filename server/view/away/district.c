/* A steward's district: what it needs, how it has changed, and what others did there. */
#include "command/deeds.h"
#include "command/remedies.h"
#include "game/petitions.h"
#include "sim/economy/economy.h"
#include "sim/life/happiness.h"
#include "sim/receivership.h"
#include "sim/seasons.h"
#include "view/away/report.h"

/* Warnings come first. Any other weighs the happiness that it costs the district. */
static void add_petitions(Report *report)
{
    const World *world = report->world;
    const PetitionTable *petition = &world->petition;
    double residents = most(world->district.population[report->district], 1);
    FOR_ROWS (row, petition) {
        Concern concern = petition->kind[row];
        if (petition->district[row] != district_id(report->district))
            continue;
        if (concern == CONCERN_DEBT || concern == CONCERN_FORECAST)
            add(report, SECTION_NEEDS,
                about(SUBJECT_PETITION, petition->rows.id[row], 0.75 * GRAVE), "%s",
                concern_title(concern));
        if (!petition->people[row])
            continue;
        Row speaker = petition_speaker(world, row);
        double points = speaker == NO_ROW ? 0 : -feelings_of(world, speaker).points[concern];
        add(report, SECTION_NEEDS,
            about(SUBJECT_PETITION, petition->rows.id[row],
                  points * petition->people[row] / residents),
            "%u residents petition: %s", petition->people[row], concern_title(concern));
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
    uint32_t nights = takeover_days_left(world, row);
    if (nights)
        add(report, SECTION_NEEDS, about(SUBJECT_DISTRICT, district_id(row), 2 * GRAVE),
            "%s is insolvent, and the caretaker takes it over after %u more midnight%s like this",
            name, nights, nights == 1 ? "" : "s");
    char *crisis = season == NO_ROW ? NULL : season_crisis(world, season);
    if (crisis && *crisis)
        add(report, SECTION_NEEDS, about(SUBJECT_TOWN, 1, GRAVE / 2), "%s", crisis);
    free(crisis);
    add_petitions(report);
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

void add_district(Report *report)
{
    const World *world = report->world;
    Row was = find_of(world, district, world->absence.left_district[report->absence]);
    add_season(report);
    if (report->district != NO_ROW) {
        add_district_needs(report);
        add_deeds(report);
    }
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
