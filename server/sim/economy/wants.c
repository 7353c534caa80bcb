#include "sim/economy/wants.h"
#include "world/week.h"

#define COMFORT_FADING 0.15
/* Of the usual want of a good for motoring, what a household with no car has. */
#define CARLESS_SHARE 0.25
/* Steps of these spread households, and the goods of each, evenly over the days. */
#define GOLDEN_RATIO 0.6180339887498949
#define SILVER_RATIO 0.41421356237309515

/* A later good is wanted only on the day that it falls due. */
enum {
    REMEMBERED_GOODS = 63
};

static double wanted_cents(const World *world, Row good)
{
    return world->rules->good.items[good].wanted_per_day * world->good.world_price_cents[good];
}

double usual_wants_cents(const World *world)
{
    double cents = 0;
    FOR_ROWS (good, &world->good) {
        if (good_is_comfort(world, good) && good_is_available(world, good))
            cents += wanted_cents(world, good);
    }
    return cents;
}

double want_cents_per_day(const World *world, Row household, Row good, double usual_cents)
{
    bool spared = world->rules->good.items[good].motoring && !world->household.first_car[household];
    double factor = spared ? CARLESS_SHARE : 1;
    return factor * world->household.budget_cents[household] * wanted_cents(world, good) /
           most(usual_cents, most(wanted_cents(world, good), CRUMB));
}

double want_interval_days(const World *world, Row household, Row good)
{
    const ShoppingRules *rules = &world->rules->shopping;
    double visits = world->rules->good.items[good].visits_per_day * rules->visits *
                    world->household.members[household] * world_optional_share(world);
    return 1 / clamp(visits, 1.0 / rules->longest_gap_days, 1);
}

double want_cents(const World *world, Row household, Row good, double usual_cents)
{
    return want_interval_days(world, household, good) *
           want_cents_per_day(world, household, good, usual_cents);
}

double want_due_in_days(const World *world, Row household, Row good)
{
    double interval = want_interval_days(world, household, good);
    double turns = world->household.rows.id[household] * GOLDEN_RATIO + good * SILVER_RATIO -
                   world_day(world) / interval;
    return (turns - floor(turns)) * interval;
}

bool household_wants(const World *world, Row household, Row good)
{
    return good < REMEMBERED_GOODS ? world->household.wants[household] >> good & 1
                                   : want_due_in_days(world, household, good) < 1;
}

void household_set_want(World *world, Row household, Row good, bool wanted)
{
    int64_t bit = good < REMEMBERED_GOODS ? INT64_C(1) << good : 0,
            *wants = &world->household.wants[household];
    *wants = wanted ? *wants | bit : *wants & ~bit;
}

/* One resident's wants of the lowest tier. */
static double plain_wants_cents(const World *world)
{
    double cents = 0;
    FOR_ROWS (good, &world->good) {
        if (good_is_comfort(world, good) && good_tier(world->rules, good) == 0)
            cents += wanted_cents(world, good);
    }
    return cents;
}

void household_enjoy(World *world, Row household, Row good, double amount, double quality)
{
    double usual_cents = world->household.members[household] * plain_wants_cents(world),
           *comfort = &world->household.comfort[household];
    double days = amount * quality * world->good.world_price_cents[good] / most(usual_cents, 1);
    *comfort = least(*comfort + days * COMFORT_FADING / (1 - COMFORT_FADING), 1000);
    if (world->household.lacks[household] == good + 1 && amount > CRUMB)
        household_lack_nothing(world, household);
}

void comforts_fade(World *world, Slice slice)
{
    bool has_wants = plain_wants_cents(world) > 0;
    double *comfort = world->household.comfort;
    FOR_SLICE (row, &world->household, slice)
        comfort[row] = has_wants ? comfort[row] * (1 - COMFORT_FADING) : 1;
}

bool household_lacks_food(const World *world, Row household)
{
    Id good = world->household.lacks[household];
    return good && world->rules->good.items[good - 1].food;
}

void household_lack(World *world, Row household, Row good, Cause cause)
{
    Id *lacks = &world->household.lacks[household];
    if (*lacks && *lacks != good + 1 && !world->rules->good.items[good].food)
        return;
    *lacks = good + 1;
    set_cause(&world->household, household, cause);
}

void household_lack_nothing(World *world, Row household)
{
    world->household.lacks[household] = 0;
    set_cause(&world->household, household, NO_CAUSE);
}
