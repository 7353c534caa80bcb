/* server/view/cards/why_traffic.h
 *
 * The troubles of roads and of whoever is on them. Private to view/.
 */
#pragma once
#include "view/cards/card.h"

void explain_link(Card card, Row link);
void explain_node(Card card, Row node);
void explain_vehicle(Card card, Row vehicle);
void explain_bus_line(Card card, Row line);
/* Whatever holds a person up on their way. */
void explain_journey(Card card, Row person);
