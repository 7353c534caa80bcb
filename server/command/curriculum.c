/* What a school teaches. */
#include "sim/people/curriculum.h"
#include "command/handlers.h"
#include <string.h>

static Row school_in(const World *world, int64_t building)
{
    Row company =
        find_of(world, company, world->building.company[row_of(world, building, building)]);
    return company == NO_ROW ? NO_ROW : find_of(world, school, world->company.school[company]);
}

/* For whoever has yet to name any. */
static void list_subjects(const World *world, Row school, Outcome *outcome)
{
    double needs[SKILLS];
    curriculum_needs(world, world->school.level[school], needs);
    SkillList ranked = curriculum_most_needed(world, school, needs);
    char *names = curriculum_text(world->rules, &ranked);
    outcome_accept(outcome, "%s. It has teachers for %zu of these, the most needed first: %s",
                   outcome->summary, curriculum_room(world, school), names);
    free(names);
}

bool check_set_curriculum(const World *world, const SetCurriculumCommand *command, Outcome *outcome)
{
    Row school = school_in(world, command->building);
    SkillList subjects;
    if (school == NO_ROW)
        return error_set(&outcome->error, "building %u has no school", (Id)command->building);
    if (!curriculum_parse(world->rules, command->subjects, &subjects, &outcome->error))
        return false;
    const char *name = text_of(world, school, name, school);
    char *text = curriculum_text(world->rules, &subjects);
    if (strcmp(text, text_of(world, school, curriculum, school)) == 0)
        outcome_unchanged(outcome, "%s has that curriculum already", name);
    else
        outcome_accept(outcome, "%s teaches %s", name, *text ? text : "what is scarce in town");
    if (!outcome->unchanged && subjects.count > curriculum_room(world, school))
        outcome_accept(outcome, "%s; it has teachers for the first %zu", outcome->summary,
                       curriculum_room(world, school));
    if (outcome->unchanged && !subjects.count)
        list_subjects(world, school, outcome);
    free(text);
    return true;
}

void apply_set_curriculum(const Scene *scene, const SetCurriculumCommand *command)
{
    World *world = scene->world;
    SkillList subjects;
    Error error;
    bool ok = curriculum_parse(world->rules, command->subjects, &subjects, &error);
    assert(ok);
    char *text = curriculum_text(world->rules, &subjects);
    world->school.curriculum[school_in(world, command->building)] =
        table_store_text(&world->school.rows, text);
    curricula_choose(world);
    curricula_staff(world);
    free(text);
}
