#include "sim/scores.h"
#include "common/text.h"
#include "sim/crises.h"
#include "sim/disease/outbreak.h"
#include "sim/economy/food_store.h"
#include "sim/economy/market.h"
#include "sim/economy/upkeep.h"
#include "sim/economy/work_shares.h"
#include "sim/life_expectancy.h"
#include <stdarg.h>
#include <stdio.h>

/* For four times the residents. Growth counts, but cannot make up for misery. */
#define GROWTH_POINTS 40.0
/* For each year of healthy life that its residents can expect. */
#define HEALTH_POINTS 2.5
/* For each hundredth of its residents' income over the season by which a district ends poorer, or
 * richer. A point of tax is worth about one, so neither a deficit nor a hoard pays. */
#define LOSS_POINTS 2.0
#define SAVING_POINTS 0.4
/* More than a town gains by itself as it grows richer. */
#define HAPPINESS_GOAL_PER_YEAR 0.45
/* In an outbreak, points lost each day if everyone is ill, and if everyone has died. */
#define ILLNESS_POINTS 200.0
#define DEATH_POINTS 2000.0

static Row card_of(const World *world, Row district)
{
    FOR_ROWS (row, &world->scorecard) {
        if (world->scorecard.district[row] == district_id(district))
            return row;
    }
    return NO_ROW;
}

static double in_shifts(const World *world, double cents)
{
    return cents / world->world.wage_cents[0];
}

static double owed_labour_days(const World *world, Row row)
{
    const DistrictTable *district = &world->district;
    return in_shifts(world, (double)(district->debt_cents[row] - district->treasury_cents[row])) -
           cost_labour_days(world, (Cost){district->materials[row], district->labour_days[row]});
}

static double worth_labour_days(const World *world, Row district)
{
    return WORKS_SHARE * (world->district.works_labour_days[district] +
                          food_store_cost(world, world->district.rations[district]).labour_days) +
           in_shifts(world, (double)work_shares_cents(world, district)) -
           cost_labour_days(world, repair_cost(world, district)) -
           owed_labour_days(world, district);
}

/* The mean at its residents' homes. */
static double mean_pollution(const World *world, Row district)
{
    double sum = 0, residents = 0;
    FOR_ROWS (row, &world->building) {
        if (building_district(world, row) == district) {
            sum += (double)world->building.pollution[row] * world->building.residents[row];
            residents += world->building.residents[row];
        }
    }
    return sum / most(residents, 1);
}

void scores_take_stock(World *world)
{
    ScorecardTable *card = &world->scorecard;
    Housing housing = housing_count(world);
    double years[DISTRICTS_MAX];
    healthy_years_count(world, years);
    FOR_ROWS (row, card) {
        Row own = district_row(card->district[row]);
        card->places_now[row] = housing.places[own];
        card->pollution_now[row] = mean_pollution(world, own);
        card->healthy_years_now[row] = years[own];
        card->worth_now_labour_days[row] = worth_labour_days(world, own);
    }
}

void scores_begin(World *world)
{
    ScorecardTable *card = &world->scorecard;
    DistrictTable *district = &world->district;
    upkeep_survey(world);
    FOR_ROWS (row, card)
        table_remove(&card->rows, row);
    FOR_ROWS (own, district) {
        Row row = table_add(&card->rows);
        card->district[row] = district_id(own);
    }
    scores_take_stock(world);
    FOR_ROWS (row, card) {
        Row own = district_row(card->district[row]);
        /* Or a steward could make them miserable just before it begins. */
        card->happiness[row] = most(district->happiness[own], district->usual_happiness[own]);
        card->places[row] = card->places_now[row];
        card->pollution[row] = card->pollution_now[row];
        card->healthy_years[row] = card->healthy_years_now[row];
        card->works_labour_days[row] = district->works_labour_days[own];
        card->worth_labour_days[row] = card->worth_now_labour_days[row];
        card->owed_labour_days[row] = owed_labour_days(world, own);
        card->income_labour_days[row] =
            least(in_shifts(world, district->income_cents[own]), AMOUNT_MAX);
    }
}

static double season_days(const World *world)
{
    return world->season.last_day[season_row(world)] + 1.0 -
           world->season.first_day[season_row(world)];
}

static Crisis season_crisis_kind(const World *world)
{
    return world->season.crisis[season_row(world)];
}

/* A column of toll, as a share of those who lived in the district when the season began. */
static double toll_share(const World *world, const uint32_t *column, Row district)
{
    Row toll = toll_of(world, district);
    return toll == NO_ROW ? 0 : column[toll] / most(world->district.season_population[district], 1);
}

static double growth(const World *world, Row district)
{
    return most(world->district.population[district], 1) /
           most(world->district.season_population[district], 1);
}

HealthyYears score_healthy_years(const World *world, Row district)
{
    Row card = card_of(world, district);
    return (HealthyYears){world->scorecard.healthy_years[card],
                          world->scorecard.healthy_years_now[card]};
}

/* Today's, from START_POINTS. One that nobody lived in is measured against the outside. */
static double wellbeing(const World *world, Row row)
{
    const DistrictTable *district = &world->district;
    double start = district->season_population[row]
                       ? world->scorecard.happiness[card_of(world, row)]
                       : world->rules->migration.outside_happiness;
    double suffering = season_crisis_kind(world) != CRISIS_OUTBREAK
                           ? 0
                           : ILLNESS_POINTS * toll_share(world, world->toll.ill, row) +
                                 DEATH_POINTS * toll_share(world, world->toll.deaths, row);
    HealthyYears years = score_healthy_years(world, row);
    double health =
        years.start > 0 && years.now > 0 ? HEALTH_POINTS * (years.now - years.start) : 0;
    return most(START_POINTS + district->happiness[row] - start + health - suffering +
                    GROWTH_POINTS * (sqrt(least(growth(world, row), 4)) - 1),
                0);
}

void scores_add_day(World *world)
{
    ScorecardTable *card = &world->scorecard;
    DistrictTable *district = &world->district;
    Housing housing = housing_count(world);
    scores_take_stock(world);
    FOR_ROWS (row, card) {
        Row own = district_row(card->district[row]);
        amount_add(&district->season_wellbeing[own], wellbeing(world, own));
        double stricken = season_crisis_kind(world) == CRISIS_INFLUX ? housing.crowded[own]
                                                                     : district->hungry[own];
        card->worst_share[row] =
            clamp(stricken / most(district->population[own], 1), card->worst_share[row], 1);
        /* What it is given is none of its stewards' doing. */
        card->worth_labour_days[row] +=
            in_shifts(world, (double)(world->flow.yesterday_cents[flow_row(own, MONEY_GIFTS)] +
                                      world->flow.yesterday_cents[flow_row(own, MONEY_GRANTS)]));
    }
}

__attribute__((format(printf, 2, 3))) static Goal goal(bool met, const char *format, ...)
{
    Goal goal = {.met = met};
    va_list args;
    va_start(args, format);
    vsnprintf(goal.text, sizeof goal.text, format, args);
    va_end(args);
    return goal;
}

static Goal crisis_goal(const World *world, Row district, Row card)
{
    double worst = world->scorecard.worst_share[card];
    bool begun = world_day(world) > world->season.crisis_day[season_row(world)];
    switch (season_crisis_kind(world)) {
    case CRISIS_STRIKE:
    case CRISIS_BLIGHT:
        return goal(begun && worst < 0.05, "Come through with never 5%% hungry");
    case CRISIS_INFLUX:
        return goal(begun && worst < 0.1, "Come through with never 10%% in crowded homes");
    case CRISIS_OUTBREAK:
        return goal(begun && toll_share(world, world->toll.cases, district) < 0.25,
                    "Come through with under 25%% infected");
    default:
        return goal(growth(world, district) >= 1.25, "%.0f residents, a quarter more",
                    ceil(1.25 * world->district.season_population[district]));
    }
}

/* Its own, and its shares in the great works that have opened in the season. */
static double works_labour_days(const World *world, Row district)
{
    double shifts = world->district.works_labour_days[district];
    FOR_ROWS (work, &world->great_work) {
        if (work_is_open(world, work) &&
            world->great_work.since_day[work] >= world->season.first_day[season_row(world)])
            shifts += cost_labour_days(
                world, share_cost(world, work, share_percent(world, work, district)));
    }
    return shifts;
}

int season_goals(const World *world, Row row, Goal goals[GOALS])
{
    const DistrictTable *district = &world->district;
    const ScorecardTable *start = &world->scorecard;
    Row card = card_of(world, row);
    double happiness =
               ceil(start->happiness[card] +
                    clamp(HAPPINESS_GOAL_PER_YEAR * per_day(world, season_days(world)), 3, 15)),
           places = ceil(1.1 * start->places[card]), pollution = 0.75 * start->pollution[card];
    double works = works_labour_days(world, row);
    goals[0] = goal(district->happiness[row] >= happiness, "Happiness of %.0f", happiness);
    goals[1] = goal(start->places_now[card] >= places, "Homes for %.0f, a tenth more", places);
    goals[2] =
        goal(start->pollution_now[card] < pollution && works > start->works_labour_days[card],
             "New works, and dirt and noise under %.1f (now %.1f)", pollution,
             start->pollution_now[card]);
    goals[3] = crisis_goal(world, row, card);
    goals[4] =
        goal(works > 1.1 * start->works_labour_days[card] && district->wear[row] < RUN_DOWN_WEAR &&
                 owed_labour_days(world, row) <= most(start->owed_labour_days[card], 0),
             "A tenth more public works, in repair and with no new debt");
    int met = 0;
    for (int i = 0; i < GOALS; i++)
        met += goals[i].met &= district->population[row] > 0 && !*score_ousted(world, row);
    return met;
}

static double days_gone(const World *world)
{
    return least(world_day(world) - world->season.first_day[season_row(world)], season_days(world));
}

static double legacy_points(const World *world, Row district, double worth_labour_days)
{
    Row card = card_of(world, district);
    double income = most(world->scorecard.income_labour_days[card],
                         in_shifts(world, world->district.income_cents[district]) / 2);
    double percent = 100 * (worth_labour_days - world->scorecard.worth_labour_days[card]) /
                     most(income * season_days(world), 1);
    return clamp(percent, -100, 100) * (percent < 0 ? LOSS_POINTS : SAVING_POINTS);
}

ScoreParts score_parts(const World *world, Row district)
{
    double days = days_gone(world);
    return (ScoreParts){
        days > 0 ? world->district.season_wellbeing[district] / days - START_POINTS : 0,
        legacy_points(world, district,
                      world->scorecard.worth_now_labour_days[card_of(world, district)])};
}

double score_days_left(const World *world)
{
    return season_days(world) - days_gone(world);
}

double score_of_loss(const World *world, Row district, double cents)
{
    double worth = world->scorecard.worth_now_labour_days[card_of(world, district)];
    return legacy_points(world, district, worth - in_shifts(world, cents)) -
           legacy_points(world, district, worth);
}

double score_of_happiness(const World *world, double points)
{
    return points * score_days_left(world) / season_days(world);
}

const char *score_ousted(const World *world, Row district)
{
    Row card = card_of(world, district);
    return card == NO_ROW ? "" : text_of(world, scorecard, ousted, card);
}

double season_score(const World *world, Row district)
{
    if (season_running(world) == NO_ROW)
        return world->district.season_wellbeing[district];
    Goal goals[GOALS];
    ScoreParts parts = score_parts(world, district);
    double score = START_POINTS + parts.lives + parts.legacy +
                   GOAL_POINTS * season_goals(world, district, goals);
    /* What the caretaker mends is no credit to them, and they escape nothing that follows. */
    if (*score_ousted(world, district))
        score =
            least(score - TAKEOVER_POINTS, world->scorecard.ousted_score[card_of(world, district)]);
    return most(score, 0);
}

void score_oust(World *world, Row district)
{
    ScorecardTable *card = &world->scorecard;
    Row row = card_of(world, district);
    char *names = district_stewards(world, district, "\n");
    card->ousted_score[row] =
        most(least(season_score(world, district), START_POINTS) - TAKEOVER_POINTS, 0);
    card->ousted[row] = table_store_text(&card->rows, names);
    free(names);
}

char *season_stewards(const World *world, Row district)
{
    const char *ousted = score_ousted(world, district);
    if (!*ousted)
        return district_stewards(world, district, ", ");
    Text names = {0};
    for (; *ousted; ousted++)
        text_append(&names, *ousted == '\n' ? ", " : "%c", *ousted);
    return names.items;
}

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
