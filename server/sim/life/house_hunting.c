#include "sim/life/house_hunting.h"
#include "sim/economy/economy.h"
#include "sim/economy/rents.h"
#include "sim/life/happiness.h"
#include "sim/people/biography.h"
#include "sim/people/person.h"

/* In points of happiness: a point of land value, a rent that takes the whole income, and moving. */
#define LAND_POINTS 0.4
#define RENT_POINTS 150.0
#define BOTHER_OF_MOVING 6.0
#define BOTHER_OF_SELLING 10.0

enum {
    HOMES_VIEWED = 4,
    CHEAP_HOMES_VIEWED = 12,
};

Seeker seeker_of(const World *world, Members members)
{
    Seeker seeker = {.party = (uint32_t)members.count};
    bool far = false;
    FOR_EACH (member, &members) {
        seeker.income_cents += per_day(world, (double)world->person.income_cents[*member]);
        Row company = find_of(world, company, world->person.company[*member]);
        if (company != NO_ROW && !far) {
            seeker.anchor = building_point(world, company_building(world, company));
            seeker.has_anchor = true;
            far = is_commute_long(world, *member);
        }
    }
    return seeker;
}

/* In points of happiness. */
static double appeal(const World *world, Row home, const Seeker *seeker)
{
    const BuildingTable *building = &world->building;
    Row district = building_district(world, home);
    double known = world->district.population[district] ? world->district.happiness[district]
                                                        : world->rules->migration.outside_happiness;
    double reach_m = long_commute_ticks(world) * TICK_S * world->rules->travel.expected_kmh / 3.6;
    double means = most(seeker->income_cents, 2 * seeker->party * world->world.rent_cents[0]);
    return known + LAND_POINTS * (building->land_value[home] - building->pollution[home]) +
           8 * building->near_park[home] -
           RENT_POINTS * seeker->party * place_rent_cents(world, home) / most(means, 1) -
           (building->region[home] ? 100 : 0) -
           (seeker->has_anchor
                ? 30 * point_distance(seeker->anchor, building_point(world, home)) / reach_m
                : 0);
}

static Vacancy *some_home(Vacancies *homes, uint32_t party, Luck *luck)
{
    return homes->free < party
               ? NULL
               : vacancies_nearest(
                     homes, homes->list.items[luck_below(luck, (uint32_t)homes->list.count)].at,
                     party);
}

Vacancy *homes_view(const World *world, Vacancies *homes, const Seeker *seeker, Luck *luck)
{
    Vacancy *best = NULL;
    double best_appeal = -INFINITY;
    for (int i = 0; i < HOMES_VIEWED; i++) {
        Vacancy *home = seeker->has_anchor && i == 0
                            ? vacancies_nearest(homes, seeker->anchor, seeker->party)
                            : some_home(homes, seeker->party, luck);
        if (!home)
            break;
        double found = appeal(world, home->row, seeker) + luck_between(luck, 0, 5);
        if (found > best_appeal) {
            best = home;
            best_appeal = found;
        }
    }
    return best;
}

static bool is_overfull(const World *world, Row home)
{
    return world->building.residents[home] > building_places(world, home);
}

bool household_would_take(const World *world, Row household, Row home)
{
    const BuildingTable *building = &world->building;
    Row own = household_home(world, household);
    return own != home && world->household.owned[household] < 0.5 && !building->region[home] &&
           building->residents[home] + world->household.members[household] <=
               building_places(world, home) &&
           (is_overfull(world, own) || building->land_value[home] >= building->land_value[own]);
}

/* How many of its troubles another home would end. */
static int need_of(const World *world, Row household, Members members)
{
    Row home = household_home(world, household);
    bool far = false;
    FOR_EACH (member, &members)
        far |= world->person.company[*member] && is_commute_long(world, *member);
    return is_overfull(world, home) + far + (world->building.region[home] != 0) +
           (world->household.arrears_cents[household] > 0) +
           (world->building.pollution[home] >= POLLUTED_POINTS) +
           (world->district.tax_percent[building_district(world, home)] >= HIGH_TAX_PERCENT);
}

static Vacancy *find_cheaper(const World *world, Vacancies *homes, Row household, Luck *luck)
{
    Vacancy *best = NULL;
    double least_cents = place_rent_cents(world, household_home(world, household));
    for (int i = 0; i < CHEAP_HOMES_VIEWED; i++) {
        Vacancy *home = some_home(homes, world->household.members[household], luck);
        if (home && place_rent_cents(world, home->row) < least_cents) {
            best = home;
            least_cents = place_rent_cents(world, home->row);
        }
    }
    return best;
}

static Vacancy *find_better(const World *world, Vacancies *homes, Row household, Members members,
                            Luck *luck)
{
    Row home = household_home(world, household);
    Seeker seeker = seeker_of(world, members);
    Vacancy *found = homes_view(world, homes, &seeker, luck);
    double bother = BOTHER_OF_SELLING * world->household.owned[household] +
                    (is_overfull(world, home) ? -20 : BOTHER_OF_MOVING);
    return found && found->row != home &&
                   appeal(world, found->row, &seeker) > appeal(world, home, &seeker) + bother
               ? found
               : NULL;
}

static void seek_home(World *world, Vacancies *homes, Row household, Members members)
{
    Luck luck = household_luck(world, household, "viewing");
    bool evicted = rent_is_overdue(world, household);
    Vacancy *found = evicted ? find_cheaper(world, homes, household, &luck)
                             : find_better(world, homes, household, members, &luck);
    if (!found)
        return;
    if (evicted) {
        char *name = building_title(world, household_home(world, household));
        FOR_EACH (member, &members)
            biography_note(world, *member, LIFE_LOST_HOME, world->household.home[household], name);
        free(name);
    }
    vacancies_fill(homes, found, (uint32_t)members.count);
    household_move(world, household, members, found->row);
}

void households_seek_homes(World *world, Slice slice)
{
    const Economy *economy = economy_of(world);
    Census households = census_of_households(world, slice);
    Heap seekers = {0};
    FOR_SLICE (row, &world->household, slice) {
        int need = need_of(world, row, census_members(&households, row));
        uint32_t *waiting = &world->household.waiting_days[row];
        *waiting = need ? *waiting + (*waiting < INT32_MAX) : 0;
        double yearly = rent_is_overdue(world, row) ? 1
                                                    : world->rules->migration.moving_per_year *
                                                          (need ? economy->offers_in_need : 1);
        Luck luck = household_luck(world, row, "moving");
        if (luck_chance(&luck, per_day(world, yearly)))
            heap_push(&seekers,
                      UINT64_MAX - (uint64_t)most(economy->housing_claim(world, row, need), 0),
                      row);
    }
    Vacancies homes = vacant_homes(world, NO_ROW);
    while (seekers.count) {
        Row row = heap_pop(&seekers).value;
        seek_home(world, &homes, row, census_members(&households, row));
    }
    vec_free(&seekers);
    vacancies_free(&homes);
    census_free(&households);
}
