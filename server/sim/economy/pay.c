#include "sim/economy/pay.h"
#include "base/maths.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/laws.h"
#include "sim/people/curriculum.h"
#include "sim/people/practice.h"
#include "sim/people/schools.h"

/* The share of a premium that goes in a year, when nothing keeps it up. */
#define PREMIUM_FADING 0.1
#define LEAST_PREMIUM (-0.4)
#define MOST_PREMIUM 1.5
/* A small trade's one vacancy counts as if it had this many more jobs. */
#define FEW_JOBS 5.0

/* A lecturer is paid for the subject that they know best. */
static double lecturers_earnings(const World *world, Row person, Row school)
{
    double level = 0;
    for (int skill = 0; skill < SKILLS; skill++) {
        if (school_offers(world, school, skill))
            level = most(level, world->person.skill[person][skill]);
    }
    return earnings_at(world, level);
}

double job_worth(const World *world, Row person, Row company)
{
    double earnings = earnings_in(world, world->company.process[company] - 1,
                                  person_level(world, person, company_process(world, company)));
    Row school = find_of(world, school, world->company.school[company]);
    if (school != NO_ROW && level_is_vocational(world->school.level[school]))
        earnings = most(earnings, lecturers_earnings(world, person, school));
    return earnings * world->company.pay[company] *
           (1 + company_is_players(world, company) * world->person.raise_percent[person] / 100.0);
}

static double full_efficiency(const World *world, Row person, Row company)
{
    return efficiency_at(world, person_level(world, person, company_process(world, company)));
}

/* For a whole shift, in going wages. */
static double shift_pay(const World *world, Row person, Row company)
{
    return job_worth(world, person, company) *
           (is_apprentice(world, person, company) ? world->rules->jobs.apprentice_pay : 1);
}

double pay_per_shift_cents(const World *world, Row person, Row company)
{
    return world->world.wage_cents[0] *
           most(shift_pay(world, person, company),
                minimum_pay(world, law_percent(world, LAW_MINIMUM_WAGE))) /
           full_efficiency(world, person, company);
}

/* Of those that have jobs and that they qualify for; or NO_ROW. */
static Row best_process(const World *world, Row person, const double *jobs)
{
    Row best = NO_ROW;
    double highest = 0;
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        double level = person_level(world, person, process);
        if (jobs[row] > 0 && level >= process->least_level && level > highest) {
            best = row;
            highest = level;
        }
    }
    return best;
}

void premiums_adjust(World *world)
{
    const CompanyTable *company = &world->company;
    double jobs[RULE_SECTIONS_MAX] = {0}, unfilled[RULE_SECTIONS_MAX] = {0}, all = 0, mean = 0;
    FOR_ROWS (row, company) {
        jobs[company->process[row] - 1] += company->staff_wanted[row];
        unfilled[company->process[row] - 1] +=
            most((double)company->staff_wanted[row] - company->staff[row], 0);
    }
    FOR_ROWS (row, &world->person) {
        Row process = is_jobless(world, row) ? best_process(world, row, jobs) : NO_ROW;
        if (process != NO_ROW)
            unfilled[process]--;
    }
    double *premium = world->process.premium;
    FOR_ROWS (row, &world->process) {
        double scarcity = most(unfilled[row] / (jobs[row] + FEW_JOBS), -1);
        premium[row] += per_day(world, world->rules->jobs.premium_per_year * scarcity -
                                           PREMIUM_FADING * premium[row]);
        mean += premium[row] * jobs[row];
        all += jobs[row];
    }
    FOR_ROWS (row, &world->process)
        premium[row] =
            clamp(premium[row] - (jobs[row] > 0 ? mean / all : 0), LEAST_PREMIUM, MOST_PREMIUM);
}

void pay_find_wage_level(World *world)
{
    double *level = &world->world.wage_level[0], slope = world->rules->jobs.pay_per_level;
    double paid = 0, worked = 0;
    *level = UINT8_MAX / 2.0;
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company != NO_ROW) {
            paid += shift_pay(world, row, company) / world->company.pay[company];
            worked += full_efficiency(world, row, company);
        }
    }
    if (worked == 0 || slope == 0) {
        *level = 0;
        return;
    }
    /* Newton's method for the logarithm of paid over worked. */
    double log = 0;
    for (int step = 0; step < 12; step++)
        log += least(paid / worked * maths_exp(-log) - 1, 1);
    *level = clamp(*level + log / slope, 1, 1000);
}
