#include "sim/economy/world_prices.h"
#include "base/maths.h"
#include "sim/economy/market.h"
#include "sim/economy/port.h"
#include "world/shocks.h"

#define HIGH_FACTOR 1.25

static void set_factor(World *world, Row good, double factor)
{
    world->good.world_swing[good] = clamp(factor - 1, -0.9, 9);
}

static void drift(World *world, Row good)
{
    const ShocksRules *rules = &world->rules->shocks;
    Luck luck = luck_today(world, "world price", good);
    double factor = port_price_factor(world, good);
    factor += share_per_day(world, rules->price_return_per_year) * (1 - factor);
    set_factor(world, good,
               factor * maths_exp(rules->price_drift_per_year * sqrt(per_day(world, 1)) *
                                  shock_deviation(&luck)));
}

/* The more that the town spends on a good, the likelier; NO_ROW if it deals in none. */
static Row draw_traded_good(const World *world, Luck *luck)
{
    Row drawn = NO_ROW;
    double sum = 0;
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        double weight = sqrt(world->good.demand[good] * world->good.world_price_cents[good]);
        if (!rules->service && weight > 0 && good_is_available(world, good) &&
            luck_chance(luck, weight / (sum += weight)))
            drawn = good;
    }
    return drawn;
}

static void jump(World *world, Luck *luck)
{
    Row good = draw_traded_good(world, luck);
    if (good == NO_ROW)
        return;
    double most_factor = world->rules->shocks.price_jump;
    double size = luck_between(luck, sqrt(most_factor), most_factor);
    bool rises = luck_chance(luck, 0.5);
    double factor = port_price_factor(world, good);
    set_factor(world, good, rises ? most(factor, 1) * size : least(factor, 1) / size);
    Row shock = shock_record(world, SHOCK_PRICE_JUMP);
    world->shock.good[shock] = good + 1;
    world->shock.factor[shock] = port_price_factor(world, good);
    news_tell(world, NO_ROW, port_point(world),
              "The world price of %s has %s to %.0f%% of the usual",
              text_of(world, good, name, good), rises ? "jumped" : "fallen",
              100 * port_price_factor(world, good));
}

void world_prices_move(World *world)
{
    const ShocksRules *rules = &world->rules->shocks;
    FOR_ROWS (good, &world->good) {
        if (!rules->enabled)
            set_factor(world, good, 1);
        else if (!world->rules->good.items[good].service)
            drift(world, good);
    }
    Luck luck = luck_today(world, "price jump", 0);
    if (rules->enabled && luck_chance(&luck, per_day(world, rules->price_jumps_per_year)))
        jump(world, &luck);
}

bool world_price_is_high(const World *world, Row good)
{
    return port_price_factor(world, good) >= HIGH_FACTOR;
}
