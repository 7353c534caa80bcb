#include "command/gifts.h"
#include "command/authority.h"
#include "command/deeds.h"
#include "sim/economy/economy.h"
#include <string.h>

enum {
    GIFT_DAYS = 7,
    NEW_STEWARD_DAYS = 5,
};

int64_t gift_unit_cents(const World *world)
{
    const Economy *economy = economy_of(world);
    return (int64_t)clamp((double)(economy->gift_cents + cost_cents(world, economy->gift_stores)),
                          1, INT32_MAX);
}

void stores_move(double *stores, Row from, Row to, double amount)
{
    amount = clamp(amount, 0, stores[from]);
    amount_add(&stores[from], -amount);
    amount_add(&stores[to], amount);
}

static bool is_recent(const World *world, Row deed)
{
    return world->deed.day[deed] + GIFT_DAYS > world_day(world);
}

bool gift_is_counted(const World *world, Row deed)
{
    return world->deed.gift_cents[deed] && deed_stands(world, deed) && is_recent(world, deed);
}

/* The caretaker's districts share freely, but do not refill one that a player has just spent. */
static bool is_limited(const World *world, const Outcome *outcome)
{
    if (strcmp(outcome->player, CARETAKER_NAME) != 0)
        return is_a_player(outcome->player);
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == district_id(outcome->gift.to) && is_recent(world, row) &&
            is_a_player(text_of(world, deed, player, row)))
            return true;
    }
    return false;
}

/* `party` is the column of deed that names the giver, or the one that names the receiver. */
static double cents_left(const World *world, const Id *party, Row district, double share)
{
    double cents =
        share * world->rules->district.gift_share * treasury_reserve_cents(world, district);
    FOR_ROWS (row, &world->deed) {
        if (party[row] == district_id(district) && gift_is_counted(world, row))
            cents -= (double)world->deed.gift_cents[row];
    }
    return cents;
}

/* Of a district's limit, the share that this player may give. */
static double tenure_share(const World *world, const char *player)
{
    Row steward = steward_named(world, player);
    double days =
        steward == NO_ROW ? 0 : (double)world_day(world) - world->steward.since_day[steward];
    return is_a_player(player) ? clamp((days + 1) / NEW_STEWARD_DAYS, 0, 1) : 1;
}

static Sum amount_text(const World *world, double cents)
{
    return economy_of(world)->gift_text(floor(most(cents, 0) / (double)gift_unit_cents(world)));
}

static bool check_limits(const World *world, const Outcome *outcome, Error *error)
{
    Row from = outcome->district, to = outcome->gift.to;
    const char *giver = text_of(world, district, name, from);
    double cents = (double)outcome->gift.cents, tenure = tenure_share(world, outcome->player),
           own = (double)(world->district.treasury_cents[from] - world->district.debt_cents[from]),
           to_give = cents_left(world, world->deed.district, from, tenure),
           to_get = cents_left(world, world->deed.gift_to, to, 1);
    if (world->district.debt_cents[from] && cents > own)
        return error_set(error, "a loan cannot be given away, and %s has %s beyond its debt", giver,
                         amount_text(world, own).text);
    if (cents > to_give && to_give <= to_get)
        return error_set(error, "%s can give at most %s more %s", giver,
                         amount_text(world, to_give).text,
                         tenure < 1 ? "today, as you are new to it" : "this week");
    return cents <= to_get ||
           error_set(error, "%s can be given at most %s more this week",
                     text_of(world, district, name, to), amount_text(world, to_get).text);
}

bool gift_check(const World *world, Outcome *outcome)
{
    Gift *gift = &outcome->gift;
    gift->cents += whole_cents(gift->share * (double)cost_cents(world, outcome->cost));
    if (gift->cents && !is_limited(world, outcome))
        gift->cents = 0;
    if (!gift->cents || check_limits(world, outcome, &outcome->error))
        return true;
    /* What only a host can give does not use up the limits of the districts' stewards. */
    if (outcome->role == ROLE_HOST) {
        gift->cents = 0;
        return true;
    }
    return gift->share > 0 &&
           error_context(&outcome->error,
                         "it lies mostly outside your district, so %s of it is a gift",
                         amount_text(world, (double)gift->cents).text);
}
