/* Founding; winding_up.c has the closing. */
#include "sim/economy/enterprise.h"
#include "sim/economy/aid.h"
#include "sim/economy/bank.h"
#include "sim/economy/expansion.h"
#include "sim/economy/finance.h"
#include "sim/economy/labour.h"
#include "sim/economy/methods.h"
#include "sim/economy/planning.h"
#include "sim/economy/port.h"
#include "sim/economy/pricing.h"
#include "sim/economy/savings.h"
#include "sim/economy/siting.h"
#include "sim/people/person.h"

/* A trade whose companies are fuller than this has room for another. */
#define CROWDED 0.9

enum {
    FOUNDERS_ASKED = 12,
    FOUNDING_FROM_YEARS = 22,
    FOUNDING_UNTIL_YEARS = 55,
    FIRST_STAFF_MAX = 12,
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
    Rows founders, skilled[RULE_SECTIONS_MAX]; /* The second, by process that needs a level. */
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
        trade->hands += company_hands_wanted(world, row);
        trade->starved += company->reason[row] == REASON_LACKS_INPUT ||
                          company->staff[row] + 2 < 0.85 * company->staff_wanted[row];
        FOR_EACH (output, &company_process(world, row)->outputs)
            prospects->makers[output->good]++;
    }
    FOR_ROWS (row, &world->building) {
        BuildingKind kind = building_use(world, row);
        if (building_is_home(world, row) || world->building.company[row] ||
            world->building.state[row] == STATE_BURNT)
            continue;
        if (!building_is_served(world, row)) {
            if (world->building.cut_by[row])
                prospects->cut_off[kind] = world->building.rows.id[row];
        } else if (world->building.state[row] == STATE_SITE)
            prospects->sites[kind]++;
        else
            vacancies_offer(&prospects->premises[kind], world, row, row, 1);
    }
}

static void gather_founders(Prospects *prospects)
{
    const World *world = prospects->world;
    Rows exacting = {0};
    FOR_ROWS (process, &world->process) {
        if (world->rules->process.items[process].least_level)
            vec_push(&exacting, process);
    }
    FOR_ROWS (row, &world->person) {
        if (!is_of_working_age(world, row) || is_pupil(world, row))
            continue;
        bool reachable = !world->building.region[person_home(world, row)];
        if (reachable && world->person.age[row] >= FOUNDING_FROM_YEARS &&
            world->person.age[row] < FOUNDING_UNTIL_YEARS)
            vec_push(&prospects->founders, row);
        FOR_EACH (process, &exacting) {
            if (reachable && person_qualifies(world, row, &world->rules->process.items[*process]))
                vec_push(&prospects->skilled[*process], row);
        }
    }
    vec_free(&exacting);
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
        if (!good_is_available(world, input->good))
            return input->good;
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

/* Whether they work in a company of their own. */
static bool is_proprietor(const World *world, Row person)
{
    Row employer = find_of(world, company, world->person.company[person]);
    return employer != NO_ROW && world->company.owner[employer] == world->person.rows.id[person];
}

static Row choose_founder(const Prospects *prospects, Row process, Luck *luck)
{
    const World *world = prospects->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    const Rows *pool = rules->least_level ? &prospects->skilled[process] : &prospects->founders;
    Row best = NO_ROW;
    double best_score = -1;
    for (int i = 0; pool->count && i < FOUNDERS_ASKED; i++) {
        Row row = pool->items[luck_below(luck, (uint32_t)pool->count)];
        double score = person_level(world, row, rules) + (has_job(world, row) ? 0 : 40);
        if (score > best_score && !is_proprietor(world, row)) {
            best = row;
            best_score = score;
        }
    }
    return best;
}

void enterprise_begin(World *world, Row company, double shifts)
{
    world->company.custom[company] = least(shifts, AMOUNT_MAX);
    FOR_EACH (output, &company_process(world, company)->outputs)
        world->stock.demand[stock_of(world, company, output->good)] =
            least(shifts * output->amount, AMOUNT_MAX);
    company_plan_work(world, company, USUAL_EFFICIENCY);
}

/* From the founder's savings, and the rest from the bank. */
static void raise_capital(World *world, Row company, Row founder)
{
    double needed = company_reserve_cents(world, company);
    double own = least(needed, savings_spare_cents(world, founder) / 2);
    savings_draw(world, founder, TILL(company), whole_cents(own), MONEY_CAPITAL);
    bank_lend(world, TILL(company), &world->company.debt_cents[company], whole_cents(needed - own));
}

static void start_company_in(Prospects *prospects, Row process, Row founder, double hands,
                             Row building)
{
    World *world = prospects->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    Row company = company_open(world, process, building, founder);
    company_hire(world, company, founder);
    company_appraise_staff(world, company, (Members){&founder, 1});
    company_set_prices(world, company, 1);
    hands = least(hands, least(company_places(world, company) / 2.0, FIRST_STAFF_MAX));
    enterprise_begin(world, company, hands * USUAL_EFFICIENCY);
    raise_capital(world, company, founder);
    FOR_EACH (output, &rules->outputs)
        prospects->makers[output->good]++;

    Trade *trade = &prospects->trades[process];
    trade->companies++;
    trade->places += company_places(world, company);
    world->world.opened[0]++;
}

static void start_company(Prospects *prospects, Row process, Row founder, double hands)
{
    const World *world = prospects->world;
    Vacancies *premises = &prospects->premises[world->rules->process.items[process].building];
    start_company_in(prospects, process, founder, hands,
                     premises_choose(world, premises, process,
                                     building_point(world, person_home(world, founder))));
}

/* Some set up on their own in the trade that they know, and more of them where it pays. */
static void start_up(Prospects *prospects)
{
    World *world = prospects->world;
    const Rows *founders = &prospects->founders;
    Luck luck = luck_today(world, "startups", 0);
    double usual = most(world->rules->economy.usual_markup - 1, 0.01);
    double due =
        2 * (double)founders->count * per_day(world, world->rules->firms.startups_per_year);
    for (uint32_t tries = (uint32_t)(due + luck_share(&luck)); tries > 0; tries--) {
        Row founder = founders->items[luck_below(&luck, (uint32_t)founders->count)];
        Row process = find_of(world, process, world->person.trade[founder]);
        if (process == NO_ROW || !prospects->trades[process].companies ||
            is_proprietor(world, founder))
            continue;
        const ProcessRules *rules = &world->rules->process.items[process];
        if (rules->building == BUILDING_SCHOOL || !person_qualifies(world, founder, rules) ||
            !luck_chance(&luck, world->process.margin[process] / usual / 2))
            continue;
        if (prospects->premises[rules->building].free)
            start_company(prospects, process, founder, 1 + luck_below(&luck, SMALL_STAFF));
        else
            prospects->lacking[rules->building]++;
    }
}

/* What keeps anybody from starting in a trade, wherever they are; or NO_CAUSE. */
static Cause trade_obstacle(const Prospects *prospects, Row process)
{
    const ProcessRules *rules = &prospects->world->rules->process.items[process];
    if (prospects->skilled[process].count < SKILLED_FROM && rules->least_level)
        return (Cause){REASON_LACKS_SKILL, process + 1};
    Row missing = missing_supply(prospects->world, rules, 2);
    return missing == NO_ROW ? NO_CAUSE : (Cause){REASON_LACKS_SUPPLY, missing + 1};
}

/* Has a resident open a company for a tender, or says why none does. */
static Cause answer_tender(Prospects *prospects, Row aid)
{
    World *world = prospects->world;
    Row district = district_row(world->aid.district[aid]), process = world->aid.process[aid] - 1;
    BuildingKind kind = world->rules->process.items[process].building;
    Cause obstacle = trade_obstacle(prospects, process);
    if (obstacle.reason || district_company(world, district, process) != NO_ROW)
        return obstacle;
    Luck luck = luck_today(world, "tender", world->aid.rows.id[aid]);
    double lure = tender_lure(world, (double)world->aid.bounty_cents[aid]);
    if (!luck_chance(&luck, per_day(world, lure)))
        return (Cause){REASON_LOW_BOUNTY, 0};
    Row founder = choose_founder(prospects, process, &luck);
    if (founder == NO_ROW)
        return (Cause){REASON_NO_FOUNDER, process + 1};
    Row building = premises_take_in(world, &prospects->premises[kind], district);
    if (building == NO_ROW) {
        prospects->lacking[kind]++;
        return (Cause){REASON_NO_LOCAL_PREMISES, process + 1};
    }
    start_company_in(prospects, process, founder, SMALL_STAFF, building);
    return NO_CAUSE;
}

/* Founds companies until the trade has enough, or says why not. */
static Cause expand_trade(Prospects *prospects, Row process)
{
    World *world = prospects->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    Luck luck = luck_today(world, "enterprise", process);
    for (double hands; (hands = hands_lacking(prospects, process)) > 0;) {
        /* A town does not wait for its food, nor for the first company of a trade. */
        if (prospects->trades[process].companies && !prospects->feeds[process] &&
            !luck_chance(&luck, per_day(world, 1)))
            break;
        Cause obstacle = trade_obstacle(prospects, process);
        if (obstacle.reason)
            return obstacle;
        if (!prospects->premises[rules->building].free) {
            prospects->lacking[rules->building] +=
                (uint32_t)least(ceil(hands / land_usual_places(world, rules->building)), 1000);
            Id cut_off = prospects->cut_off[rules->building];
            return cut_off ? (Cause){REASON_CUT_OFF, cut_off}
                           : (Cause){REASON_NO_PREMISES, process + 1};
        }
        Row founder = choose_founder(prospects, process, &luck);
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
    gather_founders(prospects);
    FOR_ROWS (aid, &world->aid) {
        if (world->aid.bounty_cents[aid])
            set_cause(&world->aid, aid, answer_tender(prospects, aid));
    }
    bool used[BUILDING_KINDS] = {0};
    /* Food has the first choice of premises. */
    for (int feeds = 1; feeds >= 0; feeds--) {
        FOR_ROWS (process, &world->process) {
            const ProcessRules *rules = &world->rules->process.items[process];
            if (prospects->feeds[process] != feeds || rules->building == BUILDING_SCHOOL)
                continue;
            used[rules->building] = world->person.rows.count > 0;
            Cause cause = expand_trade(prospects, process);
            set_cause(&world->process, process, cause);
            FOR_EACH (output, &rules->outputs)
                set_cause(&world->good, output->good, cause);
        }
    }
    companies_relocate(world, prospects->premises, prospects->lacking);
    companies_expand(world, prospects->premises, prospects->lacking);
    start_up(prospects);
    /* One building to spare of each kind lets the next company start at once. */
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        double wanted =
            prospects->lacking[kind] + (kind != BUILDING_CLINIC && !prospects->premises[kind].free);
        if (used[kind])
            world->demand.wanted[kind] = (uint32_t)most(wanted - prospects->sites[kind], 0);
        vacancies_free(&prospects->premises[kind]);
    }
    FOR_ROWS (process, &world->process)
        vec_free(&prospects->skilled[process]);
    vec_free(&prospects->founders);
    free(prospects);
}
