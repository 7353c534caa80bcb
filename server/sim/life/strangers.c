#include "sim/life/strangers.h"
#include "base/maths.h"
#include "sim/life/households.h"
#include "sim/life/person_add.h"

#define PARTNERED 0.75
#define BIRTHS_PER_YEAR 0.125

Luck family_luck(const World *world)
{
    return luck_for(world_seed(world), "family", world->world.strangers[0], 0);
}

Family family_draw(const World *world, Luck luck, int age, uint32_t room)
{
    const LifeRules *life = &world->rules->life;
    /* Of households, so that the share of adults with a partner comes to PARTNERED. */
    Family family = {.age = age,
                     .couple = room >= 2 && luck_chance(&luck, PARTNERED / (2 - PARTNERED))};
    for (int then = life->fertile_from_years; family.couple && then <= life->fertile_to_years;
         then++) {
        if (then <= age && age - then < ADULT_FROM_YEARS && family.children < CHILDREN_MAX &&
            family_size(&family) < room && luck_chance(&luck, BIRTHS_PER_YEAR))
            family.child_ages[family.children++] = age - then;
    }
    family.luck = luck;
    return family;
}

static void grow_up(World *world, Row person, int age)
{
    const Rules *rules = world->rules;
    Luck luck = person_luck(world, person, "past");
    world->person.age[person] = (uint8_t)age;
    world->person.birthday[person] =
        (uint16_t)luck_below(&luck, (uint32_t)rules->clock.days_per_year);
    double diligence = luck_between(&luck, 0.4, 1);
    for (SchoolLevel level = LEVEL_PRIMARY; level <= LEVEL_SECONDARY; level++) {
        const SchoolRules *school = &rules->school[level];
        double years = clamp(age, school->from_years, school->until_years) - school->from_years;
        double share = 1 - maths_exp(-years * diligence * school->learning_per_year);
        for (int skill = 0; years > 0 && skill < SKILLS; skill++)
            person_learn(world, person, skill, school->target_level, share, &luck);
    }
}

void stranger_practise(World *world, Row person, int skill)
{
    const WorkRules *work = &world->rules->work;
    Luck luck = person_luck(world, person, "career");
    double years =
        most(world->person.age[person] - work->from_years, 0) * luck_between(&luck, 0.5, 1);
    person_learn(
        world, person, skill, UINT8_MAX,
        1 - maths_exp(-years * (work->learning_per_year + work->apprenticeship_per_year / 2)),
        &luck);
}

Row family_settle(World *world, Family *family, Row home)
{
    Luck *luck = &family->luck;
    Row household = household_add(world, home, luck_bits(luck));
    world->world.strangers[0] = (world->world.strangers[0] + 1) & INT32_MAX;
    world->household.pantry[household] = family_size(family) * luck_between(luck, 1, 3);
    Sex sex = family->couple || luck_chance(luck, 0.5) ? SEX_FEMALE : SEX_MALE;
    Row first = person_add_stranger(world, luck, sex, NULL, household);
    grow_up(world, first, family->age);
    if (!family->couple)
        return household;
    Row second =
        person_add_stranger(world, luck, SEX_MALE, person_surname(world, first), household);
    grow_up(world, second, (int)most(family->age - 3 + (int)luck_below(luck, 8), ADULT_FROM_YEARS));
    world->person.partner[first] = world->person.rows.id[second];
    world->person.partner[second] = world->person.rows.id[first];
    Row children[CHILDREN_MAX];
    for (int i = 0; i < family->children; i++) {
        children[i] = person_add_child(world, first, second, (Members){children, (size_t)i});
        grow_up(world, children[i], family->child_ages[i]);
    }
    return household;
}
