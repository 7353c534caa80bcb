#include "sim/people/vocations.h"
#include "base/maths.h"

/* Until anyone works, the going wage is for this level. */
#define FIRST_WAGE_LEVEL 140
/* It takes this many, and this share of the workers, to begin a process of the next tier. */
#define FIRST_TEAM 4.0
#define FIRST_TEAM_SHARE 0.012
#define TRAINED_PER_JOB 1.25
/* The want of one trained person counts this much more where nobody else can do the work. */
#define INDISPENSABLE 12.0
/* There is always a little room for one more. */
#define LEAST_NEED 0.1
/* How readily one trains for a process of which only some skills are on offer. */
#define PART_TAUGHT 0.2
/* Pupils end a course about this far short of its target. */
#define SHORT_OF_TARGET 10

enum {
    RETIRING_WITHIN_YEARS = 5 /* They will be gone before their successors are trained. */
};

double pay_for_level(const World *world, double level)
{
    double usual = world->world.wage_level[0] > 0 ? world->world.wage_level[0] : FIRST_WAGE_LEVEL;
    return maths_exp(world->rules->jobs.pay_per_level * (level - usual));
}

double earnings_at(const World *world, double level)
{
    return efficiency_at(world, level) * pay_for_level(world, level);
}

double earnings_in(const World *world, Row process, double level)
{
    return earnings_at(world, level) * (1 + world->process.premium[process]);
}

double vocation_places(const ProcessRules *process, double jobs, double workers)
{
    if (!process->least_level)
        return jobs;
    return jobs > 0 ? FIRST_TEAM + TRAINED_PER_JOB * jobs : FIRST_TEAM + FIRST_TEAM_SHARE * workers;
}

static bool counts_as_trained(const World *world, Row person)
{
    const ProcessRules *vocation = person_vocation(world, person);
    return vocation &&
           world->person.age[person] + RETIRING_WITHIN_YEARS < world->rules->work.until_years &&
           (is_pupil(world, person) || person_qualifies(world, person, vocation));
}

void vocations_survey(World *world)
{
    const ProcessRules *rules = world->rules->process.items;
    double jobs[RULE_SECTIONS_MAX] = {0}, trained[RULE_SECTIONS_MAX] = {0};
    int tier = 0;
    FOR_ROWS (row, &world->company) {
        jobs[world->company.process[row] - 1] += company_hands_wanted(world, row);
        tier = (int)most(tier, company_process(world, row)->tier);
    }
    VEC(Row) demanding = {0};
    FOR_ROWS (process, &world->process) {
        world->process.skilled[process] = 0;
        if (rules[process].least_level)
            vec_push(&demanding, process);
    }
    uint32_t workers = 0;
    FOR_ROWS (row, &world->person) {
        if (counts_as_trained(world, row))
            trained[world->person.vocation[row] - 1]++;
        if (!is_of_working_age(world, row) || is_pupil(world, row))
            continue;
        workers++;
        FOR_EACH (process, &demanding)
            world->process.skilled[*process] += person_qualifies(world, row, &rules[*process]);
    }
    FOR_ROWS (process, &world->process) {
        if (!rules[process].least_level)
            world->process.skilled[process] = workers;
        double places = rules[process].tier <= tier + 1
                            ? vocation_places(&rules[process], jobs[process], workers)
                            : 0;
        world->process.untrained[process] = clamp(places - trained[process], -1e9, 1e9);
    }
    vec_free(&demanding);
}

double vocation_need(const World *world, Row process)
{
    return most(world->process.untrained[process] *
                    (world->rules->process.items[process].least_level ? INDISPENSABLE : 1),
                LEAST_NEED) *
           (1 + world->process.premium[process]);
}

bool course_can_qualify(double target_level, const ProcessRules *process)
{
    return !process->least_level || process->least_level + SHORT_OF_TARGET <= target_level;
}

Row vocation_draw(const World *world, Row person, Course course, Luck *luck)
{
    Row drawn = NO_ROW;
    double total = 0;
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        uint16_t skills = process_skills(process);
        if (!(skills & course.subjects) || !course_can_qualify(course.target_level, process))
            continue;
        /* Their talent, what they know already, and how far the course would take them. */
        double promise =
            person_talent_for(world, person, process) *
            efficiency_at(world, person_level(world, person, process)) *
            (course.reach ? earnings_at(world, process_mean(process, course.reach)) : 1);
        double weight = vocation_need(world, row) * (1 + world->process.premium[row]) * promise *
                        promise * promise * promise * (skills & ~course.subjects ? PART_TAUGHT : 1);
        total += weight;
        if (weight > 0 && luck_chance(luck, weight / total))
            drawn = row;
    }
    return drawn;
}

void vocation_take(World *world, Row person, Row process)
{
    if (world->person.vocation[person] == process + 1)
        return;
    world->person.vocation[person] = process + 1;
    world->person.trained_level[person] = 0;
    world->process.untrained[process] = most(world->process.untrained[process] - 1, -1e9);
}
