#include "found/inhabitants.h"
#include "found/needs.h"
#include "sim/life/life.h"
#include "sim/life/strangers.h"
#include "sim/people/vacancies.h"
#include "sim/people/vocations.h"

/* Where a map has homes to spare, the founders spread over up to this many places each. */
#define SPREAD 3.0

/* Founders have a hamlet's schooling up to the first size, and a city's from the second. */
#define HAMLET 500.0
#define CITY 5000.0
/* Of the workers: teachers, and those in each process of a higher tier. */
#define TEACHING_SHARE 0.025
#define TIER_SHARE 0.015

enum {
    OLDEST_YEARS = 100,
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

double inhabitants_learning(uint32_t population)
{
    return sqrt(clamp((population - HAMLET) / (CITY - HAMLET), 0, 1));
}

double inhabitants_aged(const Rules *rules, uint32_t population, int from_years, int until_years)
{
    double alive[OLDEST_YEARS], within = 0, all = 0;
    survival(rules, alive);
    for (int age = 0; age < OLDEST_YEARS; age++) {
        within += age >= from_years && age < until_years ? alive[age] : 0;
        all += alive[age];
    }
    return population * (within / all);
}

double inhabitants_working(const Rules *rules, uint32_t population)
{
    return inhabitants_aged(rules, population, rules->work.from_years, rules->work.until_years);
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

static bool is_habitable(const World *world, Row building)
{
    return need_met_by(world, building) == BUILDING_HOUSE;
}

Heap inhabitants_rank(const World *world, bool (*counts)(const World *world, Row building))
{
    Point middle = {0, 0};
    double homes = 0;
    FOR_ROWS (row, &world->building) {
        if (is_habitable(world, row)) {
            middle = point_add(middle, building_point(world, row));
            homes++;
        }
    }
    middle = point_scale(middle, 1 / most(homes, 1));

    Heap by_appeal = {0};
    FOR_ROWS (row, &world->building) {
        if (!counts(world, row))
            continue;
        Luck luck = luck_for(world_seed(world), "first homes", world->building.rows.id[row], 0);
        double distance_m = point_distance(building_point(world, row), middle);
        heap_push(&by_appeal, (uint64_t)((distance_m + 200) * luck_between(&luck, 10, 100)), row);
    }
    return by_appeal;
}

static void list_homes(Settling *settling, uint32_t population)
{
    const World *world = settling->world;
    Heap by_appeal = inhabitants_rank(world, is_habitable);
    assert(by_appeal.count > 0);
    double places = 0;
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
}

/* A tract's people fill some of its homes as usual, rather than all of them thinly. */
static void list_homes_by_census(Settling *settling, Tracts *tracts, uint32_t population)
{
    World *world = settling->world;
    Quotas quotas = {0};
    FOR_ROWS (row, &world->building) {
        if (is_habitable(world, row))
            vec_push(&quotas, (Quota){row, .room = building_places(world, row)});
    }
    tracts_apportion(tracts, world, OF_PEOPLE, population, &quotas);
    double owed = 0;
    FOR_EACH (quota, &quotas) {
        owed += quota->count;
        if (quota->count == 0 || owed <= 0)
            continue;
        double usual = least(round(quota->room / SPARE), most(round(quota->in_tract), 1));
        double residents = clamp(round(owed), usual, quota->room);
        owed -= residents;
        building_set_state(world, quota->building, STATE_OPEN);
        vec_push(&settling->homes,
                 (Home){world->building.rows.id[quota->building], (int64_t)residents});
    }
    vec_free(&quotas);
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
    double workers = inhabitants_working(world->rules, population);
    LabourPlan plan = labour_plan(world, population, (uint32_t)ceil(workers));
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        double jobs = process->building == BUILDING_SCHOOL ? TEACHING_SHARE * workers
                      : process->least_level ? most(plan.jobs[row], TIER_SHARE * workers)
                                             : plan.jobs[row];
        world->process.untrained[row] = least(vocation_places(process, jobs, workers), 1e9);
    }
}

void inhabitants_settle(World *world, uint32_t population, Tracts *tracts, Progress *progress)
{
    Settling settling = {.world = world};
    survival(world->rules, settling.alive);
    if (tracts)
        list_homes_by_census(&settling, tracts, population);
    else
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

void inhabitants_keep_nearest(const World *world, Rows *buildings, size_t count)
{
    if (buildings->count <= count)
        return;
    Vacancies homes = {0};
    FOR_ROWS (row, &world->building) {
        if (world->building.residents[row])
            vacancies_offer(&homes, world, row, row, 1);
    }
    Heap nearest = {0};
    FOR_EACH (row, buildings) {
        Point at = building_point(world, *row);
        heap_push(&nearest, (uint64_t)point_distance(at, vacancies_nearest(&homes, at, 1)->at),
                  *row);
    }
    for (buildings->count = 0; buildings->count < count;)
        vec_push(buildings, heap_pop(&nearest).value);
    vec_free(&nearest);
    vacancies_free(&homes);
}
