#include "sim/people/schools.h"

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

SchoolLevel school_level_sought(const World *world, Row person)
{
    int age = world->person.age[person];
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++) {
        const SchoolRules *rules = &world->rules->school[level];
        if (age < rules->from_years || age >= rules->until_years ||
            (level != LEVEL_COLLEGE && world->person.company[person]))
            continue;
        Luck luck = luck_for(world_seed(world), "applying", (uint64_t)world->person.luck[person],
                             (uint64_t)age);
        if (luck_chance(&luck, rules->applying))
            return level;
    }
    return SCHOOL_LEVELS;
}

void schools_count_lacking(const World *world, int64_t lacking[SCHOOL_LEVELS])
{
    int64_t sought[SCHOOL_LEVELS + 1] = {0};
    FOR_ROWS (row, &world->person)
        sought[school_level_sought(world, row)]++;
    FOR_ROWS (row, &world->school)
        sought[world->school.level[row]] -=
            world->building.region[school_building(world, row)] ? 0 : school_rooms(world, row);
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        lacking[level] = sought[level];
}

SchoolLevel schools_level_needed(const World *world)
{
    int64_t lacking[SCHOOL_LEVELS];
    schools_count_lacking(world, lacking);
    SchoolLevel level =
        lacking[LEVEL_SECONDARY] > lacking[LEVEL_PRIMARY] ? LEVEL_SECONDARY : LEVEL_PRIMARY;
    return lacking[level] <= 0 && lacking[LEVEL_COLLEGE] > lacking[level] ? LEVEL_COLLEGE : level;
}

void school_teach(World *world, Row pupil, double share)
{
    Row school = row_of(world, school, world->person.school[pupil]);
    Row company = find_of(world, company, world->person.company[pupil]);
    const SchoolRules *rules = &world->rules->school[world->school.level[school]];
    double closed =
        share * world->school.quality[school] * per_day(world, rules->learning_per_year);
    double best = person_best_level(world, pupil);
    Luck luck = person_luck(world, pupil, "lesson");
    if (company != NO_ROW) {
        FOR_EACH (skill, &company_process(world, company)->skills)
            person_learn(world, pupil, *skill, rules->target_level, closed, &luck);
        return;
    }
    for (int skill = 0; skill < SKILLS; skill++) {
        if (is_pupil(world, pupil) || world->person.skill[pupil][skill] >= 0.9 * best)
            person_learn(world, pupil, skill, rules->target_level, closed, &luck);
    }
}
