#include "sim/people/practice.h"
#include "sim/people/person.h"

void person_practise(World *world, Row worker, Row company, double share)
{
    const WorkRules *rules = &world->rules->work;
    Luck luck = person_luck(world, worker, "practice");
    FOR_EACH (skill, &company_process(world, company)->skills) {
        person_learn(world, worker, *skill, UINT8_MAX,
                     share * per_day(world, rules->learning_per_year), &luck);
        person_learn(world, worker, *skill, (int)world->company.best_level[company],
                     share * per_day(world, rules->apprenticeship_per_year), &luck);
    }
}
