#include "command/deal.h"
#include "command/authority.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include <string.h>

enum {
    OPEN_OFFERS_MAX = 400, /* In the whole town, */
    OFFERS_KEPT_MAX = 60,  /* and of one player's, those that have lately closed included. */
};

const DealKind *deal_kind(const Deal *deal)
{
    static const DealKind *const kinds[OFFER_KINDS] = {&supply_deal, &firm_deal, &building_deal,
                                                       &share_deal};
    return kinds[deal->kind];
}

static Party party_named(PartyKind kind, Id id, const char *name)
{
    Party party = {kind, id, ""};
    text_clean(party.name, sizeof party.name, name);
    return party;
}

Party party_player(const char *name)
{
    return party_named(*name ? PARTY_PLAYER : PARTY_ANYONE, 0, name);
}

Party party_residents(const char *name)
{
    return party_named(PARTY_RESIDENTS, 0, name);
}

Party party_company(const World *world, Row company)
{
    return party_named(PARTY_COMPANY, world->company.rows.id[company],
                       text_of(world, company, name, company));
}

Party party_district(const World *world, Row district)
{
    return party_named(PARTY_DISTRICT, district_id(district),
                       text_of(world, district, name, district));
}

/* The columns of offer that hold one side. */
typedef struct {
    Span *name, *player;
    int64_t *company;
    Id *district;
} PartyColumns;

static PartyColumns columns_of(const OfferTable *offer, OfferSide side)
{
    return side == OFFER_SELL ? (PartyColumns){offer->seller_name, offer->seller_player,
                                               offer->seller_company, offer->seller_district}
                              : (PartyColumns){offer->buyer_name, offer->buyer_player,
                                               offer->buyer_company, offer->buyer_district};
}

static Party party_of(const OfferTable *offer, Row row, OfferSide side)
{
    PartyColumns own = columns_of(offer, side);
    PartyKind kind = own.company[row]       ? PARTY_COMPANY
                     : own.district[row]    ? PARTY_DISTRICT
                     : own.player[row].size ? PARTY_PLAYER
                     : own.name[row].size   ? PARTY_RESIDENTS
                                            : PARTY_ANYONE;
    return party_named(kind, own.company[row] ? (Id)own.company[row] : own.district[row],
                       table_text(&offer->rows, own.name[row]));
}

static void party_store(OfferTable *offer, Row row, OfferSide side, const Party *party)
{
    PartyColumns own = columns_of(offer, side);
    own.name[row] = table_store_text(&offer->rows, party->name);
    own.player[row] =
        table_store_text(&offer->rows, party->kind == PARTY_PLAYER ? party->name : "");
    own.company[row] = party->kind == PARTY_COMPANY ? party->id : 0;
    own.district[row] = party->kind == PARTY_DISTRICT ? party->id : 0;
}

Deal deal_of(const World *world, Row row)
{
    const OfferTable *offer = &world->offer;
    return (Deal){offer->kind[row],
                  offer->side[row],
                  {party_of(offer, row, OFFER_SELL), party_of(offer, row, OFFER_BUY)},
                  offer->subject[row],
                  offer->amount[row],
                  offer->price_cents[row],
                  offer->market_cents[row],
                  offer->days[row],
                  offer->penalty_percent[row],
                  .offer = offer->rows.id[row]};
}

/* Of a party that is a player or a company; empty if no player owns it. */
static const char *owner_of(const World *world, const Party *party)
{
    Row company = party->kind == PARTY_COMPANY ? find_of(world, company, party->id) : NO_ROW;
    return company != NO_ROW ? text_of(world, company, player, company)
                             : (party->kind == PARTY_PLAYER ? party->name : "");
}

bool party_is_run_by(const World *world, const Party *party, const char *player)
{
    if (party->kind != PARTY_DISTRICT)
        return strcmp(owner_of(world, party), player) == 0;
    Row steward = steward_named(world, player);
    return strcmp(player, HOST_NAME) == 0 ||
           (steward != NO_ROW && world->steward.district[steward] == party->id);
}

void party_list_players(Text *text, const World *world, const Party *party)
{
    const char *owner = owner_of(world, party);
    text_append(text, "%s%s", owner, *owner ? "\n" : "");
    FOR_ROWS (row, &world->steward) {
        if (party->kind == PARTY_DISTRICT && world->steward.district[row] == party->id)
            text_append(text, "%s\n", text_of(world, steward, player, row));
    }
}

bool party_answers_itself(const World *world, const Party *party)
{
    return party->kind == PARTY_DISTRICT
               ? world->rules->caretaker.enabled &&
                     district_is_unattended(world, district_row(party->id))
               : !*owner_of(world, party);
}

bool party_own_district(const World *world, const char *player, Party *party, Error *error)
{
    Row steward = steward_named(world, player);
    if (steward == NO_ROW)
        return error_set(error, "you have no district; take one with take_district");
    *party = party_district(world, district_row(world->steward.district[steward]));
    return true;
}

static bool buy_in_person(Deal *deal, const char *player, Error *error)
{
    deal->parties[OFFER_BUY] = party_player(player);
    return is_a_player(player) || error_set(error, "only a player who has joined can own anything");
}

bool deal_take_up_in_person(const World *world, Deal *deal, const char *player, Error *error)
{
    (void)world;
    return buy_in_person(deal, player, error);
}

bool deal_bid_in_person(Deal *deal, const char *to, const char *player, Error *error)
{
    return *to ? error_set(error, "a bid goes to the owner; `to` is for selling what is yours")
               : buy_in_person(deal, player, error);
}

void deal_pay_player(World *world, Row buyer, Row seller, int64_t cents, double market_cents,
                     Category category)
{
    double over = (double)pay(world, WALLET(buyer), WALLET(seller), cents, category) - market_cents;
    entrepreneur_note_gift(world, over > 0 ? seller : buyer, whole_cents(fabs(over)));
}

bool deal_check_cash(const World *world, const Deal *deal, double cents, Error *error)
{
    const Party *buyer = &deal->parties[OFFER_BUY];
    if (buyer->kind != PARTY_PLAYER || !buyer_commits(deal) || !economy_of(world)->has_accounts)
        return true;
    Row row = entrepreneur_named(world, buyer->name);
    double held = row == NO_ROW ? 0 : funds(world, WALLET(row));
    return (double)whole_cents(cents) <= held ||
           error_set(error, "it costs %s, and %s has %s of their own, outside any firm",
                     sum_text(cents).text, buyer->name, sum_text(held).text);
}

static void tell_given(Text *text, const World *world, const Deal *deal, OfferSide side)
{
    Row offer = find_of(world, offer, deal->offer);
    char *subject = offer == NO_ROW ? deal_kind(deal)->subject_name(world, deal)
                                    : text_format("%s", text_of(world, offer, subject_name, offer));
    deal_kind(deal)->tell(text, world, deal, subject, side);
    free(subject);
}

void deal_tell_side(Text *text, const World *world, const Deal *deal, OfferSide side)
{
    const Party *party = &deal->parties[side];
    text_append(text, "%s gives ", party->kind == PARTY_ANYONE ? "Whoever accepts" : party->name);
    tell_given(text, world, deal, side);
}

bool deal_summarise(const World *world, const Deal *deal, Outcome *outcome)
{
    Text text = {0};
    deal_tell_side(&text, world, deal, OFFER_SELL);
    text_append(&text, ". ");
    deal_tell_side(&text, world, deal, OFFER_BUY);
    outcome_accept(outcome, "%s", text.items);
    vec_free(&text);
    return true;
}

void deal_tell_price(Text *text, const Deal *deal, double market_cents)
{
    if (deal->price_cents)
        text_append(text, "%s; the market's price was %s", sum_text((double)deal->price_cents).text,
                    sum_text((double)deal->market_cents).text);
    else
        text_append(text, "the market's price, about %s", sum_text(market_cents).text);
}

bool deal_check_drift(const World *world, const Deal *deal, double market_cents, Error *error)
{
    double then = (double)deal->market_cents,
           against = deal->side == OFFER_SELL ? market_cents - then : then - market_cents;
    return !deal->price_cents || against <= world->rules->offers.price_tolerance * then + 100 ||
           error_set(error, "it was worth %s when the offer was made, and is now worth %s",
                     sum_text(then).text, sum_text(market_cents).text);
}

bool deal_would_be_taken(const World *world, Deal *deal, Error *answer)
{
    const DealKind *kind = deal_kind(deal);
    return deal_other(deal)->kind == PARTY_ANYONE
               ? kind->find_taker(world, deal, answer)
               : kind->suits(world, deal, answer) && kind->check(world, deal, answer);
}

static bool check_limits(const World *world, const char *player, Error *error)
{
    const OfferTable *offer = &world->offer;
    int open = 0, kept = 0, all = 0;
    FOR_ROWS (row, offer) {
        bool own = strcmp(text_of(world, offer, player, row), player) == 0;
        all += offer->state[row] == OFFER_OPEN;
        open += own && offer->state[row] == OFFER_OPEN;
        kept += own && offer->state[row] != OFFER_RUNNING;
    }
    if (open >= world->rules->offers.most_open)
        return error_set(error, "you have %d offers open already; withdraw one", open);
    if (kept >= OFFERS_KEPT_MAX + world->rules->offers.most_open)
        return error_set(error, "you have made %d offers in the last few days; wait a day", kept);
    return all < OPEN_OFFERS_MAX || error_set(error, "the town has %d offers open already", all);
}

bool offer_check(const World *world, const Deal *deal, Outcome *outcome)
{
    Deal tried = *deal;
    const Party *other = deal_other(&tried);
    if (is_a_player(outcome->player) && party_is_run_by(world, other, outcome->player))
        return error_set(&outcome->error, "you would be on both sides of it");
    if (!check_limits(world, outcome->player, &outcome->error) ||
        !deal_kind(deal)->check(world, deal, &outcome->error))
        return false;
    deal_summarise(world, deal, outcome);
    Error answer;
    if (other->kind == PARTY_ANYONE || !party_answers_itself(world, other))
        return true;
    return deal_would_be_taken(world, &tried, &answer)
               ? outcome_accept(outcome, "%s. They agree to these terms", outcome->summary)
               : outcome_accept(outcome, "%s. They would decline: %s", outcome->summary,
                                answer.text);
}

void offer_announce(World *world, const Deal *deal, const char *answers)
{
    Text text = {0};
    tell_given(&text, world, deal, OFFER_SELL);
    news_tell(world, NO_ROW, (Point){0, 0}, "%s %s %s's %s %s", deal->parties[!deal->side].name,
              answers, deal->parties[deal->side].name,
              deal->side == OFFER_SELL ? "offer of" : "bid for", text.items);
    vec_free(&text);
}

Row offer_make(World *world, const Deal *deal, const char *player)
{
    OfferTable *offer = &world->offer;
    char *subject = deal_kind(deal)->subject_name(world, deal);
    Row row = table_add(&offer->rows);
    offer->kind[row] = (uint8_t)deal->kind;
    offer->side[row] = (uint8_t)deal->side;
    offer->player[row] = table_store_text(&offer->rows, player);
    for (OfferSide side = 0; side < OFFER_SIDES; side++)
        party_store(offer, row, side, &deal->parties[side]);
    offer->subject[row] = deal->subject;
    offer->subject_name[row] = table_store_text(&offer->rows, subject);
    offer->amount[row] = deal->amount;
    offer->price_cents[row] = deal->price_cents;
    offer->market_cents[row] = deal->market_cents;
    offer->days[row] = deal->days;
    offer->penalty_percent[row] = (uint8_t)deal->penalty_percent;
    offer->tick[row] = world_tick(world);
    offer->last_day[row] = world_day(world) + (uint32_t)world->rules->offers.open_days - 1;
    free(subject);
    return row;
}

void offer_accept(World *world, const Deal *deal)
{
    OfferTable *offer = &world->offer;
    Row row = row_of(world, offer, deal->offer);
    /* The part of a share that is taken is an offer of its own, and the rest stays open. */
    if (deal->kind == OFFER_SHARE && deal->amount < offer->amount[row]) {
        char *player = text_format("%s", text_of(world, offer, player, row));
        offer->amount[row] -= deal->amount;
        row = offer_make(world, deal, player);
        free(player);
    }
    bool was_asked = party_of(offer, row, !deal->side).kind != PARTY_ANYONE;
    party_store(offer, row, !deal->side, &deal->parties[!deal->side]);
    offer_close(world, row, OFFER_DONE, "");
    /* A contract with the resident who was asked is no news to anyone. */
    if (deal->kind != OFFER_SUPPLY || !was_asked ||
        !party_answers_itself(world, &deal->parties[!deal->side]))
        offer_announce(world, deal, "accepts");
    deal_kind(deal)->settle(world, deal, row);
}

Row offer_of_work(const World *world, Row work)
{
    const OfferTable *offer = &world->offer;
    FOR_ROWS (row, offer) {
        if (offer->kind[row] == OFFER_SHARE && offer->state[row] == OFFER_OPEN &&
            offer->subject[row] == work + 1 && !offer->buyer_district[row])
            return row;
    }
    return NO_ROW;
}
