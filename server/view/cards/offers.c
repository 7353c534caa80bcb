/* Offers and contracts. */
#include "command/deal.h"
#include "sim/economy/economy.h"
#include "sim/economy/property.h"
#include "view/cards/deals.h"
#include <ctype.h>

char *told(Teller *tell, const World *world, Row row)
{
    Text text = {0};
    text_append(&text, "%s", "");
    tell(&text, world, row);
    text.items[0] = (char)toupper((unsigned char)text.items[0]);
    return text.items;
}

void card_told(Card card, const char *label, Teller *tell, Row row)
{
    char *words = told(tell, card.world, row);
    card_line(card, label, "%s", words);
    free(words);
}

void tell_offer_title(Text *text, const World *world, Row row)
{
    const OfferTable *offer = &world->offer;
    const char *subject = text_of(world, offer, subject_name, row);
    if (offer->kind[row] == OFFER_SUPPLY)
        text_append(text, "%.6g %s a day", offer->amount[row], subject);
    else if (offer->kind[row] == OFFER_SHARE)
        text_append(text, "%.0f%% of %s", offer->amount[row], subject);
    else
        text_append(text, "%s", subject);
    if (offer->state[row] == OFFER_OPEN)
        text_append(text, offer->side[row] == OFFER_SELL ? ", on offer" : ", wanted");
}

static void tell_record(Text *text, const World *world, Row row)
{
    const OfferTable *offer = &world->offer;
    int64_t penalties = offer->penalties_cents[row];
    text_append(text, "; %.0f sent", offer->sent[row]);
    if (offer->missed[row] > CRUMB)
        text_append(text, ", %.0f missed", ceil(offer->missed[row]));
    if (penalties)
        text_append(text, ", and the %s has paid %s in penalties",
                    penalties > 0 ? "seller" : "buyer", sum_text(fabs((double)penalties)).text);
}

void tell_offer_status(Text *text, const World *world, Row row)
{
    static const char *const states[OFFER_STATES] = {
        "open until the end of", "runs to the end of", "done on",      "declined on",
        "withdrawn on",          "lapsed after",       "broken off on"};
    const OfferTable *offer = &world->offer;
    OfferState state = offer->state[row];
    text_append(text, "%s day %u", states[state], offer->last_day[row]);
    if (offer->answer[row].size)
        text_append(text, state == OFFER_OPEN ? ". No taker yet: %s" : ": %s",
                    text_of(world, offer, answer, row));
    if (offer->kind[row] == OFFER_SUPPLY &&
        (state == OFFER_RUNNING || state == OFFER_DONE || state == OFFER_BROKEN))
        tell_record(text, world, row);
}

static void describe_side(Card card, const Deal *deal, OfferSide side)
{
    const Party *party = &deal->parties[side];
    Text text = {0};
    deal_tell_side(&text, card.world, deal, side);
    Subject subject = party->kind == PARTY_COMPANY    ? SUBJECT_COMPANY
                      : party->kind == PARTY_DISTRICT ? SUBJECT_DISTRICT
                                                      : SUBJECT_NONE;
    card_write(card,
               (CardRow){.label = side == OFFER_SELL ? "Seller" : "Buyer",
                         .subject = (int)subject,
                         .subject_id = party->id},
               "%s", text.items);
    vec_free(&text);
}

void describe_offer(Card card, Row row)
{
    static const Subject subjects[OFFER_KINDS] = {SUBJECT_GOOD, SUBJECT_COMPANY, SUBJECT_BUILDING,
                                                  SUBJECT_GREAT_WORK};
    const World *world = card.world;
    Deal deal = deal_of(world, row);
    describe_side(card, &deal, OFFER_SELL);
    describe_side(card, &deal, OFFER_BUY);
    card_link(card, "About", subjects[deal.kind], deal.subject);
    card_line(card, "Made by", "%s", text_of(world, offer, player, row));
    char *status = told(tell_offer_status, world, row);
    if (world->offer.state[row] == OFFER_OPEN)
        card_setting(card, "Status", text_format("accept_offer offer=%u", deal.offer), "%s",
                     status);
    else
        card_line(card, "Status", "%s", status);
    free(status);
}

void explain_offer(Card card, Row row)
{
    const World *world = card.world;
    const OfferTable *offer = &world->offer;
    if (offer->reason[row])
        card_trouble(card, cause_of(offer, row), "The last load of %s from %s to %s fell short",
                     text_of(world, offer, subject_name, row),
                     text_of(world, offer, seller_name, row),
                     text_of(world, offer, buyer_name, row));
    if (offer->answer[row].size)
        card_trouble(card, NO_CAUSE, "%s: %s",
                     offer->state[row] == OFFER_BROKEN ? "It has ended" : "It has not been taken",
                     text_of(world, offer, answer, row));
}

static bool binds(const World *world, Row offer, Row company)
{
    return world->offer.state[offer] == OFFER_RUNNING &&
           (contract_company(world, offer, OFFER_SELL) == company ||
            contract_company(world, offer, OFFER_BUY) == company);
}

static bool is_a_supply(const Rules *rules, Row good)
{
    FOR_EACH (process, &rules->process) {
        if (goods_include(&process->inputs, good) || goods_include(&process->aids, good) ||
            goods_include(&rules->equipment[process->building], good))
            return true;
    }
    return false;
}

void describe_dealings(Card card, Row company)
{
    const World *world = card.world;
    const ProcessRules *process = company_process(world, company);
    Id id = world->company.rows.id[company];
    if (world->company.school[company])
        return;
    card_heading(card, "Deals");
    FOR_ROWS (row, &world->offer) {
        if (binds(world, row, company))
            card_link(card, contract_company(world, row, OFFER_SELL) == company ? "Sends" : "Takes",
                      SUBJECT_OFFER, world->offer.rows.id[row]);
    }
    const GoodList *lists[] = {&process->outputs, &process->inputs};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (item, lists[i]) {
            const GoodRules *good = &world->rules->good.items[item->good];
            if (is_a_supply(world->rules, item->good))
                card_setting(card, "Contract",
                             text_format("offer_supply with=%u good=%s days=5", id, good->name),
                             i ? "Offer to sell it %s" : "Offer to buy its %s", good->name);
        }
    }
    if (economy_of(world)->has_accounts)
        card_setting(card, "The firm", text_format("offer_firm company=%u price=0", id),
                     "Bid for it, or offer it if it is yours");
}

void explain_contracts(Card card, Row company)
{
    FOR_ROWS (row, &card.world->offer) {
        if (binds(card.world, row, company))
            explain_offer(card, row);
    }
}

void describe_landlord(Card card, Row building)
{
    const World *world = card.world;
    Row landlord = building_landlord(world, building);
    FOR_ROWS (work, &world->great_work) {
        if (world->great_work.building[work] == world->building.rows.id[building])
            card_link(card, "Great work", SUBJECT_GREAT_WORK, work + 1);
    }
    if (landlord != NO_ROW)
        card_line(card, "Bought by", "%s", text_of(world, entrepreneur, player, landlord));
    if (world->building.price_cents[building] >= 1)
        card_setting(card, "Deal",
                     text_format("offer_building building=%u side=buy price=0",
                                 world->building.rows.id[building]),
                     "Bid for it, or offer it if it is yours");
}

void tell_offers(Text *text, const World *world, const char *player)
{
    FOR_ROWS (row, &world->offer) {
        Deal deal = deal_of(world, row);
        if (*player && !party_is_run_by(world, &deal.parties[OFFER_SELL], player) &&
            !party_is_run_by(world, &deal.parties[OFFER_BUY], player))
            continue;
        text_append(text, "offer %u: ", deal.offer);
        for (OfferSide side = 0; side < OFFER_SIDES; side++) {
            deal_tell_side(text, world, &deal, side);
            text_append(text, ". ");
        }
        char *status = told(tell_offer_status, world, row);
        text_append(text, "%s.\n", status);
        free(status);
    }
    if (!text->count)
        text_append(text, "There are no offers.\n");
}
