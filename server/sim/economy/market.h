/* server/sim/economy/market.h
 *
 * Who has what for sale. A buyer compares a few sellers by price, quality and distance, so a
 * purchase costs the same in a city as in a hamlet. A Market lasts while no company opens or
 * closes.
 */
#pragma once
#include "base/luck.h"
#include "sim/economy/money.h"
#include "world/prices.h"

/* What a buyer looks at, gathered from the stock, its company and its building. */
typedef struct {
    Point at;
    Row stock;
    float quality;
    uint32_t region : 31, stranded : 1;
} Stall;

typedef VEC(Stall) Stalls;

typedef struct {
    Rows makers[RULE_SECTIONS_MAX]; /* By good: the stock of each company that makes it. */
    Stalls stalls;
    Rows sellers[RULE_SECTIONS_MAX]; /* The stalls that may still have some, each as often as it is
                                        heard of. */
} Market;

/* Less than this of anything is none. */
#define CRUMB 1e-6

/* How often buyers hear of it. That grows with its custom, but more slowly, so a small rival that
 * is better gains on it. */
uint32_t company_renown(const World *world, Row company);

Market *market_open(const World *world);
void market_close(Market *market);

typedef struct {
    Row good;
    Row building; /* The buyer's. */
    bool by_lorry;
    Luck *luck;
} Want;

/* Multiplies a seller's price. It keeps a small difference from winning the whole market. */
static inline double buyers_taste(Luck *luck)
{
    return luck_between(luck, 0.8, 1.2);
}

/* A stock that has some and can reach the buyer, or NO_ROW. */
Row market_pick(Market *market, const World *world, const Want *want);
/* Why there is none, and the port has none either. */
Cause market_lack(const Market *market, const World *world, const Want *want);
/* Buys up to this much, for up to this much, to carry away: from several sellers and then the port.
 * Returns how much it got. */
double market_buy(Market *market, World *world, const Want *want, double amount,
                  double budget_cents, Account buyer, Category category);

static inline Row stock_company(const World *world, Row stock)
{
    return row_of(world, company, world->stock.company[stock]);
}

static inline Row stock_building(const World *world, Row stock)
{
    return company_building(world, stock_company(world, stock));
}

/* Takes up to this much off a seller's shelves, and returns how much. The caller pays. */
double stock_sell(World *world, Row stock, double amount);
/* Notes demand that nobody could meet, so that more gets made. */
void good_want_in_vain(World *world, Row good, double amount);

static inline void amount_add(double *amount, double more)
{
    *amount = clamp(*amount + more, 0, AMOUNT_MAX);
}

/* Whether anyone expects to find it: one of a higher tier is unheard of while nobody makes it. */
static inline bool good_is_available(const World *world, Row good)
{
    return world->good.makers[good] || good_tier(world->rules, good) == 0;
}

/* Whether a fair part of what was asked for yesterday could not be had. */
static inline bool good_is_short(const World *world, Row good)
{
    return world->good.shortfall[good] > 0.1 * world->good.demand[good] + 1 &&
           good_is_available(world, good);
}
