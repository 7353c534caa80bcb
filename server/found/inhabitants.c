#include "found/inhabitants.h"
#include "sim/economy/labour.h"
#include "sim/life/life.h"
#include "sim/life/strangers.h"
#include "sim/people/schools.h"
#include "sim/people/vocations.h"

/* Room to grow, and for the buildings' sizes not fitting the need exactly. */
#define SPARE 1.2

/* Where a map has homes to spare, the founders spread over up to this many places each. */
#define SPREAD 3.0

/* Founders have a hamlet's schooling up to the first size, and a city's from the second. */
#define HAMLET 500.0
#define CITY 5000.0
/* The share of those who would consider a trade school or a university that go. */
#define GOING_ON 0.45
/* Of the workers: teachers, and those in each process of a higher tier. */
#define TEACHING_SHARE 0.025
#define TIER_SHARE 0.015

enum {
    OLDEST_YEARS = 100,
    SCHOOLS_FROM = 20, /* Founders. */
    HOMES_VIEWED = 32,
};

/* The share born who reach each age, which is also the shape of a steady town. */
static void survival(const Rules *rules, double alive[OLDEST_YEARS])
{
    for (int age = 0; age < OLDEST_YEARS; age++)
        alive[age] = (life_survival(&rules->life, SEX_FEMALE, age) +
                      life_survival(&rules->life, SEX_MALE, age)) /
                     2;
}

static double share_aged(const double alive[OLDEST_YEARS], int from, int until)
{
    double within = 0, all = 0;
    for (int age = 0; age < OLDEST_YEARS; age++) {
        within += age >= from && age < until ? alive[age] : 0;
        all += alive[age];
    }
    return within / all;
}

static void need(BuildingNeeds *needs, const World *world, BuildingKind kind, double places)
{
    const BuildingRules *usual = &world->rules->building[kind];
    double each = land_places(world, kind, usual->width_m * usual->depth_m * usual->floors);
    needs->places[kind] += (uint32_t)ceil(places * SPARE);
    /* A company takes a whole building, however few its staff. */
    if (kind != BUILDING_HOUSE)
        needs->buildings[kind] += (uint32_t)ceil(places * SPARE / each);
}

static double expected_workers(const Rules *rules, const double alive[OLDEST_YEARS],
                               uint32_t population)
{
    return population * share_aged(alive, rules->work.from_years, rules->work.until_years);
}

double inhabitants_learning(uint32_t population)
{
    return sqrt(clamp((population - HAMLET) / (CITY - HAMLET), 0, 1));
}

static void need_schools(BuildingNeeds *needs, const World *world, const double alive[OLDEST_YEARS],
                         uint32_t population)
{
    for (SchoolLevel level = 0; population >= SCHOOLS_FROM && level < SCHOOL_LEVELS; level++) {
        const SchoolRules *school = &world->rules->school[level];
        double pupils = population * school->applying * (level_is_higher(level) ? GOING_ON : 1) *
                        share_aged(alive, school->from_years, school->until_years);
        if (!level_is_vocational(level) ||
            pupils * inhabitants_learning(population) >= school->least_pupils)
            need(needs, world, BUILDING_SCHOOL, pupils);
    }
}

BuildingNeeds inhabitants_needs(const World *world, uint32_t population)
{
    const Rules *rules = world->rules;
    double alive[OLDEST_YEARS];
    survival(rules, alive);
    double workers = expected_workers(rules, alive, population);

    BuildingNeeds needs = {0};
    need(&needs, world, BUILDING_HOUSE, population);
    need_schools(&needs, world, alive, population);
    LabourPlan plan = labour_plan(world, population, (uint32_t)ceil(workers));
    for (size_t i = 0; i < rules->process.count; i++) {
        BuildingKind kind = rules->process.items[i].building;
        int64_t before = needs.buildings[kind];
        need(&needs, world, kind, plan.jobs[i]);
        needs.buildings[kind] += needs.buildings[kind] == before + 1 && plan.feeds[i] &&
                                 plan.jobs[i] >= RIVALS_FROM_JOBS;
    }
    return needs;
}

typedef struct {
    Id id;
    int64_t free;
} Home;

typedef struct {
    World *world;
    double alive[OLDEST_YEARS];
    VEC(Home) homes; /* In the order in which they fill. */
    size_t next_home;
} Settling;

/* Where a map has far more homes than people, they gather loosely round its middle. */
static void list_homes(Settling *settling, uint32_t population)
{
    const World *world = settling->world;
    VEC(Row) rows = {0};
    Point middle = {0, 0};
    double places = 0;
    FOR_ROWS (row, &world->building) {
        if (building_is_home(world, row) && building_is_reachable(world, row)) {
            vec_push(&rows, row);
            middle = point_add(middle, building_point(world, row));
        }
    }
    assert(rows.count > 0);
    middle = point_scale(middle, 1 / (double)rows.count);

    Heap by_appeal = {0};
    FOR_EACH (row, &rows) {
        Luck luck = luck_for(world_seed(world), "first homes", world->building.rows.id[*row], 0);
        double distance_m = point_distance(building_point(world, *row), middle);
        heap_push(&by_appeal, (uint64_t)((distance_m + 200) * luck_between(&luck, 10, 100)), *row);
    }
    while (by_appeal.count && places < population * SPREAD) {
        Row row = heap_pop(&by_appeal).value;
        places += building_places(world, row);
        vec_push(&settling->homes,
                 (Home){world->building.rows.id[row], building_places(world, row)});
    }
    /* They fill only some of those, as the rest of the town is built on. */
    size_t kept = 0;
    double share = least(population * SPARE / places, 1), owed = 0;
    FOR_EACH (home, &settling->homes) {
        owed += share * (double)home->free;
        if (owed <= 0)
            continue;
        owed -= (double)home->free;
        settling->homes.items[kept++] = *home;
    }
    settling->homes.count = kept;
    FOR_EACH (home, &settling->homes) {
        building_set_state(settling->world, row_of(world, building, home->id), STATE_OPEN);
        home->free = (int64_t)ceil((double)home->free / SPARE);
    }
    vec_free(&by_appeal);
    vec_free(&rows);
}

/* The first of the next few homes that the household fits, or else the roomiest of them. */
static Id take_home(Settling *settling, int size)
{
    assert(settling->homes.count > 0);
    Home *best = NULL;
    for (size_t i = 0; i < HOMES_VIEWED && (!best || best->free < size); i++) {
        Home *home = &settling->homes.items[(settling->next_home + i) % settling->homes.count];
        if (!best || home->free > best->free)
            best = home;
    }
    best->free -= size;
    if (best->free < 0 || settling->homes.items[settling->next_home].free < 1)
        settling->next_home = (settling->next_home + 1) % settling->homes.count;
    return best->id;
}

static int adult_age(const Settling *settling, Luck *luck)
{
    double oldest = settling->alive[ADULT_FROM_YEARS];
    for (;;) {
        int age = ADULT_FROM_YEARS + (int)luck_below(luck, OLDEST_YEARS - ADULT_FROM_YEARS);
        if (luck_share(luck) * oldest <= settling->alive[age])
            return age;
    }
}

void inhabitants_plan_careers(World *world, uint32_t population)
{
    double alive[OLDEST_YEARS];
    survival(world->rules, alive);
    double workers = expected_workers(world->rules, alive, population);
    LabourPlan plan = labour_plan(world, population, (uint32_t)ceil(workers));
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        double jobs = process->building == BUILDING_SCHOOL ? TEACHING_SHARE * workers
                      : process->least_level ? most(plan.jobs[row], TIER_SHARE * workers)
                                             : plan.jobs[row];
        world->process.untrained[row] = least(vocation_places(process, jobs, workers), 1e9);
    }
}

void inhabitants_settle(World *world, uint32_t population, Progress *progress)
{
    Settling settling = {.world = world};
    survival(world->rules, settling.alive);
    list_homes(&settling, population);
    inhabitants_plan_careers(world, population);
    for (uint32_t households = 0; world->person.rows.count < population; households++) {
        if (households % 4096 == 0)
            progress_report(progress, "Moving in", (double)world->person.rows.count / population);
        Luck luck = family_luck(world);
        int age = adult_age(&settling, &luck);
        Family family = family_draw(world, luck, age, population - world->person.rows.count);
        family.learned = inhabitants_learning(population);
        family_settle(world, &family,
                      row_of(world, building, take_home(&settling, (int)family_size(&family))));
    }
    vec_free(&settling.homes);
}
