#include "sim/economy/ownership.h"
#include "sim/economy/bank.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"
#include "sim/economy/methods.h"
#include "sim/economy/savings.h"
#include "sim/people/person.h"

/* The share of a firm's management that goes with its owner. */
#define OWNERS_PART 0.25
/* A resident who buys a firm pays this share of its price, and has it borrow the rest. */
#define DEPOSIT 0.3

enum {
    BUYERS_ASKED = 8,
    /* About how many residents hear that a player's firm is for sale. */
    BUYERS_TOLD = 2000,
};

/* Its sites follow at the end of the day's dealings. */
static void hand_over(World *world, Row head, Row person, CompanyEventKind how, int64_t cents)
{
    CompanyTable *company = &world->company;
    Luck luck = luck_today(world, "new owner", company->rows.id[head]);
    company_set_player(world, head, "");
    company->owner[head] = world->person.rows.id[person];
    company->management[head] +=
        OWNERS_PART * (management_draw(world, &luck) - company->management[head]);
    company_note(world, head, how, world->person.rows.id[person],
                 text_of(world, person, name, person), cents);
}

/* The most skilled who is not its owner, or NO_ROW. */
static Row best_worker(const World *world, Row company, Members staff)
{
    const ProcessRules *process = company_process(world, company);
    Row best = NO_ROW;
    FOR_EACH (worker, &staff) {
        if (world->person.rows.id[*worker] != world->company.owner[company] &&
            (best == NO_ROW ||
             person_level(world, *worker, process) > person_level(world, best, process)))
            best = *worker;
    }
    return best;
}

static void pass_to_sites(World *world)
{
    CompanyTable *company = &world->company;
    FOR_ROWS (row, company) {
        /* A firm that was bought brings its own sites. */
        while (company->parent[row] && company->parent[company_head(world, row)])
            company->parent[row] = company->parent[company_head(world, row)];
        company_set_player(world, row, text_of(world, company, player, company_head(world, row)));
        company->owner[row] = company->owner[company_head(world, row)];
    }
}

void firm_restructure(World *world, Row head)
{
    CompanyTable *company = &world->company;
    int64_t lost = company->debt_cents[head];
    bank_write_off(world, TILL(head), &company->debt_cents[head],
                   whole_cents((double)-company->means_cents[head]));
    company->means_cents[head] = company->bad_days[head] = 0;
    Census staffs = census_by(world, world->person.company, &company->rows, WHOLE);
    Row successor = best_worker(world, head, census_members(&staffs, head));
    census_free(&staffs);
    if (successor == NO_ROW)
        return;
    hand_over(world, head, successor, COMPANY_RESCUED, lost);
    pass_to_sites(world);
}

typedef struct {
    World *world;
    Census staffs;
    Members workers;               /* All of those. */
    Map heirs;                     /* By owner: the row of a grown child, plus one. */
    Rows heads[RULE_SECTIONS_MAX]; /* By process. */
} Dealings;

/* One who works in the firm comes first, and then the eldest. */
static void find_heirs(Dealings *dealings, const Map *owners)
{
    const World *world = dealings->world;
    const PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        const Id parents[] = {person->mother[row], person->father[row]};
        for (size_t i = 0; person->age[row] >= world->rules->work.from_years && i < 2; i++) {
            if (!parents[i] || !map_get(owners, (uint64_t)parents[i]))
                continue;
            Row employer = find_of(world, company, person->company[row]);
            if (!map_get(&dealings->heirs, (uint64_t)parents[i]) ||
                (employer != NO_ROW && world->company.owner[employer] == parents[i]))
                map_set(&dealings->heirs, (uint64_t)parents[i], row + 1);
        }
    }
}

void firm_pay_owner(World *world, Row head, Account buyer, int64_t cents)
{
    Row seller = find_of(world, person, world->company.owner[head]);
    if (company_is_players(world, head))
        pay(world, buyer, WALLET(company_entrepreneur(world, head)), cents, MONEY_TAKEOVERS);
    else if (seller == NO_ROW)
        pay(world, buyer, TREASURY(building_district(world, company_building(world, head))), cents,
            MONEY_ESTATES);
    else
        savings_deposit(
            world, seller,
            pay(world, buyer, PURSE(person_household(world, seller)), cents, MONEY_TAKEOVERS));
}

/* Whether a rival can pay, and makes more than the buyer so far, who may be NO_ROW. */
static bool outbids(const World *world, Row rival, Row buyer, Row head, int64_t price)
{
    const CompanyTable *company = &world->company;
    return !company->parent[rival] && company->staff[rival] > company->staff[head] &&
           company->profit_cents[rival] > (buyer == NO_ROW ? 0 : company->profit_cents[buyer]) &&
           firm_can_spend_cents(world, rival) >= (double)(price + company->debt_cents[head]);
}

static void sell_to_rival(World *world, Row head, Row buyer, int64_t price)
{
    CompanyTable *company = &world->company;
    firm_finance(world, buyer, (double)price);
    firm_pay_owner(world, head, TILL(buyer), price);
    company_join_firm(world, head, buyer);
    company->management[head] = (company->management[head] + company->management[buyer]) / 2;
    company_note(world, head, COMPANY_MERGED, company->rows.id[buyer],
                 text_of(world, company, name, buyer), price);
}

/* What they put down themselves. */
static double down_payment(const World *world, Row buyer, double price)
{
    return least(price, savings_spare_cents(world, buyer) / 2);
}

static int64_t resident_can_pay(const World *world, Row head, Row buyer, double price)
{
    return whole_cents(
        least(price, down_payment(world, buyer, price) + firm_can_spend_cents(world, head)));
}

static void sell_to_resident(World *world, Row head, Row buyer, int64_t price)
{
    double own = down_payment(world, buyer, (double)price);
    firm_finance(world, head, (double)price - own);
    savings_draw(world, buyer, TILL(head), whole_cents(own), MONEY_CAPITAL);
    firm_pay_owner(world, head, TILL(head), price);
    hand_over(world, head, buyer, COMPANY_SOLD, price);
}

Bid firm_best_bid(const World *world, Row head, double price)
{
    Bid bid = {NO_ROW, NO_ROW, whole_cents(price)};
    FOR_ROWS (row, &world->company) {
        if (world->company.process[row] == world->company.process[head] &&
            !company_is_players(world, row) && outbids(world, row, bid.rival, head, bid.cents))
            bid.rival = row;
    }
    if (bid.rival != NO_ROW)
        return bid;
    uint32_t stride = 1 + world->person.rows.count / BUYERS_TOLD;
    double richest = -1;
    FOR_ROWS (row, &world->person) {
        if ((world->person.rows.id[row] + world_day(world)) % stride == 0 &&
            is_of_working_age(world, row) && savings_spare_cents(world, row) > richest) {
            bid.resident = row;
            richest = savings_spare_cents(world, row);
        }
    }
    bid.cents = bid.resident == NO_ROW ? 0 : resident_can_pay(world, head, bid.resident, price);
    return bid;
}

void firm_sell(World *world, Row head, Bid bid)
{
    if (bid.rival != NO_ROW)
        sell_to_rival(world, head, bid.rival, bid.cents);
    else
        sell_to_resident(world, head, bid.resident, bid.cents);
    pass_to_sites(world);
}

/* The most profitable of a few larger rivals that can pay takes it on as a site. */
static bool merge(Dealings *dealings, Row head, Luck *luck)
{
    World *world = dealings->world;
    const Rows *rivals = &dealings->heads[world->company.process[head] - 1];
    int64_t price = whole_cents((double)world->company.worth_cents[head]);
    Row buyer = NO_ROW;
    for (int i = 0; i < BUYERS_ASKED; i++) {
        Row rival = rivals->items[luck_below(luck, (uint32_t)rivals->count)];
        if (outbids(world, rival, buyer, head, price))
            buyer = rival;
    }
    if (buyer != NO_ROW)
        sell_to_rival(world, head, buyer, price);
    return buyer != NO_ROW;
}

/* To the richest of a few workers, or else to its best worker for what they can pay. */
static bool sell(Dealings *dealings, Row head, Luck *luck)
{
    World *world = dealings->world;
    CompanyTable *company = &world->company;
    double price = most((double)company->worth_cents[head], 0), richest = DEPOSIT * price;
    Row buyer = best_worker(world, head, census_members(&dealings->staffs, head));
    bool staff_can_pay = buyer != NO_ROW && savings_spare_cents(world, buyer) >= richest;
    Members workers = dealings->workers;
    for (int i = 0; !staff_can_pay && workers.count && i < BUYERS_ASKED; i++) {
        Row row = workers.items[luck_below(luck, (uint32_t)workers.count)];
        if (savings_spare_cents(world, row) > richest) {
            buyer = row;
            richest = savings_spare_cents(world, row);
        }
    }
    if (buyer != NO_ROW)
        sell_to_resident(world, head, buyer, resident_can_pay(world, head, buyer, price));
    return buyer != NO_ROW;
}

static bool is_orphaned(const World *world, Row head)
{
    return find_of(world, person, world->company.owner[head]) == NO_ROW;
}

static void deal(Dealings *dealings, Row head)
{
    World *world = dealings->world;
    const CompanyTable *company = &world->company;
    Luck luck = luck_today(world, "succession", company->rows.id[head]);
    bool orphaned = is_orphaned(world, head), retires = owner_retires(world, head);
    Row heir = map_get(&dealings->heirs, (uint64_t)company->owner[head]) - 1;
    Row employer = heir == NO_ROW ? NO_ROW : find_of(world, company, world->person.company[heir]);
    bool heir_works_there = employer != NO_ROW && company_head(world, employer) == head;
    if (heir != NO_ROW && (orphaned || (retires && heir_works_there)))
        hand_over(world, head, heir, COMPANY_INHERITED, 0);
    else if (orphaned || (retires && heir == NO_ROW))
        (void)((luck_chance(&luck, 0.5) && merge(dealings, head, &luck)) ||
               sell(dealings, head, &luck));
    else if (company->staff[head] > SMALL_STAFF &&
             (double)company->profit_cents[head] <
                 company_costs_cents(world, head) *
                     world->process.margin[company->process[head] - 1] &&
             luck_chance(&luck, per_day(world, world->rules->firms.selling_per_year)))
        merge(dealings, head, &luck);
}

void firms_change_hands(World *world)
{
    const CompanyTable *company = &world->company;
    Dealings *dealings = memory_new(1, sizeof *dealings);
    dealings->world = world;
    Map owners = {0};
    FOR_ROWS (row, company) {
        if (company->school[row] || company->parent[row] || company_is_players(world, row))
            continue;
        vec_push(&dealings->heads[company->process[row] - 1], row);
        if (company->owner[row] && (is_orphaned(world, row) || owner_retires(world, row)))
            map_set(&owners, (uint64_t)company->owner[row], 1);
    }
    if (owners.count)
        find_heirs(dealings, &owners);
    dealings->staffs = census_by(world, world->person.company, &company->rows, WHOLE);
    dealings->workers = (Members){dealings->staffs.rows, dealings->staffs.first[company->rows.end]};
    for (size_t process = 0; process < RULE_SECTIONS_MAX; process++) {
        FOR_EACH (head, &dealings->heads[process])
            deal(dealings, *head);
        vec_free(&dealings->heads[process]);
    }
    pass_to_sites(world);
    census_free(&dealings->staffs);
    map_free(&dealings->heirs);
    map_free(&owners);
    free(dealings);
}
