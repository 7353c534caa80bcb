/* Founding; winding_up.c has the closing. */
#include "sim/economy/enterprise.h"
#include "sim/economy/labour.h"
#include "sim/economy/planning.h"
#include "sim/economy/port.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"

/* A trade whose companies are fuller than this has room for another. */
#define CROWDED 0.8
#define START_DAYS 4.0

enum {
    FOUNDERS_ASKED = 12,
    FOUNDING_FROM_YEARS = 22,
    FOUNDING_UNTIL_YEARS = 55,
};

typedef struct {
    uint32_t companies, places, hands; /* `hands` are those wanted. */
    uint32_t starved; /* Companies that lack an input, or the staff that they want. */
} Trade;

typedef struct {
    World *world;
    Trade trades[RULE_SECTIONS_MAX];
    bool feeds[RULE_SECTIONS_MAX];
    uint32_t makers[RULE_SECTIONS_MAX]; /* By good. */
    Vacancies premises[BUILDING_KINDS];
    uint32_t sites[BUILDING_KINDS], lacking[BUILDING_KINDS];
    Id cut_off[BUILDING_KINDS]; /* Empty premises that somebody's deed put out of reach. */
    Rows founders;
} Prospects;

static void gather_prospects(Prospects *prospects)
{
    const World *world = prospects->world;
    const CompanyTable *company = &world->company;
    labour_find_food_chains(world->rules, prospects->feeds);
    FOR_ROWS (row, company) {
        Trade *trade = &prospects->trades[company->process[row] - 1];
        trade->companies++;
        trade->places += company_places(world, row);
        trade->hands += company->staff_wanted[row];
        trade->starved += company->reason[row] == REASON_LACKS_INPUT ||
                          company->staff[row] + 2 < 0.85 * company->staff_wanted[row];
        FOR_EACH (output, &company_process(world, row)->outputs)
            prospects->makers[output->good]++;
    }
    FOR_ROWS (row, &world->building) {
        BuildingKind kind = world->building.kind[row];
        if (building_is_home(world, row) || world->building.company[row])
            continue;
        if (!building_is_served(world, row)) {
            if (world->building.cut_by[row])
                prospects->cut_off[kind] = world->building.rows.id[row];
        } else if (world->building.state[row] == STATE_SITE)
            prospects->sites[kind]++;
        else
            vacancies_offer(&prospects->premises[kind], world, row, row, 1);
    }
    FOR_ROWS (row, &world->person) {
        if (world->person.age[row] >= FOUNDING_FROM_YEARS &&
            world->person.age[row] < FOUNDING_UNTIL_YEARS && is_of_working_age(world, row) &&
            !is_pupil(world, row) && !world->building.region[person_home(world, row)])
            vec_push(&prospects->founders, row);
    }
}

/* How many workers more the demand for a process's goods would keep busy than its companies hold.
 */
static double hands_lacking(const Prospects *prospects, Row process)
{
    const World *world = prospects->world;
    const Trade *trade = &prospects->trades[process];
    if (trade->companies) {
        bool alone =
            prospects->feeds[process] && trade->companies == 1 && trade->hands >= RIVALS_FROM_JOBS;
        return trade->starved * 2 > trade->companies
                   ? 0
                   : most(trade->hands / CROWDED - trade->places, alone ? trade->hands / 2.0 : 0);
    }
    double shifts = 0;
    FOR_EACH (output, &world->rules->process.items[process].outputs)
        shifts = most(shifts, world->good.demand[output->good] / output->amount /
                                  (prospects->makers[output->good] + 1));
    return shifts < 0.15 ? 0 : shifts / USUAL_EFFICIENCY;
}

/* An input that can be had neither from the port nor, even in time, from the town; or NO_ROW. */
static Row missing_supply(const World *world, const ProcessRules *process, int depth)
{
    FOR_EACH (input, &process->inputs) {
        if (port_building(world) != NO_ROW)
            continue;
        bool makeable = false;
        FOR_EACH (maker, &world->rules->process) {
            FOR_EACH (output, &maker->outputs)
                makeable =
                    makeable || (output->good == input->good &&
                                 (depth == 0 || missing_supply(world, maker, depth - 1) == NO_ROW));
        }
        if (!makeable)
            return input->good;
    }
    return NO_ROW;
}

static Row choose_founder(const Prospects *prospects, const ProcessRules *process, Luck *luck)
{
    const World *world = prospects->world;
    Row best = NO_ROW;
    double best_score = -1;
    for (int i = 0; prospects->founders.count && i < FOUNDERS_ASKED; i++) {
        Row row = prospects->founders.items[luck_below(luck, (uint32_t)prospects->founders.count)];
        Row employer = find_of(world, company, world->person.company[row]);
        if (employer != NO_ROW && world->company.owner[employer] == world->person.rows.id[row])
            continue;
        double score = person_level(world, row, process) + (employer == NO_ROW ? 40 : 0);
        if (score > best_score) {
            best = row;
            best_score = score;
        }
    }
    return best;
}

/* From the founder's savings, and the rest from an investor outside. */
static void raise_capital(World *world, Row company, Row founder)
{
    double needed =
        START_DAYS * world->company.shifts_planned[company] * company_shift_cents(world, company);
    Account purse = PURSE(person_household(world, founder));
    int64_t own = whole_cents(least(needed, funds(world, purse) / 2));
    pay(world, purse, TILL(company), own, MONEY_CAPITAL);
    world->world.invested_cents[0] +=
        pay(world, OUTSIDE, TILL(company), whole_cents(needed - (double)own), MONEY_INVESTMENT);
}

static void start_company(Prospects *prospects, Row process, Row founder, double hands)
{
    World *world = prospects->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    Row building = vacancies_take(&prospects->premises[rules->building],
                                  building_point(world, person_home(world, founder)), 1);
    Row company = company_open(world, process, building, founder);
    hands = least(hands, company_places(world, company) * CROWDED / 2);
    FOR_EACH (output, &rules->outputs) {
        world->stock.demand[stock_of(world, company, output->good)] =
            least(hands * USUAL_EFFICIENCY * output->amount, AMOUNT_MAX);
        prospects->makers[output->good]++;
    }
    company_plan_work(world, company, USUAL_EFFICIENCY);
    raise_capital(world, company, founder);
    company_hire(world, company, founder);

    Trade *trade = &prospects->trades[process];
    trade->companies++;
    trade->places += company_places(world, company);
}

/* Founds companies until the trade has enough, or says why not. */
static Cause expand_trade(Prospects *prospects, Row process)
{
    World *world = prospects->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    Luck luck = luck_today(world, "enterprise", process);
    for (double hands; (hands = hands_lacking(prospects, process)) > 0; world->world.opened[0]++) {
        Row missing = missing_supply(world, rules, 2);
        if (missing != NO_ROW)
            return (Cause){REASON_LACKS_SUPPLY, missing + 1};
        if (!prospects->premises[rules->building].free) {
            prospects->lacking[rules->building] +=
                (uint32_t)least(ceil(hands / world->rules->work.largest_company), 1000);
            Id cut_off = prospects->cut_off[rules->building];
            return cut_off ? (Cause){REASON_CUT_OFF, cut_off}
                           : (Cause){REASON_NO_PREMISES, process + 1};
        }
        Row founder = choose_founder(prospects, rules, &luck);
        if (founder != NO_ROW && !person_qualifies(world, founder, rules))
            return (Cause){REASON_LACKS_SKILL, process + 1};
        if (founder == NO_ROW)
            return (Cause){REASON_NO_FOUNDER, process + 1};
        start_company(prospects, process, founder,
                      most(hands, least(prospects->trades[process].hands / 4.0, 8)));
    }
    return NO_CAUSE;
}

void enterprise_found(World *world)
{
    Prospects *prospects = memory_new(1, sizeof *prospects);
    prospects->world = world;
    gather_prospects(prospects);
    bool used[BUILDING_KINDS] = {0};
    /* Food has the first choice of premises. */
    for (int feeds = 1; feeds >= 0; feeds--) {
        FOR_ROWS (process, &world->process) {
            const ProcessRules *rules = &world->rules->process.items[process];
            if (prospects->feeds[process] != feeds || rules->building == BUILDING_SCHOOL)
                continue;
            used[rules->building] = world->person.rows.count > 0;
            Cause cause = expand_trade(prospects, process);
            FOR_EACH (output, &rules->outputs)
                set_cause(&world->good, output->good, cause);
        }
    }
    /* One building to spare of each kind lets the next company start at once. */
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        double wanted =
            prospects->lacking[kind] + (kind != BUILDING_CLINIC && !prospects->premises[kind].free);
        if (used[kind])
            world->demand.wanted[kind] = (uint32_t)most(wanted - prospects->sites[kind], 0);
        vacancies_free(&prospects->premises[kind]);
    }
    vec_free(&prospects->founders);
    free(prospects);
}
