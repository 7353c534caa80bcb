#include "sim/economy/work.h"
#include "sim/economy/commuters.h"
#include "sim/economy/companies.h"
#include "sim/economy/harvest.h"
#include "sim/economy/methods.h"
#include "sim/economy/pay.h"
#include "sim/economy/upkeep.h"
#include "sim/people/duty.h"
#include "sim/people/person.h"
#include "sim/people/practice.h"
#include "world/crises.h"
#include "world/prices.h"

/* Uses what there is of the aids, and returns the share of output that is left for want of them. */
static double use_aids(World *world, Row company, double shifts)
{
    const GoodList *aids = &company_process(world, company)->aids;
    double lacking = 0;
    FOR_EACH (aid, aids) {
        double *amount = &world->stock.amount[stock_of(world, company, aid->good)];
        lacking = most(lacking, 1 - *amount / most(shifts * aid->amount, CRUMB));
        amount_add(amount, -shifts * aid->amount);
    }
    return 1 - lacking * world->rules->work.loss_without_aids;
}

static double shifts_with_inputs(World *world, Row company, double shifts)
{
    const ProcessRules *process = company_process(world, company);
    if (shifts > 0 && world->company.reason[company] == REASON_LACKS_INPUT)
        set_cause(&world->company, company, NO_CAUSE);
    FOR_EACH (input, &process->inputs) {
        Row stock = stock_of(world, company, input->good);
        if (world->stock.amount[stock] < shifts * input->amount) {
            shifts = world->stock.amount[stock] / input->amount;
            set_cause(&world->company, company,
                      (Cause){REASON_LACKS_INPUT, world->stock.rows.id[stock]});
        }
    }
    return shifts;
}

/* Returns how much of the effort there was work for. */
static double produce(World *world, Row row, double effort)
{
    CompanyTable *company = &world->company;
    const ProcessRules *process = company_process(world, row);
    double productivity = most(company_productivity(world, row), 0.01);
    double shifts = shifts_with_inputs(
        world, row,
        clamp(company->shifts_planned[row] - company->shifts_done[row], 0, effort * productivity));
    Harvest harvest = harvest_of(world, row);
    double yield = company->yield[row] * use_aids(world, row, shifts) * harvest.yield *
                   building_condition(world, company_building(world, row));
    if (harvest.cause.reason)
        set_cause(company, row, harvest.cause);

    FOR_EACH (input, &process->inputs)
        amount_add(&world->stock.amount[stock_of(world, row, input->good)],
                   -shifts * input->amount);
    FOR_EACH (output, &process->outputs) {
        amount_add(&world->stock.amount[stock_of(world, row, output->good)],
                   shifts * yield * output->amount);
        amount_add(&company->output_today[row], shifts * yield * output->amount);
    }
    amount_add(&company->shifts_done[row], shifts);
    amount_add(&company->effort_today[row], effort);
    amount_add(&world->world.output_cents[0], shifts * (yield * prices_of_outputs(world, process) -
                                                        prices_of_needs(world, process)));
    return shifts / productivity;
}

/* Returns the effort that is paid for. */
static double put_to_work(World *world, Row company, double effort)
{
    double busy = world->company.school[company] ? effort : produce(world, company, effort);
    int charge = law_percent(world, LAW_POLLUTION_CHARGE);
    if (charge)
        pay(world, TILL(company),
            TREASURY(building_district(world, company_building(world, company))),
            whole_cents(busy * pollution_charge_cents(world, company, charge)), MONEY_POLLUTION);
    return busy + (effort - busy) * world->rules->work.idle_pay;
}

static double less_walkout(const World *world, Row company, double share)
{
    return walkout_share(world) > 0 && company_makes_food(world, company)
               ? share * (1 - walkout_share(world))
               : share;
}

void work_shift(World *world, Row worker, double share)
{
    if (world->person.gateway[worker]) {
        pay_income(world, OUTSIDE, worker, whole_cents(share * job_beyond_pay_cents(world, worker)),
                   MONEY_WAGES);
        person_practise(world, worker, NO_ROW, share);
        return;
    }
    Row company = row_of(world, company, world->person.company[worker]);
    bool teaches = world->company.school[company];
    share = less_walkout(world, company, share);
    double paid = put_to_work(
        world, company, share * person_efficiency(world, worker, company_process(world, company)));
    pay_income(world,
               teaches ? TREASURY(building_district(world, company_building(world, company)))
                       : TILL(company),
               worker, whole_cents(paid * pay_per_shift_cents(world, worker, company)),
               teaches ? MONEY_TEACHERS : MONEY_WAGES);
    person_practise(world, worker, company, share);
}

void work_by_commuter(World *world, Row row, double share)
{
    CompanyTable *company = &world->company;
    /* That sum measures its own staff's absence. */
    double staffs_effort = company->effort_today[row];
    double paid =
        put_to_work(world, row, less_walkout(world, row, share) * company->commuter_effort[row]);
    company->effort_today[row] = staffs_effort;
    pay(world, TILL(row), OUTSIDE, whole_cents(paid * company->shift_pay_cents[row]),
        MONEY_COMMUTERS);
}

void work_credit_days_off(World *world, Slice slice)
{
    if (!world_has_weekends(world))
        return;
    FOR_SLICE (row, &world->person, slice) {
        if (has_job(world, row) && has_day_off(world, row))
            work_shift(world, row, 1 - world->person.missed_percent[row] / 100.0);
    }
}
