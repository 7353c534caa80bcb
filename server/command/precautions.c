#include "command/precautions.h"
#include "command/compose.h"
#include "command/deeds.h"
#include "sim/crises.h"
#include "sim/economy/economy.h"
#include "sim/economy/food_store.h"
#include "sim/economy/port.h"
#include "sim/economy/public_debt.h"
#include <string.h>

/* The days of food to lay in before a strike, and to keep in store through a blight. */
#define STRIKE_STORE_DAYS 2.0
#define BLIGHT_STORE_DAYS 1.5
/* A store is filled again once it is down to this share of that. */
#define REFILL_SHARE 0.7
/* Households do not fit homes exactly, so it takes this many places for each resident. */
#define PLACES_PER_RESIDENT 1.1

enum {
    NOTICE_DAYS = 3, /* Food that is bought sooner only spoils. */
    VACCINATED_TO_YEARS = 40,
};

const char *precaution_text(Crisis crisis)
{
    static const char *const texts[CRISES] = {
        "", "Fill the food store before the port shuts: it feeds those who find the shelves bare.",
        "Keep the food store filled until it is over: traders will get no food by the port.",
        "Build or zone homes before they come: with no room, they crowd in with your residents.",
        "Vaccinate at once, the young first, and close the schools if it still spreads."};
    return texts[crisis];
}

static double store_days_wanted(Crisis crisis)
{
    return crisis == CRISIS_STRIKE ? STRIKE_STORE_DAYS : BLIGHT_STORE_DAYS;
}

static bool has_vaccinated(const World *world, Row district)
{
    const DeedTable *deed = &world->deed;
    FOR_ROWS (row, deed) {
        if (deed->district[row] == district_id(district) &&
            deed->day[row] >= world->season.first_day[season_running(world)] &&
            strcmp(text_of(world, deed, command, row), "vaccinate") == 0)
            return true;
    }
    return false;
}

/* Whether both the town and the district lack their share of the room that will be needed. */
static bool lacks_homes(const World *world, const Housing *housing, Row district)
{
    double places = 0, residents = most(world->person.rows.count, 1),
           needed = PLACES_PER_RESIDENT * (residents + influx_due(world, INFINITY));
    FOR_ROWS (row, &world->district)
        places += housing->places[row];
    return places < needed &&
           housing->places[district] < needed * world->district.population[district] / residents;
}

static bool is_due(const World *world, Crisis crisis, const Housing *housing, Row district)
{
    if (crisis == CRISIS_OUTBREAK)
        return world->disease.rows.count && !has_vaccinated(world, district);
    if (crisis == CRISIS_INFLUX)
        return lacks_homes(world, housing, district);
    return port_building(world) != NO_ROW &&
           food_store_days(world, district) < REFILL_SHARE * store_days_wanted(crisis);
}

void precautions_due(const World *world, bool due[DISTRICTS_MAX])
{
    Crisis crisis = crisis_announced(world);
    bool near =
        crisis && world_day(world) + NOTICE_DAYS >= world->season.crisis_day[season_running(world)];
    Housing housing = near && crisis == CRISIS_INFLUX ? housing_count(world) : (Housing){0};
    FOR_ROWS (row, &world->district)
        due[row] = near && world->district.population[row] && is_due(world, crisis, &housing, row);
}

/* Turns a step into the loan that it needs, if it needs one and can have it. */
static bool borrow_for(const World *world, Row district, Cost cost, Command *command)
{
    double lacking = (double)(cost_cents(world, cost) - world->district.treasury_cents[district]);
    if (!economy_of(world)->can_borrow || lacking <= 0 ||
        lacking + 100 > (double)debt_credit_left_cents(world, district))
        return false;
    compose_loan(command, district, lacking + 100);
    return true;
}

static bool stock_up(const World *world, Row district, Crisis crisis, Command *command)
{
    double held = food_store_days(world, district), more = store_days_wanted(crisis) - held;
    Cost cost = food_store_cost(world, more * world->district.population[district]);
    if (borrow_for(world, district, cost, command) ||
        borrow_for(world, district, cost_scaled(cost, 0.5), command))
        return true;
    double share = least(economy_of(world)->affords(world, district, cost), 1),
           days = floor(10 * (held + share * more) + 1e-6) / 10;
    compose_food_order(command, district, days > held + 0.05 ? days : store_days_wanted(crisis));
    return true;
}

/* Whether the land and the rules allow it. If so, it may become the loan that it needs. */
static bool try_works(const World *world, Row district, Command *command)
{
    Outcome outcome;
    if (!command_check(world, (Player){HOST_NAME, ROLE_HOST}, command, &outcome))
        return false;
    borrow_for(world, district, outcome.cost, command);
    return true;
}

static bool house(const World *world, Row district, Command *command)
{
    Luck luck = luck_for(world_seed(world), "precautions", district, world->building.rows.next_id);
    SiteSearch terms = {district, district_point(world, district), &luck};
    Point lot;
    if (find_lot(world, &terms, BUILDING_APARTMENTS, &lot) &&
        try_works(world, district, compose_building(command, lot, BUILDING_APARTMENTS)))
        return true;
    bool found = false;
    Streets streets = {0};
    find_streets(world, &terms, &streets);
    for (size_t i = 0; !found && i < streets.count; i++)
        found = try_works(world, district, compose_street(command, &streets.items[i]));
    vec_free(&streets);
    return found;
}

/* As many of the young as it can pay for. */
static bool vaccinate(const World *world, Row district, Command *command)
{
    for (int years = VACCINATED_TO_YEARS; years > 0; years -= 5) {
        compose_vaccination(command, world, district, 0, 0)->as.vaccinate.to_years = years;
        Outcome outcome;
        if (command_check(world, (Player){HOST_NAME, ROLE_HOST}, command, &outcome) &&
            (economy_of(world)->affords(world, district, outcome.cost) >= 1 ||
             borrow_for(world, district, outcome.cost, command)))
            return true;
    }
    return false;
}

bool precaution_next(const World *world, Row district, Command *command)
{
    Crisis crisis = crisis_announced(world);
    return crisis == CRISIS_OUTBREAK ? vaccinate(world, district, command)
           : crisis == CRISIS_INFLUX ? house(world, district, command)
                                     : crisis && stock_up(world, district, crisis, command);
}
