#include "sim/people/person.h"
#include <string.h>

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

void person_learn(World *world, Row person, int skill, int target, double share, Luck *luck)
{
    uint8_t *level = &world->person.skill[person][skill];
    double gain = most(target - *level, 0) * least(share * person_talent(world, person, skill), 1);
    /* Rounding by chance keeps a day's small gain from being lost in a long year. */
    *level = (uint8_t)least(*level + gain + luck_share(luck), UINT8_MAX);
}

double person_level(const World *world, Row person, const ProcessRules *process)
{
    double sum = 0;
    FOR_EACH (skill, &process->skills)
        sum += world->person.skill[person][*skill];
    return sum / (double)process->skills.count;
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
    double unskilled = world->rules->work.unskilled_efficiency;
    return (unskilled + (1 - unskilled) * person_level(world, person, process) / UINT8_MAX) *
           (1 - world->person.minds_child[person] * world->rules->work.loss_to_minding);
}
