/* Founding a company, investing in it and extending it. */
#include "command/firms.h"
#include "sim/economy/bank.h"
#include "sim/economy/expansion.h"
#include "sim/economy/player_founding.h"
#include "sim/people/person.h"
#include "world/catalogues.h"
#include <string.h>

enum {
    ENTREPRENEURS_MAX = 2000
};

static bool find_trade(const World *world, const char *name, Row *process, Error *error)
{
    if (!process_named(world, name, process, error))
        return false;
    const ProcessRules *rules = &world->rules->process.items[*process];
    if (!rules->outputs.count || rules->building == BUILDING_SCHOOL)
        return error_set(error, "%s makes nothing to sell; schools are for stewards to build",
                         name);
    return !rules->least_level || world->process.skilled[*process] ||
           error_set(error, "nobody in town has the level of %d that this work needs",
                     rules->least_level);
}

static bool find_premises(const World *world, Row process, int64_t id, Row *building, Error *error)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    if (id)
        return find_row(&world->building.rows, id, building, error) &&
               (premises_can_house(world, rules, *building) ||
                error_set(error,
                          "this work needs a shop, an office, a farm or an industrial building")) &&
               (building_is_vacant(world, *building) ||
                error_set(error, "that building is in use, unfinished or cut off from the roads"));
    Rows vacant = premises_vacant(world);
    *building = premises_best(world, rules, &vacant);
    vec_free(&vacant);
    if (*building != NO_ROW)
        return true;
    return error_set(error, "no premises are empty; more go up within a day on land that is zoned "
                            "for commerce, industry or farms");
}

static bool may_found(const World *world, Row head, Outcome *outcome)
{
    Row row = entrepreneur_named(world, outcome->player);
    if (strcmp(outcome->player, CARETAKER_NAME) == 0)
        return error_set(&outcome->error, "the caretaker runs no firm");
    if (row == NO_ROW)
        return world->entrepreneur.rows.count < ENTREPRENEURS_MAX ||
               error_set(&outcome->error, "the town has reached its limit of %d entrepreneurs",
                         ENTREPRENEURS_MAX);
    if (world_day(world) < world->entrepreneur.next_day[row])
        return error_set(&outcome->error,
                         "you may open one company a day, and none in the year of a bankruptcy; "
                         "your next is on day %u",
                         world->entrepreneur.next_day[row]);
    if (head == NO_ROW)
        return true;
    Rows sites = firm_sites(world, head);
    int count = (int)sites.count, allowed = world->rules->entrepreneurs.sites;
    vec_free(&sites);
    return count < allowed ||
           error_set(&outcome->error, "your firm has reached its limit of %d companies", allowed);
}

static bool check_loan(const World *world, double cents, double credit_cents, Outcome *outcome)
{
    return cents == 0 ||
           (needs_money(world, "a firm starts from its stake alone", outcome) &&
            (cents <= credit_cents ||
             error_set(&outcome->error, "the bank would lend at most %s",
                       sum_text(floor(most(credit_cents, 0) / 100) * 100).text)) &&
            outcome_accept(outcome, "%s, and a loan of %s at %.1f%% a year", outcome->summary,
                           sum_text(cents).text, 100 * bank_rate(world)));
}

static bool check_stake(const World *world, double price_cents, Outcome *outcome)
{
    Row row = entrepreneur_named(world, outcome->player);
    double stake = stake_offered_cents(world, outcome->player);
    double own = row == NO_ROW ? 0
                               : entrepreneur_holdings_cents(world, row) +
                                     (double)world->entrepreneur.owed_cents[row];
    if (price_cents > stake + own)
        return error_set(&outcome->error, "it costs %s to open, and your stake is %s",
                         worth_text(world, price_cents).text, worth_text(world, stake).text);
    return outcome_accept(outcome, "%s, for %s out of a stake of %s", outcome->summary,
                          worth_text(world, price_cents).text, worth_text(world, stake).text);
}

bool check_found_company(const World *world, const FoundCompanyCommand *command, Outcome *outcome)
{
    Row process, building, head = player_firm(world, outcome->player);
    if (!find_trade(world, command->process, &process, &outcome->error) ||
        !may_found(world, head, outcome) ||
        !find_premises(world, process, command->building, &building, &outcome->error))
        return false;
    const ProcessRules *rules = &world->rules->process.items[process];
    Row tenant = find_of(world, company, world->building.company[building]);
    outcome->site = building_point(world, building);
    outcome_accept(outcome, "a %s%s in %s, with room for %u", head == NO_ROW ? "" : "further ",
                   head == NO_ROW ? "company" : "site",
                   text_of(world, district, name, building_district(world, building)),
                   building_places(world, building));
    if (land_yield(world, rules->land, outcome->site) < 1)
        outcome_accept(outcome, "%s, on poor land", outcome->summary);
    if (world->building.kind[building] != rules->building)
        outcome_accept(outcome, "%s, in a converted %s building", outcome->summary,
                       enum_building_kind.values[world->building.kind[building]]);
    if (tenant != NO_ROW)
        outcome_accept(outcome, "%s, buying the lease of %.60s", outcome->summary,
                       text_of(world, company, name, tenant));
    double price = opening_price_cents(world, rules, building), loan = 100 * (double)command->loan;
    if (head == NO_ROW)
        return check_stake(world, price, outcome) &&
               check_loan(world, loan, first_credit_cents(world, rules, building), outcome);
    return firm_quote(world, head, price, outcome) &&
           check_loan(world, loan,
                      firm_credit_left_cents(world, head) -
                          firm_loan_needed_cents(world, head, price),
                      outcome);
}

void apply_found_company(const Scene *scene, const FoundCompanyCommand *command)
{
    World *world = scene->world;
    const char *player = scene->player.name;
    Row process = NO_ROW, building = NO_ROW;
    Error error;
    bool found = process_named(world, command->process, &process, &error) &&
                 find_premises(world, process, command->building, &building, &error);
    assert(found);
    Row row = player_open_company(world, player, process, building, command->name);
    Row head = company_head(world, row), district = building_district(world, building);
    bank_lend(world, TILL(head), &world->company.debt_cents[head], 100 * command->loan);
    Row steward = steward_named(world, player);
    bool at_home = steward != NO_ROW && world->steward.district[steward] == district_id(district);
    news_tell(world, district, scene->outcome->site, "%s has founded %s in %s%s", player,
              text_of(world, company, name, row), text_of(world, district, name, district),
              at_home ? ", which they also govern" : "");
    outcome_accept(scene->outcome, "%.80s: %s. It hires at midnight",
                   text_of(world, company, name, row), scene->outcome->summary);
}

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
    outcome_accept(outcome, "%s for %.80s: %.0f%% more %s", things[command->in], name,
                   100 * investment_gain(world, row, command->in),
                   command->in == INVEST_ADVERTISING ? "custom" : "from each worker");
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
