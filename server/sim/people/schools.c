#include "sim/people/schools.h"
#include "sim/people/curriculum.h"
#include "sim/people/practice.h"
#include "world/great_works.h"

/* The chance that one who is retraining in the evenings goes on for another year. */
#define PERSEVERANCE 0.85
/* Lessons are not worth taking for fewer levels than this. */
#define WORTH_LEARNING 10

enum {
    SECONDARY_SUBJECTS = 3
};

static void dismiss_pupils(World *world, Row school)
{
    FOR_ROWS (row, &world->person) {
        if (world->person.school[row] == world->school.rows.id[school])
            school_release(world, row);
    }
}

void school_set_level(World *world, Row school, SchoolLevel level)
{
    if (level != world->school.level[school])
        dismiss_pupils(world, school);
    const SchoolRules *rules = &world->rules->school[level];
    world->school.level[school] = (uint8_t)level;
    world->company.opens_min[row_of(world, company, world->school.company[school])] =
        (uint16_t)most(level == LEVEL_COLLEGE ? rules->closes - world->rules->work.shift_minutes
                                              : rules->opens - 30,
                       0);
}

void school_remove(World *world, Row school)
{
    dismiss_pupils(world, school);
    table_remove(&world->school.rows, school);
}

void school_release(World *world, Row person)
{
    if (!world->person.school[person])
        return;
    if (is_pupil(world, person)) {
        world->person.commute_ticks[person] = 0;
        set_cause(&world->person, person, NO_CAUSE);
    }
    world->school.pupils[row_of(world, school, world->person.school[person])]--;
    world->person.former_school[person] = world->person.school[person];
    world->person.school[person] = 0;
}

Education level_education(SchoolLevel level)
{
    static const Education finished[SCHOOL_LEVELS] = {
        [LEVEL_PRIMARY] = EDUCATION_PRIMARY,
        [LEVEL_SECONDARY] = EDUCATION_SECONDARY,
        [LEVEL_TRADE] = EDUCATION_TRADE,
        [LEVEL_UNIVERSITY] = EDUCATION_UNIVERSITY,
    };
    return finished[level];
}

/* For a process other than their job's, in which their school has more to teach them. */
static bool is_retraining(const World *world, Row person, Row school)
{
    const ProcessRules *vocation = person_vocation(world, person);
    Row company = find_of(world, company, world->person.company[person]);
    return vocation && (company == NO_ROW || company_process(world, company) != vocation) &&
           person_level(world, person, vocation) + WORTH_LEARNING <
               school_reach(world, school, vocation);
}

static double chance_of_applying(const World *world, Row person, SchoolLevel level)
{
    const SchoolRules *rules = &world->rules->school[level];
    if (level != LEVEL_COLLEGE)
        return has_job(world, person) ? 0 : rules->applying;
    Row own = find_of(world, school, world->person.school[person]);
    if (own != NO_ROW && rules->applying > 0 && is_retraining(world, person, own))
        return most(PERSEVERANCE, rules->applying);
    return world->person.trained_level[person] + WORTH_LEARNING < rules->target_level &&
                   world->person.attainment[person] >= rules->least_attainment
               ? rules->applying
               : 0;
}

SchoolLevel school_level_sought(const World *world, Row person)
{
    int age = world->person.age[person];
    Row own = find_of(world, school, world->person.school[person]);
    if (own != NO_ROW && level_is_higher(world->school.level[own]) &&
        age < world->rules->school[world->school.level[own]].until_years)
        return world->school.level[own];
    for (SchoolLevel level = 0; level <= LEVEL_COLLEGE; level++) {
        const SchoolRules *rules = &world->rules->school[level];
        if (age < rules->from_years || age >= rules->until_years)
            continue;
        Luck luck = luck_for(world_seed(world), "applying", (uint64_t)world->person.luck[person],
                             (uint64_t)age);
        if (luck_chance(&luck, chance_of_applying(world, person, level)))
            return level;
    }
    return SCHOOL_LEVELS;
}

void person_train(World *world, Row person, const uint8_t targets[SKILLS], double share, Luck *luck)
{
    const ProcessRules *vocation = person_vocation(world, person);
    if (!vocation)
        return;
    double taught = 0;
    FOR_EACH (skill, &vocation->skills) {
        person_learn(world, person, *skill, targets[*skill],
                     share * time_for_each(vocation->skills.count), luck);
        taught += least(world->person.skill[person][*skill], targets[*skill]);
    }
    uint8_t *trained = &world->person.trained_level[person];
    *trained = (uint8_t)most(*trained, taught / (double)vocation->skills.count);
}

/* The few of these subjects that they are best at. */
static uint16_t best_subjects(const World *world, Row child, uint16_t subjects)
{
    while (__builtin_popcount(subjects) > SECONDARY_SUBJECTS) {
        int worst = 0;
        double lowest = INFINITY;
        for (int skill = 0; skill < SKILLS; skill++) {
            if (!(subjects >> skill & 1))
                continue;
            double promise = world->person.skill[child][skill] * person_talent(world, child, skill);
            worst = promise < lowest ? skill : worst;
            lowest = least(lowest, promise);
        }
        subjects &= (uint16_t) ~(1u << worst);
    }
    return subjects;
}

void child_learn_subjects(World *world, Row child, SchoolLevel level, uint16_t subjects,
                          const uint8_t targets[SKILLS], double share, Luck *luck)
{
    if (level == LEVEL_SECONDARY)
        subjects = best_subjects(world, child, subjects);
    double general = person_general_level(world, child);
    for (int skill = 0; skill < SKILLS; skill++) {
        person_learn(world, child, skill, general, 3 * share, luck);
        if (subjects >> skill & 1)
            person_learn(world, child, skill, targets[skill],
                         share * time_for_each((size_t)__builtin_popcount(subjects)), luck);
    }
}

static double help_at_home(const World *world, Row pupil)
{
    const Id parents[] = {world->person.mother[pupil], world->person.father[pupil]};
    double usual = world->rules->school[LEVEL_TRADE].target_level, lead = 0;
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        Row parent = find_of(world, person, parents[i]);
        lead += parent == NO_ROW ? 0 : (person_best_level(world, parent) / usual - 1) / 2;
    }
    return most(1 + world->rules->learning.home_help * lead, 0);
}

void school_teach(World *world, Row pupil, double share)
{
    Row school = row_of(world, school, world->person.school[pupil]);
    SchoolLevel level = world->school.level[school];
    double closed = share * world->school.quality[school] *
                    per_day(world, world->rules->school[level].learning_per_year);
    Luck luck = person_luck(world, pupil, "lesson");
    if (level_is_vocational(level)) {
        person_train(
            world, pupil, world->school.reach[school],
            least(closed * work_factor(world, WORK_UNIVERSITY, world->person.home[pupil]), 1),
            &luck);
        return;
    }
    person_attain(world, pupil,
                  world->rules->school[level].target_level * help_at_home(world, pupil), closed,
                  &luck);
    child_learn_subjects(world, pupil, level, world->school.subjects[school],
                         world->school.reach[school], closed, &luck);
}
