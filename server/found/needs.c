#include "found/needs.h"
#include "found/import/place_classes.h"
#include "found/inhabitants.h"
#include "sim/people/schools.h"
#include "world/roads.h"

/* The share of those who would consider a trade school or a university that go. */
#define GOING_ON 0.45
/* The walls, attics, stairs and outbuildings of a map's homes count as floor, and many homes are
 * larger than the rules' are. This fits Bad Hersfeld and Monaco. */
#define RESIDENTS_PER_MAPPED_PLACE 0.4
/* A great hall meets no more than this share of the need for its kind. */
#define ONE_BUILDING_SHARE 0.125

enum {
    SCHOOLS_FROM = 20 /* Founders. */
};

typedef struct {
    BuildingNeeds needs;
    int64_t trades[BUILDING_KINDS]; /* The fewest buildings that would do, were they large. */
} Tally;

/* The mapped places of one process. */
typedef struct {
    double count, places;
    double opened; /* The share of them. */
} Mapped;

/* A company takes a whole building, however few its staff. */
static void need(Tally *tally, const World *world, BuildingKind kind, double places, int companies)
{
    if (places <= 0)
        return;
    tally->needs.places[kind] += (uint32_t)ceil(places);
    tally->needs.buildings[kind] +=
        (uint32_t)most(ceil(places / land_usual_places(world, kind)), companies);
    tally->trades[kind] += companies;
}

static void need_schools(Tally *tally, const World *world, uint32_t population)
{
    for (SchoolLevel level = 0; population >= SCHOOLS_FROM && level < SCHOOL_LEVELS; level++) {
        const SchoolRules *school = &world->rules->school[level];
        double pupils =
            school->applying * (level_is_higher(level) ? GOING_ON : 1) *
            inhabitants_aged(world->rules, population, school->from_years, school->until_years);
        if (!level_is_vocational(level) ||
            pupils * inhabitants_learning(population) >= school->least_pupils)
            need(tally, world, BUILDING_SCHOOL, pupils * SPARE, 1);
    }
}

/* Beyond the mapped places of each process, of which it notes how many will open. */
static Tally tally_needs(const World *world, uint32_t population, Mapped *by_process)
{
    const Rules *rules = world->rules;
    Tally tally = {.needs.places[BUILDING_HOUSE] = (uint32_t)ceil(population * SPARE)};
    need_schools(&tally, world, population);
    LabourPlan plan =
        labour_plan(world, population, (uint32_t)ceil(inhabitants_working(rules, population)));
    for (size_t i = 0; i < rules->process.count; i++) {
        Mapped *mapped = &by_process[i];
        mapped->opened = least(plan.jobs[i] / PLACE_LEAST_JOBS / most(mapped->count, 1), 1);
        need(&tally, world, rules->process.items[i].building,
             plan.jobs[i] * SPARE - mapped->opened * mapped->places,
             1 + (plan.feeds[i] && plan.jobs[i] >= RIVALS_FROM_JOBS));
    }
    return tally;
}

BuildingNeeds needs_of(const World *world, uint32_t population)
{
    return tally_needs(world, population, (Mapped[RULE_SECTIONS_MAX]){{0}}).needs;
}

BuildingKind need_met_by(const World *world, Row building)
{
    if (!building_is_reachable(world, building))
        return BUILDING_KINDS;
    BuildingKind use =
        building_is_home(world, building) ? BUILDING_HOUSE : building_use(world, building);
    if (!world->building.stranded[building])
        return use;
    /* At a map's edge, a street may be joined to the rest only by a motorway, and only one way. */
    Row link = row_of(world, link, world->building.link[building]);
    bool walked = link_main_users(world, link) & ACCESS_FOOT;
    return walked && (use == BUILDING_HOUSE || use == BUILDING_SCHOOL) ? use : BUILDING_KINDS;
}

BuildingNeeds needs_unmet(const World *world, uint32_t population)
{
    Mapped mapped[RULE_SECTIONS_MAX] = {{0}};
    FOR_ROWS (row, &world->building) {
        Row process = place_process(world, row);
        if (process != NO_ROW && need_met_by(world, row) != BUILDING_KINDS) {
            mapped[process].count++;
            mapped[process].places += building_places(world, row);
        }
    }
    Tally tally = tally_needs(world, population, mapped);
    double places[BUILDING_KINDS] = {0}, usual[BUILDING_KINDS] = {0}, count[BUILDING_KINDS] = {0};
    FOR_ROWS (row, &world->building) {
        BuildingKind kind = need_met_by(world, row);
        if (kind == BUILDING_KINDS)
            continue;
        Row process = place_process(world, row);
        double free = process == NO_ROW ? 1 : 1 - mapped[process].opened;
        double own = building_places(world, row);
        if (kind != BUILDING_HOUSE && kind != BUILDING_SCHOOL && building_is_mapped(world, row))
            own = least(own, most(ONE_BUILDING_SHARE * (double)tally.needs.places[kind],
                                  GREAT_HALL_PLACES));
        places[kind] += free * own;
        usual[kind] += free * most(own / land_usual_places(world, kind), 1);
        count[kind] += free;
    }
    BuildingNeeds lacking = tally.needs;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        lacking.places[kind] -= (int64_t)places[kind];
        lacking.buildings[kind] = (int64_t)ceil(most((double)lacking.buildings[kind] - usual[kind],
                                                     (double)tally.trades[kind] - count[kind]));
    }
    return lacking;
}

double home_usual_residents(const World *world, Row building)
{
    return need_met_by(world, building) == BUILDING_HOUSE
               ? RESIDENTS_PER_MAPPED_PLACE * building_places(world, building)
               : 0;
}
