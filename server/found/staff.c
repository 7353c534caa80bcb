/* The first staff: as many in each trade as it takes to make what is asked of it. */
#include "found/society.h"
#include "sim/economy/methods.h"
#include "sim/economy/planning.h"
#include "sim/life/staffing.h"
#include "sim/life/strangers.h"
#include "sim/people/vacancies.h"

/* A shop that is well placed has up to this many times the staff of another of its size. */
#define MOST_POPULAR 2.0

/* Whether people go to the nearest that has enough. */
static bool has_counter(const World *world, Row process)
{
    FOR_EACH (output, &world->rules->process.items[process].outputs) {
        const GoodRules *good = &world->rules->good.items[output->good];
        if (good->food || good->care)
            return true;
    }
    return false;
}

/* Each gets the jobs that it takes to serve those who live nearest, as far as it has room. */
static void size_by_catchment(const World *world, Row process, double jobs, double *sizes)
{
    Vacancies counters = {0};
    double served = world->person.rows.count / jobs;
    FOR_ROWS (row, &world->company) {
        if (world->company.process[row] != process + 1)
            continue;
        vacancies_offer(
            &counters, world, row, company_building(world, row),
            (uint32_t)least(
                ceil(served * least(MOST_POPULAR * sizes[row], company_places(world, row))), 1e9));
        sizes[row] = CRUMB;
    }
    FOR_ROWS (home, &world->building) {
        uint32_t residents = world->building.residents[home];
        Vacancy *counter =
            residents ? vacancies_nearest(&counters, building_point(world, home), 1) : NULL;
        if (!counter)
            continue;
        sizes[counter->row] += residents / served / company_productivity(world, counter->row);
        vacancies_fill(&counters, counter, residents);
    }
    vacancies_free(&counters);
}

/* By company: its weight in its trade. The caller frees them. */
static double *size_companies(const World *world, const LabourPlan *plan, bool by_census)
{
    double *sizes = memory_new(world->company.rows.end, sizeof *sizes);
    FOR_ROWS (row, &world->company)
        sizes[row] = world->company.staff_wanted[row];
    FOR_ROWS (process, &world->process) {
        if (!by_census && plan->jobs[process] && has_counter(world, process))
            size_by_catchment(world, process, plan->jobs[process], sizes);
    }
    return sizes;
}

/* Each has its part of this share of its trade's jobs. What rounding or a want of room leaves over
 * goes to the next. Work that few can do is offered all at once, before they take other work. */
static void offer_jobs(World *world, const LabourPlan *plan, const double *sizes, double share)
{
    CompanyTable *company = &world->company;
    double all[RULE_SECTIONS_MAX] = {0}, owed[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, company)
        all[company->process[row] - 1] += sizes[row];
    FOR_ROWS (row, company) {
        Row process = company->process[row] - 1;
        if (company->school[row])
            continue;
        owed[process] += plan->jobs[process] * sizes[row] / all[process] *
                         (company_process(world, row)->least_level ? 1 : share);
        company->staff_wanted[row] = (uint32_t)clamp(
            round(owed[process]), most(company->staff[row], 1), company_places(world, row));
        owed[process] -= company->staff_wanted[row];
    }
}

/* Those who have just been hired have been at their jobs for years. Adds their work to their
 * trades', and expects the same of the next. */
static void count_hires(World *world, bool *counted, Workforce *trades)
{
    double hires = 0, work = 0;
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company == NO_ROW || counted[row])
            continue;
        counted[row] = true;
        const ProcessRules *process = company_process(world, company);
        FOR_EACH (skill, &process->skills)
            stranger_practise(world, row, *skill);
        if (world->company.school[company])
            continue;
        double shifts = ATTENDANCE * person_efficiency(world, row, process) *
                        company_productivity(world, company) * world->company.yield[company];
        trades[world->company.process[company] - 1].staff++;
        trades[world->company.process[company] - 1].shifts += shifts;
        hires++;
        work += shifts;
    }
    FOR_ROWS (process, &world->process) {
        if (work > 0 && !world->rules->process.items[process].least_level)
            trades[process].next_shifts = work / hires;
    }
}

/* Returns how many workers there are. */
static uint32_t expect_workers(const World *world, Workforce *trades)
{
    uint32_t workers = 0, skilled[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, &world->person) {
        if (!is_jobless(world, row))
            continue;
        workers++;
        FOR_ROWS (process, &world->process) {
            const ProcessRules *rules = &world->rules->process.items[process];
            skilled[process] += !rules->least_level || person_qualifies(world, row, rules);
        }
    }
    labour_expect(world->rules, skilled, trades);
    return workers;
}

static void limit_to_premises(const World *world, Workforce *trades)
{
    double places[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, &world->company)
        places[world->company.process[row] - 1] += company_places(world, row);
    FOR_ROWS (process, &world->process)
        trades[process].most_jobs = least(trades[process].most_jobs, places[process]);
}

LabourPlan staff_found(World *world, Tracts *tracts, Luck *luck)
{
    /* What a trade makes shows only once it has people, so jobs are filled in rounds. */
    static const double shares[] = {0.75, 0.94, 1};
    Workforce trades[RULE_SECTIONS_MAX] = {{0}};
    uint32_t population = world->person.rows.count, workers = expect_workers(world, trades);
    LabourPlan plan = labour_balance(world, population, workers, trades);
    companies_found(world, &plan, tracts, luck);
    limit_to_premises(world, trades);
    double *sizes = size_companies(world, &plan, tracts && tracts->jobs > 0);
    bool *counted = memory_new(world->person.rows.end, sizeof *counted);
    for (size_t round = 0; round < COUNT_OF(shares); round++) {
        if (round > 0)
            plan = labour_balance(world, population, workers, trades);
        offer_jobs(world, &plan, sizes, shares[round]);
        if (round == 0)
            town_staff(world);
        else
            stages_run(world, STAGES(SLICED(hiring_fill)));
        count_hires(world, counted, trades);
    }
    free(counted);
    free(sizes);
    return plan;
}
