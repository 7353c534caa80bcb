/* A season's table: worked out while the season runs, and read from `standing` once it is over. */
#include "sim/seasons.h"
#include "view/cards/card.h"

static void add_recorded(const World *world, Row season, Standings *standings)
{
    const StandingTable *standing = &world->standing;
    FOR_ROWS (row, standing) {
        if (standing->season[row] == world->season.rows.id[season])
            vec_push(standings,
                     (StandingRow){standing->rank[row], standing->district[row],
                                   text_format("%s", text_of(world, standing, stewards, row)),
                                   llround(standing->score[row]), standing->goals[row]});
    }
}

static void add_current(const World *world, Standings *standings)
{
    Heap table = {0};
    FOR_ROWS (row, &world->district)
        heap_push(&table, (uint64_t)((1e6 - least(season_score(world, row), 1e6)) * 1000), row);
    for (int64_t rank = 1; table.count; rank++) {
        Row row = heap_pop(&table).value;
        Goal goals[GOALS];
        vec_push(standings,
                 (StandingRow){rank, district_id(row), season_stewards(world, row),
                               llround(season_score(world, row)), season_goals(world, row, goals)});
    }
    vec_free(&table);
}

Standings standings_take(const World *world)
{
    Standings standings = {0};
    FOR_ROWS (season, &world->season) {
        if (world->season.state[season] != SEASON_RUNNING)
            add_recorded(world, season, &standings);
        /* History may have been trimmed, but each district keeps its final score. */
        if (!standings.count)
            add_current(world, &standings);
    }
    return standings;
}

StandingRow standing_of(const Standings *standings, Row district)
{
    FOR_EACH (standing, standings) {
        if (standing->district == district_id(district))
            return *standing;
    }
    return (StandingRow){0};
}

void standings_free(Standings *standings)
{
    FOR_EACH (standing, standings)
        free((char *)standing->stewards);
    vec_free(standings);
}
