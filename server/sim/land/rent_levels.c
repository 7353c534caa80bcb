#include "sim/land/rent_levels.h"
#include "base/maths.h"
#include "sim/economy/economy.h"
#include "sim/economy/laws.h"
#include "sim/economy/rents.h"
#include "sim/land/value.h"
#include "world/gateways.h"

/* The floor of a plain place in a home. */
#define PLACE_M2 40.0
/* Residents have only so much to pay with, so a town's mean land value counts for this much of what
 * a difference within the town does. */
#define TOWN_VALUE_WEIGHT 0.3
#define ORDINARY_VALUE 140.0
/* How much less an empty home asks than a full one. */
#define EMPTY_DISCOUNT 0.15
#define CUT_OFF_DISCOUNT 0.5

typedef struct {
    double home_cents, premises_cents; /* For a square metre, */
    double value;                      /* where the land is worth this. */
} Level;

/* For each resident. It is a mean of fourth roots, as a few great incomes do not bid up everyone's
 * rent. */
static double typical_income_cents(const World *world)
{
    const HouseholdTable *household = &world->household;
    double root = 0;
    FOR_ROWS (row, household)
        root += household->members[row] *
                sqrt(sqrt(most((double)household->income_cents[row], 0) / household->members[row]));
    root /= most(world->person.rows.count, 1);
    return root * root * root * root;
}

static Level town_level(const World *world)
{
    const RentRules *rules = &world->rules->rent;
    const BuildingTable *building = &world->building;
    double residents = most(world->person.rows.count, 1), places = 0, value = 0;
    FOR_ROWS (row, building) {
        if (building_is_home(world, row) && building_is_open(world, row) && !building->region[row])
            places += building_places(world, row);
        value += land_appeal(world, row) * building->residents[row] / residents;
    }
    double taken = least(residents / most(places, 1), 1.2) / (1 - world->rules->land.spare_homes);
    return (Level){rules->share_of_income * typical_income_cents(world) / PLACE_M2 *
                       maths_exp(rules->scarcity * (taken - 1)),
                   rules->premises_per_100_m2 / 100 * world->world.wage_cents[0],
                   value + TOWN_VALUE_WEIGHT * (ORDINARY_VALUE - value)};
}

static double market_rent_cents(const World *world, Row row, const Level *level)
{
    const BuildingTable *building = &world->building;
    BuildingKind kind = building_use(world, row);
    if (!building_is_open(world, row) || kind == BUILDING_SCHOOL || kind == BUILDING_PARK ||
        kind_leads_outside(kind) || kind_is_great_work(kind))
        return 0;
    double cents =
        building_is_home(world, row)
            ? level->home_cents * (1 - EMPTY_DISCOUNT * (1 - building_used_share(world, row)))
            : level->premises_cents;
    return cents * building_floor_m2(world, row) *
           maths_exp(world->rules->rent.place / 100 * (land_appeal(world, row) - level->value)) *
           (building->region[row] ? 1 - CUT_OFF_DISCOUNT : 1);
}

static double capped(const World *world, Row row, double cents, double place_cents)
{
    return building_is_home(world, row) ? least(cents, place_cents * building_places(world, row))
                                        : cents;
}

double *rents_over_cap(const World *world, int percent)
{
    Level level = town_level(world);
    double *cuts = memory_new(world->building.rows.end + 1, sizeof *cuts),
           cap = rent_cap_cents(world, percent);
    FOR_ROWS (row, &world->building) {
        double market = market_rent_cents(world, row, &level);
        cuts[row] = market - capped(world, row, market, cap);
    }
    return cuts;
}

static void move_rents(World *world, double following)
{
    if (!economy_of(world)->has_prices)
        return;
    BuildingTable *building = &world->building;
    Level level = town_level(world);
    double all_cents = 0, cap = rent_cap_cents(world, law_percent(world, LAW_RENT_CAP));
    FOR_ROWS (row, building) {
        double *rent = &building->rent_cents[row], market = market_rent_cents(world, row, &level);
        *rent = least(*rent > 0 && market > 0 ? *rent + following * (market - *rent) : market,
                      AMOUNT_MAX);
        if (isfinite(cap))
            *rent = capped(world, row, *rent, cap);
        building->price_cents[row] =
            least(per_year(world, *rent) * world->rules->property.years_of_rent, AMOUNT_MAX);
        if (building->residents[row])
            all_cents += *rent * building_used_share(world, row);
    }
    world->world.rent_cents[0] = least(all_cents / most(world->person.rows.count, 1), AMOUNT_MAX);
}

void rents_set(World *world)
{
    move_rents(world, 1);
}

void rents_review(World *world)
{
    move_rents(world, share_per_day(world, world->rules->rent.following_per_year));
}
