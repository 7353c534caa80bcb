/* Sales of whole firms, with their sites, stocks and debts. */
#include "command/authority.h"
#include "command/deal.h"
#include "sim/economy/economy.h"
#include "sim/economy/player_exit.h"
#include <string.h>

static Row head_of(const World *world, const Deal *deal)
{
    return find_of(world, company, deal->subject);
}

static Party owner_of(const World *world, Row head)
{
    Row person = find_of(world, person, world->company.owner[head]);
    return company_is_players(world, head)
               ? party_player(text_of(world, company, player, head))
               : party_residents(person == NO_ROW ? "Its heirs"
                                                  : text_of(world, person, name, person));
}

static double market_cents(const World *world, Row head)
{
    return company_is_players(world, head)
               ? firm_worth_cents(world, head)
               : most((double)world->company.worth_cents[head], firm_equity_cents(world, head));
}

static double price_cents(const World *world, const Deal *deal)
{
    return deal->price_cents ? (double)deal->price_cents
                             : market_cents(world, head_of(world, deal));
}

static size_t count_sites(const World *world, Row head)
{
    Rows sites = head == NO_ROW ? (Rows){0} : firm_sites(world, head);
    size_t count = sites.count;
    vec_free(&sites);
    return count;
}

static bool check_buyer(const World *world, const Deal *deal, Error *error)
{
    const Party *buyer = &deal->parties[OFFER_BUY];
    if (buyer->kind != PARTY_PLAYER)
        return true;
    Row head = head_of(world, deal);
    if (world->company.stake_cents[head] && player_firm(world, buyer->name) != NO_ROW)
        return error_set(error, "it owes its stake, so it cannot be joined to another firm");
    size_t sites = count_sites(world, head) + count_sites(world, player_firm(world, buyer->name));
    return sites <= (size_t)world->rules->entrepreneurs.sites ||
           error_set(error, "%s would have %zu sites, and a player may have %d", buyer->name, sites,
                     world->rules->entrepreneurs.sites);
}

static bool check(const World *world, const Deal *deal, Error *error)
{
    Row head = head_of(world, deal);
    if (head == NO_ROW || world->company.parent[head] ||
        strcmp(owner_of(world, head).name, deal->parties[OFFER_SELL].name) != 0)
        return error_set(error, "that firm has closed or changed hands");
    if (world->company.school[head])
        return error_set(error, "a school is not for sale");
    if (deal->price_cents && world->company.stake_cents[head])
        return error_set(error, "it owes its stake, so it sells only at the market's price; leave "
                                "the price out");
    double market = market_cents(world, head);
    if (market < 0)
        return error_set(error, "it owes more than it is worth, so it cannot be sold");
    return check_buyer(world, deal, error) && deal_check_drift(world, deal, market, error) &&
           deal_check_cash(world, deal, price_cents(world, deal), error);
}

/* An owner also wants a year's pay for each worker that it took to find. */
static double asking_cents(const World *world, Row head)
{
    double least_cents =
        per_year(world, world->world.wage_cents[0]) * most(world->company.staff[head], 1);
    return 100 * ceil(most(market_cents(world, head), least_cents) *
                      (1 + world->rules->offers.sale_margin) / 100);
}

static bool suits(const World *world, const Deal *deal, Error *error)
{
    if (!check(world, deal, error))
        return false;
    double asked = asking_cents(world, head_of(world, deal));
    return price_cents(world, deal) >= asked ||
           error_set(error, "its owner wants %s", sum_text(asked).text);
}

static bool find_taker(const World *world, Deal *deal, Error *error)
{
    if (!check(world, deal, error))
        return false;
    Bid bid = firm_bid(world, head_of(world, deal));
    if (!bid.cents)
        return error_set(error, "no resident would buy it");
    if (price_cents(world, deal) > (double)bid.cents)
        return error_set(error, "a resident would pay %s; sell_company takes that",
                         sum_text((double)bid.cents).text);
    deal->parties[OFFER_BUY] = party_residents("A resident");
    return true;
}

/* The profit that it has made for a resident counts as proven. */
static void buy_from_resident(World *world, Row head, Row buyer, int64_t cents)
{
    firm_pay_owner(world, head, WALLET(buyer), cents);
    Rows sites = firm_sites(world, head);
    FOR_EACH (site, &sites)
        world->company.proven_cents[*site] = world->company.profit_cents[*site];
    vec_free(&sites);
}

static void settle(World *world, const Deal *deal, Row offer)
{
    Row head = head_of(world, deal), seller = company_entrepreneur(world, head);
    int64_t cents = world->offer.price_cents[offer] = whole_cents(price_cents(world, deal));
    if (deal->parties[OFFER_BUY].kind == PARTY_RESIDENTS) {
        Bid bid = firm_bid(world, head);
        bid.cents = cents;
        firm_sell_up(world, head, bid);
        return;
    }
    const char *name = deal->parties[OFFER_BUY].name;
    Row buyer = entrepreneur_enrol(world, name);
    if (seller == NO_ROW)
        buy_from_resident(world, head, buyer, cents);
    else
        deal_pay_player(world, buyer, seller, cents, market_cents(world, head), MONEY_TAKEOVERS);
    firm_transfer(world, head, name);
}

static char *subject_name(const World *world, const Deal *deal)
{
    return text_format("%s", text_of(world, company, name, head_of(world, deal)));
}

static void tell(Text *text, const World *world, const Deal *deal, const char *subject,
                 OfferSide side)
{
    /* Valuing a firm takes a pass over the town, which is too much for every listing. */
    if (side == OFFER_BUY)
        deal_tell_price(text, deal,
                        deal->accepting ? market_cents(world, head_of(world, deal))
                                        : (double)deal->market_cents);
    else
        text_append(text, "the firm %s, with its sites, stocks and debts", subject);
}

const DealKind firm_deal = {check,  deal_take_up_in_person, find_taker, suits,
                            settle, subject_name,           tell};

static bool terms(const World *world, const OfferFirmCommand *command, const char *player,
                  Deal *deal, Error *error)
{
    Row company;
    if (!economy_of(world)->has_accounts)
        return error_set(error, "this town has no money, so firms are not bought and sold");
    if (!find_row(&world->company.rows, command->company, &company, error))
        return false;
    Row head = company_head(world, company);
    Party owner = owner_of(world, head);
    *deal = (Deal){OFFER_FIRM,
                   party_is_run_by(world, &owner, player) ? OFFER_SELL : OFFER_BUY,
                   {owner, party_player(command->to)},
                   world->company.rows.id[head],
                   .price_cents = command->price * 100,
                   .market_cents = whole_cents(market_cents(world, head))};
    if (deal->side == OFFER_SELL)
        return true;
    if (!command->price && owner.kind == PARTY_RESIDENTS)
        deal->price_cents = whole_cents(asking_cents(world, head));
    return deal_bid_in_person(deal, command->to, player, error);
}

OFFER_COMMAND(offer_firm, OfferFirm, terms)
