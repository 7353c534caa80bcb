/* client/terminal/town/awaited.h
 *
 * What awaits the player's answer: offers, votes and great works that lack shareholders.
 */
#pragma once
#include "client/terminal/net/session.h"

bool offer_awaits(const OfferRow *offer, const char *player);
/* Appends, say, "1 offer awaits your answer (D).", or nothing. */
void awaited_describe(const Session *session, Text *text);
