/* The cards of districts, petitions and the town. */
#include "game/caretaker.h"
#include "sim/economy/economy.h"
#include "sim/seasons.h"
#include "view/cards/advice.h"
#include "view/cards/card.h"
#include <ctype.h>

enum {
    SIGNATURES_SHOWN = 12
};

char *district_stewards(const World *world, Row district, const char *between)
{
    Text names = {0};
    text_append(&names, "%s", "");
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] == district_id(district))
            text_append(&names, "%s%s", names.count ? between : "",
                        text_of(world, steward, player, row));
    }
    return names.items;
}

char *district_trend(const World *world, Row row)
{
    int64_t cents = 0;
    for (Category category = 0; category < CATEGORIES; category++)
        cents += world->flow.yesterday_cents[flow_row(row, category)];
    return text_format("%s%s", cents >= 100 ? "+" : "",
                       cents / 100 ? sum_text(100 * trunc((double)cents / 100)).text : "");
}

char *season_crisis(const World *world, Row row)
{
    const SeasonTable *season = &world->season;
    if (!season->crisis[row] || season->state[row] != SEASON_RUNNING ||
        world_day(world) > season->crisis_last_day[row])
        return text_format("%s", "");
    if (world->world.crisis[0])
        return text_format("%s, to the end of day %u", crisis_text(season->crisis[row]),
                           season->crisis_last_day[row]);
    return text_format("From day %u: %s", season->crisis_day[row],
                       crisis_text(season->crisis[row]));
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
    const uint8_t percents[SERVICES] = {district->schools_percent[row], district->care_percent[row],
                                        district->support_percent[row]};
    static const char *const labels[SERVICES] = {"Schools", "Care", "Support"};
    for (Service service = 0; service < SERVICES; service++) {
        if (economy->has_budget[service])
            card_setting(card, labels[service],
                         text_format("set_budget district=%u service=%s percent=%d", id,
                                     enum_service.values[service], percents[service]),
                         "%d%%", percents[service]);
    }
    if (economy->can_borrow)
        card_setting(card, "Credit", text_format("borrow district=%u amount=1000", id), "%s left",
                     sum_text(most((double)(treasury_credit_cents(card.world, row) -
                                            district->debt_cents[row]),
                                   0))
                         .text);
    if (district->debt_cents[row])
        card_setting(card, "Debt",
                     text_format("repay district=%u amount=%lld", id,
                                 (long long)(district->debt_cents[row] + 99) / 100),
                     "%s", sum_text((double)district->debt_cents[row]).text);
    if (district->rows.count > 1)
        card_setting(card, "Gift",
                     text_format("give district=%u to=%u amount=100", id,
                                 district_id((row + 1) % district->rows.count)),
                     "Give to a neighbour");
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
        char *label = text_format(
            "%s", category == MONEY_BAD_DEBTS ? "bad debts" : enum_category.values[category]);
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
    else
        card_setting(card, "Stewards", text_format("take_district district=%u", district_id(row)),
                     "None: it is free to take");
    card_line(card, "Residents", "%u, with %u jobless and %u hungry", district->population[row],
              district->unemployed[row], district->hungry[row]);
    card_write(card, (CardRow){.label = "Happiness", .level = (int64_t)district->happiness[row]},
               "%.0f", district->happiness[row]);
    card_line(card, economy_of(world)->holdings_label, "%s", funds);
    free(stewards);
    free(funds);
    FOR_ROWS (petition, &world->petition) {
        if (world->petition.district[petition] == district_id(row))
            card_link(card, "Petition", SUBJECT_PETITION, world->petition.rows.id[petition]);
    }
    if (world->season.rows.count)
        describe_goals(card, row);
    describe_budget(card, row);
    describe_books(card, row);
    describe_district_years(card, district_id(row));
}

void describe_petition(Card card, Row row)
{
    const World *world = card.world;
    const PetitionTable *petition = &world->petition;
    card_link(card, "To", SUBJECT_DISTRICT, petition->district[row]);
    card_line(card, "Since", "Day %u", petition->opened_day[row]);
    Guidance guidance = petition_guidance(world, row);
    if (*guidance.remedy)
        card_setting(card, "Remedy", text_format("%s", guidance.remedy), "%s", "Try this");
    if (*guidance.advice)
        card_line(card, "Advice", "%s", guidance.advice);
    free(guidance.advice);
    if (!petition->people[row])
        return;
    card_line(card, "Touches", "%u residents; it closes below %u", petition->people[row],
              petition->closes_below[row]);
    card_heading(card, "Signed by");
    int shown = 0;
    FOR_ROWS (person, &world->person) {
        if (world->person.grievances[person] & petition->flag[row] &&
            world->building.district[person_home(world, person)] == petition->district[row] &&
            shown++ < SIGNATURES_SHOWN)
            card_person_aged(card, person);
    }
}

static void describe_season(Card card, Row row)
{
    static const char *const states[SEASON_STATES] = {"Runs to the end of day", "Ended with day",
                                                      "Was lost before day"};
    const SeasonTable *season = &card.world->season;
    char *crisis = season_crisis(card.world, row);
    card_setting(card, "Season",
                 text_format(season->state[row] == SEASON_RUNNING ? "end_season" : "start_season"),
                 "%s %u", states[season->state[row]], season->last_day[row]);
    if (*crisis)
        card_line(card, "Crisis", "%s", crisis);
    free(crisis);
}

static void link_district(Card card, Row row, const char *stewards, int64_t figure,
                          const char *unit)
{
    char *label = text_format("%lld %s", (long long)figure, unit);
    card_write(
        card,
        (CardRow){.label = label, .subject = SUBJECT_DISTRICT, .subject_id = district_id(row)},
        "%s (%s)", text_of(card.world, district, name, row), *stewards ? stewards : "free");
    free(label);
}

static void list_districts(Card card)
{
    card_heading(card, "Districts");
    FOR_ROWS (row, &card.world->district) {
        char *stewards = district_stewards(card.world, row, ", ");
        link_district(card, row, stewards, card.world->district.population[row], "residents");
        free(stewards);
    }
}

static void list_scores(Card card)
{
    Standings standings = standings_take(card.world);
    card_heading(card, "Scores");
    FOR_EACH (standing, &standings) {
        Row row = find_of(card.world, district, standing->district);
        if (row != NO_ROW)
            link_district(card, row, standing->stewards, standing->score, "points");
    }
    standings_free(&standings);
}

void describe_town(Card card, Row row)
{
    (void)row;
    const World *world = card.world;
    card_line(card, "Residents", "%u, in %u households", world->person.rows.count,
              world->household.rows.count);
    card_line(card, "Companies", "%u, and %u schools",
              world->company.rows.count - world->school.rows.count, world->school.rows.count);
    if (!world->season.rows.count) {
        card_setting(card, "Season", text_format("start_season"), "None: a sandbox");
        list_districts(card);
    }
    FOR_ROWS (season, &world->season) {
        describe_season(card, season);
        list_scores(card);
    }
    card_heading(card, "Goods");
    FOR_ROWS (good, &world->good) {
        card_write(card,
                   (CardRow){.label = text_of(world, good, name, good),
                             .subject = SUBJECT_GOOD,
                             .subject_id = good + 1},
                   "%.0f a day%s%s", world->good.demand[good],
                   price_text(world, " at ", world->good.price_cents[good]).text,
                   good_is_short(world, good) ? ", short" : "");
    }
}
