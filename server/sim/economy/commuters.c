#include "sim/economy/commuters.h"
#include "sim/economy/companies.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/people/biography.h"
#include "sim/people/person.h"
#include "sim/people/vocations.h"
#include "world/cars.h"

/* The chance that a day on which they could not get there costs them the job. */
#define DISMISSED_IF_ABSENT 0.5

/* A player does their own hiring, and work that takes training is left to the town's schools. */
static uint32_t commuters_sought(const World *world, Row company, uint32_t hands)
{
    if (!world->gateway.rows.count || hands < 2 || world->company.school[company] ||
        company_is_players(world, company) || company_process(world, company)->least_level ||
        !building_is_served(world, company_building(world, company)))
        return 0;
    Luck luck = luck_for(world_seed(world), "commuters", world->company.building[company], 0);
    double share = world->rules->outside.commuters * beyond_openness(world);
    return (uint32_t)least(share * hands + luck_share(&luck), hands - 1);
}

void company_want_hands(World *world, Row row, uint32_t hands, double effort)
{
    CompanyTable *company = &world->company;
    double room = most(company->commuters[row], (double)hands - company->staff[row]);
    company->commuters[row] = (uint32_t)least(commuters_sought(world, row, hands), room);
    company->commuter_effort[row] = company->commuters[row] ? effort : 0;
    company->staff_wanted[row] = hands - company->commuters[row];
}

static bool find_gateway(World *world, Row person)
{
    Luck luck = person_luck(world, person, "gateway to work");
    Row home = person_home(world, person),
        gateway = world->building.region[home] ? NO_ROW : gateway_draw(world, home, &luck);
    if (gateway == NO_ROW)
        return false;
    world->person.gateway[person] = (uint8_t)world->gateway.rows.id[gateway];
    world->person.commute_ticks[person] = world->person.delay_node[person] = 0;
    set_cause(&world->person, person, NO_CAUSE);
    return true;
}

static void replace_staff(World *world, Row company, Members staff)
{
    CompanyTable *table = &world->company;
    uint32_t sought = commuters_sought(world, company, (uint32_t)staff.count);
    double left = (double)staff.count, effort = 0;
    FOR_EACH (worker, &staff) {
        if (!befalls(world, *worker, "works beyond",
                     (sought - table->commuters[company]) / left--) ||
            world->building.region[person_home(world, *worker)] ||
            table->owner[company] == world->person.rows.id[*worker])
            continue;
        effort += ATTENDANCE * person_efficiency(world, *worker, company_process(world, company));
        company_release(world, *worker);
        find_gateway(world, *worker);
        table->commuters[company]++;
    }
    table->commuter_effort[company] = effort / most(table->commuters[company], 1);
    table->staff_wanted[company] =
        (uint32_t)most((double)table->staff_wanted[company] - table->commuters[company], 0);
}

void commuters_begin(World *world)
{
    Census staffs = census_by(world, world->person.company, &world->company.rows, WHOLE);
    FOR_ROWS (row, &world->company)
        replace_staff(world, row, census_members(&staffs, row));
    census_free(&staffs);
}

static double jobs_beyond(const World *world)
{
    double commuters = 0;
    FOR_ROWS (row, &world->company)
        commuters += world->company.commuters[row];
    return commuters * world->rules->outside.jobs_per_commuter;
}

double jobs_beyond_free(const World *world)
{
    return world->gateway.rows.count ? jobs_beyond(world) - residents_working_beyond(world) : 0;
}

/* Of those that take no training, or NO_ROW. */
static Row best_trade(const World *world, Row person)
{
    Row best = NO_ROW;
    double best_level = 0;
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        double level = process->least_level ? 0 : person_level(world, person, process);
        best = level > best_level ? row : best;
        best_level = most(level, best_level);
    }
    return best;
}

bool job_beyond_take(World *world, Row person)
{
    if (!may_drive(world, person) || !household_cars(world, person_household(world, person)))
        return false;
    Row trade = best_trade(world, person);
    if (trade == NO_ROW || !find_gateway(world, person))
        return false;
    world->person.trade[person] = trade + 1;
    biography_note(world, person, LIFE_HIRED, 0, JOB_BEYOND_NAME);
    return true;
}

void jobs_beyond_review(World *world, Slice slice)
{
    PersonTable *person = &world->person;
    double surplus = -jobs_beyond_free(world);
    double laid_off = surplus > 0 ? surplus / (surplus + jobs_beyond(world)) *
                                        share_per_day(world, world->rules->jobs.layoffs_per_year)
                                  : 0;
    FOR_SLICE (row, person, slice) {
        if (!person->gateway[row])
            continue;
        Cause cause = NO_CAUSE;
        if (!job_beyond(world, row).building && !find_gateway(world, row))
            cause = world->rules->port.open ? (Cause){REASON_CUT_OFF, person->home[row]}
                                            : (Cause){REASON_PORT_CLOSED, 0};
        else if (person->reason[row] && befalls(world, row, "absent beyond", DISMISSED_IF_ABSENT))
            cause = cause_of(person, row);
        else if (befalls(world, row, "laid off beyond", laid_off))
            cause = (Cause){REASON_STILL_LOOKING, 0};
        if (cause.reason || !is_of_working_age(world, row))
            company_dismiss(world, row, cause);
    }
}

double job_beyond_pay_cents(const World *world, Row person)
{
    return world->world.wage_cents[0] *
           earnings_at(world, person_level(world, person, person_trade(world, person)));
}
