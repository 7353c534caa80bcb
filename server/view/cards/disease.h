/* server/view/cards/disease.h
 *
 * What outbreaks add to cards and to chains of causes. Private to view/.
 */
#pragma once
#include "view/cards/card.h"

/* A link of the transmission tree, in words. */
void tell_infection(Text *text, const World *world, Row row);
/* A person's illness, with its chain, and their quarantine. */
void explain_illness(Card card, Row person);
/* A building's closure, and those who are missing from it or lying in it. */
void explain_outbreak_at(Card card, Row building);
/* A person's immunity, and the commands that carry them. */
void describe_health(Card card, Row person);
