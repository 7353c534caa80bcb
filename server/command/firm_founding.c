/* Founding a company. */
#include "command/firms.h"
#include "sim/economy/bank.h"
#include "sim/economy/companies.h"
#include "sim/economy/player_founding.h"
#include "sim/land/premises.h"
#include "sim/land/site_search.h"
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

typedef struct {
    Row building; /* NO_ROW for one that is to go up. */
    Point at;
} Premises;

/* By the newest company of its trade, where there was lately room, or else in the middle of the
 * town.
 */
static Point trade_quarter(const World *world, Row process)
{
    Row newest = NO_ROW;
    FOR_ROWS (row, &world->company)
        newest = world->company.process[row] == process + 1 ? row : newest;
    return newest == NO_ROW ? find_town_centre(world)
                            : building_point(world, company_building(world, newest));
}

/* Another steward's district comes last. */
static bool find_new_lot(const World *world, const char *player, Row process, Premises *premises)
{
    BuildingKind kind = world->rules->process.items[process].building;
    Row steward = steward_named(world, player), districts = world->district.rows.count;
    Point near = trade_quarter(world, process);
    Luck luck = luck_today(world, "new premises", world->building.rows.next_id);
    assert(districts > 0);
    for (Row step = 0; step < 2 * districts; step++) {
        Row district = (district_at(world, near) + step) % districts;
        bool foreign =
            district_has_steward(world, district) &&
            (steward == NO_ROW || world->steward.district[steward] != district_id(district));
        if (foreign == (step >= districts) &&
            find_lot(world, &(SiteSearch){district, near, &luck}, kind, &premises->at) &&
            lot_find(world, premises->at, kind, &(Siting){0}))
            return true;
    }
    return false;
}

/* The one of that id or, for 0, the best that is empty; NO_ROW if none is. */
static bool choose_building(const World *world, const ProcessRules *rules, int64_t id,
                            Row *building, Error *error)
{
    if (id)
        return find_row(&world->building.rows, id, building, error);
    Rows vacant = premises_vacant(world);
    *building = premises_best(world, rules, &vacant);
    vec_free(&vacant);
    return true;
}

static bool find_premises(const World *world, const char *player, Row process, int64_t id,
                          Premises *premises, Error *error)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    Row *building = &premises->building;
    if (!choose_building(world, rules, id, building, error))
        return false;
    if (*building == NO_ROW)
        return find_new_lot(world, player, process, premises) ||
               error_set(error, "no fit premises are empty, and no street has room for new ones; a "
                                "steward must lay another");
    premises->at = building_point(world, *building);
    if (!premises_can_house(world, rules, *building))
        return error_set(error,
                         "this work needs a shop, an office, a farm or an industrial building");
    return building_is_vacant(world, *building) ||
           error_set(error, "that building is in use, unfinished or cut off from the roads");
}

static void describe_premises(const World *world, const ProcessRules *rules,
                              const Premises *premises, Outcome *outcome)
{
    bool is_new = premises->building == NO_ROW;
    int kind = is_new ? rules->building : (int)building_use(world, premises->building);
    outcome->site = premises->at;
    outcome_accept(outcome, "%s %s building in %s, with room for %u%s",
                   is_new                    ? "a new"
                   : kind == rules->building ? "an empty"
                                             : "a converted",
                   enum_building_kind.values[kind],
                   text_of(world, district, name, district_at(world, premises->at)),
                   is_new ? land_usual_places(world, rules->building)
                          : building_places(world, premises->building),
                   land_yield(world, rules->land, premises->at) < 1 ? ", on poor land"
                   : !is_new && premises_are_remote(world, rules, premises->building)
                       ? ", far from any buyers"
                       : "");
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
    Row process, head = player_firm(world, outcome->player);
    Premises premises = {.building = NO_ROW};
    if (!find_trade(world, command->process, &process, &outcome->error) ||
        !may_found(world, head, outcome) ||
        !find_premises(world, outcome->player, process, command->building, &premises,
                       &outcome->error))
        return false;
    const ProcessRules *rules = &world->rules->process.items[process];
    Row building = premises.building;
    describe_premises(world, rules, &premises, outcome);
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
    process_named(world, command->process, &process, &(Error){0});
    const ProcessRules *rules = &world->rules->process.items[process];
    choose_building(world, rules, command->building, &building, &(Error){0});
    double price = opening_price_cents(world, rules, building);
    if (building == NO_ROW) {
        /* The check has searched for the lot already. */
        Siting lot;
        bool found = lot_find(world, scene->outcome->site, rules->building, &lot);
        assert(found);
        building = building_add(world, rules->building, siting_footprint(&lot),
                                (uint8_t)world->rules->building[rules->building].floors);
        building_register(world, building);
    }
    Row row = player_open_company(world, player, process, building, command->name, price);
    Row head = company_head(world, row), district = building_district(world, building);
    bank_lend(world, TILL(head), &world->company.debt_cents[head], 100 * command->loan);
    Row steward = steward_named(world, player);
    bool at_home = steward != NO_ROW && world->steward.district[steward] == district_id(district);
    news_tell(world, district, scene->outcome->site, "%s has founded %s in %s%s", player,
              text_of(world, company, name, row), text_of(world, district, name, district),
              at_home ? ", which they also govern" : "");
    outcome_accept(scene->outcome, "%.80s opens in %s. It hires at midnight",
                   text_of(world, company, name, row), scene->outcome->summary);
}
