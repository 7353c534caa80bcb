#include "sim/economy/player_firms.h"
#include "sim/economy/entrepreneurs.h"
#include <string.h>

static void add_site(const World *world, Row company, FirmTotals *totals)
{
    totals->head = company_head(world, company);
    totals->sites++;
    totals->staff += world->company.staff[company];
    totals->tier = (uint32_t)most(totals->tier, company_process(world, company)->tier);
    totals->profit_cents += (double)world->company.profit_cents[company];
}

FirmTotals *player_firms_total(const World *world)
{
    FirmTotals *totals = memory_new(world->entrepreneur.rows.end + 1, sizeof *totals);
    FOR_ROWS (row, &world->company) {
        Row entrepreneur = company_entrepreneur(world, row);
        if (entrepreneur != NO_ROW)
            add_site(world, row, &totals[entrepreneur]);
    }
    return totals;
}

FirmTotals player_firm_total(const World *world, Row entrepreneur)
{
    FirmTotals totals = {0};
    if (entrepreneur == NO_ROW)
        return totals;
    const char *player = text_of(world, entrepreneur, player, entrepreneur);
    FOR_ROWS (row, &world->company) {
        if (company_is_players(world, row) &&
            strcmp(text_of(world, company, player, row), player) == 0)
            add_site(world, row, &totals);
    }
    return totals;
}
