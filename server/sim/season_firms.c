#include "sim/season_firms.h"

Ranking entrepreneurs_rank(const World *world)
{
    const EntrepreneurTable *table = &world->entrepreneur;
    Rows firms = entrepreneurs_firms(world);
    Heap order = {0};
    FOR_ROWS (row, table) {
        int64_t gain = table->wealth_cents[row] - table->season_start_cents[row];
        if (gain || firms.items[row] != NO_ROW)
            heap_push(&order, (uint64_t)(2 * CENTS_MAX - gain), row);
    }
    Ranking ranking = {0};
    while (order.count) {
        Row row = heap_pop(&order).value;
        vec_push(&ranking, (Rank){row, firms.items[row],
                                  table->wealth_cents[row] - table->season_start_cents[row]});
    }
    vec_free(&order);
    vec_free(&firms);
    return ranking;
}

void season_firms_start(World *world)
{
    EntrepreneurTable *table = &world->entrepreneur;
    FOR_ROWS (row, table)
        table->season_start_cents[row] = table->wealth_cents[row] =
            signed_cents(entrepreneur_wealth_cents(world, row));
}

void season_firms_finish(World *world, Id season)
{
    EntrepreneurStandingTable *standing = &world->entrepreneur_standing;
    Ranking ranking = entrepreneurs_rank(world);
    FOR_EACH (rank, &ranking) {
        const char *player = text_of(world, entrepreneur, player, rank->entrepreneur);
        Row row = table_add(&standing->rows);
        standing->season[row] = season;
        standing->day[row] = world_day(world) - 1;
        standing->rank[row] = (uint32_t)(rank - ranking.items) + 1;
        standing->player[row] = table_store_text(&standing->rows, player);
        standing->firm[row] = table_store_text(
            &standing->rows,
            rank->firm == NO_ROW ? NULL : text_of(world, company, name, rank->firm));
        standing->wealth_cents[row] = world->entrepreneur.wealth_cents[rank->entrepreneur];
        standing->gain_cents[row] = signed_cents((double)rank->gain_cents);
        if (rank == ranking.items)
            news_tell(world, NO_ROW, (Point){0, 0}, "%s leads the entrepreneurs, with a %s of %s",
                      player, rank->gain_cents < 0 ? "loss" : "gain",
                      worth_text(world, fabs((double)rank->gain_cents)).text);
    }
    vec_free(&ranking);
}
