/* The cards of petitions and the town. */
#include "sim/economy/economy.h"
#include "sim/seasons.h"
#include "view/cards/advice.h"
#include "view/cards/card.h"
#include "view/cards/records.h"

enum {
    SIGNATURES_SHOWN = 12
};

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
    describe_town_cars(card);
    if (!world->season.rows.count) {
        card_setting(card, "Season", text_format("start_season"), "None: a sandbox");
        list_districts(card);
    }
    FOR_ROWS (season, &world->season) {
        describe_season(card, season);
        list_scores(card);
    }
    describe_mode_shares(card, 0);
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
