/* server/game/business/openings.h
 *
 * The market as somebody who would found a company sees it: each trade's price, shortage, rivals,
 * skill and premises, and what a newcomer might earn in it.
 */
#pragma once
#include "sim/economy/player_founding.h"

/* A good is short once more than this share of what is asked for is not to be had in town. */
#define SHORT_SHARE 0.05

typedef struct {
    Row process, good;                /* The good is its first output. */
    double short_share, import_share; /* Of what is asked for. */
    double stock_days;                /* How long its makers' stocks would last. */
    double stock_share;               /* The same, over what they like to hold. */
    double input_share;               /* What its inputs cost, of what its output sells for. */
    uint32_t rivals, vacancies;
    uint32_t jobless;  /* Who qualify for it, */
    double level;      /* and the mean level of the best of them, as many as it would begin with. */
    uint32_t premises; /* Empty ones. */
    Row building;      /* Where found_company would put it; NO_ROW if it would build. */
    double price_cents; /* To open. */
    /* In a day, for a new company that is left to its manager. */
    double profit_cents;
    Cause barrier; /* Why none can be founded, or would have nothing to work with. */
} Opening;

typedef VEC(Opening) Openings;

/* One for each trade: those without a barrier first, by their profit. The caller frees them. */
Openings openings_survey(const World *world);
/* Such as "in short supply" or "crowded". */
const char *opening_verdict(const Opening *opening);
