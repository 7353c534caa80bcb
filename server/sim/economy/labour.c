#include "sim/economy/labour.h"
#include "sim/economy/economy.h"
#include "sim/people/person.h"
#include "world/prices.h"
#include <string.h>

/* Some are always between jobs. */
#define EMPLOYED 0.93
/* Until they are known, food is planned for workers this poor. */
#define CAUTIOUS_EFFICIENCY 0.55
#define SKILLED_EFFICIENCY 0.75
/* The share of residents who take medicine. */
#define MEDICATED 0.3
/* Ailments at all ages, over those at 40. */
#define AILING 1.2
#define MOST_COMFORT 20.0

enum {
    BISECTIONS = 20
};

static void add_needs(const GoodList *needs, double shifts, double *needed)
{
    FOR_EACH (item, needs)
        needed[item->good] += shifts * item->amount;
}

static double jobs_for(const Workforce *trade, double shifts)
{
    return most(trade->staff + (shifts - trade->shifts) / trade->next_shifts, 0);
}

static double most_shifts(const Workforce *trade)
{
    return least(trade->shifts + most(trade->most_jobs - trade->staff, 0) * trade->next_shifts,
                 1e12);
}

/* Fills in each process's shifts for these amounts of goods, and adds to them what that work takes.
 * Without `trades` it follows the inputs alone, and knows no limits. */
static void shifts_for(const Rules *rules, const Workforce *trades, double goods[RULE_SECTIONS_MAX],
                       double *shifts)
{
    double makers[RULE_SECTIONS_MAX] = {0}, wanted[RULE_SECTIONS_MAX];
    memcpy(wanted, goods, sizeof wanted);
    for (size_t i = 0; i < rules->process.count; i++) {
        shifts[i] = 0;
        FOR_EACH (output, &rules->process.items[i].outputs)
            makers[output->good] += !trades || trades[i].most_jobs > 0;
    }
    /* Each round reaches one step further up the chains. */
    for (size_t round = 0; round < rules->process.count; round++) {
        memcpy(goods, wanted, sizeof wanted);
        for (size_t i = 0; i < rules->process.count; i++) {
            const ProcessRules *process = &rules->process.items[i];
            const GoodList *equipment = process_equipment(rules, process);
            add_needs(&process->inputs, shifts[i], goods);
            add_needs(&process->aids, trades ? shifts[i] : 0, goods);
            add_needs(equipment, trades ? shifts[i] : 0, goods);
        }
        for (size_t i = 0; i < rules->process.count; i++) {
            FOR_EACH (output, &rules->process.items[i].outputs) {
                double spoilt =
                    rules->good.items[output->good].spoils_per_day * rules->economy.output_days;
                shifts[i] = clamp(goods[output->good] * (1 + spoilt) /
                                      most(makers[output->good], 1) / output->amount,
                                  shifts[i], trades ? most_shifts(&trades[i]) : 1e12);
            }
        }
    }
}

void labour_find_food_chains(const Rules *rules, bool feeds[RULE_SECTIONS_MAX])
{
    double goods[RULE_SECTIONS_MAX] = {0}, shifts[RULE_SECTIONS_MAX];
    for (size_t good = 0; good < rules->good.count; good++)
        goods[good] = rules->good.items[good].food * rules->good.items[good].wanted_per_day;
    shifts_for(rules, NULL, goods, shifts);
    for (size_t i = 0; i < rules->process.count; i++)
        feeds[i] = shifts[i] > 0;
}

void labour_expect(const Rules *rules, const uint32_t *skilled, Workforce trades[RULE_SECTIONS_MAX])
{
    bool made[RULE_SECTIONS_MAX] = {0}, feeds[RULE_SECTIONS_MAX];
    labour_find_food_chains(rules, feeds);
    /* Each round reaches one tier further up. */
    for (size_t round = 0; round < rules->process.count; round++) {
        for (size_t i = 0; i < rules->process.count; i++) {
            const ProcessRules *process = &rules->process.items[i];
            bool runs = skilled ? skilled[i] >= SKILLED_FROM || !process->least_level
                                : !process->tier || feeds[i];
            FOR_EACH (input, &process->inputs)
                runs = runs && (made[input->good] || good_tier(rules, input->good) == 0);
            FOR_EACH (output, &process->outputs)
                made[output->good] |= runs;
            double hands = skilled && process->least_level ? ceil(skilled[i] / 2.0) : INFINITY;
            trades[i] = (Workforce){
                .next_shifts = process->least_level ? SKILLED_EFFICIENCY
                               : feeds[i]           ? CAUTIOUS_EFFICIENCY
                                                    : USUAL_EFFICIENCY * ATTENDANCE,
                .most_jobs = runs ? hands : 0,
            };
        }
    }
}

/* For each resident. The town is served first, which leaves none of a higher tier's goods. */
static double exported(const World *world, Row good)
{
    const Rules *rules = world->rules;
    if (!rules->port.open || rules->good.items[good].service || good_tier(rules, good) > 0 ||
        rules->good.items[good].import_price > 0)
        return 0;
    return economy_of(world)->first_export_share * rules->port.exports_per_day *
           first_wage_cents(world) / world->good.world_price_cents[good];
}

/* Fills in the plan's shifts and surplus for its comfort, and returns the jobs that they take. */
static double plan_shifts(const World *world, uint32_t population, const Workforce *trades,
                          LabourPlan *plan)
{
    const Rules *rules = world->rules;
    double goods[RULE_SECTIONS_MAX] = {0}, afforded = least(plan->comfort, 1), jobs = 0;
    plan->surplus_cents = 0;
    FOR_ROWS (row, &world->good) {
        const GoodRules *good = &rules->good.items[row];
        double health = good->care * TREATMENT_UNITS * AILING * rules->life.illness_per_day +
                        good->medicine * MEDICATED * rules->medicine.dose_per_day;
        goods[row] = population * (good->wanted_per_day * (good->food ? 1 : plan->comfort) +
                                   afforded * (health + exported(world, row)));
        plan->surplus_cents +=
            population * afforded * exported(world, row) * world->good.world_price_cents[row];
    }
    shifts_for(rules, trades, goods, plan->shifts);
    FOR_ROWS (row, &world->good) {
        if (rules->port.open && rules->good.items[row].import_price > 0)
            plan->surplus_cents -=
                goods[row] * world->good.world_price_cents[row] * rules->port.import_markup;
    }
    FOR_ROWS (row, &world->process)
        jobs += jobs_for(&trades[row], plan->shifts[row]);
    return jobs;
}

LabourPlan labour_balance(const World *world, uint32_t population, uint32_t workers,
                          const Workforce trades[RULE_SECTIONS_MAX])
{
    LabourPlan plan = {0};
    labour_find_food_chains(world->rules, plan.feeds);
    double hands = workers * EMPLOYED, step = MOST_COMFORT;
    for (int i = 0; i < BISECTIONS; i++) {
        plan.comfort += step /= 2;
        if (plan_shifts(world, population, trades, &plan) > hands)
            plan.comfort -= step;
    }
    double share = least(hands / most(plan_shifts(world, population, trades, &plan), CRUMB), 1);
    FOR_ROWS (row, &world->process) {
        double jobs = share * jobs_for(&trades[row], plan.shifts[row]);
        bool is_needed = plan.feeds[row] || world->rules->process.items[row].tier;
        plan.jobs[row] = (uint32_t)(is_needed ? ceil(jobs) : round(jobs));
    }
    return plan;
}

LabourPlan labour_plan(const World *world, uint32_t population, uint32_t workers)
{
    Workforce trades[RULE_SECTIONS_MAX] = {{0}};
    labour_expect(world->rules, NULL, trades);
    return labour_balance(world, population, workers, trades);
}
