#include "sim/life/migration.h"
#include "sim/economy/planning.h"
#include "sim/economy/port.h"
#include "sim/life/life.h"
#include "sim/life/strangers.h"
#include "sim/people/activity.h"
#include "sim/people/biography.h"

#define ROOMY 0.2
/* Households start to leave this far below the outside's happiness, and all want to this far below.
 */
#define RESTLESS 25.0
#define WRETCHED 65.0
/* In points of happiness. */
#define BOTHER_OF_MOVING 6.0
#define SAVINGS_IN_WAGES 2.5
/* Migrants still come while this many more are jobless than is usual. */
#define JOBLESS_TOLERATED 0.06

enum {
    HOMES_VIEWED = 4,
    MIGRANTS_UNTIL_YEARS = 50,
    INFLUX = 4,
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

/* In points of happiness. `work` may be NULL. */
static double appeal(const World *world, Row home, const Point *work)
{
    const BuildingTable *building = &world->building;
    Row district = building_district(world, home);
    double known = world->district.population[district] ? world->district.happiness[district]
                                                        : world->rules->migration.outside_happiness;
    double reach_m = long_commute_ticks(world) * TICK_S * world->rules->travel.expected_kmh / 3.6;
    return known + building->land_value[home] / 8.0 + 8 * building->near_park[home] -
           (building->region[home] ? 60 : 0) -
           (work ? 30 * point_distance(*work, building_point(world, home)) / reach_m : 0);
}

/* The best of a few homes with room: the nearest to work, and some anywhere. */
static Vacancy *view_homes(const World *world, Vacancies *homes, uint32_t party, const Point *work,
                           Luck *luck)
{
    Vacancy *best = NULL;
    double best_appeal = -INFINITY;
    for (int i = 0; homes->free >= party && i < HOMES_VIEWED; i++) {
        Point near = work && i == 0
                         ? *work
                         : homes->list.items[luck_below(luck, (uint32_t)homes->list.count)].at;
        Vacancy *home = vacancies_nearest(homes, near, party);
        if (!home)
            break;
        double found = appeal(world, home->row, work) + luck_between(luck, 0, 10);
        if (found > best_appeal) {
            best = home;
            best_appeal = found;
        }
    }
    return best;
}

static void look_for_a_home(World *world, Vacancies *homes, Row household, Members members,
                            Luck *luck)
{
    Row home = household_home(world, household);
    Point work;
    bool works = false, far = false;
    FOR_EACH (member, &members) {
        Row company = find_of(world, company, world->person.company[*member]);
        if (company != NO_ROW && !far) {
            work = building_point(world, company_building(world, company));
            works = true;
            far = is_commute_long(world, *member);
        }
    }
    bool crowded = world->building.residents[home] > building_places(world, home);
    bool pressed = crowded || far || world->building.region[home];
    if (!luck_chance(luck,
                     per_day(world, world->rules->migration.moving_per_year) * (pressed ? 5 : 1)))
        return;
    Vacancy *found = view_homes(world, homes, (uint32_t)members.count, works ? &work : NULL, luck);
    if (found && found->row != home &&
        appeal(world, found->row, works ? &work : NULL) >
            appeal(world, home, works ? &work : NULL) + (crowded ? -20 : BOTHER_OF_MOVING)) {
        vacancies_fill(homes, found, (uint32_t)members.count);
        household_move(world, household, members, found->row);
    }
}

void migration_move_and_leave(World *world, Slice slice)
{
    const MigrationRules *rules = &world->rules->migration;
    Vacancies homes = vacant_homes(world, NO_ROW);
    bool way_out = port_building(world) != NO_ROW;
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
        if (!way_out || !luck_chance(&luck, misery * per_day(world, rules->leaving_per_year))) {
            look_for_a_home(world, &homes, row, members, &luck);
            continue;
        }
        pay(world, PURSE(row), OUTSIDE, (int64_t)most((double)world->household.cash_cents[row], 0),
            MONEY_EMIGRANTS);
        FOR_EACH (member, &members)
            life_end(world, *member, FATE_EMIGRATED);
    }
    census_free(&households);
    vacancies_free(&homes);
    life_clear_vehicles(world);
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
    if (world->world.crisis[0] == CRISIS_INFLUX)
        return INFLUX * usual;
    double pull = clamp(1 + (happiness / residents - rules->outside_happiness) / 25, 0, 2);
    double work = clamp(
        1 + (world->rules->economy.usual_unemployment - unemployment) / JOBLESS_TOLERATED, 0, 1.3);
    /* The last free places are the ones that nobody wants. */
    return usual * pull * work * clamp((room - 0.25) / 0.5, 0, 1);
}

static void come_ashore(World *world, Row first, Row port, Luck *luck)
{
    int64_t landing = world_tick(world) + (int64_t)ticks_in(world, luck_between(luck, 180, 330));
    for (Row row = first; row < world->person.rows.end; row++) {
        if (is_of_working_age(world, row))
            stranger_practise(world, row, (int)luck_below(luck, SKILLS));
        biography_note(world, row, LIFE_ARRIVED, 0, NULL);
        activity_begin(world, row, ACTIVITY_VISITING, world->building.rows.id[port]);
        activity_end_at(world, row, landing);
    }
}

void migration_arrive(World *world, Slice slice)
{
    Row port = port_building(world);
    if (port == NO_ROW || world->building.region[port])
        return;
    Vacancies vacant = vacant_homes(world, NO_ROW), *homes = &vacant;
    Luck today = luck_today(world, "arrivals", slice.index);
    for (double due = arrivals_expected(world) / slice.count; homes->free;) {
        Luck luck = family_luck(world);
        int age =
            ADULT_FROM_YEARS + (int)luck_below(&luck, MIGRANTS_UNTIL_YEARS - ADULT_FROM_YEARS);
        Family family = family_draw(world, luck, age, (uint32_t)least((double)homes->free, 4));
        if (!luck_chance(&today, due / family_size(&family)))
            break;
        due -= family_size(&family);
        Vacancy *home = view_homes(world, homes, family_size(&family), NULL, &today);
        home = home ? home : view_homes(world, homes, 1, NULL, &today);
        vacancies_fill(homes, home, family_size(&family));
        Row first = world->person.rows.end, household = family_settle(world, &family, home->row);
        pay(world, OUTSIDE, PURSE(household),
            whole_cents(SAVINGS_IN_WAGES * world->rules->economy.wage * 100 * family_size(&family)),
            MONEY_IMMIGRANTS);
        come_ashore(world, first, port, &today);
        world->world.arrivals[0] += world->person.rows.end - first;
    }
    vacancies_free(homes);
}
