/* server/sim/economy/contracts.h
 *
 * Offers once they are made: they lapse, and those that are supply contracts are enforced. Each
 * morning a contract's load is sent before any other order, and whichever side keeps it from being
 * sent in full pays the other its penalty.
 */
#pragma once
#include "sim/economy/market.h"

static inline bool offer_is_live(const World *world, Row offer)
{
    return world->offer.state[offer] == OFFER_OPEN || world->offer.state[offer] == OFFER_RUNNING;
}

/* `answer` says why, or is empty. */
void offer_close(World *world, Row row, OfferState state, const char *answer);
/* Closes those whose time is up, and forgets old ones. */
void offers_close_day(World *world);

/* The company on one side of a contract, or NO_ROW if it has gone. */
Row contract_company(const World *world, Row offer, OfferSide side);
/* The loads that are still to be sent. */
uint32_t contract_days_left(const World *world, Row offer);
/* For missing so many units. */
int64_t contract_penalty_cents(const World *world, Row offer, double amount);
/* One side pays the penalty on the rest of the term. */
void contract_break(World *world, Row offer, OfferSide breaker);

/* Sends a contract's load, of up to this much of a stock, and returns how much. */
typedef double ContractShipper(World *world, Row offer, Row stock, double amount);

void contracts_send(World *world, ContractShipper *ship);
/* For any load that has come back, or that has arrived. */
void contract_note_return(World *world, Row shipment);
void contract_note_delivery(World *world, Row shipment);
