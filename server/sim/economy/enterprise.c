#include "sim/economy/enterprise.h"
#include "sim/economy/labour.h"
#include "sim/economy/planning.h"
#include "sim/economy/port.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"

/* A trade whose companies are fuller than this has room for another. */
#define CROWDED 0.8
#define SALE_PRICE 0.8
#define START_DAYS 4.0

enum {
    BUYERS_MAX = 8,
    FOUNDERS_ASKED = 12,
    FOUNDING_FROM_YEARS = 22,
    FOUNDING_UNTIL_YEARS = 55,
};

/* The best of the staff takes over. */
static void find_successors(World *world, const Map *orphaned)
{
    CompanyTable *company = &world->company;
    FOR_ROWS (row, &world->person) {
        if (!world->person.company[row] || !map_get(orphaned, world->person.company[row]))
            continue;
        Row own = row_of(world, company, world->person.company[row]);
        Row rival = find_of(world, person, company->owner[own]);
        const ProcessRules *process = company_process(world, own);
        if (rival == NO_ROW || world->person.company[rival] != world->person.company[row] ||
            person_level(world, row, process) > person_level(world, rival, process))
            company->owner[own] = world->person.rows.id[row];
    }
}

static void sell_off(World *world, Row seller, Row buyer, const GoodList *goods, double share)
{
    FOR_EACH (item, goods) {
        Row from = stock_of(world, seller, item->good);
        double amount = world->stock.amount[from] * share;
        amount_add(&world->stock.amount[from], -amount);
        amount_add(&world->stock.amount[stock_of(world, buyer, item->good)], amount);
        pay(world, TILL(buyer), TILL(seller),
            whole_cents(amount * world->stock.price_cents[from] * SALE_PRICE), MONEY_SUPPLIES);
    }
}

/* Some rivals buy its stock, and plan for its customers. */
static void pass_on_custom(World *world, Row closing)
{
    Rows rivals = {0};
    for (Row step = 1; step < world->company.rows.end && rivals.count < BUYERS_MAX; step++) {
        Row row = (closing + step) % world->company.rows.end;
        if (world->company.rows.id[row] &&
            world->company.process[row] == world->company.process[closing] &&
            building_is_served(world, company_building(world, row)))
            vec_push(&rivals, row);
    }
    const ProcessRules *process = company_process(world, closing);
    for (size_t i = 0; i < rivals.count; i++) {
        Row *rival = &rivals.items[i];
        sell_off(world, closing, *rival, &process->inputs, 1 / (double)(rivals.count - i));
        sell_off(world, closing, *rival, &process->outputs, 1 / (double)(rivals.count - i));
        FOR_EACH (output, &company_process(world, closing)->outputs)
            amount_add(&world->stock.demand[stock_of(world, *rival, output->good)],
                       world->stock.demand[stock_of(world, closing, output->good)] /
                           (double)rivals.count);
    }
    vec_free(&rivals);
}

void enterprise_close(World *world, Slice slice)
{
    const CompanyTable *company = &world->company;
    const EconomyRules *rules = &world->rules->economy;
    uint32_t rivals[RULE_SECTIONS_MAX] = {0};
    double spare[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, company) {
        rivals[company->process[row] - 1] +=
            building_is_served(world, company_building(world, row));
        spare[company->process[row] - 1] +=
            (double)company_places(world, row) - company->staff[row];
    }

    VEC(Closure) closures = {0};
    Map orphaned = {0};
    FOR_SLICE (row, company, slice) {
        if (company->school[row])
            continue;
        Row owner = find_of(world, person, company->owner[row]);
        bool served = building_is_served(world, company_building(world, row));
        Luck luck =
            luck_for(world_seed(world), "succession", company->building[row], world_day(world));
        uint32_t *others = &rivals[company->process[row] - 1];
        Cause cause = NO_CAUSE;
        if (company->bad_days[row] >= (uint32_t)rules->patience_days * (served ? 1 : 2))
            cause = company->cash_cents[row] < 0 && served ? (Cause){REASON_NO_CASH, 0}
                    : company->reason[row]                 ? cause_of(company, row)
                                                           : (Cause){REASON_FEW_ORDERS, 0};
        else if (owner != NO_ROW && world->person.age[owner] < world->rules->work.until_years)
            continue;
        else if (*others > 1 &&
                 spare[company->process[row] - 1] >= company_places(world, row) * 0.75 &&
                 company->staff[row] && luck_chance(&luck, rules->winding_up))
            cause = (Cause){REASON_OWNER_RETIRED, 0};
        else
            map_set(&orphaned, company->rows.id[row], 1);
        if (cause.reason) {
            vec_push(&closures, (Closure){row, cause});
            *others -= served;
        }
    }
    FOR_EACH (closure, &closures) {
        if (building_is_served(world, company_building(world, closure->company)))
            pass_on_custom(world, closure->company);
    }
    if (orphaned.count)
        find_successors(world, &orphaned);
    companies_close(world, closures.items, closures.count);
    world->world.closed[0] += (uint32_t)closures.count;
    vec_free(&closures);
    map_free(&orphaned);
}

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
} Survey;

static void survey_town(Survey *survey)
{
    const World *world = survey->world;
    const CompanyTable *company = &world->company;
    labour_find_food_chains(world->rules, survey->feeds);
    FOR_ROWS (row, company) {
        Trade *trade = &survey->trades[company->process[row] - 1];
        trade->companies++;
        trade->places += company_places(world, row);
        trade->hands += company->staff_wanted[row];
        trade->starved += company->reason[row] == REASON_LACKS_INPUT ||
                          company->staff[row] + 2 < 0.85 * company->staff_wanted[row];
        FOR_EACH (output, &company_process(world, row)->outputs)
            survey->makers[output->good]++;
    }
    FOR_ROWS (row, &world->building) {
        BuildingKind kind = world->building.kind[row];
        if (building_is_home(world, row) || world->building.company[row])
            continue;
        if (!building_is_served(world, row)) {
            if (world->building.cut_by[row])
                survey->cut_off[kind] = world->building.rows.id[row];
        } else if (world->building.state[row] == STATE_SITE)
            survey->sites[kind]++;
        else
            vacancies_offer(&survey->premises[kind], world, row, row, 1);
    }
    FOR_ROWS (row, &world->person) {
        if (world->person.age[row] >= FOUNDING_FROM_YEARS &&
            world->person.age[row] < FOUNDING_UNTIL_YEARS && is_of_working_age(world, row) &&
            !is_pupil(world, row) && !world->building.region[person_home(world, row)])
            vec_push(&survey->founders, row);
    }
}

/* How many workers more the demand for a process's goods would keep busy than its companies hold.
 */
static double hands_lacking(const Survey *survey, Row process)
{
    const World *world = survey->world;
    const Trade *trade = &survey->trades[process];
    if (trade->companies) {
        bool alone =
            survey->feeds[process] && trade->companies == 1 && trade->hands >= RIVALS_FROM_JOBS;
        return trade->starved * 2 > trade->companies
                   ? 0
                   : most(trade->hands / CROWDED - trade->places, alone ? trade->hands / 2.0 : 0);
    }
    double shifts = 0;
    FOR_EACH (output, &world->rules->process.items[process].outputs)
        shifts = most(shifts, world->good.demand[output->good] / output->amount /
                                  (survey->makers[output->good] + 1));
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

static Row choose_founder(const Survey *survey, const ProcessRules *process, Luck *luck)
{
    const World *world = survey->world;
    Row best = NO_ROW;
    double best_score = -1;
    for (int i = 0; survey->founders.count && i < FOUNDERS_ASKED; i++) {
        Row row = survey->founders.items[luck_below(luck, (uint32_t)survey->founders.count)];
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
    int64_t lent = has_money(world) ? whole_cents(needed - (double)own) : 0;
    pay(world, OUTSIDE, TILL(company), lent, MONEY_INVESTMENT);
    world->world.invested_cents[0] += lent;
}

static void start_company(Survey *survey, Row process, Row founder, double hands)
{
    World *world = survey->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    Row building = vacancies_take(&survey->premises[rules->building],
                                  building_point(world, person_home(world, founder)), 1);
    Row company = company_open(world, process, building, founder);
    hands = least(hands, company_places(world, company) * CROWDED / 2);
    FOR_EACH (output, &rules->outputs) {
        world->stock.demand[stock_of(world, company, output->good)] =
            least(hands * USUAL_EFFICIENCY * output->amount, AMOUNT_MAX);
        survey->makers[output->good]++;
    }
    company_plan_work(world, company, USUAL_EFFICIENCY);
    raise_capital(world, company, founder);
    company_hire(world, company, founder);

    Trade *trade = &survey->trades[process];
    trade->companies++;
    trade->places += company_places(world, company);
}

/* Founds companies until the trade has enough, or says why not. */
static Cause expand_trade(Survey *survey, Row process)
{
    World *world = survey->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    Luck luck = luck_for(world_seed(world), "enterprise", process, world_day(world));
    for (double hands; (hands = hands_lacking(survey, process)) > 0; world->world.opened[0]++) {
        Row missing = missing_supply(world, rules, 2);
        if (missing != NO_ROW)
            return (Cause){REASON_LACKS_SUPPLY, missing + 1};
        if (!survey->premises[rules->building].free) {
            survey->lacking[rules->building] +=
                (uint32_t)least(ceil(hands / world->rules->work.largest_company), 1000);
            Id cut_off = survey->cut_off[rules->building];
            return cut_off ? (Cause){REASON_CUT_OFF, cut_off}
                           : (Cause){REASON_NO_PREMISES, process + 1};
        }
        Row founder = choose_founder(survey, rules, &luck);
        if (founder == NO_ROW)
            return (Cause){REASON_NO_FOUNDER, process + 1};
        start_company(survey, process, founder,
                      most(hands, least(survey->trades[process].hands / 4.0, 8)));
    }
    return NO_CAUSE;
}

void enterprise_found(World *world)
{
    Survey *survey = memory_new(1, sizeof *survey);
    survey->world = world;
    survey_town(survey);
    bool used[BUILDING_KINDS] = {0};
    /* Food has the first choice of premises. */
    for (int feeds = 1; feeds >= 0; feeds--) {
        FOR_ROWS (process, &world->process) {
            const ProcessRules *rules = &world->rules->process.items[process];
            if (survey->feeds[process] != feeds || rules->building == BUILDING_SCHOOL)
                continue;
            used[rules->building] = world->person.rows.count > 0;
            Cause cause = expand_trade(survey, process);
            FOR_EACH (output, &rules->outputs)
                set_cause(&world->good, output->good, cause);
        }
    }
    /* One building to spare of each kind lets the next company start at once. */
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        double wanted =
            survey->lacking[kind] + (kind != BUILDING_CLINIC && !survey->premises[kind].free);
        if (used[kind])
            world->demand.wanted[kind] = (uint32_t)most(wanted - survey->sites[kind], 0);
        vacancies_free(&survey->premises[kind]);
    }
    vec_free(&survey->founders);
    free(survey);
}
