#include "sim/life/happiness.h"
#include "sim/disease/confinement.h"
#include "sim/economy/economy.h"
#include "sim/economy/upkeep.h"
#include "sim/life/schedule.h"
#include "sim/people/schools.h"
#include "world/budgets.h"
#include "world/great_works.h"

#define FAIR_TAX_PERCENT 20.0
#define PLAIN_LAND_VALUE 110.0
/* Up to this many points, a concern is nobody's worry. */
#define TRIFLE 5
/* How much more of a service pleases, against how much its loss hurts. */
#define SERVICE_GAIN 1.5

static void grieve(Feelings *feelings, Concern concern, bool aggrieved, int points)
{
    if (aggrieved) {
        feelings->points[concern] = -points;
        feelings->grievances |= concern_flag(concern);
    }
}

static void feel_needs(const World *world, Row row, Feelings *feelings)
{
    const PersonTable *person = &world->person;
    Row household = person_household(world, row);
    Id lacks = world->household.lacks[household];
    const GoodRules *good = lacks && world->household.reason[household] != REASON_NO_MONEY
                                ? &world->rules->good.items[lacks - 1]
                                : NULL;
    grieve(feelings, CONCERN_HUNGER, person->hungry[row], 60);
    grieve(feelings, CONCERN_EMPTY_SHELVES, good && !good->care, good && good->food ? 18 : 8);
    grieve(feelings, CONCERN_NO_CARE, good && good->care, person->ill[row] ? 25 : 8);
    feelings->points[CONCERN_ILLNESS] =
        person->ill[row] || has_reached(world, row, ILLNESS_ILL) || is_confined(world, row) ? -15
                                                                                            : 0;
    feelings->points[CONCERN_COMFORT] =
        (int)(40 * (sqrt(least(world->household.comfort[household], 3)) - 1));
}

static void feel_days(const World *world, Row row, Feelings *feelings)
{
    const PersonTable *person = &world->person;
    grieve(feelings, CONCERN_NO_WORK, is_jobless(world, row), 40);
    grieve(feelings, CONCERN_NO_SCHOOL,
           school_level_sought(world, row) < LEVEL_COLLEGE && !person->school[row], 35);
    double length = schedule_commute_ticks(world, row) / long_commute_ticks(world);
    feelings->points[CONCERN_LONG_COMMUTE] = -(int)clamp(30 * (length - 0.5), 0, 45);
    feelings->grievances |= length > 1 ? concern_flag(CONCERN_LONG_COMMUTE) : 0;
    feelings->points[CONCERN_OUTINGS] = person->outings[row] / 12;
    feelings->points[CONCERN_FAMILY] = person->partner[row] ? 6 : 0;
}

static void feel_home(const World *world, Row row, Feelings *feelings)
{
    const BuildingTable *building = &world->building;
    Row home = person_home(world, row);
    Reason setback = world->person.reason[row];
    bool kept_away =
        (setback == REASON_CUT_OFF || setback == REASON_NO_ROUTE) && !is_jobless(world, row);
    grieve(feelings, CONCERN_CUT_OFF, building->region[home] || kept_away, 35);
    grieve(feelings, CONCERN_CROWDING, home_is_crowded(world, home), 15);
    grieve(feelings, CONCERN_NO_PARK, !building->near_park[home], 10);
    grieve(feelings, CONCERN_DANGEROUS_JUNCTION, building->danger[home], 8);
    feelings->points[CONCERN_SURROUNDINGS] =
        (int)((building->land_value[home] - PLAIN_LAND_VALUE) / 10);
    feelings->points[CONCERN_GREAT_WORKS] =
        (int)(works_happiness(world, building_district(world, home)) + 0.5);
    int tax = world->district.tax_percent[building_district(world, home)];
    if (world->person.age[row] < world->rules->work.from_years)
        return;
    /* A cut is felt once it shows in a day's pay. */
    double felt = most(tax, round(world->district.taxed_percent[building_district(world, home)]));
    feelings->points[CONCERN_HIGH_TAX] =
        (int)((FAIR_TAX_PERCENT - felt) * (felt > FAIR_TAX_PERCENT ? 1 : 0.4));
    feelings->grievances |= tax >= HIGH_TAX_PERCENT ? concern_flag(CONCERN_HIGH_TAX) : 0;
}

/* A service that is cut hurts by the share that is gone. One that is raised helps less and less. */
static double service_points(const World *world, Row district, Service service, double at_none)
{
    double level =
        budget_level(world, district, service) * economy_of(world)->services_share(world, district);
    return at_none * (level < 1 ? level - 1 : (sqrt(level) - 1) * SERVICE_GAIN);
}

static void feel_services(const World *world, Row row, Feelings *feelings)
{
    const PersonTable *person = &world->person;
    Row district = building_district(world, person_home(world, row)),
        school = find_of(world, school, person->school[row]);
    bool old = person->age[row] >= world->rules->work.until_years;
    double points = service_points(world, district, SERVICE_CARE, old || person->ill[row] ? 20 : 3);
    if (!has_job(world, row))
        points += service_points(world, district, SERVICE_SUPPORT, 25);
    if (school != NO_ROW)
        points += service_points(world, building_district(world, school_building(world, school)),
                                 SERVICE_SCHOOLS, 30);
    feelings->points[CONCERN_SERVICES] = (int)round(points);
    feelings->grievances |= points < -TRIFLE ? concern_flag(CONCERN_SERVICES) : 0;
}

static void feel_neighbourhood(const World *world, Row home, Feelings *feelings)
{
    double wear = world->district.wear[building_district(world, home)];
    int pollution = world->building.pollution[home];
    feelings->points[CONCERN_RUN_DOWN] = -(int)round(30 * wear);
    feelings->points[CONCERN_POLLUTION] = -pollution / 2;
    feelings->grievances |= (wear >= RUN_DOWN_WEAR ? concern_flag(CONCERN_RUN_DOWN) : 0) |
                            (pollution >= POLLUTED_POINTS ? concern_flag(CONCERN_POLLUTION) : 0);
}

Feelings feelings_of(const World *world, Row person)
{
    Feelings feelings = {{0}, 0};
    feel_needs(world, person, &feelings);
    feel_days(world, person, &feelings);
    feel_home(world, person, &feelings);
    feel_services(world, person, &feelings);
    feel_neighbourhood(world, person_home(world, person), &feelings);
    return feelings;
}

static void take_stock(World *world, Row row)
{
    PersonTable *person = &world->person;
    Feelings feelings = feelings_of(world, row);
    int sum = CONTENT_HAPPINESS;
    Concern worst = CONCERN_NONE;
    for (Concern concern = 0; concern < CONCERNS; concern++) {
        sum += feelings.points[concern];
        worst = feelings.points[concern] < least(feelings.points[worst], -TRIFLE) ? concern : worst;
    }
    person->happiness[row] = (uint8_t)clamp(sum, 0, UINT8_MAX);
    person->worry[row] = (uint8_t)worst;
    person->grievances[row] = feelings.grievances;
}

void happiness_update(World *world, Slice slice)
{
    FOR_SLICE (row, &world->person, slice)
        take_stock(world, row);
}

void districts_count(World *world)
{
    DistrictTable *district = &world->district;
    FOR_ROWS (row, district) {
        district->population[row] = district->employed[row] = district->unemployed[row] =
            district->hungry[row] = 0;
        district->happiness[row] = 0;
    }
    FOR_ROWS (row, &world->person) {
        Row own = building_district(world, person_home(world, row));
        district->population[own]++;
        district->employed[own] += has_job(world, row);
        district->unemployed[own] += is_jobless(world, row);
        district->hungry[own] += world->person.hungry[row];
        district->happiness[own] += world->person.happiness[row];
    }
    FOR_ROWS (row, district)
        district->happiness[row] /= most(district->population[row], 1);
}
