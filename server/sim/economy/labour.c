#include "sim/economy/labour.h"
#include "world/prices.h"
#include "world/society.h"
#include <string.h>

/* Some are always between jobs. */
#define EMPLOYED 0.93
/* Food is planned for workers this poor, and every supplier makes this much extra. */
#define CAUTIOUS_EFFICIENCY 0.55
#define SUPPLY_MARGIN 1.03
#define SKILLED_EFFICIENCY 0.75
/* The share of residents who take medicine. */
#define MEDICATED 0.3
/* Ailments at all ages, over those at 40. */
#define AILING 1.2

/* The share of its greatest exports that a town has at its usual prices. */
#define EXPORTED 0.35

static void want_food(const Rules *rules, double wanted[RULE_SECTIONS_MAX])
{
    for (size_t good = 0; good < rules->good.count; good++)
        wanted[good] = rules->good.items[good].food * rules->good.items[good].wanted_per_day;
}

static void want_the_rest(const World *world, double wanted[RULE_SECTIONS_MAX])
{
    const Rules *rules = world->rules;
    FOR_ROWS (row, &world->good) {
        const GoodRules *good = &rules->good.items[row];
        wanted[row] = !good->food * good->wanted_per_day +
                      good->care * TREATMENT_UNITS * AILING * rules->life.illness_per_day;
        if (rules->port.open && !good->service && good_tier(rules, row) == 0)
            wanted[row] += EXPORTED * rules->port.exports_per_day * first_wage_cents(world) /
                           world->good.world_price_cents[row];
    }
}

/* Fills in each process's shifts a day, at full efficiency, for these amounts of goods. Given the
 * shifts of other work, it makes the aids of both too. Returns their sum. */
static double shifts_for(const Rules *rules, const double *wanted, const double *other,
                         double *shifts)
{
    double makers[RULE_SECTIONS_MAX] = {0}, total = 0;
    FOR_EACH (process, &rules->process) {
        FOR_EACH (output, &process->outputs)
            makers[output->good]++;
    }
    /* Each round reaches one step further up the chains. */
    for (size_t round = 0; round < rules->process.count; round++) {
        double needed[RULE_SECTIONS_MAX];
        memcpy(needed, wanted, sizeof needed);
        for (size_t i = 0; i < rules->process.count; i++) {
            FOR_EACH (input, &rules->process.items[i].inputs)
                needed[input->good] += shifts[i] * input->amount * SUPPLY_MARGIN;
            FOR_EACH (aid, &rules->process.items[i].aids)
                needed[aid->good] += other ? (shifts[i] + other[i]) * aid->amount : 0;
        }
        total = 0;
        for (size_t i = 0; i < rules->process.count; i++) {
            FOR_EACH (output, &rules->process.items[i].outputs)
                shifts[i] = clamp(needed[output->good] / makers[output->good] / output->amount,
                                  shifts[i], 1e12);
            total += shifts[i];
        }
    }
    return total;
}

LabourPlan labour_plan(const World *world, uint32_t population, uint32_t workers)
{
    const Rules *rules = world->rules;
    double wanted[RULE_SECTIONS_MAX] = {0}, food[RULE_SECTIONS_MAX] = {0},
           rest[RULE_SECTIONS_MAX] = {0};
    want_food(rules, wanted);
    double food_total = shifts_for(rules, wanted, NULL, food);
    want_the_rest(world, wanted);
    double rest_total = shifts_for(rules, wanted, food, rest);
    LabourPlan plan = {0};
    if (food_total + rest_total == 0)
        return plan;

    double hands = workers * EMPLOYED;
    double food_hands = most(hands * food_total / (food_total + rest_total),
                             least(hands, population * food_total / CAUTIOUS_EFFICIENCY));
    for (size_t i = 0; i < rules->process.count; i++) {
        plan.feeds[i] = food[i] > 0;
        double jobs = (food[i] > 0 ? food_hands * food[i] / food_total : 0) +
                      (rest[i] > 0 ? most(hands - food_hands, 0) * rest[i] / rest_total : 0);
        plan.jobs[i] = (uint32_t)(plan.feeds[i] ? ceil(jobs) : round(jobs));
    }
    return plan;
}

static double units_wanted(const LabourPlan *plan, const Rules *rules, uint32_t population,
                           uint32_t good)
{
    double units =
        rules->good.items[good].medicine * MEDICATED * rules->medicine.dose_per_day * population;
    for (size_t i = 0; i < rules->process.count; i++) {
        GoodList equipment = process_equipment(rules, &rules->process.items[i]);
        const GoodList *lists[] = {&equipment, &rules->process.items[i].inputs};
        for (size_t list = 0; list < COUNT_OF(lists); list++) {
            FOR_EACH (item, lists[list])
                units +=
                    item->good == good ? item->amount * plan->jobs[i] * CAUTIOUS_EFFICIENCY : 0;
        }
    }
    return units;
}

void labour_plan_tiers(LabourPlan *plan, const Rules *rules, uint32_t population,
                       const uint32_t skilled[RULE_SECTIONS_MAX])
{
    bool made[RULE_SECTIONS_MAX] = {0};
    /* Each round reaches one tier further up. */
    for (size_t round = 0; round < rules->process.count; round++) {
        for (size_t i = 0; i < rules->process.count; i++) {
            const ProcessRules *process = &rules->process.items[i];
            bool runs = skilled[i] >= SKILLED_FROM || !process->least_level;
            FOR_EACH (input, &process->inputs)
                runs = runs && (made[input->good] || good_tier(rules, input->good) == 0);
            if (!runs)
                plan->jobs[i] = 0;
            FOR_EACH (output, &process->outputs) {
                made[output->good] |= runs;
                double jobs = units_wanted(plan, rules, population, output->good) / output->amount /
                              SKILLED_EFFICIENCY;
                if (runs && process->tier)
                    plan->jobs[i] =
                        (uint32_t)least(most(plan->jobs[i], ceil(jobs)), ceil(skilled[i] / 2.0));
            }
        }
    }
}

void labour_find_food_chains(const Rules *rules, bool feeds[RULE_SECTIONS_MAX])
{
    double wanted[RULE_SECTIONS_MAX] = {0}, shifts[RULE_SECTIONS_MAX] = {0};
    want_food(rules, wanted);
    shifts_for(rules, wanted, NULL, shifts);
    for (size_t i = 0; i < rules->process.count; i++)
        feeds[i] = shifts[i] > 0;
}
