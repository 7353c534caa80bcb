/* server/sim/economy/economy.h
 *
 * All that differs between a town with money (monetary.c) and one without (moneyless.c). Only
 * economy_of reads the rule. Whatever else comes to differ is a new member, with its answer in each
 * of those files. What only moves or spends cents needs none, as money.h serves both towns.
 */
#pragma once
#include "common/text.h"
#include "sim/economy/market.h"
#include "sim/economy/treasury.h"

typedef struct {
    /* Whether households, companies and districts hold cents. */
    bool has_accounts;
    /* Whether prices and wages move, and are shown. If not, they stay as they are outside, and
     * serve only to weigh one good against another. */
    bool has_prices;

    /* What a household asks for today beside food, given what it can spare and its usual wants. */
    double (*spending_cents)(const World *world, double spare_cents, double usual_cents);
    /* Leans against unemployment. `tightness` is how much scarcer workers are than usual, and
     * `growth` is their efficiency over yesterday's. */
    void (*stabilise)(World *world, double tightness, double growth);

    /* Has a new town's households ask for `comfort` times their usual wants, while it exports
     * `surplus_cents` a day more than it imports. */
    void (*begin_spending)(World *world, double comfort, double surplus_cents);

    /* What a company has gained since midnight, given how much more its stocks are worth. */
    double (*profit_cents)(const World *world, Row company, double stocks_gain_cents);

    /* Who has the first choice of free homes: the highest. `need` is how many of the household's
     * troubles another home would end. */
    double (*housing_claim)(const World *world, Row household, int need);
    /* How many times as often as others a household in need is offered a home. */
    double offers_in_need;

    /* The most that the port will still sell to the town as a whole. */
    double (*import_limit_cents)(const World *world);
    /* The share of `most_cents`, a day's greatest export of a good, that is exported today. */
    double (*export_share)(const World *world, Row good, double most_cents);
    /* That share in a new town. */
    double first_export_share;
    /* Notes an export, or an import as a negative sum. NULL if the payment is all there is. */
    void (*note_trade)(World *world, int64_t cents);

    /* What a district expects to pay out on its first day, in first wages for each resident. */
    double first_outlay;
    /* Gives a new district what its reserve is worth. */
    void (*endow)(World *world, Row district, double reserve_cents);
    /* Takes a day's tax in kind, for delivery to `home`, and returns the share of the upkeep
     * that it could meet. NULL if pay_income takes it all. */
    double (*levy)(World *world, Market *market, Row district, Row home, Cost upkeep);
    /* The tax to aim for, given the one that would balance a district's books. */
    double (*fair_tax_percent)(const World *world, double balancing_percent);
    /* The share of what it has budgeted for its services that a district provides just now. */
    double (*services_share)(const World *world, Row district);
    /* The share of the worth of food or aid that comes out of its funds. Without money, the rest
     * comes out of its residents' time, as its services do. */
    double stores_share;
    /* The services whose budget a district sets. The rest are there for the asking. */
    bool has_budget[SERVICES];
    bool can_borrow;

    /* Appends the price of works, in words. Fails if the district cannot afford them. */
    bool (*quote)(const World *world, Row district, Cost cost, Text *price, Error *error);
    /* Has a deed's district pay what it can, and notes that in the deed. The rest is a grant. */
    void (*charge)(World *world, Row deed, Cost cost);

    /* How many times over a district could pay a cost from what it holds. */
    double (*affords)(const World *world, Row district, Cost cost);
    /* Has it pay a cost that is no deed's, in cents to an account. A negative one comes back. */
    void (*spend)(World *world, Row district, Cost cost, Account to, Category category);
    /* Multiplies the price of a great work, which must be lower where nobody can borrow. */
    double great_work_price;
    bool has_law[LAWS];

    /* What one district gives to another for each unit of a gift. */
    int64_t gift_cents;
    Cost gift_stores;
    /* Such as "$100" or "100 shifts". */
    Sum (*gift_text)(double units);

    const char *holdings_label;
    /* What a district has to build with, and what a tax means for it. The caller frees them. */
    char *(*holdings_text)(const World *world, Row district);
    char *(*tax_text)(const World *world, Row district, int percent);
} Economy;

extern const Economy monetary_economy, moneyless_economy;

static inline const Economy *economy_of(const World *world)
{
    return world->rules->economy.money ? &monetary_economy : &moneyless_economy;
}
