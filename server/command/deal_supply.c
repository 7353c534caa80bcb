/* Supply contracts between companies. */
#include "command/deal.h"
#include "command/handlers.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"
#include "sim/economy/methods.h"
#include "world/catalogues.h"
#include <string.h>

/* A resident's company puts no more than this share of its trade under contract, for no more years
 * than this, and at no higher a penalty. */
#define COMMITTED_SHARE 0.6
#define LONGEST_YEARS 10
#define HIGHEST_PENALTY_PERCENT 30

static const char *good_name(const World *world, const Deal *deal)
{
    return world->rules->good.items[deal->subject - 1].name;
}

static double amount_in(const GoodList *goods, Id good)
{
    FOR_EACH (item, goods) {
        if (item->good + 1 == good)
            return item->amount;
    }
    return 0;
}

/* What a shift of its work makes of a good, or uses. */
static double per_shift(const World *world, Row company, Id good, OfferSide side)
{
    const ProcessRules *process = company_process(world, company);
    if (side == OFFER_SELL)
        return amount_in(&process->outputs, good) * world->company.yield[company];
    const GoodList *equipment = process_equipment(world->rules, process);
    return amount_in(&process->inputs, good) + amount_in(&process->aids, good) +
           amount_in(equipment, good);
}

static double per_day_of(const World *world, Row company, Id good, OfferSide side)
{
    return per_shift(world, company, good, side) * most(company_workers(world, company), 1) *
           town_efficiency(world) * company_productivity(world, company);
}

static bool is_running_for(const World *world, Row offer, Row company, OfferSide side)
{
    return world->offer.state[offer] == OFFER_RUNNING &&
           contract_company(world, offer, side) == company;
}

/* How much more a day it could put under contract, within this share of its trade. */
static double room(const World *world, Row company, Id good, OfferSide side, double share)
{
    double amount = share * per_day_of(world, company, good, side);
    FOR_ROWS (row, &world->offer) {
        if (world->offer.subject[row] == good && is_running_for(world, row, company, side))
            amount -= world->offer.amount[row];
    }
    return most(amount, 0);
}

static Row company_on(const World *world, const Deal *deal, OfferSide side)
{
    return find_of(world, company, deal->parties[side].id);
}

static bool is_staked(const World *world, Row company)
{
    return company != NO_ROW && world->company.stake_cents[company_head(world, company)] > 0;
}

static bool check_side(const World *world, const Deal *deal, OfferSide side, Error *error)
{
    const Party *party = &deal->parties[side];
    Row company = company_on(world, deal, side);
    if (party->kind == PARTY_ANYONE)
        return true;
    if (company == NO_ROW)
        return error_set(error, "%s has closed", party->name);
    if (per_shift(world, company, deal->subject, side) == 0)
        return error_set(error, "%s %s no %s", party->name, side == OFFER_SELL ? "makes" : "uses",
                         good_name(world, deal));
    int contracts = 0;
    FOR_ROWS (row, &world->offer)
        contracts += is_running_for(world, row, company, OFFER_SELL) ||
                     is_running_for(world, row, company, OFFER_BUY);
    if (contracts >= world->rules->offers.most_contracts)
        return error_set(error, "%s has %d contracts already", party->name, contracts);
    if (!is_staked(world, company))
        return true;
    double market = (double)deal->market_cents, over = (double)deal->price_cents - market;
    if ((side == OFFER_BUY ? over : -over) > world->rules->offers.price_tolerance * market + 1)
        return error_set(error, "%s owes its stake, so it deals within %.0f%% of the market's %s",
                         party->name, 100 * world->rules->offers.price_tolerance,
                         sum_text(market).text);
    double used = room(world, company, deal->subject, side, 1);
    return side == OFFER_SELL || deal->amount <= used ||
           error_set(error, "%s owes its stake, so it buys no more than it uses: %.4g a day",
                     party->name, used);
}

/* What a running contract has yet to hand over beyond the market's price, from the buyer. */
static double premium_cents(int64_t price_cents, int64_t market_cents, double amount)
{
    return (double)(price_cents - market_cents) * amount;
}

static bool check_premium(const World *world, const Deal *deal, Error *error)
{
    const OfferTable *offer = &world->offer;
    double cents = premium_cents(deal->price_cents, deal->market_cents, deal->amount * deal->days);
    OfferSide payer = cents > 0 ? OFFER_BUY : OFFER_SELL;
    Row head = company_head(world, company_on(world, deal, payer));
    double left = firm_may_part_with_cents(world, head);
    FOR_ROWS (row, offer) {
        double earlier = premium_cents(offer->price_cents[row], offer->market_cents[row],
                                       offer->amount[row] * contract_days_left(world, row));
        Row company = contract_company(world, row, earlier > 0 ? OFFER_BUY : OFFER_SELL);
        if (offer->state[row] == OFFER_RUNNING && company != NO_ROW &&
            company_head(world, company) == head)
            left -= fabs(earlier);
    }
    return fabs(cents) <= most(left, 0) ||
           error_set(error, "against the market's %s, that would hand another player %s, and %s %s",
                     sum_text((double)deal->market_cents).text, sum_text(fabs(cents)).text,
                     deal->parties[payer].name,
                     is_staked(world, head) ? "owes its stake" : "is not worth so much");
}

/* Or new names would spend their stakes on one player's goods. */
static bool check_staked_custom(const World *world, const Deal *deal, Error *error)
{
    Row seller = company_on(world, deal, OFFER_SELL);
    if (!is_staked(world, company_on(world, deal, OFFER_BUY)))
        return true;
    double left = world->rules->offers.staked_custom *
                  world->stock.demand[stock_of(world, seller, deal->subject - 1)];
    FOR_ROWS (row, &world->offer) {
        if (is_running_for(world, row, seller, OFFER_SELL) &&
            is_staked(world, contract_company(world, row, OFFER_BUY)))
            left -= world->offer.amount[row];
    }
    return deal->amount <= left ||
           error_set(error,
                     "%s owes its stake, and such firms may buy only %.3g more a day from "
                     "another player's %s",
                     deal->parties[OFFER_BUY].name, most(left, 0), deal->parties[OFFER_SELL].name);
}

static bool check(const World *world, const Deal *deal, Error *error)
{
    if (!check_side(world, deal, OFFER_SELL, error) || !check_side(world, deal, OFFER_BUY, error))
        return false;
    Row seller = company_on(world, deal, OFFER_SELL), buyer = company_on(world, deal, OFFER_BUY),
        maker = company_on(world, deal, deal->side);
    if (!company_is_players(world, maker))
        return error_set(error, "%s has changed hands", deal->parties[deal->side].name);
    return seller == NO_ROW || buyer == NO_ROW || !company_is_players(world, seller) ||
           !company_is_players(world, buyer) ||
           (check_premium(world, deal, error) && check_staked_custom(world, deal, error));
}

/* The worst price that a resident's company would take: what it asks, or less than it has paid. */
static double limit_cents(const World *world, Row company, Id good, OfferSide side)
{
    double cents = world->stock.price_cents[stock_of(world, company, good - 1)];
    return side == OFFER_SELL ? ceil(cents)
                              : floor(cents * (1 - world->rules->offers.contract_margin));
}

static bool suits(const World *world, const Deal *deal, Error *error)
{
    OfferSide side = !deal->side;
    Row company = company_on(world, deal, side);
    if (!check_side(world, deal, side, error))
        return false;
    double limit = limit_cents(world, company, deal->subject, side),
           spare = room(world, company, deal->subject, side, COMMITTED_SHARE);
    double over = (double)deal->price_cents - limit;
    if (economy_of(world)->has_prices && (side == OFFER_SELL ? over < 0 : over > 0))
        return error_set(error, side == OFFER_SELL ? "it asks %s a unit" : "it would pay %s a unit",
                         sum_text(limit).text);
    /* It promises no more than it has in store, or than the buyer has a use for. */
    if (side == OFFER_SELL)
        spare =
            least(least(spare, world->stock.amount[stock_of(world, company, deal->subject - 1)]),
                  room(world, company_on(world, deal, OFFER_BUY), deal->subject, OFFER_BUY, 1));
    if (deal->amount > spare)
        return error_set(error, "it would commit to %.3g a day at most", spare * 0.995);
    if (deal->days > per_year(world, LONGEST_YEARS))
        return error_set(error, "it signs for %.0f days at most", per_year(world, LONGEST_YEARS));
    if (deal->penalty_percent > HIGHEST_PENALTY_PERCENT)
        return error_set(error, "it takes a penalty of %d%% at most", HIGHEST_PENALTY_PERCENT);
    return (building_is_served(world, company_building(world, company)) &&
            firm_can_order(world, company_head(world, company))) ||
           error_set(error, "it is in too much trouble to promise anything");
}

static bool find_taker(const World *world, Deal *deal, Error *error)
{
    Deal best = {0}, tried = *deal;
    double most_room = 0;
    error_set(error, "no resident's company %s it", deal->side == OFFER_SELL ? "uses" : "makes");
    FOR_ROWS (row, &world->company) {
        if (company_is_players(world, row) ||
            per_shift(world, row, deal->subject, !deal->side) == 0)
            continue;
        *deal_other(&tried) = party_company(world, row);
        double size = per_day_of(world, row, deal->subject, !deal->side);
        Error answer;
        if (size <= most_room)
            continue;
        if (deal_would_be_taken(world, &tried, &answer)) {
            best = tried;
            most_room = size;
        } else {
            error_set(error, "%s was asked, and %s", deal_other(&tried)->name, answer.text);
        }
    }
    if (most_room > 0)
        *deal = best;
    return most_room > 0;
}

/* The player's first company that makes or uses the good, or NO_ROW. */
static Row own_company(const World *world, const char *player, Id good, OfferSide side)
{
    FOR_ROWS (row, &world->company) {
        if (company_is_players(world, row) &&
            strcmp(text_of(world, company, player, row), player) == 0 &&
            per_shift(world, row, good, side) > 0)
            return row;
    }
    return NO_ROW;
}

static bool take_up(const World *world, Deal *deal, const char *player, Error *error)
{
    Row company = own_company(world, player, deal->subject, !deal->side);
    if (company == NO_ROW)
        return error_set(error, "you have no company that %s %s",
                         deal->side == OFFER_SELL ? "uses" : "makes", good_name(world, deal));
    *deal_other(deal) = party_company(world, company);
    return true;
}

static void settle(World *world, const Deal *deal, Row offer)
{
    world->offer.state[offer] = OFFER_RUNNING;
    world->offer.last_day[offer] = world_day(world) + deal->days;
    /* The seller plans for it at once. */
    Row seller = company_on(world, deal, OFFER_SELL);
    amount_add(&world->stock.ordered[stock_of(world, seller, deal->subject - 1)],
               least(deal->amount, per_day_of(world, seller, deal->subject, OFFER_SELL)));
}

static char *subject_name(const World *world, const Deal *deal)
{
    return text_format("%s", good_name(world, deal));
}

static void tell(Text *text, const World *world, const Deal *deal, const char *subject,
                 OfferSide side)
{
    if (side == OFFER_SELL)
        text_append(text, "%.6g %s a day for %u day%s", deal->amount, subject, deal->days,
                    deal->days == 1 ? "" : "s");
    else if (!economy_of(world)->has_prices)
        text_append(text, "its custom");
    else
        text_append(text,
                    "%s a day, at %s each against the market's %s, with a penalty of %d%% on "
                    "either side",
                    sum_text(deal->amount * (double)deal->price_cents).text,
                    sum_text((double)deal->price_cents).text,
                    sum_text((double)deal->market_cents).text, deal->penalty_percent);
}

const DealKind supply_deal = {check, take_up, find_taker, suits, settle, subject_name, tell};

static bool find_sides(const World *world, const OfferSupplyCommand *command, const char *player,
                       Deal *deal, Error *error)
{
    Row own = NO_ROW, other = NO_ROW;
    if ((command->company && !find_row(&world->company.rows, command->company, &own, error)) ||
        (command->with && !find_row(&world->company.rows, command->with, &other, error)))
        return false;
    OfferSide first = other != NO_ROW && per_shift(world, other, deal->subject, OFFER_SELL) > 0
                          ? OFFER_BUY
                          : OFFER_SELL;
    own = own == NO_ROW ? own_company(world, player, deal->subject, first) : own;
    own = own == NO_ROW ? own_company(world, player, deal->subject, !first) : own;
    if (own == NO_ROW)
        return error_set(error, "you have no company that makes or uses %s", command->good);
    deal->side = per_shift(world, own, deal->subject, OFFER_SELL) > 0 ? OFFER_SELL : OFFER_BUY;
    deal->parties[deal->side] = party_company(world, own);
    if (other != NO_ROW)
        *deal_other(deal) = party_company(world, other);
    return party_is_run_by(world, &deal->parties[deal->side], player) ||
           error_set(error, "%s is not your company", deal->parties[deal->side].name);
}

static double usual_amount(const World *world, const Deal *deal)
{
    double amount = INFINITY;
    for (OfferSide side = 0; side < OFFER_SIDES; side++) {
        Row company = company_on(world, deal, side);
        if (company != NO_ROW)
            amount = least(amount, room(world, company, deal->subject, side, 0.5));
    }
    return amount >= 10 ? floor(amount) : most(floor(amount * 100) / 100, 0.01);
}

static bool terms(const World *world, const OfferSupplyCommand *command, const char *player,
                  Deal *deal, Error *error)
{
    bool priced = economy_of(world)->has_prices;
    *deal = (Deal){OFFER_SUPPLY, .days = (uint32_t)command->days,
                   .penalty_percent = priced ? (int)command->penalty : 0};
    Row good;
    if (!good_named(world, command->good, &good, error))
        return false;
    deal->subject = good + 1;
    if (!find_sides(world, command, player, deal, error))
        return false;
    if (command->price > 0 && !priced)
        return error_set(error, "this town has no money, so a contract has no price");
    if (command->amount > 0 && command->amount < 0.01)
        return error_set(error, "a contract is for at least 0.01 a day");
    Row other = company_on(world, deal, !deal->side);
    bool to_resident = other != NO_ROW && !company_is_players(world, other) &&
                       per_shift(world, other, deal->subject, !deal->side) > 0;
    deal->amount = command->amount > 0 ? command->amount : usual_amount(world, deal);
    deal->market_cents = whole_cents(most(world->good.price_cents[deal->subject - 1], 1));
    deal->price_cents = whole_cents(most(command->price > 0 ? 100 * command->price
                                         : to_resident && priced
                                             ? limit_cents(world, other, deal->subject, !deal->side)
                                             : (double)deal->market_cents,
                                         1));
    return true;
}

OFFER_COMMAND(offer_supply, OfferSupply, terms)
