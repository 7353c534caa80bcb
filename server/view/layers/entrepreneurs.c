/* A season's table of entrepreneurs. */
#include "sim/season_firms.h"
#include "sim/seasons.h"
#include "view/layers/layers.h"

enum {
    RANKS_SHOWN = 50
};

static void add_rank(RowSet *rows, const World *world, int64_t rank, const char *player,
                     const char *firm, int64_t gain_cents, int64_t wealth_cents)
{
    char *gain =
        text_format("%s%s", gain_cents > 0 ? "+" : "", worth_text(world, (double)gain_cents).text);
    rows_add(rows, &(EntrepreneurStandingRow){rank, player, firm, gain_cents, gain,
                                              worth_text(world, (double)wealth_cents).text});
    free(gain);
}

void list_entrepreneur_standing(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    const EntrepreneurStandingTable *final = &world->entrepreneur_standing;
    Ranking ranking = season_running(world) == NO_ROW ? (Ranking){0} : entrepreneurs_rank(world);
    for (size_t i = 0; i < ranking.count && i < RANKS_SHOWN; i++) {
        Rank rank = ranking.items[i];
        add_rank(rows, world, (int64_t)i + 1,
                 text_of(world, entrepreneur, player, rank.entrepreneur),
                 rank.firm == NO_ROW ? "" : text_of(world, company, name, rank.firm),
                 rank.gain_cents, world->entrepreneur.wealth_cents[rank.entrepreneur]);
    }
    vec_free(&ranking);
    FOR_ROWS (row, final) {
        if (season_running(world) == NO_ROW && final->rank[row] <= RANKS_SHOWN &&
            find_of(world, season, final->season[row]) != NO_ROW)
            add_rank(rows, world, final->rank[row],
                     text_of(world, entrepreneur_standing, player, row),
                     text_of(world, entrepreneur_standing, firm, row), final->gain_cents[row],
                     final->wealth_cents[row]);
    }
}
