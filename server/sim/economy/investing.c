#include "sim/economy/investing.h"
#include "sim/economy/companies.h"
#include "sim/people/person.h"

/* Advertising adds this share to a company's custom, and at least this many shifts a day. */
#define ADVERTISING_GAIN 0.4
#define LEAST_ADVERTISED 2.0
#define COURSES_RECALLED_YEARS 10

enum {
    /* A method is priced for at least this many workers. */
    LEAST_TAUGHT = 10
};

double shift_sales_cents(const World *world, const ProcessRules *process)
{
    double cents = 0;
    FOR_EACH (output, &process->outputs)
        cents += output->amount * world->good.price_cents[output->good];
    return cents;
}

double custom_price_cents(const World *world, const ProcessRules *process, double shifts)
{
    return per_year(world, shifts * shift_sales_cents(world, process)) *
           world->rules->entrepreneurs.advertising_price;
}

static double shifts_advertised(const World *world, Row company)
{
    return most(ADVERTISING_GAIN * world->company.custom[company], LEAST_ADVERTISED);
}

double investment_price_cents(const World *world, Row company, Investment kind)
{
    const EntrepreneursRules *rules = &world->rules->entrepreneurs;
    if (kind == INVEST_METHODS)
        return wage_years_cents(world, rules->method_price) *
               most(world->company.staff[company], LEAST_TAUGHT);
    if (kind == INVEST_EQUIPMENT)
        return wage_years_cents(world, rules->equipment_price) * company_places(world, company);
    return custom_price_cents(world, company_process(world, company),
                              shifts_advertised(world, company));
}

double investment_gain(const World *world, Row company, Investment kind)
{
    if (kind == INVEST_METHODS)
        return world->rules->methods.step;
    if (kind == INVEST_EQUIPMENT)
        return world->rules->entrepreneurs.equipment_step / world->company.equipped[company];
    return shifts_advertised(world, company) / most(world->company.custom[company], 1);
}

double next_method_level(const World *world, Row company)
{
    const MethodsRules *rules = &world->rules->methods;
    return rules->from_level + (world->company.method[company] * (1 + rules->step) - 1) /
                                   most(rules->gain_per_level, 1e-9);
}

void company_invest(World *world, Row row, Investment kind)
{
    CompanyTable *company = &world->company;
    double factor = 1 + investment_gain(world, row, kind);
    firm_invest(world, company_head(world, row), investment_price_cents(world, row, kind));
    company->invested[row] |= (uint8_t)(1u << kind);
    if (kind == INVEST_METHODS) {
        company->method[row] = least(company->method[row] * factor, 100);
    } else if (kind == INVEST_EQUIPMENT) {
        company->equipped[row] = least(company->equipped[row] * factor, 100);
    } else {
        double shifts = shifts_advertised(world, row);
        amount_add(&company->custom[row], shifts);
        FOR_EACH (output, &company_process(world, row)->outputs) {
            Row stock = stock_of(world, row, output->good);
            /* With goods in store, it waits to see who comes. */
            if (world->stock.amount[stock] < world->stock.demand[stock])
                amount_add(&world->stock.demand[stock],
                           CUSTOM_PLANNED_FOR * shifts * output->amount);
        }
    }
}

double course_price_cents(const World *world)
{
    return wage_years_cents(world, world->rules->entrepreneurs.course_price);
}

static bool had_course_within(const World *world, Row person, double years)
{
    return world->person.courses[person] &&
           (double)world_day(world) - world->person.course_day[person] <
               years * world->rules->clock.days_per_year;
}

static Row employer_of(const World *world, Row worker)
{
    return row_of(world, company, world->person.company[worker]);
}

double course_gain(const World *world, Row worker)
{
    const EntrepreneursRules *rules = &world->rules->entrepreneurs;
    const ProcessRules *process = company_process(world, employer_of(world, worker));
    double gain = 0;
    FOR_EACH (skill, &process->skills)
        gain += most(rules->course_level - world->person.skill[worker][*skill], 0) *
                least(rules->course_share * person_talent(world, worker, *skill), 1);
    return had_course_within(world, worker, 1) ? 0 : gain / (double)process->skills.count;
}

static Id sponsor_at(const World *world, Row company)
{
    return world->entrepreneur.rows.id[company_entrepreneur(world, company)];
}

void course_attend(World *world, Row worker)
{
    const EntrepreneursRules *rules = &world->rules->entrepreneurs;
    PersonTable *person = &world->person;
    Row company = employer_of(world, worker);
    Luck luck = person_luck(world, worker, "course");
    FOR_EACH (skill, &company_process(world, company)->skills)
        person_learn(world, worker, *skill, rules->course_level, rules->course_share, &luck);
    double earlier =
        had_course_within(world, worker, COURSES_RECALLED_YEARS) * person->courses[worker];
    person->courses[worker] = (uint8_t)least(earlier + 1, UINT8_MAX);
    person->course_day[worker] = world_day(world);
    person->sponsor[worker] = sponsor_at(world, company);
}

double course_refund_cents(const World *world, Row person, Row company)
{
    bool due = company_is_players(world, company) && world->person.sponsor[person] &&
               had_course_within(world, person, COURSES_RECALLED_YEARS) &&
               world->person.sponsor[person] != sponsor_at(world, company);
    return due ? world->person.courses[person] * course_price_cents(world) : 0;
}
