#include "sim/economy/contracts.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"

enum {
    OFFERS_KEPT_DAYS = 3
};

void offer_close(World *world, Row row, OfferState state, const char *answer)
{
    OfferTable *offer = &world->offer;
    offer->state[row] = (uint8_t)state;
    offer->last_day[row] = world_day(world);
    offer->answer[row] = table_store_text(&offer->rows, answer);
}

/* An offer that nobody took lapses, and a contract has run its term. */
static void expire(World *world, Row row)
{
    OfferTable *offer = &world->offer;
    const char *subject = text_of(world, offer, subject_name, row);
    if (offer->state[row] == OFFER_RUNNING)
        news_tell(world, NO_ROW, (Point){0, 0},
                  "The contract for %s from %s to %s has run its term", subject,
                  text_of(world, offer, seller_name, row), text_of(world, offer, buyer_name, row));
    else
        news_tell(
            world, NO_ROW, (Point){0, 0}, "Nobody took %s's offer to %s %s%s, and it has lapsed",
            text_of(world, offer, player, row), offer->side[row] == OFFER_SELL ? "sell" : "buy",
            offer->kind[row] == OFFER_SHARE ? "a share in " : "", subject);
    offer->state[row] = offer->state[row] == OFFER_OPEN ? OFFER_EXPIRED : OFFER_DONE;
}

void offers_close_day(World *world)
{
    OfferTable *offer = &world->offer;
    FOR_ROWS (row, offer) {
        if (offer_is_live(world, row) && world_day(world) >= offer->last_day[row])
            expire(world, row);
        else if (world_day(world) >= offer->last_day[row] + OFFERS_KEPT_DAYS)
            table_remove(&offer->rows, row);
    }
}

Row contract_company(const World *world, Row offer, OfferSide side)
{
    return find_of(world, company,
                   side == OFFER_SELL ? world->offer.seller_company[offer]
                                      : world->offer.buyer_company[offer]);
}

uint32_t contract_days_left(const World *world, Row offer)
{
    return (uint32_t)most((double)world->offer.last_day[offer] - world_day(world), 0);
}

int64_t contract_penalty_cents(const World *world, Row offer, double amount)
{
    return whole_cents(amount * (double)world->offer.price_cents[offer] *
                       world->offer.penalty_percent[offer] / 100);
}

/* What one player's firm hands another's beyond the market's terms is no part of a season's gain.
 */
static void note_gift(World *world, Row from, Row to, int64_t cents)
{
    if (company_is_players(world, from) && company_is_players(world, to))
        entrepreneur_note_gift(world, company_entrepreneur(world, to), cents);
}

/* What a player's firm may not part with does not reach another player: it goes to the bank. */
static void pay_penalty(World *world, Row offer, OfferSide payer, double amount)
{
    Row from = contract_company(world, offer, payer), to = contract_company(world, offer, !payer);
    int64_t cents = contract_penalty_cents(world, offer, amount), passed = cents;
    if (company_is_players(world, from) && company_is_players(world, to))
        passed = whole_cents(
            least((double)cents, firm_may_part_with_cents(world, company_head(world, from))));
    note_gift(world, from, to, pay(world, TILL(from), TILL(to), passed, MONEY_PENALTIES));
    cents = pay(world, TILL(from), BANK, cents - passed, MONEY_PENALTIES) + passed;
    cents_add(&world->offer.penalties_cents[offer], payer == OFFER_SELL ? cents : -cents);
}

void contract_break(World *world, Row offer, OfferSide breaker)
{
    Row company = contract_company(world, offer, breaker);
    if (contract_company(world, offer, !breaker) != NO_ROW)
        pay_penalty(world, offer, breaker,
                    world->offer.amount[offer] * contract_days_left(world, offer));
    char *answer = text_format("%s broke it off", text_of(world, company, name, company));
    offer_close(world, offer, OFFER_BROKEN, answer);
    news_tell(world, NO_ROW, (Point){0, 0}, "%s has broken off its contract for %s with %s",
              text_of(world, company, name, company), text_of(world, offer, subject_name, offer),
              breaker == OFFER_SELL ? text_of(world, offer, buyer_name, offer)
                                    : text_of(world, offer, seller_name, offer));
    free(answer);
}

/* What keeps today's load from being sent at all, and whose fault that is. */
static Cause hindrance(const World *world, Row seller, Row buyer, OfferSide *failing)
{
    Row head = company_head(world, buyer);
    *failing = OFFER_SELL;
    if (!building_is_served(world, company_building(world, seller)))
        return (Cause){REASON_CUT_OFF, world->company.building[seller]};
    *failing = OFFER_BUY;
    if (!building_is_served(world, company_building(world, buyer)))
        return (Cause){REASON_CUT_OFF, world->company.building[buyer]};
    return firm_can_order(world, head) ? NO_CAUSE
                                       : (Cause){REASON_NO_CASH, world->company.rows.id[head]};
}

static void send_load(World *world, Row row, Row seller, Row buyer, ContractShipper *ship)
{
    OfferTable *offer = &world->offer;
    OfferSide failing;
    Cause cause = hindrance(world, seller, buyer, &failing);
    double missed = offer->amount[row];
    if (!cause.reason) {
        Row stock = stock_of(world, seller, offer->subject[row] - 1);
        double sent = world->stock.amount[stock] > CRUMB ? ship(world, row, stock, missed) : 0;
        amount_add(&offer->sent[row], sent);
        missed -= sent;
        amount_add(&world->stock.ordered[stock], missed);
        failing = OFFER_SELL;
        if (missed > CRUMB)
            cause = (Cause){REASON_SOLD_OUT, world->company.rows.id[seller]};
    }
    set_cause(offer, row, cause);
    if (!cause.reason)
        return;
    amount_add(&offer->missed[row], missed);
    /* A road is not in a firm's hands. */
    if (cause.reason != REASON_CUT_OFF)
        pay_penalty(world, row, failing, missed);
}

void contracts_send(World *world, ContractShipper *ship)
{
    FOR_ROWS (row, &world->offer) {
        if (world->offer.state[row] != OFFER_RUNNING)
            continue;
        Row seller = contract_company(world, row, OFFER_SELL),
            buyer = contract_company(world, row, OFFER_BUY);
        if (seller == NO_ROW || buyer == NO_ROW)
            offer_close(world, row, OFFER_BROKEN,
                        seller == NO_ROW ? "the seller has closed" : "the buyer has closed");
        else
            send_load(world, row, seller, buyer, ship);
    }
}

void contract_note_return(World *world, Row shipment)
{
    Row row = find_of(world, offer, world->shipment.contract[shipment]);
    if (row == NO_ROW)
        return;
    amount_add(&world->offer.sent[row], -world->shipment.amount[shipment]);
    amount_add(&world->offer.missed[row], world->shipment.amount[shipment]);
    set_cause(&world->offer, row,
              (Cause){REASON_NO_ROUTE, (Id)world->shipment.from_building[shipment] & INT32_MAX});
}

void contract_note_delivery(World *world, Row shipment)
{
    const OfferTable *offer = &world->offer;
    Row row = find_of(world, offer, world->shipment.contract[shipment]);
    if (row == NO_ROW)
        return;
    Row seller = contract_company(world, row, OFFER_SELL),
        buyer = contract_company(world, row, OFFER_BUY);
    double over = (double)(offer->price_cents[row] - offer->market_cents[row]) *
                  world->shipment.amount[shipment];
    if (seller != NO_ROW && buyer != NO_ROW)
        note_gift(world, over > 0 ? buyer : seller, over > 0 ? seller : buyer,
                  whole_cents(fabs(over)));
}
