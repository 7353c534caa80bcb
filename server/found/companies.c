/* The first companies. */
#include "sim/economy/companies.h"
#include "found/society.h"
#include "sim/economy/hiring.h"
#include "sim/economy/labour.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"

/* Companies start this full. */
#define FILLED 0.78
#define FIRST_PLACES_MAX 120

static Vacancies empty_buildings(const World *world, BuildingKind kind)
{
    Vacancies premises = {0};
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == kind && !world->building.company[row] &&
            building_is_served(world, row))
            vacancies_offer(&premises, world, row, row, 1);
    }
    return premises;
}

static Row some_person(const World *world, Luck *luck)
{
    return luck_below(luck, world->person.rows.count);
}

static Row premises_near(Vacancies *premises, const World *world, Row person)
{
    return vacancies_take(premises, building_point(world, person_home(world, person)), 1);
}

/* One who is of an age to found a company and has no job, or NO_ROW. */
static Row find_owner(const World *world, const ProcessRules *process, Luck *luck)
{
    Row best = NO_ROW;
    int tries = process->least_level ? 5000 : 200;
    for (int tried = 0; tried < tries && (tried < 24 || best == NO_ROW); tried++) {
        Row row = some_person(world, luck);
        if (is_jobless(world, row) && person_qualifies(world, row, process) &&
            (best == NO_ROW ||
             person_level(world, row, process) > person_level(world, best, process)))
            best = row;
    }
    return best;
}

typedef struct {
    double places;
    uint32_t companies;
    bool stuck;
} Trade;

/* The process that is furthest from having the places that it needs, or NO_ROW. */
static Row neediest(const World *world, const LabourPlan *plan, const Trade *trades)
{
    Row best = NO_ROW;
    double greatest = 0;
    FOR_ROWS (process, &world->process) {
        const Trade *trade = &trades[process];
        bool alone = plan->feeds[process] && trade->companies == 1 &&
                     plan->jobs[process] >= RIVALS_FROM_JOBS;
        double lack = plan->jobs[process] && !trade->stuck
                          ? most(1 - trade->places * FILLED / plan->jobs[process], alone * 0.2)
                          : 0;
        if (lack * (1 + plan->feeds[process]) > greatest) {
            best = process;
            greatest = lack * (1 + plan->feeds[process]);
        }
    }
    return best;
}

/* A great hall on the map does not make its company the whole of its trade. */
static double first_places(const World *world, Row building)
{
    return least(building_places(world, building), FIRST_PLACES_MAX);
}

void companies_found(World *world, const LabourPlan *plan, Luck *luck)
{
    Trade trades[RULE_SECTIONS_MAX] = {{0}};
    Vacancies premises[BUILDING_KINDS];
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        premises[kind] = empty_buildings(world, kind);

    for (Row process; (process = neediest(world, plan, trades)) != NO_ROW;) {
        const ProcessRules *rules = &world->rules->process.items[process];
        Row owner = find_owner(world, rules, luck);
        Row building =
            owner == NO_ROW ? NO_ROW : premises_near(&premises[rules->building], world, owner);
        trades[process].stuck = building == NO_ROW;
        if (building == NO_ROW)
            continue;
        company_hire(world, company_open(world, process, building, owner), owner);
        trades[process].companies++;
        trades[process].places += first_places(world, building);
    }
    /* Each has its share of its trade's jobs; what rounding leaves over goes to the next. */
    double owed[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, &world->company) {
        Row process = world->company.process[row] - 1;
        if (world->company.school[row])
            continue;
        owed[process] += first_places(world, company_building(world, row)) *
                         least(plan->jobs[process] / trades[process].places, 1);
        world->company.staff_wanted[row] =
            (uint32_t)clamp(round(owed[process]), 1, company_places(world, row));
        owed[process] -= world->company.staff_wanted[row];
    }
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        vacancies_free(&premises[kind]);
}
