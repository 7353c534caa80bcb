/* server/command/firms.h
 *
 * What the commands for a player's firm share. A firm answers to its player's name alone: the host
 * has no say in another's.
 */
#pragma once
#include "command/handlers.h"
#include "sim/economy/player_spending.h"

/* A course that would add fewer levels than this is wasted. */
#define LEAST_COURSE_GAIN 2.0

enum {
    LEAST_PRICE_PERCENT = 75,
    LEAST_PAY_PERCENT = 80,
};

/* One of the player's companies or, for 0, the head of their firm. */
bool find_own_company(const World *world, int64_t id, Outcome *outcome, Row *company);
/* The same, once checked. */
Row own_company(const Scene *scene, int64_t id);
/* Adds a price to the summary, with the loan that it takes, or refuses what the firm cannot pay. */
bool firm_quote(const World *world, Row company, double cents, Outcome *outcome);
/* Refuses in a town without money. */
bool needs_money(const World *world, const char *instead, Outcome *outcome);
