#include "sim/people/person.h"
#include <string.h>

/* Aptitude takes a pupil further as well as faster. */
#define REACH_PER_APTITUDE 0.3

const char *person_surname(const World *world, Row person)
{
    const char *name = table_text(&world->person.rows, world->person.name[person]);
    const char *space = strrchr(name, ' ');
    return space ? space + 1 : name;
}

/* Each skill has one byte of the genome. */
double person_talent(const World *world, Row person, int skill)
{
    return 0.5 + __builtin_popcount(world->person.genome[person][skill]) / 8.0;
}

double person_talent_for(const World *world, Row person, const ProcessRules *process)
{
    double sum = 0;
    FOR_EACH (skill, &process->skills)
        sum += person_talent(world, person, *skill);
    return sum / (double)process->skills.count;
}

static void close_gap(uint8_t *level, double target, double share, Luck *luck)
{
    double gain = most(target - *level, 0) * least(share, 1);
    /* Rounding by chance keeps a day's small gain from being lost in a long year. */
    *level = (uint8_t)least(*level + gain + luck_share(luck), UINT8_MAX);
}

/* Aptitude is all the talents together, on the scale of one. */
void person_attain(World *world, Row person, double target, double share, Luck *luck)
{
    double aptitude = 1;
    for (int skill = 0; skill < SKILLS; skill++)
        aptitude += (person_talent(world, person, skill) - 1) / sqrt(SKILLS);
    close_gap(&world->person.attainment[person], target * (1 + REACH_PER_APTITUDE * (aptitude - 1)),
              share * most(aptitude, 0.25), luck);
}

void person_learn(World *world, Row person, int skill, double target, double share, Luck *luck)
{
    close_gap(&world->person.skill[person][skill], target,
              share * person_talent(world, person, skill), luck);
}

uint16_t process_skills(const ProcessRules *process)
{
    uint16_t skills = 0;
    FOR_EACH (skill, &process->skills)
        skills |= (uint16_t)(1u << *skill);
    return skills;
}

double process_mean(const ProcessRules *process, const uint8_t levels[SKILLS])
{
    int sum = 0;
    FOR_EACH (skill, &process->skills)
        sum += levels[*skill];
    return sum / (double)process->skills.count;
}

double person_level(const World *world, Row person, const ProcessRules *process)
{
    return process_mean(process, world->person.skill[person]);
}

double person_best_level(const World *world, Row person)
{
    double best = 0;
    for (int skill = 0; skill < SKILLS; skill++)
        best = most(best, world->person.skill[person][skill]);
    return best;
}

double person_efficiency(const World *world, Row person, const ProcessRules *process)
{
    return efficiency_at(world, person_level(world, person, process)) *
           (1 - world->person.minds_child[person] * world->rules->work.loss_to_minding);
}
