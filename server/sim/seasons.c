#include "sim/seasons.h"
#include "sim/season_firms.h"

#define HAPPINESS_MEMORY_PER_YEAR 0.2

enum {
    DIRE_DAYS = 2 /* So many disastrous nights running lose a season. */
};

void season_clear(World *world)
{
    FOR_ROWS (row, &world->season)
        table_remove(&world->season.rows, row);
    FOR_ROWS (row, &world->scorecard)
        table_remove(&world->scorecard.rows, row);
    world->world.crisis[0] = CRISIS_NONE;
}

void season_start(World *world, uint32_t days, Crisis crisis)
{
    SeasonTable *season = &world->season;
    season_clear(world);
    Row row = table_add(&season->rows);
    season->first_day[row] = world_day(world);
    season->last_day[row] = world_day(world) + days - 1;
    FOR_ROWS (toll, &world->toll)
        world->toll.cases[toll] = world->toll.deaths[toll] = 0;
    season->population[row] = world->person.rows.count;
    FOR_ROWS (district, &world->district) {
        world->district.season_population[district] = world->district.population[district];
        world->district.season_wellbeing[district] = 0;
    }
    scores_begin(world);
    season_firms_start(world);
    news_tell(world, NO_ROW, (Point){0, 0}, "A season has begun, and ends with day %u",
              season->last_day[row]);
    crisis_announce(world, row, crisis);
}

void season_upgrade(World *world)
{
    if (season_row(world) != NO_ROW && !world->scorecard.rows.count)
        scores_begin(world);
}

static void record_standing(World *world, Row season, Row district, uint32_t rank)
{
    StandingTable *standing = &world->standing;
    char *names = season_stewards(world, district);
    Goal goals[GOALS];
    Row row = table_add(&standing->rows);
    standing->season[row] = world->season.rows.id[season];
    standing->day[row] = world_day(world) - 1;
    standing->outcome[row] = world->season.state[season];
    standing->rank[row] = rank;
    standing->district[row] = district_id(district);
    standing->stewards[row] = table_store_text(&standing->rows, names);
    standing->goals[row] = (uint32_t)season_goals(world, district, goals);
    standing->score[row] = season_score(world, district);
    free(names);
}

/* With a disaster, it is lost. */
static void finish(World *world, Row season, const char *disaster)
{
    Heap table = {0};
    FOR_ROWS (row, &world->district) {
        double score = world->district.season_wellbeing[row] =
            clamp(season_score(world, row) - (disaster ? LOST_POINTS : 0), 0, 1e6);
        heap_push(&table, (uint64_t)((1e6 - score) * 1000), row);
    }
    world->season.state[season] = disaster ? SEASON_LOST : SEASON_FINISHED;
    world->world.crisis[0] = CRISIS_NONE;
    assert(table.count);
    Row first = table.items[0].value;
    news_tell(world, NO_ROW, district_point(world, first),
              "%s%s. %s leads the final table with %.0f points",
              disaster ? "Game over: " : "The season is over", disaster ? disaster : "",
              text_of(world, district, name, first), season_score(world, first));
    for (uint32_t rank = 1; table.count; rank++)
        record_standing(world, season, heap_pop(&table).value, rank);
    vec_free(&table);
    season_firms_finish(world, world->season.rows.id[season]);
}

static bool all_are_ousted(const World *world)
{
    FOR_ROWS (row, &world->district) {
        if (!*score_ousted(world, row))
            return false;
    }
    return true;
}

static void remember_happiness(World *world)
{
    DistrictTable *district = &world->district;
    FOR_ROWS (row, district) {
        double *usual = &district->usual_happiness[row];
        *usual += (*usual > 0 ? share_per_day(world, HAPPINESS_MEMORY_PER_YEAR) : 1) *
                  (district->happiness[row] - *usual);
    }
}

void season_turn(World *world)
{
    SeasonTable *season = &world->season;
    remember_happiness(world);
    Row row = season_running(world);
    if (row == NO_ROW)
        return;
    scores_add_day(world);
    const char *disaster = crisis_disaster(world, row);
    season->dire_days[row] =
        disaster ? (uint32_t)least(season->dire_days[row] + 1.0, DIRE_DAYS) : 0;
    if (season->dire_days[row] >= DIRE_DAYS)
        finish(world, row, disaster);
    else if (all_are_ousted(world))
        finish(world, row, "the caretaker has taken over the town");
    else if (world_day(world) > season->last_day[row])
        finish(world, row, NULL);
    else
        crisis_turn(world, row);
    if (disaster && season_running(world) != NO_ROW)
        news_tell(world, NO_ROW, (Point){0, 0},
                  "Warning: %s. Another such night will lose the season", disaster);
}
