/* A district's card, which is also its budget. */
#include "command/precautions.h"
#include "game/caretaker.h"
#include "sim/causes.h"
#include "sim/economy/aid.h"
#include "sim/economy/economy.h"
#include "sim/economy/food_store.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/upkeep.h"
#include "sim/life/happiness.h"
#include "sim/people/curriculum.h"
#include "sim/people/schools.h"
#include "sim/receivership.h"
#include "sim/seasons.h"
#include "view/cards/card.h"
#include "view/cards/records.h"
#include "world/budgets.h"
#include <ctype.h>

enum {
    SCHOOLS_SHOWN = 8,
    TENDERS_NAMED = 3,
};

char *district_trend(const World *world, Row row)
{
    int64_t cents = 0;
    for (Category category = 0; category < CATEGORIES; category++)
        cents += world->flow.yesterday_cents[flow_row(row, category)];
    return text_format("%s%s", cents >= 100 ? "+" : "",
                       cents / 100 ? sum_text(100 * trunc((double)cents / 100)).text : "");
}

char *district_debt_text(const World *world, Row row)
{
    double owed = (double)debt_owed_cents(world, row);
    return owed < 100
               ? text_format("%s", "")
               : text_format("Owes %s at %.2g%% a day", sum_text(100 * floor(owed / 100)).text,
                             100 * debt_rate(world, row, owed));
}

char *district_warning(const World *world, Row row)
{
    uint32_t days = takeover_days_left(world, row);
    if (days)
        return days == 1 ? text_format("Takeover at midnight")
                         : text_format("Takeover in %u days", days);
    return text_format("%s", receivership_days_left(world, row)           ? "Taken over for debt"
                             : treasury_is_empty(world, row)              ? "Services stopped"
                             : world->district.treasury_cents[row] < 0    ? "Overdrawn"
                             : world->district.wear[row] >= RUN_DOWN_WEAR ? "Run down"
                                                                          : "");
}

/* Whether some other district that is lived in asks so much less that companies move there. */
static bool drives_firms_away(const World *world, Row own)
{
    FOR_ROWS (row, &world->district) {
        if (world->district.population[row] &&
            world->district.tax_percent[own] - world->district.tax_percent[row] >
                world->rules->aid.moving_from_points)
            return true;
    }
    return false;
}

void explain_debt(Card card, Row row)
{
    const World *world = card.world;
    const char *name = text_of(world, district, name, row);
    Id id = district_id(row);
    uint32_t days = takeover_days_left(world, row);
    if (treasury_is_empty(world, row))
        card_trouble(card, (Cause){REASON_TREASURY_EMPTY, id}, "%s has stopped its services", name);
    if (days)
        card_trouble(
            card, (Cause){REASON_IN_DEBT, id},
            "%s is insolvent, and the caretaker takes it over after %u more midnight%s like this",
            name, days, days == 1 ? "" : "s");
    else if (debt_is_worrying(world, row) && !treasury_is_empty(world, row))
        card_trouble(card, (Cause){REASON_IN_DEBT, id}, "%s's debt is growing dear", name);
}

void explain_finances(Card card, Row row)
{
    const World *world = card.world;
    Id id = district_id(row);
    explain_debt(card, row);
    if (drives_firms_away(world, row))
        card_trouble(card, (Cause){REASON_TAX, id},
                     "Companies are moving to districts with a lower tax");
    FOR_ROWS (aid, &world->aid) {
        if (world->aid.district[aid] == id && world->aid.reason[aid])
            card_trouble(card, cause_of(&world->aid, aid),
                         "Nobody has yet taken up the tender for a %s",
                         in_words(text_of(world, process, name, world->aid.process[aid] - 1)).text);
    }
}

static void describe_budget(Card card, Row row)
{
    const DistrictTable *district = &card.world->district;
    const Economy *economy = economy_of(card.world);
    Id id = district_id(row);
    card_heading(card, "Budget");
    card_setting(card, "Tax",
                 text_format("set_tax district=%u percent=%d", id, district->tax_percent[row]),
                 "%d%%", district->tax_percent[row]);
    static const char *const labels[SERVICES] = {"Schools", "Care", "Support", "Upkeep"};
    for (Service service = 0; service < SERVICES; service++) {
        int percent = *budget_of(card.world, row, service);
        if (economy->has_budget[service])
            card_setting(card, labels[service],
                         text_format("set_budget district=%u service=%s percent=%d", id,
                                     enum_service.values[service], percent),
                         "%d%%", percent);
    }
    describe_district_parking(card, row);
    if (economy->can_borrow)
        card_setting(
            card, "Credit", text_format("borrow district=%u amount=1000", id), "%s left",
            sum_text(100 * floor((double)debt_credit_left_cents(card.world, row) / 100)).text);
    if (district->debt_cents[row])
        card_setting(card, "Debt",
                     text_format("repay district=%u amount=%lld", id,
                                 (long long)(district->debt_cents[row] + 99) / 100),
                     "%s at %.2g%% a day", sum_text((double)district->debt_cents[row]).text,
                     100 * debt_rate(card.world, row, (double)debt_owed_cents(card.world, row)));
    if (district->rows.count > 1)
        card_setting(card, "Gift",
                     text_format("give district=%u to=%u amount=100", id,
                                 district_id((row + 1) % district->rows.count)),
                     "Give to a neighbour");
}

static void describe_works(Card card, Row row)
{
    const World *world = card.world;
    Id id = district_id(row);
    card_heading(card, "Works and stores");
    if (world->district.wear[row] > 0) {
        Text price = {0};
        economy_of(world)->quote(world, row, repair_cost(world, row), &price, &(Error){0});
        card_setting(card, "Repairs", text_format("repair district=%u percent=100", id),
                     "%.0f%% run down; %s to restore", 100 * world->district.wear[row],
                     price.items);
        vec_free(&price);
    } else {
        card_line(card, "Repairs", "None are due");
    }
    double days = food_store_days(world, row);
    card_setting(card, "Food store",
                 text_format("stock_food district=%u days=%.0f", id, floor(days) + 1),
                 days < 0.05 ? "Empty" : "%.1f days for everyone", days);
}

/* `lacking` has the trades that it has none of, the most promising first. */
static void offer_tender(Card card, Id district, Heap *lacking)
{
    const World *world = card.world;
    Row best = lacking->items[0].value;
    size_t count = lacking->count;
    Text names = {0};
    for (int i = 0; i < TENDERS_NAMED && lacking->count; i++) {
        Row process = heap_pop(lacking).value;
        text_append(&names, "%s%s", i ? ", " : "",
                    in_words(text_of(world, process, name, process)).text);
    }
    if (lacking->count)
        text_append(&names, ": the most promising of %zu trades that it lacks", count);
    card_setting(card, "Tender for",
                 text_format("tender district=%u process=%s amount=%.0f", district,
                             text_of(world, process, name, best),
                             ceil(world->rules->aid.tempting_wages * world->world.wage_cents[0] /
                                  bounty_unit_cents(world))),
                 "%s", names.items);
    vec_free(&names);
}

static void describe_aid(Card card, Row district)
{
    const World *world = card.world;
    const AidTable *aid = &world->aid;
    Id id = district_id(district);
    card_heading(card, "Trades");
    FOR_ROWS (row, aid) {
        if (aid->district[row] != id)
            continue;
        const char *process = text_of(world, process, name, aid->process[row] - 1);
        if (aid->bounty_cents[row])
            card_setting(
                card, "Tender", text_format("tender district=%u process=%s amount=0", id, process),
                "%s for the first %s", aid_text(world, (double)aid->bounty_cents[row]).text,
                in_words(process).text);
        if (aid->subsidy_percent[row])
            card_setting(card, "Subsidy",
                         text_format("subsidise district=%u process=%s percent=%d", id, process,
                                     aid->subsidy_percent[row]),
                         "%d%% of each %s's wages; %s yesterday", aid->subsidy_percent[row],
                         in_words(process).text,
                         aid_text(world, (double)aid->paid_cents[row]).text);
    }
    uint32_t companies[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, &world->company)
        companies[world->company.process[row] - 1] +=
            building_district(world, company_building(world, row)) == district;
    Heap lacking = {0};
    Row commonest = NO_ROW;
    FOR_ROWS (process, &world->process) {
        if (world->rules->process.items[process].building == BUILDING_SCHOOL)
            continue;
        commonest =
            commonest == NO_ROW || companies[process] > companies[commonest] ? process : commonest;
        double rank = trade_lacks_skill(world, process) * 100 + 10 - world->process.margin[process];
        if (!companies[process])
            heap_push(&lacking, (uint64_t)(1000 * rank), process);
    }
    if (lacking.count)
        offer_tender(card, id, &lacking);
    if (commonest != NO_ROW)
        card_setting(card, "Subsidise",
                     text_format("subsidise district=%u process=%s percent=10", id,
                                 text_of(world, process, name, commonest)),
                     "Pay a share of a trade's wages");
    vec_free(&lacking);
}

/* Those that choose their subjects. */
static void describe_schools(Card card, Row district)
{
    const World *world = card.world;
    const SchoolTable *school = &world->school;
    int shown = 0;
    FOR_ROWS (row, school) {
        if (school->level[row] == LEVEL_PRIMARY ||
            building_district(world, school_building(world, row)) != district ||
            shown == SCHOOLS_SHOWN)
            continue;
        if (!shown++)
            card_heading(card, "What its schools teach");
        describe_subjects(card, text_of(world, school, name, row), row);
    }
}

static void describe_books(Card card, Row district)
{
    bool headed = false;
    for (Category category = 0; category < CATEGORIES; category++) {
        int64_t cents = card.world->flow.yesterday_cents[flow_row(district, category)];
        if (cents / 100 == 0)
            continue;
        if (!headed)
            card_heading(card, "Yesterday");
        headed = true;
        char *label = text_format("%s", in_words(enum_category.values[category]).text);
        label[0] = (char)toupper((unsigned char)label[0]);
        card_line(card, label, "%s%s", cents > 0 ? "+" : "",
                  sum_text(100 * trunc((double)cents / 100)).text);
        free(label);
    }
}

static void describe_goals(Card card, Row district)
{
    Standings standings = standings_take(card.world);
    StandingRow standing = standing_of(&standings, district);
    card_heading(card, "Season");
    card_line(card, "Score", "%lld", (long long)standing.score);
    if (season_running(card.world) == NO_ROW) {
        card_line(card, "Finished", "Place %lld of %zu, with %lld of %d goals met",
                  (long long)standing.id, standings.count, (long long)standing.goals, GOALS);
    } else {
        ScoreParts parts = score_parts(card.world, district);
        if (*score_ousted(card.world, district)) {
            card_line(card, "Taken over",
                      "Its stewards lost %d points with it, and can gain no more", TAKEOVER_POINTS);
        } else {
            card_line(card, "Lives", "%+.1f for happiness, health and growth since the start",
                      parts.lives);
            HealthyYears years = score_healthy_years(card.world, district);
            card_line(card, "Health",
                      "A child can expect %.1f healthy years, against %.1f at the start", years.now,
                      years.start);
            card_line(card, "Legacy", "%+.1f for funds and works, less debt and wear",
                      parts.legacy);
        }
        if (crisis_announced(card.world))
            card_line(card, "Crisis", "%s", precaution_text(crisis_announced(card.world)));
        Goal goals[GOALS];
        season_goals(card.world, district, goals);
        for (int goal = 0; goal < GOALS; goal++)
            card_line(card, goals[goal].met ? "Met" : "Not met", "%s", goals[goal].text);
    }
    standings_free(&standings);
}

void describe_district(Card card, Row row)
{
    const World *world = card.world;
    const DistrictTable *district = &world->district;
    char *stewards = district_stewards(world, row, ", "),
         *funds = economy_of(world)->holdings_text(world, row);
    if (*stewards)
        card_line(card, "Stewards", "%s%s", stewards,
                  caretaker_governs(world, row) ? ", with the caretaker covering" : "");
    else if (receivership_days_left(world, row))
        card_line(card, "Stewards", "None: the caretaker keeps it for its debts, until day %u",
                  world_day(world) + receivership_days_left(world, row));
    else
        card_setting(card, "Stewards", text_format("take_district district=%u", district_id(row)),
                     "None: it is free to take");
    card_line(card, "Residents", "%u, with %u jobless and %u hungry", district->population[row],
              district->unemployed[row], district->hungry[row]);
    card_write(card, (CardRow){.label = "Happiness", .level = (int64_t)district->happiness[row]},
               "%.0f", district->happiness[row]);
    card_line(card, economy_of(world)->holdings_label, "%s", funds);
    char *debt = district_debt_text(world, row);
    if (*debt)
        card_line(card, "Owing", "%s", debt);
    free(debt);
    free(stewards);
    free(funds);
    FOR_ROWS (petition, &world->petition) {
        if (world->petition.district[petition] == district_id(row))
            card_link(card, "Petition", SUBJECT_PETITION, world->petition.rows.id[petition]);
    }
    if (world->season.rows.count)
        describe_goals(card, row);
    describe_budget(card, row);
    describe_works(card, row);
    describe_aid(card, row);
    describe_schools(card, row);
    describe_books(card, row);
    describe_mode_shares(card, district_id(row));
    describe_district_years(card, district_id(row));
}
