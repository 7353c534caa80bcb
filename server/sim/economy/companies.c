#include "sim/economy/companies.h"
#include "common/text.h"
#include "sim/economy/economy.h"
#include "sim/people/biography.h"
#include "sim/people/names.h"
#include "sim/people/person.h"
#include "sim/people/schools.h"
#include "world/prices.h"

#define LAND_REACH_M 400.0
#define POOR_YIELD 0.8
#define PRICE_FOLLOWING 0.5
#define INVESTORS_SHARE 0.8

enum {
    TEACHING = 0 /* The rules' first process. */
};

static double land_yield(const World *world, Ground ground, Point at)
{
    if (ground == GROUND_ANY)
        return 1;
    IdList near = {0};
    grid_find(&world->area_grid, box_around(at, LAND_REACH_M), &near);
    bool suited = false;
    FOR_EACH (id, &near) {
        Row area = row_of(world, area, *id);
        suited = suited ||
                 (world->area.kind[area] == (ground == GROUND_FIELD ? AREA_FIELD : AREA_FOREST) &&
                  ring_distance(area_outline(world, area), (Segment){at, at}) <= LAND_REACH_M);
    }
    vec_free(&near);
    return suited ? 1 : POOR_YIELD;
}

static void open_stocks(World *world, Row company, const GoodList *goods)
{
    FOR_EACH (item, goods) {
        Row row = table_add(&world->stock.rows);
        world->stock.company[row] = world->company.rows.id[company];
        world->stock.good[row] = item->good + 1;
        world->stock.price_cents[row] = world->good.price_cents[item->good];
        map_set(&world->stock_ids, map_key(world->stock.company[row], item->good + 1),
                world->stock.rows.id[row]);
    }
}

static char *name_company(const World *world, const ProcessRules *process, Row building, Row owner,
                          Luck *luck)
{
    if (owner == NO_ROW && world->building.name[building].size)
        return text_format("%s", text_of(world, building, name, building));
    Name own = names_surname(luck);
    return text_format("%s %s", owner == NO_ROW ? own.text : person_surname(world, owner),
                       *process->title ? process->title : process->name);
}

Row company_open(World *world, Row process, Row building, Row owner)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    const WorkRules *work = &world->rules->work;
    CompanyTable *company = &world->company;
    Luck luck = luck_today(world, "company", world->building.rows.id[building]);
    char *name = name_company(world, rules, building, owner, &luck);

    Row row = table_add(&company->rows);
    company->name[row] = table_store_text(&company->rows, name);
    company->process[row] = process + 1;
    company->building[row] = world->building.rows.id[building];
    company->opened_day[row] = world_day(world);
    uint32_t quarters = (uint32_t)(work->latest_start - work->earliest_start) / 15 + 1;
    company->opens_min[row] = (uint16_t)(work->earliest_start + 15 * luck_below(&luck, quarters));
    company->pay[row] = company->quality[row] = company->method[row] = 1;
    company->management[row] = company->equipped[row] = 1;
    company->markup[row] = world->rules->economy.usual_markup;
    company->yield[row] = land_yield(world, rules->land, building_point(world, building));
    open_stocks(world, row, &rules->inputs);
    open_stocks(world, row, &rules->aids);
    open_stocks(world, row, &rules->outputs);
    company_set_prices(world, row);

    world->building.company[building] = company->rows.id[row];
    building_set_state(world, building, STATE_OPEN);
    if (owner != NO_ROW) {
        company->owner[row] = world->person.rows.id[owner];
        biography_note(world, owner, LIFE_FOUNDED_COMPANY, company->rows.id[row], name);
    }
    free(name);
    return row;
}

Row school_open(World *world, Row building, SchoolLevel level)
{
    SchoolTable *school = &world->school;
    Row company = company_open(world, TEACHING, building, NO_ROW), row = table_add(&school->rows);
    school->name[row] = table_store_text(&school->rows, text_of(world, company, name, company));
    school->building[row] = world->building.rows.id[building];
    school->company[row] = world->company.rows.id[company];
    world->company.school[company] = school->rows.id[row];
    school->level[row] = (uint8_t)level;
    school_set_level(world, row, level);
    return row;
}

int64_t company_repay(World *world, Row company, int64_t cents)
{
    int64_t repaid =
        (int64_t)clamp(INVESTORS_SHARE * (double)cents, 0, (double)world->world.invested_cents[0]);
    pay(world, TILL(company), OUTSIDE, repaid, MONEY_RETURNS);
    world->world.invested_cents[0] -= repaid;
    return cents - repaid;
}

/* What is left goes to the owner, and the district makes good what is owed. */
static void settle_books(World *world, Row company)
{
    int64_t cents = company_repay(world, company, world->company.cash_cents[company]);
    Row owner = find_of(world, person, world->company.owner[company]);
    Account district = TREASURY(building_district(world, company_building(world, company)));
    if (cents < 0)
        pay(world, district, TILL(company), -cents, MONEY_BAD_DEBTS);
    else if (owner != NO_ROW)
        pay(world, TILL(company), PURSE(person_household(world, owner)), cents, MONEY_CAPITAL);
    else
        pay(world, TILL(company), district, cents, MONEY_ESTATES);
}

static void record_closure(World *world, const Closure *closure)
{
    FormerCompanyTable *former = &world->former_company;
    Row row = table_add(&former->rows);
    former->company[row] = world->company.rows.id[closure->company];
    former->name[row] =
        table_store_text(&former->rows, text_of(world, company, name, closure->company));
    former->process[row] = world->company.process[closure->company];
    former->opened_day[row] = world->company.opened_day[closure->company];
    former->closed_day[row] = world_day(world);
    set_cause(former, row, closure->cause);
}

void companies_close(World *world, const Closure *closures, size_t count)
{
    if (count == 0)
        return;
    Map closing = {0};
    for (size_t i = 0; i < count; i++)
        map_set(&closing, world->company.rows.id[closures[i].company], 1);
    FOR_ROWS (row, &world->person) {
        if (world->person.company[row] && map_get(&closing, world->person.company[row]))
            company_dismiss(world, row,
                            (Cause){REASON_EMPLOYER_CLOSED, world->person.company[row]});
    }
    FOR_ROWS (row, &world->stock) {
        if (!map_get(&closing, world->stock.company[row]))
            continue;
        map_set(&world->stock_ids, map_key(world->stock.company[row], world->stock.good[row]), 0);
        table_remove(&world->stock.rows, row);
    }
    for (const Closure *closure = closures; closure < closures + count; closure++) {
        if (world->company.school[closure->company])
            school_remove(world, row_of(world, school, world->company.school[closure->company]));
        settle_books(world, closure->company);
        record_closure(world, closure);
        world->building.company[company_building(world, closure->company)] = 0;
        table_remove(&world->company.rows, closure->company);
    }
    map_free(&closing);
}

void company_hire(World *world, Row company, Row person)
{
    company_release(world, person);
    world->person.company[person] = world->company.rows.id[company];
    world->person.commute_ticks[person] = world->person.delay_node[person] = 0;
    if (++world->company.staff[company] >= world->company.staff_wanted[company] &&
        world->company.reason[company] == REASON_LACKS_STAFF)
        set_cause(&world->company, company, NO_CAUSE);
    set_cause(&world->person, person, NO_CAUSE);
    biography_note(world, person, LIFE_HIRED, world->company.rows.id[company],
                   text_of(world, company, name, company));
}

void company_release(World *world, Row person)
{
    Row company = find_of(world, company, world->person.company[person]);
    if (company == NO_ROW)
        return;
    world->company.staff[company]--;
    world->person.company[person] = world->person.commute_ticks[person] = 0;
    set_cause(&world->person, person, NO_CAUSE);
}

void company_dismiss(World *world, Row person, Cause cause)
{
    Row company = row_of(world, company, world->person.company[person]);
    bool retires = world->person.age[person] >= world->rules->work.until_years;
    biography_note(world, person, retires ? LIFE_RETIRED : LIFE_LOST_JOB,
                   world->company.rows.id[company], text_of(world, company, name, company));
    company_release(world, person);
    set_cause(&world->person, person, retires ? NO_CAUSE : cause);
}

uint32_t company_places(const World *world, Row company)
{
    return building_places(world, company_building(world, company));
}

static double cost_of(const World *world, Row company, const GoodList *goods)
{
    double cents = 0;
    FOR_EACH (item, goods)
        cents += item->amount * world->stock.price_cents[stock_of(world, company, item->good)];
    return cents;
}

double company_shift_cents(const World *world, Row company)
{
    const ProcessRules *process = company_process(world, company);
    return world->world.wage_cents[0] * world->company.pay[company] +
           cost_of(world, company, &process->inputs) + cost_of(world, company, &process->aids);
}

void company_set_prices(World *world, Row company)
{
    if (!economy_of(world)->has_prices)
        return;
    const GoodList *outputs = &company_process(world, company)->outputs;
    FOR_EACH (output, outputs) {
        double *price = &world->stock.price_cents[stock_of(world, company, output->good)];
        double waste = world->rules->good.items[output->good].spoils_per_day *
                       world->rules->economy.output_days;
        double fair =
            company_shift_cents(world, company) * (1 + waste) * world->company.markup[company] /
            ((double)outputs->count * output->amount * most(world->company.yield[company], 0.1));
        *price = clamp(*price + PRICE_FOLLOWING * (fair - *price), 1e-6, PRICE_MAX_CENTS);
    }
}
