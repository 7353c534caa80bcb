/* server/game/business/chains.h
 *
 * Who makes what, and who supplies whom.
 */
#pragma once
#include "sim/economy/market.h"

/* The goods that go into this one, itself and those made from it, each after its inputs. The caller
 * frees them, as it does all that follow. */
Rows chain_goods(const World *world, Row good);
/* The companies that make a good, those that sell most first. */
Rows good_makers(const World *world, Row good);
/* A maker's part of what all its makers have lately been asked for. */
double market_share(const World *world, Row company, Row good);

typedef struct {
    uint32_t makers;
    Row process; /* That of the first of them, or NO_ROW. */
    double made; /* Yesterday, */
    double held; /* and in their stores now. */
} GoodTotals;

GoodTotals good_totals(const World *world, Row good);

/* What one company buys, from where its last load came. */
typedef struct {
    Row good, buyer;
    Row seller;     /* NO_ROW for the port, or for one that has closed. */
    double daily;   /* The units that the buyer means to use today, */
    double on_road; /* and those that are on their way to it. */
} Supply;

typedef VEC(Supply) Supplies;

/* All the buyers of a good as an input or an aid, largest first. */
Supplies good_supplies(const World *world, Row good);
