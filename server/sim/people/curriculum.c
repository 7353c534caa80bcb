#include "sim/people/curriculum.h"
#include "common/text.h"
#include "schema/rule_keys.h"

/* A school keeps to a subject unless another is needed this much more. */
#define HABIT 2.0
/* Each has its own leanings, which weigh this much either way. */
#define LEANING 0.4

bool curriculum_parse(const Rules *rules, const char *text, SkillList *subjects, Error *error)
{
    char *copy = text_cleaned(text);
    subjects->count = 0;
    bool ok =
        rule_parse(rules, &(RuleKey){.type = KEY_SKILL_LIST, .max = SKILLS}, copy, subjects, error);
    free(copy);
    return ok;
}

char *curriculum_text(const Rules *rules, const SkillList *subjects)
{
    Text text = {0};
    text_append(&text, "%s", "");
    FOR_EACH (skill, subjects)
        text_append(&text, "%s%s", skill == subjects->items ? "" : ", ",
                    rules->skills.names.items[*skill]);
    return text.items;
}

void curriculum_needs(const World *world, SchoolLevel level, double needs[SKILLS])
{
    for (int skill = 0; skill < SKILLS; skill++)
        needs[skill] = 0;
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        if (!course_can_qualify(world->rules->school[level].target_level, process))
            continue;
        FOR_EACH (skill, &process->skills)
            needs[*skill] += vocation_need(world, row);
    }
}

SkillList curriculum_most_needed(const World *world, Row school, const double needs[SKILLS])
{
    Luck luck = luck_for(world_seed(world), "leanings", world->school.building[school], 0);
    double scores[SKILLS];
    SkillList list = {SKILLS, {0}};
    for (int skill = 0; skill < SKILLS; skill++) {
        scores[skill] = needs[skill] * luck_between(&luck, 1 - LEANING, 1 + LEANING) *
                        (school_offers(world, school, skill) ? HABIT : 1);
        int place = skill;
        for (; place > 0 && scores[list.items[place - 1]] < scores[skill]; place--)
            list.items[place] = list.items[place - 1];
        list.items[place] = (uint8_t)skill;
    }
    return list;
}

size_t curriculum_room(const World *world, Row school)
{
    uint32_t teachers = world->company.staff[row_of(world, company, world->school.company[school])];
    /* A new town's students chose their courses before it had any teachers to count. */
    if (!teachers && !world_tick(world))
        return SKILLS;
    double each = world->rules->school[world->school.level[school]].subjects_per_teacher;
    return (size_t)least(ceil(most(teachers, 1) * each), SKILLS);
}

static void choose_subjects(World *world, Row school, const double needs[SKILLS])
{
    SkillList list;
    Error error;
    if (!curriculum_parse(world->rules, text_of(world, school, curriculum, school), &list,
                          &error) ||
        !list.count)
        list = curriculum_most_needed(world, school, needs);
    world->school.subjects[school] = 0;
    for (size_t i = 0; i < list.count && i < curriculum_room(world, school); i++)
        world->school.subjects[school] |= (uint16_t)(1u << list.items[i]);
}

void curricula_choose(World *world)
{
    double needs[SCHOOL_LEVELS][SKILLS];
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        curriculum_needs(world, level, needs[level]);
    FOR_ROWS (row, &world->school)
        choose_subjects(world, row, needs[world->school.level[row]]);
}

static void find_reach(World *world, Row school, Members teachers)
{
    const SchoolRules *rules = &world->rules->school[world->school.level[school]];
    for (int skill = 0; skill < SKILLS; skill++) {
        double reach = 0;
        FOR_EACH (teacher, &teachers)
            reach = most(reach, world->person.skill[*teacher][skill] + rules->beyond_teachers);
        bool left_out =
            world->school.curriculum[school].size && !school_offers(world, school, skill);
        world->school.reach[school][skill] =
            left_out ? 0 : (uint8_t)least(reach, rules->target_level);
    }
}

void curricula_staff(World *world)
{
    Census staffs = census_by(world, world->person.company, &world->company.rows, WHOLE);
    FOR_ROWS (row, &world->school)
        find_reach(world, row,
                   census_members(&staffs, row_of(world, company, world->school.company[row])));
    census_free(&staffs);
}
