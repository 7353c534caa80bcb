#include "command/firms.h"
#include "sim/economy/economy.h"
#include <string.h>

bool find_own_company(const World *world, int64_t id, Outcome *outcome, Row *company)
{
    if (id && !find_row(&world->company.rows, id, company, &outcome->error))
        return false;
    if (!id)
        *company = player_firm(world, outcome->player);
    if (*company == NO_ROW)
        return error_set(&outcome->error, "you have no firm; found_company starts one");
    outcome->site = building_point(world, company_building(world, *company));
    return strcmp(text_of(world, company, player, *company), outcome->player) == 0 ||
           error_set(&outcome->error, "%s is not yours", text_of(world, company, name, *company));
}

Row own_company(const Scene *scene, int64_t id)
{
    return id ? row_of(scene->world, company, id) : player_firm(scene->world, scene->player.name);
}

bool firm_quote(const World *world, Row company, double cents, Outcome *outcome)
{
    Row head = company_head(world, company);
    double budget = firm_budget_cents(world, head),
           loan = firm_loan_needed_cents(world, head, cents);
    if (cents > budget)
        return error_set(&outcome->error, "it costs %s, and your firm can find only %s",
                         worth_text(world, cents).text, worth_text(world, budget).text);
    outcome_accept(outcome, "%s, for %s", outcome->summary, worth_text(world, cents).text);
    return loan < 100 || outcome_accept(outcome, "%s, of which %s is borrowed", outcome->summary,
                                        sum_text(loan).text);
}

bool needs_money(const World *world, const char *instead, Outcome *outcome)
{
    return economy_of(world)->has_accounts ||
           error_set(&outcome->error, "this town has no money; %s", instead);
}
