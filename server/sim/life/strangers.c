#include "sim/life/strangers.h"
#include "base/maths.h"
#include "sim/life/households.h"
#include "sim/life/life.h"
#include "sim/life/person_add.h"
#include "sim/people/practice.h"
#include "sim/people/schools.h"
#include "sim/people/vocations.h"
#include <string.h>

#define PARTNERED 0.75
#define BIRTHS_PER_YEAR 0.125
/* How far the teachers of their childhood could take them in a subject. */
#define CHILDHOOD_REACH 120

/* The share who went to each higher school, of those with the attainment, and how far it could
 * teach: in a hamlet, and in a city. */
static const struct {
    double share[2], reach[2];
} higher[SCHOOL_LEVELS] = {
    [LEVEL_TRADE] = {{0.03, 0.35}, {155, 180}},
    [LEVEL_UNIVERSITY] = {{0, 0.4}, {175, 205}},
};

static double between(const double ends[2], double learned)
{
    return ends[0] + learned * (ends[1] - ends[0]);
}

Luck family_luck(const World *world)
{
    return luck_for(world_seed(world), "family", world->world.strangers[0], 0);
}

Family family_draw(const World *world, Luck luck, int age, uint32_t room)
{
    const LifeRules *life = &world->rules->life;
    /* For each woman of this age. PARTNERED of the scarcer sex have a partner. */
    double men = least(life_survival(life, SEX_MALE, age) /
                           most(life_survival(life, SEX_FEMALE, age), 1e-9),
                       100),
           couples = PARTNERED * least(men, 1);
    Family family = {.age = age,
                     .couple = room >= 2 && luck_chance(&luck, couples / (1 + men - couples))};
    family.sex = family.couple || luck_chance(&luck, (1 - couples) / (1 + men - 2 * couples))
                     ? SEX_FEMALE
                     : SEX_MALE;
    for (int then = life->fertile_from_years; family.couple && then <= life->fertile_to_years;
         then++) {
        if (then <= age && age - then < ADULT_FROM_YEARS && family.children < CHILDREN_MAX &&
            family_size(&family) < room && luck_chance(&luck, BIRTHS_PER_YEAR))
            family.child_ages[family.children++] = age - then;
    }
    family.luck = luck;
    return family;
}

static double share_learnt(double years, double per_year)
{
    return 1 - maths_exp(-years * per_year);
}

/* The share of each gap that their years at a children's school have closed. */
static double schooling(const World *world, Row person, SchoolLevel level)
{
    const SchoolRules *school = &world->rules->school[level];
    Luck luck = luck_for(world_seed(world), "diligence", (uint64_t)world->person.luck[person], 0);
    double years = clamp(world->person.age[person], school->from_years, school->until_years) -
                   school->from_years;
    return share_learnt(years * luck_between(&luck, 0.5, 1.1), school->learning_per_year);
}

void stranger_attain(World *world, Row person)
{
    Luck luck = person_luck(world, person, "attainment");
    for (SchoolLevel level = LEVEL_PRIMARY; level <= LEVEL_SECONDARY; level++) {
        const SchoolRules *school = &world->rules->school[level];
        person_attain(world, person, school->target_level, schooling(world, person, level), &luck);
        if (world->person.age[person] >= school->until_years)
            world->person.education[person] = (uint8_t)level_education(level);
    }
}

void stranger_train(World *world, Row person, SchoolLevel level, double years, double learned)
{
    const SchoolRules *school = &world->rules->school[level];
    uint8_t targets[SKILLS];
    memset(targets, (int)least(between(higher[level].reach, learned), school->target_level),
           sizeof targets);
    Luck luck = person_luck(world, person, "training");
    for (int year = 0; year < years; year++)
        person_train(world, person, targets, school->learning_per_year, &luck);
}

void stranger_practise(World *world, Row person, int skill)
{
    const WorkRules *work = &world->rules->work;
    Luck luck = person_luck(world, person, "career");
    double years =
        most(world->person.age[person] - work->from_years, 0) * luck_between(&luck, 0.2, 1);
    person_learn(world, person, skill, person_practice_limit(world, person, skill),
                 share_learnt(years, work->learning_per_year + work->apprenticeship_per_year / 4),
                 &luck);
}

/* The higher school that they have finished, or SCHOOL_LEVELS. */
static SchoolLevel draw_higher_school(const World *world, Row person, double learned, Luck *luck)
{
    for (SchoolLevel level = LEVEL_UNIVERSITY; level >= LEVEL_TRADE; level--) {
        const SchoolRules *school = &world->rules->school[level];
        if (luck_chance(luck, between(higher[level].share, learned)) &&
            world->person.age[person] >= school->until_years &&
            world->person.attainment[person] >= school->least_attainment)
            return level;
    }
    return SCHOOL_LEVELS;
}

/* They have taken up what the town has a use for, and some were trained for it. */
static void make_career(World *world, Row person, double learned, Luck *luck)
{
    SchoolLevel level = draw_higher_school(world, person, learned, luck);
    Course course = {UINT16_MAX, level == SCHOOL_LEVELS ? 0 : between(higher[level].reach, learned),
                     NULL};
    Row process = vocation_draw(world, person, course, luck);
    if (process == NO_ROW)
        return;
    if (is_of_working_age(world, person))
        world->process.untrained[process] = most(world->process.untrained[process] - 1, -1e9);
    if (level != SCHOOL_LEVELS) {
        const SchoolRules *school = &world->rules->school[level];
        world->person.vocation[person] = process + 1;
        world->person.education[person] = (uint8_t)level_education(level);
        stranger_train(world, person, level, school->until_years - school->from_years, learned);
    }
    FOR_EACH (skill, &world->rules->process.items[process].skills)
        stranger_practise(world, person, *skill);
}

static void grow_up(World *world, Row person, int age, double learned)
{
    Luck luck = person_luck(world, person, "past");
    world->person.age[person] = (uint8_t)age;
    world->person.birthday[person] =
        (uint16_t)luck_below(&luck, (uint32_t)world->rules->clock.days_per_year);
    child_learn_at_home(world, person, age);
    stranger_attain(world, person);
    uint8_t targets[SKILLS];
    memset(targets, CHILDHOOD_REACH, sizeof targets);
    for (SchoolLevel level = LEVEL_PRIMARY; level <= LEVEL_SECONDARY; level++)
        child_learn_subjects(world, person, level, UINT16_MAX, targets,
                             schooling(world, person, level), &luck);
    if (age >= ADULT_FROM_YEARS)
        make_career(world, person, learned, &luck);
}

Row family_settle(World *world, Family *family, Row home)
{
    Luck *luck = &family->luck;
    Row household = household_add(world, home, luck_bits(luck));
    world->world.strangers[0] = (world->world.strangers[0] + 1) & INT32_MAX;
    world->household.pantry[household] = family_size(family) * luck_between(luck, 1, 3);
    Row first = person_add_stranger(world, luck, family->sex, NULL, household);
    grow_up(world, first, family->age, family->learned);
    if (!family->couple)
        return household;
    Row second =
        person_add_stranger(world, luck, SEX_MALE, person_surname(world, first), household);
    grow_up(world, second, (int)most(family->age - 3 + (int)luck_below(luck, 8), ADULT_FROM_YEARS),
            family->learned);
    world->person.partner[first] = world->person.rows.id[second];
    world->person.partner[second] = world->person.rows.id[first];
    Row children[CHILDREN_MAX];
    for (int i = 0; i < family->children; i++) {
        children[i] = person_add_child(world, first, second, (Members){children, (size_t)i});
        grow_up(world, children[i], family->child_ages[i], family->learned);
    }
    return household;
}
