#include "found/inhabitants.h"
#include "sim/economy/companies.h"
#include "sim/economy/goods.h"
#include "sim/economy/labour.h"
#include "sim/people/life.h"
#include "sim/people/schedule.h"
#include "sim/people/schools.h"
#include "world/land.h"

/* Room to grow, and for the buildings' sizes not fitting the need exactly. */
#define SPARE 1.2
/* Where a map has homes to spare, the founders spread over up to this many places each. */
#define SPREAD 8.0
#define PARTNERED 0.75
#define BIRTHS_PER_YEAR 0.125

enum {
    OLDEST_YEARS = 100,
    LEAVES_HOME_YEARS = 20,
    HOMES_VIEWED = 32,
    CHILDREN_MAX = 6,
};

/* The share born who reach each age, which is also the shape of a steady town. */
static void survival(const Rules *rules, double alive[OLDEST_YEARS])
{
    alive[0] = 1;
    for (int age = 1; age < OLDEST_YEARS; age++)
        alive[age] =
            alive[age - 1] * most(1 - life_death_chance_per_year(&rules->life, age - 1), 0);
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
        needs->buildings[kind] += (uint32_t)ceil(places / each);
}

BuildingNeeds inhabitants_needs(const World *world, uint32_t population)
{
    const Rules *rules = world->rules;
    double alive[OLDEST_YEARS];
    survival(rules, alive);
    double workers =
        population * share_aged(alive, rules->work.from_years, rules->work.until_years);

    BuildingNeeds needs = {0};
    need(&needs, world, BUILDING_HOUSE, population);
    need(&needs, world, BUILDING_SCHOOL,
         population * share_aged(alive, rules->school.from_years, rules->work.from_years));
    LabourPlan plan = labour_plan(rules, population, (uint32_t)ceil(workers));
    for (size_t i = 0; i < rules->process.count; i++)
        need(&needs, world, rules->process.items[i].building, plan.jobs[i]);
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
    FOR_EACH (home, &settling->homes)
        home->free = (int64_t)ceil((double)home->free * least(population * SPARE / places, 1));
    vec_free(&by_appeal);
    vec_free(&rows);
}

/* The first of the next few homes that the household fits, or else the roomiest of them. */
static Id take_home(Settling *settling, int size)
{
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

/* Gives a founder their age, and the schooling that they would have had by then. */
static void grow_up(World *world, Row person, int age)
{
    const Rules *rules = world->rules;
    Luck luck = person_luck(world, person, "past");
    world->person.age[person] = (uint8_t)age;
    world->person.birthday[person] =
        (uint16_t)luck_below(&luck, (uint32_t)rules->clock.days_per_year);

    double years =
        clamp(age, rules->school.from_years, rules->work.from_years) - rules->school.from_years;
    double ignorance = 1;
    for (int year = (int)(years * luck_between(&luck, 0.4, 0.9)); year > 0; year--)
        ignorance *= 1 - rules->school.learning_per_year;
    for (int skill = 0; skill < SKILLS; skill++)
        person_learn(world, person, skill, rules->school.target_level, 1 - ignorance, &luck);
}

static int adult_age(const Settling *settling, Luck *luck)
{
    double oldest = settling->alive[LEAVES_HOME_YEARS];
    for (;;) {
        int age = LEAVES_HOME_YEARS + (int)luck_below(luck, OLDEST_YEARS - LEAVES_HOME_YEARS);
        if (luck_share(luck) * oldest <= settling->alive[age])
            return age;
    }
}

static void add_household(Settling *settling, uint32_t room)
{
    World *world = settling->world;
    const LifeRules *life = &world->rules->life;
    uint64_t arrival = world->person.rows.count;
    Luck luck = luck_for(world_seed(world), "household", arrival, 0);
    int age = adult_age(settling, &luck);
    /* Of households, so that the share of adults with a partner comes to PARTNERED. */
    bool couple = room >= 2 && luck_chance(&luck, PARTNERED / (2 - PARTNERED));

    int children[CHILDREN_MAX], count = 0;
    for (int then = life->fertile_from_years; couple && then <= life->fertile_to_years; then++) {
        if (then <= age && age - then < LEAVES_HOME_YEARS && count < CHILDREN_MAX &&
            (uint32_t)count + 2 < room && luck_chance(&luck, BIRTHS_PER_YEAR))
            children[count++] = age - then;
    }

    Id home = take_home(settling, 1 + couple + count);
    Sex sex = couple || luck_chance(&luck, 0.5) ? SEX_FEMALE : SEX_MALE;
    Row first = person_add_stranger(world, arrival, sex, NULL, home);
    grow_up(world, first, age);
    if (!couple)
        return;
    Row second =
        person_add_stranger(world, arrival + 1, SEX_MALE, person_surname(world, first), home);
    grow_up(world, second, (int)most(age - 3 + (int)luck_below(&luck, 8), LEAVES_HOME_YEARS));
    world->person.partner[first] = world->person.rows.id[second];
    world->person.partner[second] = world->person.rows.id[first];
    for (int i = 0; i < count; i++)
        grow_up(world, person_add_child(world, first, second), children[i]);
}

void inhabitants_settle(World *world, uint32_t population, Progress *progress)
{
    if (population == 0)
        return;
    Settling settling = {.world = world};
    survival(world->rules, settling.alive);
    list_homes(&settling, population);
    for (uint32_t households = 0; world->person.rows.count < population; households++) {
        if (households % 4096 == 0)
            progress_report(progress, "Moving in", (double)world->person.rows.count / population);
        add_household(&settling, population - world->person.rows.count);
    }
    vec_free(&settling.homes);

    progress_report(progress, "Finding schools and jobs", 0);
    schools_enrol(world);
    progress_report(progress, "Finding schools and jobs", 0.3);
    companies_staff(world);
    goods_fill_stocks(world);
    schedule_plan_day(world);
}
