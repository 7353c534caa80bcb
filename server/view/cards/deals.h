/* server/view/cards/deals.h
 *
 * Offers, great works and motions in words, for their cards, their layers and their questions. Each
 * `tell` appends to a text, which is then never NULL.
 */
#pragma once
#include "view/cards/card.h"

void tell_offer_title(Text *text, const World *world, Row row);
void tell_offer_status(Text *text, const World *world, Row row);
void describe_offer(Card card, Row row);
void explain_offer(Card card, Row row);
/* A company's running contracts, and how to offer it one or to bid for it. */
void describe_dealings(Card card, Row company);
/* Those of its contracts that are not being met. */
void explain_contracts(Card card, Row company);
/* Who has bought a building, and how to bid for it. */
void describe_landlord(Card card, Row building);
/* For all players if the name is empty. */
void tell_offers(Text *text, const World *world, const char *player);

void tell_work_title(Text *text, const World *world, Row work);
void tell_work_effect(Text *text, const World *world, Row work);
void tell_work_price(Text *text, const World *world, Row work);
void tell_work_status(Text *text, const World *world, Row work);
/* How much of it is paid for or, after that, built. */
int work_percent(const World *world, Row work);
void describe_great_work(Card card, Row work);
void explain_great_work(Card card, Row work);
void tell_great_works(Text *text, const World *world);

void tell_law_effect(Text *text, const World *world, Law law);
void tell_motion_title(Text *text, const World *world, Row motion);
void tell_motion_status(Text *text, const World *world, Row row);
void tell_ballot_interest(Text *text, const World *world, Row ballot);
void describe_motion(Card card, Row motion);
void explain_motion(Card card, Row motion);
void tell_council(Text *text, const World *world);

typedef void Teller(Text *text, const World *world, Row row);

/* What a teller says, with a capital letter. The caller frees it. */
char *told(Teller *tell, const World *world, Row row);
void card_told(Card card, const char *label, Teller *tell, Row row);
