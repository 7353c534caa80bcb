#include "sim/economy/methods.h"
#include "sim/economy/companies.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/people/person.h"

/* The share of its management that a company owes to each year's luck. */
#define MANAGEMENT_DRIFT 0.03
/* A smaller gain is no news. */
#define NOTABLE 1.04
/* Goods made by workers of this level have a quality of 1. */
#define USUAL_LEVEL 150
/* How much quality rests on the time spent. Each level above the usual makes more of extra time. */
#define CARE 0.45
#define CARE_PER_LEVEL 0.022
#define MOST_CARE 1.2

/* A company that buys flour or planks gains nothing by a master's finish, and pays nothing for it.
 */
static bool serves_residents(const World *world, const ProcessRules *process)
{
    FOR_EACH (output, &process->outputs) {
        if (world->rules->good.items[output->good].wanted_per_day > 0)
            return true;
    }
    return false;
}

double quality_at(const World *world, const ProcessRules *process, double level, Grade grade)
{
    double skill =
        grade == GRADE_FINE && serves_residents(world, process) ? most(level - USUAL_LEVEL, 0) : 0;
    double care = least(CARE + CARE_PER_LEVEL * skill, MOST_CARE);
    return most((1 + world->rules->firms.quality_per_level * (level - USUAL_LEVEL)) *
                    (1 + care * (1 - 1 / grade_time(world, grade))),
                0.1);
}

double method_limit(const World *world, double level)
{
    const MethodsRules *rules = &world->rules->methods;
    return 1 + rules->gain_per_level * most(level - rules->from_level, 0);
}

static double university_gain(const World *world, Row company)
{
    return work_factor(world, WORK_UNIVERSITY, world->company.building[company]) - 1;
}

/* The same in a company, whose staff the great university's scholars may advise. */
static double company_limit(const World *world, Row company, double level)
{
    return method_limit(world, level + ADVICE_LEVELS * university_gain(world, company));
}

double management_draw(const World *world, Luck *luck)
{
    double first = luck_share(luck);
    return 1 + world->rules->firms.management_spread * (first + luck_share(luck) - 1);
}

double equipment_to_be_had(const World *world, const ProcessRules *process)
{
    const GoodList *equipment = process_equipment(world->rules, process);
    double equipped = 1;
    FOR_EACH (item, equipment) {
        Row good = item->good;
        double met = 1 - world->good.shortfall[good] / most(world->good.demand[good], CRUMB);
        if (world_day(world) > 0 && world->good.makers[good])
            equipped *= 1 + world->rules->good.items[good].boost * clamp(met, 0, 1);
    }
    return least(equipped, 100);
}

double method_of_trade(const World *world, Row process)
{
    const CompanyTable *company = &world->company;
    double sum = CRUMB, custom = CRUMB;
    FOR_ROWS (row, company) {
        if (company->process[row] == process + 1 && !company_is_players(world, row)) {
            sum += company->custom[row] * company->method[row];
            custom += company->custom[row];
        }
    }
    return clamp(sum / custom, 1, 100);
}

static void wear_equipment(World *world, Row row)
{
    CompanyTable *company = &world->company;
    const GoodList *equipment = process_equipment(world->rules, company_process(world, row));
    double equipped = 1;
    FOR_EACH (item, equipment) {
        double *held = &world->stock.amount[stock_of(world, row, item->good)];
        double used = most(company->effort_today[row], 0.1) * item->amount;
        equipped *= 1 + world->rules->good.items[item->good].boost * least(*held / used, 1);
        used = least(used, *held);
        amount_add(held, -used);
        amount_add(&world->world.output_cents[0],
                   -used * world->good.world_price_cents[item->good]);
    }
    company->equipped[row] += share_per_day(world, world->rules->methods.installing_per_year) *
                              (least(equipped, 100) - company->equipped[row]);
}

static void research(World *world, Row row, Luck *luck)
{
    const MethodsRules *rules = &world->rules->methods;
    CompanyTable *company = &world->company;
    double limit = company_limit(world, row, company->best_level[row]);
    double *method = &company->method[row], better = *method * (1 + rules->step);
    if (*method > limit)
        *method += share_per_day(world, rules->forgetting_per_year) * (limit - *method);
    /* Twice the researchers often find the same thing twice. */
    double finds = sqrt(company->research[row] * company->effort_today[row]) *
                       per_day(world, rules->finds_per_year) +
                   per_day(world, SCHOLAR_FINDS_PER_YEAR) * university_gain(world, row);
    if (better <= limit && luck_chance(luck, finds)) {
        *method = better;
        company_note(world, row, COMPANY_INVENTED, 0, NULL, 0);
    }
    bool promising = *method * (1 + rules->step) <= limit && company->profit_cents[row] > 0;
    company->research[row] = promising ? rules->research : 0;
}

void methods_advance(World *world, Row row)
{
    CompanyTable *company = &world->company;
    Luck luck = luck_today(world, "methods", company->rows.id[row]);
    wear_equipment(world, row);
    research(world, row, &luck);
    /* The sites of a firm tell each other what they know. */
    Row head = company_head(world, row);
    if (company->process[head] == company->process[row]) {
        double best = most(company->method[head], company->method[row]);
        const Row both[] = {head, row};
        for (size_t i = 0; i < COUNT_OF(both); i++)
            company->method[both[i]] =
                most(company->method[both[i]],
                     least(best, company_limit(world, both[i], company->best_level[both[i]])));
    }
    if (luck_chance(&luck, per_day(world, MANAGEMENT_DRIFT)))
        company->management[row] = (company->management[row] + management_draw(world, &luck)) / 2;
}

void method_remember(World *world, Row person, Row company)
{
    world->person.method_from[person] = world->company.rows.id[company];
    world->person.method_percent[person] = (uint16_t)(100 * world->company.method[company]);
}

void method_bring(World *world, Row row, Row company)
{
    const PersonTable *person = &world->person;
    if (person->trade[row] != world->company.process[company])
        return;
    /* Or one player could buy methods for another. */
    Row source = find_of(world, company, person->method_from[row]);
    if (company_is_players(world, company) &&
        (source == NO_ROW ||
         (company_is_players(world, source) && !is_same_firm(world, source, company))))
        return;
    double *method = &world->company.method[company];
    double known =
        least(person->method_percent[row] / 100.0,
              method_limit(world, person_level(world, row, company_process(world, company))));
    if (known > *method * NOTABLE && world->company.opened_day[company] != world_day(world)) {
        company_note(world, company, COMPANY_LEARNED, person->method_from[row],
                     source == NO_ROW ? NULL : text_of(world, company, name, source), 0);
    }
    *method = most(*method, known);
}
