/* The players' firms. */
#include "game/business/limits.h"
#include "sim/economy/entrepreneurs.h"
#include "view/business/answers.h"
#include "view/business/cells.h"
#include <string.h>

enum {
    PLAYERS_LISTED = 50
};

static void write_player(Text *answer, const World *world, Row row)
{
    const EntrepreneurTable *table = &world->entrepreneur;
    const char *player = text_of(world, entrepreneur, player, row);
    Row steward = steward_named(world, player), head = player_firm(world, player);
    cell(answer, "player", "%s", player);
    cell_worth(answer, world, "wealth", entrepreneur_wealth_cents(world, row));
    cell_price(answer, world, "cash", (double)table->cash_cents[row]);
    cell_worth(answer, world, "owes", (double)table->owed_cents[row]);
    cell(answer, "bankruptcies", "%u", table->bankruptcies[row]);
    if (steward != NO_ROW)
        cell(answer, "governs", "%s",
             text_of(world, district, name, district_row(world->steward.district[steward])));
    line_end(answer);
    Rows sites = head == NO_ROW ? (Rows){0} : firm_sites(world, head);
    FOR_EACH (site, &sites) {
        cell_company(answer, world, "company", *site);
        cell(answer, "process", "%s", company_process(world, *site)->name);
        cell(answer, "staff", "%u", world->company.staff[*site]);
        cell_worth(answer, world, "profit", (double)world->company.profit_cents[*site]);
        cell(answer, "limit", "%s", company_limit(world, *site).text);
        line_end_with(answer, "company id=%u", world->company.rows.id[*site]);
    }
    vec_free(&sites);
}

bool answer_firms(const World *world, const FirmsCommand *command, Text *answer, Error *error)
{
    (void)error;
    const EntrepreneurTable *table = &world->entrepreneur;
    Heap richest = {0};
    FOR_ROWS (row, table) {
        if (!*command->name ||
            strcmp(text_of(world, entrepreneur, player, row), command->name) == 0)
            heap_push(&richest, (uint64_t)(CENTS_MAX - table->wealth_cents[row]), row);
    }
    if (!richest.count)
        text_append(answer, "%s has founded a company; `market` shows the openings.\n",
                    *command->name ? "Nobody of that name" : "No player");
    for (int listed = 0; richest.count && listed < PLAYERS_LISTED; listed++)
        write_player(answer, world, heap_pop(&richest).value);
    vec_free(&richest);
    return true;
}
