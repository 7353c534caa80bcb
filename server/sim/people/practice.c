#include "sim/people/practice.h"
#include "base/maths.h"

/* All these are levels. */
#define UNTAUGHT 20.0
#define PER_TALENT 40.0
#define BEYOND_TRAINING 6.0
/* A master is this far ahead of an apprentice, who is this far short of their own limit. */
#define MASTERS_LEAD 25.0
#define STILL_TO_LEARN 15.0
/* Nobody learns from a colleague to within this of their level. */
#define SHORT_OF_MASTER 10.0

/* How fast others learn from a master, beside an apprentice. */
#define JOURNEYMANS_PACE 0.25
/* How fast what one was trained in fades, beside other skills. */
#define TRAINED_FADING 0.25
/* Parents pass on the skills that are this near their best. */
#define NEAR_BEST 0.9

double person_general_level(const World *world, Row person)
{
    return UNTAUGHT +
           world->rules->learning.general_per_attainment * world->person.attainment[person];
}

static uint16_t trained_skills(const World *world, Row person)
{
    const ProcessRules *vocation = person_vocation(world, person);
    return vocation ? process_skills(vocation) : 0;
}

double person_practice_limit(const World *world, Row person, int skill)
{
    const LearningRules *rules = &world->rules->learning;
    double limit = rules->practice_level +
                   rules->practice_per_attainment * world->person.attainment[person] +
                   PER_TALENT * (person_talent(world, person, skill) - 1);
    return trained_skills(world, person) >> skill & 1
               ? most(limit, world->person.trained_level[person] + BEYOND_TRAINING)
               : limit;
}

bool is_apprentice(const World *world, Row person, Row company)
{
    const ProcessRules *process = company_process(world, company);
    double level = person_level(world, person, process), limit = 0;
    if (world->company.school[company] || level + MASTERS_LEAD > world->company.best_level[company])
        return false;
    FOR_EACH (skill, &process->skills)
        limit += person_practice_limit(world, person, *skill) / (double)process->skills.count;
    return level + STILL_TO_LEARN < limit;
}

void person_practise(World *world, Row worker, Row company, double share)
{
    const WorkRules *rules = &world->rules->work;
    const SkillList *skills =
        &(company == NO_ROW ? person_trade(world, worker) : company_process(world, company))
             ->skills;
    double years = per_day(world, share) * time_for_each(skills->count),
           master = company == NO_ROW ? 0 : world->company.best_level[company],
           pace = company != NO_ROW && is_apprentice(world, worker, company) ? 1 : JOURNEYMANS_PACE;
    Luck luck = person_luck(world, worker, "practice");
    FOR_EACH (skill, skills) {
        double limit = person_practice_limit(world, worker, *skill);
        person_learn(world, worker, *skill, limit, years * rules->learning_per_year, &luck);
        person_learn(world, worker, *skill,
                     least(master - SHORT_OF_MASTER,
                           limit + world->rules->learning.apprentice_reach * (master - limit)),
                     years * pace * rules->apprenticeship_per_year, &luck);
    }
}

void child_learn_at_home(World *world, Row child, double years)
{
    const PersonTable *person = &world->person;
    const LearningRules *rules = &world->rules->learning;
    const Id parents[] = {person->mother[child], person->father[child]};
    double share = 1 - maths_exp(-years * rules->home_per_year);
    Luck luck = person_luck(world, child, "home");
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        Row parent = find_of(world, person, parents[i]);
        if (parent == NO_ROW || person->household[parent] != person->household[child])
            continue;
        person_attain(world, child, rules->home_reach * person->attainment[parent], share / 2,
                      &luck);
        double best = person_best_level(world, parent);
        for (int skill = 0; skill < SKILLS; skill++) {
            if (person->skill[parent][skill] >= NEAR_BEST * best)
                person_learn(world, child, skill, rules->home_reach * person->skill[parent][skill],
                             share, &luck);
        }
    }
}

/* Those of their job, of what they teach, and of the course that they are taking. */
static uint16_t skills_in_use(const World *world, Row person)
{
    uint16_t used = world->person.school[person] ? trained_skills(world, person) : 0;
    Row company = find_of(world, company, world->person.company[person]);
    if (company == NO_ROW)
        return world->person.gateway[person] ? used | process_skills(person_trade(world, person))
                                             : used;
    Row school = find_of(world, school, world->company.school[company]);
    if (school != NO_ROW && world->school.level[school] > LEVEL_SECONDARY)
        used |= world->school.subjects[school];
    return used | process_skills(company_process(world, company));
}

static void forget(World *world, Row person)
{
    uint16_t used = skills_in_use(world, person), trained = trained_skills(world, person);
    double general = person_general_level(world, person);
    Luck luck = person_luck(world, person, "forgetting");
    for (int skill = 0; skill < SKILLS; skill++) {
        uint8_t *level = &world->person.skill[person][skill];
        if (used >> skill & 1 || *level <= general)
            continue;
        double share =
            world->rules->learning.fading_per_year * (trained >> skill & 1 ? TRAINED_FADING : 1);
        *level = (uint8_t)(*level - share * (*level - general) + luck_share(&luck));
    }
}

void skills_pass_year(World *world, Slice slice)
{
    uint32_t year = (uint32_t)world->rules->clock.days_per_year;
    FOR_SLICE (row, &world->person, slice) {
        if (world_day(world) % year != world->person.birthday[row] % year)
            continue;
        if (world->person.age[row] < world->rules->work.from_years)
            child_learn_at_home(world, row, 1);
        else
            forget(world, row);
    }
}
