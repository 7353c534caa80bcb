#include "sim/life/migration.h"
#include "sim/economy/economy.h"
#include "sim/economy/planning.h"
#include "sim/economy/port.h"
#include "sim/economy/savings.h"
#include "sim/economy/shopping.h"
#include "sim/life/car_ownership.h"
#include "sim/life/estates.h"
#include "sim/life/house_hunting.h"
#include "sim/life/life.h"
#include "sim/life/strangers.h"
#include "sim/people/activity.h"
#include "sim/people/biography.h"
#include "world/crises.h"

#define ROOMY 0.2
/* Households start to leave this far below the outside's happiness, and all want to this far below.
 */
#define RESTLESS 25.0
#define WRETCHED 65.0
#define CASH_IN_WAGES 2.5
#define SAVINGS_KEPT 0.5
/* Migrants still come while this many more are jobless than is usual. */
#define JOBLESS_TOLERATED 0.06

enum {
    MIGRANTS_UNTIL_YEARS = 50,
};

double housing_room(const World *world)
{
    double places = 0;
    FOR_ROWS (row, &world->building) {
        if (building_is_home(world, row) && building_is_open(world, row) &&
            !world->building.region[row])
            places += building_places(world, row);
    }
    return clamp((1 - world->person.rows.count / most(places, 1)) / ROOMY, 0, 1);
}

void migration_leave(World *world, Slice slice)
{
    const MigrationRules *rules = &world->rules->migration;
    if (port_building(world) == NO_ROW)
        return;
    Estates estates = {0};
    Census households = census_of_households(world, slice);
    FOR_SLICE (row, &world->household, slice) {
        Members members = census_members(&households, row);
        if (members.count == 0)
            continue;
        double happiness = 0;
        FOR_EACH (member, &members)
            happiness += world->person.happiness[*member] / (double)members.count;
        double misery =
            clamp((rules->outside_happiness - RESTLESS - happiness) / (WRETCHED - RESTLESS), 0, 1);
        Luck luck = household_luck(world, row, "migration");
        if (!luck_chance(&luck, misery * per_day(world, rules->leaving_per_year)))
            continue;
        FOR_EACH (member, &members) {
            estates_open(&estates, world, *member, FATE_EMIGRATED);
            life_end(world, *member, FATE_EMIGRATED);
        }
    }
    census_free(&households);
    life_clear_vehicles(world);
    estates_settle(&estates, world);
    households_tidy(world);
}

static double arrivals_expected(const World *world)
{
    double room = housing_room(world), unemployment = town_unemployment(world);
    const MigrationRules *rules = &world->rules->migration;
    double happiness = 0, residents = 0;
    FOR_ROWS (row, &world->district) {
        happiness += world->district.happiness[row] * world->district.population[row];
        residents += world->district.population[row];
    }
    if (residents == 0)
        return 0;
    double usual =
        per_day(world, rules->arrivals_per_year + rules->arrivals_share_per_year * residents);
    double pull = clamp(1 + (happiness / residents - rules->outside_happiness) / 25, 0, 2);
    double work = clamp(
        1 + (world->rules->economy.usual_unemployment - unemployment) / JOBLESS_TOLERATED, 0, 1.3);
    /* The last free places are the ones that nobody wants. */
    return usual * pull * work * clamp((room - 0.25) / 0.5, 0, 1);
}

static double usual_pay_cents(const World *world)
{
    return economy_of(world)->has_accounts ? USUAL_EFFICIENCY * world->world.wage_cents[0] : 0;
}

/* They have worked elsewhere, and kept some of what they saved. */
static void bring_savings(World *world, Row person)
{
    world->person.income_cents[person] = whole_cents(per_year(world, usual_pay_cents(world)));
    savings_deposit(
        world, person,
        pay(world, OUTSIDE, PURSE(person_household(world, person)),
            whole_cents(SAVINGS_KEPT * savings_of_a_life_cents(world, person, ration_cents(world))),
            MONEY_IMMIGRANTS));
}

static void come_in(World *world, Row first, Row port, Luck *luck)
{
    int64_t landing = world_tick(world) + (int64_t)ticks_in(world, luck_between(luck, 180, 330));
    for (Row row = first; row < world->person.rows.end; row++) {
        if (is_of_working_age(world, row))
            stranger_practise(world, row, (int)luck_below(luck, SKILLS));
        if (is_adult(world, row))
            bring_savings(world, row);
        biography_note(world, row, LIFE_ARRIVED, 0, NULL);
        activity_begin(world, row, ACTIVITY_VISITING, world->building.rows.id[port]);
        activity_end_at(world, row, landing);
    }
}

/* With no room anywhere, newcomers crowd in with some household. */
static Row crowd_in(const World *world, Rows *hosts, Luck *luck)
{
    if (!hosts->count) {
        FOR_ROWS (row, &world->household)
            vec_push(hosts, household_home(world, row));
    }
    return hosts->items[luck_below(luck, (uint32_t)hosts->count)];
}

void migration_arrive(World *world, Slice slice)
{
    Row port = port_building(world);
    if (port == NO_ROW || world->building.region[port])
        return;
    Vacancies vacant = vacant_homes(world, NO_ROW), *homes = &vacant;
    Luck today = luck_today(world, "arrivals", slice.index);
    Rows hosts = {0};
    double influx = world->household.rows.count ? influx_due(world, 1) : 0;
    for (double due = most(influx, arrivals_expected(world)) / slice.count;
         homes->free || influx > 0;) {
        Luck luck = family_luck(world);
        int age =
            ADULT_FROM_YEARS + (int)luck_below(&luck, MIGRANTS_UNTIL_YEARS - ADULT_FROM_YEARS);
        Family family = family_draw(world, luck, age,
                                    homes->free ? (uint32_t)least((double)homes->free, 4) : 4);
        if (!luck_chance(&today, due / family_size(&family)))
            break;
        due -= family_size(&family);
        Seeker seeker = {family_size(&family),
                         .income_cents = (1 + family.couple) * usual_pay_cents(world)};
        Vacancy *home = homes_view(world, homes, &seeker, &today);
        seeker.party = 1;
        home = home ? home : homes_view(world, homes, &seeker, &today);
        if (home)
            vacancies_fill(homes, home, family_size(&family));
        Row first = world->person.rows.end,
            household =
                family_settle(world, &family, home ? home->row : crowd_in(world, &hosts, &today));
        pay(world, OUTSIDE, PURSE(household),
            whole_cents(CASH_IN_WAGES * world->rules->economy.wage * 100 * family_size(&family)),
            MONEY_IMMIGRANTS);
        come_in(world, first, port_choose(world, household_home(world, household), &today), &today);
        vehicles_bring(world, household, first);
        world->world.arrivals[0] += world->person.rows.end - first;
    }
    vec_free(&hosts);
    vacancies_free(homes);
}
