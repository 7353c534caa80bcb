/* Investing in a company, and extending it. */
#include "command/firms.h"
#include "sim/economy/expansion.h"
#include "sim/economy/player_returns.h"
#include "sim/people/person.h"

static double best_level(const World *world, Row company)
{
    double best = 0;
    Rows staff = company_staff(world, company);
    FOR_EACH (worker, &staff)
        best = most(best, person_level(world, *worker, company_process(world, company)));
    vec_free(&staff);
    return best;
}

bool check_invest(const World *world, const InvestCommand *command, Outcome *outcome)
{
    static const char *const things[INVESTMENTS] = {"a better method", "new equipment",
                                                    "advertising"};
    Row row;
    if (!find_own_company(world, command->company, outcome, &row))
        return false;
    const char *name = text_of(world, company, name, row);
    if (has_invested(world, row, command->in))
        return error_set(&outcome->error, "%s has had %s this year already", name,
                         things[command->in]);
    if (command->in == INVEST_METHODS && best_level(world, row) < next_method_level(world, row))
        return error_set(&outcome->error,
                         "a better method takes a worker of level %.0f, and its best has %.0f; "
                         "hire or train one",
                         ceil(next_method_level(world, row)), floor(best_level(world, row)));
    char *gain = investment_text(world, row, command->in);
    outcome_accept(outcome, "%s for %.80s: %s", things[command->in], name, gain);
    free(gain);
    return firm_quote(world, row, investment_price_cents(world, row, command->in), outcome);
}

void apply_invest(const Scene *scene, const InvestCommand *command)
{
    company_invest(scene->world, own_company(scene, command->company), command->in);
}

bool check_extend_company(const World *world, const ExtendCompanyCommand *command, Outcome *outcome)
{
    Row row;
    if (!find_own_company(world, command->company, outcome, &row))
        return false;
    Row building = company_building(world, row);
    uint32_t places = company_places(world, row);
    if (!can_go_higher(world, building))
        return error_set(&outcome->error,
                         "that building can go no higher; found_company opens a further site");
    if (2 * world->company.staff[row] < places)
        return error_set(&outcome->error, "it uses only %u of its %u places; fill half first",
                         world->company.staff[row], places);
    Market *market = market_open(world);
    Luck luck = luck_today(world, "extending", world->company.rows.id[row]);
    Cause lack = extension_lack(world, market, row, &luck);
    market_close(market);
    if (lack.reason)
        return error_set(&outcome->error, "no building materials are to be had today");
    outcome_accept(outcome, "a further floor for %.80s, with about %u more places",
                   text_of(world, company, name, row), places / world->building.floors[building]);
    return firm_quote(world, row, extension_cents(world, row), outcome);
}

void apply_extend_company(const Scene *scene, const ExtendCompanyCommand *command)
{
    World *world = scene->world;
    Row row = own_company(scene, command->company);
    Market *market = market_open(world);
    Luck luck = luck_today(world, "extending", world->company.rows.id[row]);
    firm_raise(world, company_head(world, row), extension_cents(world, row));
    company_extend(world, market, row, &luck);
    market_close(market);
}
