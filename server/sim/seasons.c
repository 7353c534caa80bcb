#include "sim/seasons.h"
#include "common/text.h"
#include "sim/disease/outbreak.h"
#include "sim/economy/labour.h"
#include "sim/economy/market.h"
#include "sim/season_firms.h"
#include "world/prices.h"

/* The season is lost after this many days with so many hungry, or so few left. */
#define FAMINE_SHARE 0.2
#define EXODUS_SHARE 0.7
/* Points lost for owing a first wage for each resident. */
#define DEBT_POINTS 10.0
/* The share of the town's food, and of its makings, that is lost as a blight begins. */
#define BLIGHT_ROT 0.85
/* In an outbreak, points lost each day if everyone is ill, and if everyone has died. */
#define ILLNESS_POINTS 200.0
#define DEATH_POINTS 2000.0

enum {
    DIRE_DAYS = 2
};

const char *crisis_text(Crisis crisis)
{
    static const char *const texts[CRISES] = {
        "No crisis", "A strike shuts the port", "A blight rots the stores and halves the harvest",
        "Crowds of newcomers arrive", "An outbreak sweeps the town"};
    return texts[crisis];
}

static Row season_row(const World *world)
{
    return world->season.rows.count ? table_next(&world->season.rows, 0) : NO_ROW;
}

Row season_running(const World *world)
{
    Row row = season_row(world);
    return row != NO_ROW && world->season.state[row] == SEASON_RUNNING ? row : NO_ROW;
}

void season_clear(World *world)
{
    FOR_ROWS (row, &world->season)
        table_remove(&world->season.rows, row);
    world->world.crisis[0] = CRISIS_NONE;
}

void season_start(World *world, uint32_t days, Crisis crisis)
{
    SeasonTable *season = &world->season;
    season_clear(world);
    Row row = table_add(&season->rows);
    season->first_day[row] = world_day(world);
    season->last_day[row] = world_day(world) + days - 1;
    season->crisis[row] = (uint8_t)crisis;
    season->crisis_day[row] = world_day(world) + (days + 2) / 3;
    season->crisis_last_day[row] = season->crisis_day[row] + (days - 1) / 2 - (days > 2);
    if (crisis == CRISIS_OUTBREAK) {
        season->crisis_day[row] = world_day(world) + 1;
        season->crisis_last_day[row] = season->last_day[row];
    }
    FOR_ROWS (toll, &world->toll)
        world->toll.cases[toll] = world->toll.deaths[toll] = 0;
    season->population[row] = world->person.rows.count;
    FOR_ROWS (district, &world->district) {
        world->district.season_population[district] = world->district.population[district];
        world->district.season_wellbeing[district] = 0;
    }
    season_firms_start(world);
    news_tell(world, NO_ROW, (Point){0, 0}, "A season has begun, and ends with day %u",
              season->last_day[row]);
    if (crisis)
        news_tell(world, NO_ROW, (Point){0, 0}, "Forecast for days %u to %u: %s",
                  season->crisis_day[row], season->crisis_last_day[row], crisis_text(crisis));
}

static double owed_cents(const World *world, Row district)
{
    return most(
        (double)(world->district.debt_cents[district] - world->district.treasury_cents[district]),
        0);
}

static bool is_outbreak_season(const World *world)
{
    return season_row(world) != NO_ROW &&
           world->season.crisis[season_row(world)] == CRISIS_OUTBREAK;
}

/* A column of toll, as a share of those who lived in the district when the season began. */
static double toll_share(const World *world, const uint32_t *column, Row district)
{
    Row toll = toll_of(world, district);
    return toll == NO_ROW ? 0 : column[toll] / most(world->district.season_population[district], 1);
}

int season_goals(const World *world, Row row, Goal goals[GOALS])
{
    const DistrictTable *district = &world->district;
    bool lived_in = district->population[row] > 0;
    goals[0] = (Goal){"Happiness of 150 or more", district->happiness[row] >= 150};
    goals[1] = (Goal){"Under 8% jobless",
                      district->unemployed[row] <
                          0.08 * (district->unemployed[row] + district->employed[row])};
    goals[2] = (Goal){"Nobody hungry", lived_in && district->hungry[row] == 0};
    goals[3] = (Goal){"5% more residents", lived_in && district->population[row] >=
                                                           1.05 * district->season_population[row]};
    if (is_outbreak_season(world))
        goals[3] = (Goal){"Under 25% infected",
                          lived_in && toll_share(world, world->toll.cases, row) < 0.25};
    goals[4] = (Goal){"Out of debt", lived_in && owed_cents(world, row) == 0};
    int met = 0;
    for (int goal = 0; goal < GOALS; goal++)
        met += goals[goal].met;
    return met;
}

static double wellbeing(const World *world, Row row)
{
    const DistrictTable *district = &world->district;
    double residents = most(district->population[row], 1),
           growth = residents / most(district->season_population[row], 1);
    double suffering = !is_outbreak_season(world)
                           ? 0
                           : ILLNESS_POINTS * toll_share(world, world->toll.ill, row) +
                                 DEATH_POINTS * toll_share(world, world->toll.deaths, row);
    /* The square root twice over: growth counts, but cannot make up for misery. */
    return most(district->happiness[row] * sqrt(sqrt(least(growth, 4))) - suffering -
                    DEBT_POINTS * owed_cents(world, row) / residents / first_wage_cents(world),
                0);
}

double season_score(const World *world, Row district)
{
    Row row = season_row(world);
    Goal goals[GOALS];
    double days =
        least(world_day(world), world->season.last_day[row] + 1.0) - world->season.first_day[row];
    if (world->season.state[row] != SEASON_RUNNING)
        return world->district.season_wellbeing[district];
    return (days > 0 ? world->district.season_wellbeing[district] / days
                     : wellbeing(world, district)) +
           GOAL_POINTS * season_goals(world, district, goals);
}

static void record_standing(World *world, Row season, Row district, uint32_t rank)
{
    StandingTable *standing = &world->standing;
    Text names = {0};
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] == district_id(district))
            text_append(&names, "%s%s", names.count ? ", " : "",
                        text_of(world, steward, player, row));
    }
    Goal goals[GOALS];
    Row row = table_add(&standing->rows);
    standing->season[row] = world->season.rows.id[season];
    standing->day[row] = world_day(world) - 1;
    standing->outcome[row] = world->season.state[season];
    standing->rank[row] = rank;
    standing->district[row] = district_id(district);
    standing->stewards[row] = table_store_text(&standing->rows, names.items);
    standing->goals[row] = (uint32_t)season_goals(world, district, goals);
    standing->score[row] = season_score(world, district);
    vec_free(&names);
}

static bool is_overwhelmed(const World *world)
{
    return is_outbreak_season(world) &&
           outbreaks_ill(world) >
               world->rules->outbreak.season_lost_share * world->person.rows.count;
}

static void finish(World *world, Row season, SeasonState state)
{
    Heap table = {0};
    FOR_ROWS (row, &world->district) {
        double score = world->district.season_wellbeing[row] = least(season_score(world, row), 1e6);
        heap_push(&table, (uint64_t)((1e6 - score) * 1000), row);
    }
    world->season.state[season] = (uint8_t)state;
    world->world.crisis[0] = CRISIS_NONE;
    assert(table.count);
    Row first = table.items[0].value;
    news_tell(world, NO_ROW, district_point(world, first),
              "%s %s leads the final table with %.0f points",
              state != SEASON_LOST    ? "The season is over."
              : is_overwhelmed(world) ? "Game over: the outbreak has overwhelmed the town."
                                      : "Game over: the town has gone hungry or emptied.",
              text_of(world, district, name, first), season_score(world, first));
    for (uint32_t rank = 1; table.count; rank++)
        record_standing(world, season, heap_pop(&table).value, rank);
    vec_free(&table);
    season_firms_finish(world, world->season.rows.id[season]);
}

static void rot_food_stores(World *world)
{
    bool feeds[RULE_SECTIONS_MAX];
    labour_find_food_chains(world->rules, feeds);
    FOR_ROWS (row, &world->stock) {
        if (feeds[world->company.process[stock_company(world, row)] - 1])
            world->stock.amount[row] *= 1 - BLIGHT_ROT;
    }
    FOR_ROWS (row, &world->household)
        world->household.pantry[row] *= 1 - BLIGHT_ROT;
}

void season_turn(World *world)
{
    SeasonTable *season = &world->season;
    Row row = season_running(world);
    if (row == NO_ROW)
        return;
    double hungry = 0, residents = world->person.rows.count;
    FOR_ROWS (district, &world->district) {
        hungry += world->district.hungry[district];
        world->district.season_wellbeing[district] = least(
            world->district.season_wellbeing[district] + wellbeing(world, district), AMOUNT_MAX);
    }
    bool dire = is_overwhelmed(world) || hungry > FAMINE_SHARE * residents ||
                residents < EXODUS_SHARE * season->population[row];
    season->dire_days[row] = dire ? (uint32_t)least(season->dire_days[row] + 1.0, DIRE_DAYS) : 0;
    uint32_t day = world_day(world);
    if (season->dire_days[row] >= DIRE_DAYS || day > season->last_day[row]) {
        finish(world, row, season->dire_days[row] >= DIRE_DAYS ? SEASON_LOST : SEASON_FINISHED);
        return;
    }
    Crisis crisis = day >= season->crisis_day[row] && day <= season->crisis_last_day[row]
                        ? season->crisis[row]
                        : CRISIS_NONE;
    if (crisis != world->world.crisis[0])
        news_tell(world, NO_ROW, (Point){0, 0}, "%s",
                  crisis ? crisis_text(crisis) : "The crisis has passed");
    if (crisis == CRISIS_OUTBREAK && world->world.crisis[0] != CRISIS_OUTBREAK)
        outbreak_start(world, 0,
                       (uint32_t)ceil(residents * world->rules->outbreak.season_cases_share));
    if (crisis == CRISIS_BLIGHT && world->world.crisis[0] != CRISIS_BLIGHT)
        rot_food_stores(world);
    world->world.crisis[0] = (uint8_t)crisis;
}
