/* Closing a company, selling up and going bankrupt. */
#include "command/firms.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/finance.h"
#include "sim/economy/player_exit.h"

static bool is_only_site(const World *world, Row company)
{
    Rows sites = firm_sites(world, company_head(world, company));
    bool only = sites.count == 1;
    vec_free(&sites);
    return only;
}

static bool warn_of_bankruptcy(const World *world, double owed_cents, Outcome *outcome)
{
    return outcome_accept(outcome,
                          "%s. You will be bankrupt, owe at least %s, and start again with a "
                          "smaller stake",
                          outcome->summary, worth_text(world, owed_cents).text);
}

bool check_close_company(const World *world, const CloseCompanyCommand *command, Outcome *outcome)
{
    Row row;
    if (!find_own_company(world, command->company, outcome, &row))
        return false;
    outcome_accept(outcome, "%.80s closes, its %u staff go, and its stock is sold below cost",
                   text_of(world, company, name, row), world->company.staff[row]);
    if (!is_only_site(world, row))
        return true;
    double left = firm_own_funds_cents(world, row);
    if (world->company.debt_cents[row])
        left -= (1 - CLOSING_SALE_PRICE) * company_stocks_cents(world, row);
    return left >= 0 || warn_of_bankruptcy(world, -left, outcome);
}

void apply_close_company(const Scene *scene, const CloseCompanyCommand *command)
{
    Row row = own_company(scene, command->company);
    if (is_only_site(scene->world, row))
        firm_give_up(scene->world, row);
    else
        companies_wind_up(scene->world, &(Closure){row, {REASON_OWNER_CLOSED, 0}}, 1);
}

bool check_sell_company(const World *world, const SellCompanyCommand *command, Outcome *outcome)
{
    (void)command;
    Row head;
    if (!find_own_company(world, 0, outcome, &head))
        return false;
    const char *name = text_of(world, company, name, head);
    Bid bid = firm_bid(world, head);
    if (!bid.cents)
        return error_set(&outcome->error,
                         "nobody would buy %s, which has %u staff and is worth %s; close_company "
                         "or declare_bankruptcy ends it",
                         name, world->company.staff[head],
                         worth_text(world, firm_worth_cents(world, head)).text);
    return outcome_accept(outcome, "%.80s goes to %.80s for %s; it is worth %s", name,
                          bid.rival == NO_ROW ? text_of(world, person, name, bid.resident)
                                              : text_of(world, company, name, bid.rival),
                          worth_text(world, (double)bid.cents).text,
                          worth_text(world, firm_worth_cents(world, head)).text);
}

void apply_sell_company(const Scene *scene, const SellCompanyCommand *command)
{
    (void)command;
    Row head = own_company(scene, 0);
    news_tell(scene->world, NO_ROW, scene->outcome->site, "%s has sold up: %s", scene->player.name,
              scene->outcome->summary);
    firm_sell_up(scene->world, head, firm_bid(scene->world, head));
}

bool check_declare_bankruptcy(const World *world, const DeclareBankruptcyCommand *command,
                              Outcome *outcome)
{
    (void)command;
    Row head;
    if (!find_own_company(world, 0, outcome, &head))
        return false;
    double left = firm_own_funds_cents(world, head);
    if (left >= 0)
        return error_set(&outcome->error, "you can pay all that your firm owes; sell_company or "
                                          "close_company ends it");
    outcome_accept(outcome, "the bank takes %.80s", text_of(world, company, name, head));
    return warn_of_bankruptcy(world, -left, outcome);
}

void apply_declare_bankruptcy(const Scene *scene, const DeclareBankruptcyCommand *command)
{
    (void)command;
    firm_give_up(scene->world, own_company(scene, 0));
}
