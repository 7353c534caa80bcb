/* server/command/deal.h
 *
 * The one mechanism of offers. A Deal is an offer's terms; each kind says what must hold of them,
 * what each side gives, what residents make of it and what accepting it does. The same checks are
 * made when it is offered and when it is accepted, whoever accepts.
 */
#pragma once
#include "command/outcome.h"
#include "sim/economy/contracts.h"

typedef enum {
    PARTY_ANYONE,
    PARTY_RESIDENTS,
    PARTY_PLAYER,
    PARTY_COMPANY,
    PARTY_DISTRICT,
} PartyKind;

typedef struct {
    PartyKind kind;
    Id id; /* Of a company or a district. */
    char name[160];
} Party;

typedef struct {
    OfferKind kind;
    OfferSide side; /* The maker's. */
    Party parties[OFFER_SIDES];
    Id subject;
    double amount;
    int64_t price_cents, market_cents;
    uint32_t days;
    int penalty_percent;
    Id offer; /* 0 until it is made. */
    bool accepting;
} Deal;

typedef struct {
    /* Whether the terms hold now. The other side may still be anyone. */
    bool (*check)(const World *world, const Deal *deal, Error *error);
    /* Makes a player the other side of one that is open to anyone. */
    bool (*take_up)(const World *world, Deal *deal, const char *player, Error *error);
    /* Likewise whoever among the residents it suits best. */
    bool (*find_taker)(const World *world, Deal *deal, Error *error);
    /* Whether it suits another side that no player runs; the error is their answer. */
    bool (*suits)(const World *world, const Deal *deal, Error *error);
    void (*settle)(World *world, const Deal *deal, Row offer);
    /* The name of its subject, for the caller to free. */
    char *(*subject_name)(const World *world, const Deal *deal);
    /* What one side gives, such as "20 flour a day for 5 days" or "$300". */
    void (*tell)(Text *text, const World *world, const Deal *deal, const char *subject,
                 OfferSide side);
} DealKind;

extern const DealKind supply_deal, firm_deal, building_deal, share_deal;

const DealKind *deal_kind(const Deal *deal);
Deal deal_of(const World *world, Row row);

static inline Party *deal_other(Deal *deal)
{
    return &deal->parties[!deal->side];
}

/* Whether the buyer must have the price now. One who has yet to answer has time to find it. */
static inline bool buyer_commits(const Deal *deal)
{
    return deal->accepting || deal->side == OFFER_BUY;
}

Party party_player(const char *name);
Party party_residents(const char *name);
Party party_company(const World *world, Row company);
Party party_district(const World *world, Row district);
/* Whether a player acts for it. */
bool party_is_run_by(const World *world, const Party *party, const char *player);
/* Appends the names of all who do, each followed by a line break. */
void party_list_players(Text *text, const World *world, const Party *party);
/* Whether residents or the caretaker answer for it. */
bool party_answers_itself(const World *world, const Party *party);
/* Sets the district that a player is steward of, or refuses. */
bool party_own_district(const World *world, const char *player, Party *party, Error *error);

/* Such as "Oak Mill gives 20 flour a day for 5 days". */
void deal_tell_side(Text *text, const World *world, const Deal *deal, OfferSide side);
/* What each side gives, as the outcome's summary. Returns true. */
bool deal_summarise(const World *world, const Deal *deal, Outcome *outcome);
/* Such as "$300" or, with no fixed price, "the market's price, about $300". */
void deal_tell_price(Text *text, const Deal *deal, double market_cents);
/* Refuses a fixed price once what is sold has lost or gained much against whoever named it. */
bool deal_check_drift(const World *world, const Deal *deal, double market_cents, Error *error);
/* Whether a buyer who is a player, and commits, has so much cash of their own. */
bool deal_check_cash(const World *world, const Deal *deal, double cents, Error *error);

/* For a sale: makes the player the other side, in person. */
bool deal_take_up_in_person(const World *world, Deal *deal, const char *player, Error *error);
/* Likewise makes them the buyer of a bid, which names nobody to sell to. */
bool deal_bid_in_person(Deal *deal, const char *to, const char *player, Error *error);
/* Pays a sale's price between two entrepreneurs. What it is off the market's is a gift. */
void deal_pay_player(World *world, Row buyer, Row seller, int64_t cents, double market_cents,
                     Category category);

/* For an offer_ command: its limits and terms, and its summary. */
bool offer_check(const World *world, const Deal *deal, Outcome *outcome);
Row offer_make(World *world, const Deal *deal, const char *player);

/* An offer_ command, given a function that makes a Deal of it for a player, or refuses. */
#define OFFER_COMMAND(id, Type, terms)                                                             \
    bool check_##id(const World *world, const Type##Command *command, Outcome *outcome)            \
    {                                                                                              \
        Deal deal;                                                                                 \
        return terms(world, command, outcome->player, &deal, &outcome->error) &&                   \
               offer_check(world, &deal, outcome);                                                 \
    }                                                                                              \
    void apply_##id(const Scene *scene, const Type##Command *command)                              \
    {                                                                                              \
        Deal deal;                                                                                 \
        if (terms(scene->world, command, scene->player.name, &deal, &(Error){""}))                 \
            offer_make(scene->world, &deal, scene->player.name);                                   \
    }

/* For a deal that has passed its check with both sides named. */
void offer_accept(World *world, const Deal *deal);
/* Tells the town that the other side "accepts" or "declines". */
void offer_announce(World *world, const Deal *deal, const char *answers);
/* The open offer of what is left of a great work, or NO_ROW. */
Row offer_of_work(const World *world, Row work);
/* What residents, or the caretaker, would do with a deal that is theirs to answer. It names the
 * taker of one that is open to anyone. */
bool deal_would_be_taken(const World *world, Deal *deal, Error *answer);

/* What the caretaker would borrow for a district to take so much of a great work. */
double share_loan_cents(const World *world, Row work, Row district, int percent);
/* The most of it that the caretaker would have that district add to its share. */
int share_wanted_percent(const World *world, Row work, Row district);
