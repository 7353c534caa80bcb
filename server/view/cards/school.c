/* A school's card, and what other cards say of learning. */
#include "sim/people/curriculum.h"
#include "sim/people/practice.h"
#include "sim/people/schools.h"
#include "view/cards/card.h"

/* In what each is training for or, of children, in all skills. */
static double mean_skill_of_pupils(const World *world, Row school)
{
    double sum = 0, count = 0;
    FOR_ROWS (row, &world->person) {
        if (world->person.school[row] != world->school.rows.id[school])
            continue;
        const ProcessRules *vocation = person_vocation(world, row);
        count++;
        sum += vocation ? person_level(world, row, vocation) : 0;
        for (int skill = 0; !vocation && skill < SKILLS; skill++)
            sum += (double)world->person.skill[row][skill] / SKILLS;
    }
    return sum / most(count, 1);
}

void describe_subjects(Card card, const char *label, Row row)
{
    const World *world = card.world;
    const char *chosen = text_of(world, school, curriculum, row);
    card_setting(card, label,
                 text_format("set_curriculum building=%u subjects=\"%s\"",
                             world->school.building[row], chosen),
                 "%s", *chosen ? chosen : "What is scarce in town");
}

static void describe_curriculum(Card card, Row row)
{
    const World *world = card.world;
    describe_subjects(card, "Curriculum", row);
    for (int skill = 0; skill < SKILLS; skill++) {
        int reach = world->school.reach[row][skill];
        if (school_offers(world, row, skill))
            card_write(card,
                       (CardRow){.label = world->rules->skills.names.items[skill], .level = reach},
                       "taught up to %d", reach);
    }
}

void describe_school(Card card, Row row)
{
    const SchoolTable *school = &card.world->school;
    const char *level = enum_school_level.values[school->level[row]];
    uint32_t teachers =
        card.world->company.staff[row_of(card.world, company, school->company[row])];
    double skill = mean_skill_of_pupils(card.world, row);
    card_setting(card, "Level",
                 text_format("set_school building=%u level=%s", school->building[row], level), "%s",
                 level);
    card_link(card, "Premises", SUBJECT_BUILDING, school->building[row]);
    card_write(card,
               (CardRow){.label = "Teachers",
                         .subject = SUBJECT_COMPANY,
                         .subject_id = school->company[row]},
               "%u", teachers);
    if (teachers)
        card_line(card, "Class size", "%.0f", ceil((double)school->pupils[row] / teachers));
    card_line(card, "Teaching", "%.0f%% of the usual pace", 100 * school->quality[row]);
    card_write(card, (CardRow){.label = "Pupils' skills", .level = (int64_t)skill}, "%.1f", skill);
    describe_curriculum(card, row);
    describe_school_years(card, school->rows.id[row]);
    card_heading(card, "People");
    list_persons(card, "Pupils", card.world->person.school, school->rows.id[row],
                 school->places[row]);
}

void describe_learning(Card card, Row row)
{
    static const char *const finished[EDUCATIONS] = {
        "No school finished", "Primary school", "Secondary school", "Trade school", "University"};
    static const char *const obstacles[REASONS] = {
        [REASON_LOW_ATTAINMENT] = "Their attainment was too low",
        [REASON_CANNOT_AFFORD_STUDY] = "Their family could not spare the years",
        [REASON_NO_SCHOOL] = "The town had no school for it",
        [REASON_SCHOOL_FULL] = "The places went to those with higher attainment",
        [REASON_NO_TEACHERS] = "The school's district paid for no teachers",
    };
    const World *world = card.world;
    const PersonTable *person = &world->person;
    const ProcessRules *vocation = person_vocation(world, row);
    Row company = find_of(world, company, person->company[row]);
    card_line(card, "Education", "%s; attainment %d", finished[person->education[row]],
              person->attainment[row]);
    if (vocation)
        card_line(card, person->school[row] ? "Training for" : "Trained for", "%s, to level %d",
                  vocation->name, person->trained_level[row]);
    if (obstacles[person->study_reason[row]])
        card_line(card, "Would have studied more", "%s", obstacles[person->study_reason[row]]);
    if (company != NO_ROW && is_apprentice(world, row, company))
        card_line(card, "Apprentice", "To a master of level %.0f",
                  world->company.best_level[company]);
}

static void tell_missing_school(Text *text, const World *world, const ProcessRules *process)
{
    bool trade = course_can_qualify(world->rules->school[LEVEL_TRADE].target_level, process);
    text_append(text, "No school in town teaches up to level %d: that takes a %s",
                process->least_level, trade ? "trade school" : "university");
}

static void tell_weak_teachers(Text *text, const World *world, Row school)
{
    text_append(text, "The teachers of %s know too little as yet: they can teach",
                text_of(world, school, name, school));
    const char *between = "";
    for (int skill = 0; skill < SKILLS; skill++) {
        bool demanded = false;
        FOR_EACH (process, &world->rules->process)
            demanded |= process->least_level && process_skills(process) >> skill & 1;
        if (!demanded || !school_offers(world, school, skill))
            continue;
        text_append(text, "%s %s up to %d", between, world->rules->skills.names.items[skill],
                    world->school.reach[school][skill]);
        between = ",";
    }
}

void tell_training(Text *text, const World *world, Reason reason, Row row)
{
    if (reason == REASON_WEAK_TEACHERS) {
        tell_weak_teachers(text, world, row);
        return;
    }
    const ProcessRules *process = &world->rules->process.items[row];
    char *skills = curriculum_text(world->rules, &process->skills);
    uint32_t students = 0;
    FOR_ROWS (person, &world->person)
        students += world->person.school[person] && world->person.vocation[person] == row + 1;
    if (reason == REASON_NO_COURSE)
        tell_missing_school(text, world, process);
    else if (reason == REASON_NOT_TAUGHT)
        text_append(text, "No school that could teach so far has %s on its curriculum", skills);
    else
        text_append(text, "Training in %s takes years, and %u are at it now", skills, students);
    free(skills);
}
