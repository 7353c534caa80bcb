#include "sim/economy/companies.h"
#include "common/text.h"
#include "sim/economy/economy.h"
#include "sim/economy/investing.h"
#include "sim/economy/methods.h"
#include "sim/economy/pay.h"
#include "sim/economy/pricing.h"
#include "sim/people/biography.h"
#include "sim/people/names.h"
#include "sim/people/person.h"
#include "sim/people/schools.h"
#include "world/prices.h"
#include <string.h>

#define LAND_REACH_M 400.0
#define POOR_YIELD 0.8

enum {
    TEACHING = 0 /* The rules' first process. */
};

double land_yield(const World *world, Ground ground, Point at)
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

static const char *title_of(const ProcessRules *process)
{
    return *process->title ? process->title : process->name;
}

static char *name_company(const World *world, const ProcessRules *process, Row owner, Luck *luck)
{
    Name own = names_surname(luck);
    return text_format("%s %s", owner == NO_ROW ? own.text : person_surname(world, owner),
                       title_of(process));
}

static void occupy(World *world, Row row, Row building)
{
    world->company.building[row] = world->building.rows.id[building];
    world->company.yield[row] =
        land_yield(world, company_process(world, row)->land, building_point(world, building));
    world->building.company[building] = world->company.rows.id[row];
    building_set_state(world, building, STATE_OPEN);
}

/* Takes the name. */
static Row add_company(World *world, Row process, Row building, char *name, Luck *luck)
{
    const WorkRules *work = &world->rules->work;
    CompanyTable *company = &world->company;
    Row row = table_add(&company->rows);
    company->name[row] = table_store_text(&company->rows, name);
    company->process[row] = process + 1;
    company->opened_day[row] = world_day(world);
    uint32_t quarters = (uint32_t)(work->latest_start - work->earliest_start) / 15 + 1;
    company->opens_min[row] = (uint16_t)(work->earliest_start + 15 * luck_below(luck, quarters));
    company->pay[row] = company->quality[row] = company->method[row] = 1;
    company->equipped[row] = equipment_to_be_had(world, company_process(world, row));
    company->management[row] = management_draw(world, luck);
    company->shift_pay_cents[row] = world->world.wage_cents[0];
    company->markup[row] = world->rules->economy.usual_markup;
    occupy(world, row, building);
    company_open_stocks(world, row);
    free(name);
    return row;
}

Row company_open(World *world, Row process, Row building, Row owner)
{
    return company_open_as(world, process, building, owner,
                           owner == NO_ROW && world->building.name[building].size);
}

Row company_open_as(World *world, Row process, Row building, Row owner, bool as_mapped)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    Luck luck = luck_today(world, "company", world->building.rows.id[building]);
    char *name = as_mapped ? text_format("%s", text_of(world, building, name, building))
                           : name_company(world, rules, owner, &luck);
    Row row = add_company(world, process, building, name, &luck);
    if (owner != NO_ROW) {
        world->company.owner[row] = world->person.rows.id[owner];
        world->company.shift_pay_cents[row] = pay_per_shift_cents(world, owner, row);
        biography_note(world, owner, LIFE_FOUNDED_COMPANY, world->company.rows.id[row],
                       text_of(world, company, name, row));
        company_note(world, row, COMPANY_FOUNDED, world->person.rows.id[owner],
                     text_of(world, person, name, owner), 0);
    }
    company_set_prices(world, row, 1);
    return row;
}

/* A site's name is its firm's, then a comma and its street. */
static int firm_name_size(const World *world, Row company)
{
    return (int)strcspn(text_of(world, company, name, company), ",");
}

Row company_open_for(World *world, const char *player, Row process, Row building, const char *name)
{
    Luck luck = luck_today(world, "company", world->building.rows.id[building]);
    char *own = *name
                    ? text_cleaned(name)
                    : text_format("%s %s", player, title_of(&world->rules->process.items[process]));
    Row row = add_company(world, process, building, own, &luck);
    company_set_player(world, row, player);
    /* How well it is run is up to them. */
    world->company.management[row] = 1;
    world->company.method[row] = method_of_trade(world, process);
    company_set_prices(world, row, 1);
    return row;
}

Row company_open_site(World *world, Row model, Row building)
{
    CompanyTable *company = &world->company;
    Row head = company_head(world, model);
    Luck luck = luck_today(world, "company", world->building.rows.id[building]);
    Row link = find_of(world, link, world->building.link[building]);
    const char *street = link == NO_ROW ? "" : text_of(world, link, name, link);
    char *name = text_format("%.*s%s%.60s", firm_name_size(world, head),
                             text_of(world, company, name, head), *street ? ", " : "", street);
    Row row = add_company(world, company->process[model] - 1, building, name, &luck);
    company_join_firm(world, row, head);
    company->management[row] = (company->management[row] + 3 * company->management[model]) / 4;
    company->method[row] = company->method[model];
    company->quality[row] = company->quality[model];
    company->shift_pay_cents[row] = company->shift_pay_cents[model];
    company_set_prices(world, row, 1);
    return row;
}

void company_hand_back(World *world, Row row)
{
    CompanyTable *company = &world->company;
    company->price_percent[row] = company->pay_percent[row] = 0;
    company->staff_set[row] = 0;
    company->grade[row] = GRADE_USUAL;
    FOR_ROWS (good, &world->good) {
        Row input = company_input(world, row, good);
        if (input != NO_ROW)
            world->stock.preferred[input] = 0;
    }
}

void company_set_player(World *world, Row row, const char *player)
{
    CompanyTable *company = &world->company;
    if (strcmp(text_of(world, company, player, row), player) == 0)
        return;
    /* The name may lie in the heap that is about to grow. */
    char *name = text_format("%s", player);
    company->player[row] = table_store_text(&company->rows, name);
    company->owner[row] = 0;
    company->proven_cents[row] = company_is_players(world, row) ? company->proven_cents[row] : 0;
    company->stake_cents[row] = company_is_players(world, row) ? company->stake_cents[row] : 0;
    company_hand_back(world, row);
    free(name);
}

void company_join_firm(World *world, Row row, Row head)
{
    CompanyTable *company = &world->company;
    company_set_player(world, row, text_of(world, company, player, head));
    if (company_is_players(world, head)) {
        company->stake_cents[head] += company->stake_cents[row];
        company->credit_cents[head] += company->credit_cents[row];
        company->bad_days[head] = (uint32_t)most(company->bad_days[head], company->bad_days[row]);
        company->stake_cents[row] = company->bad_days[row] = 0;
    }
    company->parent[row] = company->rows.id[head];
    company->owner[row] = company->owner[head];
    company->debt_cents[head] += company->debt_cents[row];
    company->debt_cents[row] = company->credit_cents[row] = 0;
    company->worth_cents[row] = company->means_cents[row] = 0;
}

void company_move(World *world, Row company, Row building)
{
    world->building.company[company_building(world, company)] = 0;
    /* Only the district that gave a credit bears it. */
    if (building_district(world, building) !=
        building_district(world, company_building(world, company)))
        world->company.tax_credit_cents[company] = 0;
    occupy(world, company, building);
    company_note(world, company, COMPANY_MOVED, 0, NULL, 0);
}

void company_note(World *world, Row company, CompanyEventKind kind, Id other,
                  const char *other_name, int64_t cents)
{
    CompanyEventTable *event = &world->company_event;
    Row row = table_add(&event->rows);
    event->day[row] = world_day(world);
    event->company[row] = world->company.rows.id[company];
    event->name[row] = table_store_text(&event->rows, text_of(world, company, name, company));
    event->kind[row] = (uint8_t)kind;
    event->other[row] = other;
    event->other_name[row] = table_store_text(&event->rows, other_name);
    event->cents[row] = economy_of(world)->has_accounts ? cents : 0;
    event->staff[row] = world->company.staff[company];
}

bool owner_retires(const World *world, Row company)
{
    Row owner = find_of(world, person, world->company.owner[company]);
    uint32_t year = (uint32_t)world->rules->clock.days_per_year;
    return owner != NO_ROW && world->person.age[owner] == world->rules->work.until_years &&
           world_day(world) % year == world->person.birthday[owner] % year;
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

uint32_t company_places(const World *world, Row company)
{
    return building_places(world, company_building(world, company));
}

Rows company_staff(const World *world, Row company)
{
    Rows staff = {0};
    FOR_ROWS (row, &world->person) {
        if (world->person.company[row] == world->company.rows.id[company])
            vec_push(&staff, row);
    }
    return staff;
}

double company_mean_level(const World *world, Row company)
{
    Rows staff = company_staff(world, company);
    double level = 0;
    FOR_EACH (worker, &staff)
        level +=
            person_level(world, *worker, company_process(world, company)) / (double)staff.count;
    vec_free(&staff);
    return level;
}

bool company_makes(const World *world, Row company, Row good)
{
    FOR_EACH (output, &company_process(world, company)->outputs) {
        if (output->good == good)
            return true;
    }
    return false;
}

Row company_input(const World *world, Row company, Row good)
{
    if (company_makes(world, company, good))
        return NO_ROW;
    return find_of(world, stock,
                   map_get(&world->stock_ids, map_key(world->company.rows.id[company], good + 1)));
}

bool building_is_vacant(const World *world, Row row)
{
    BuildingState state = world->building.state[row];
    return !building_is_home(world, row) && !world->building.company[row] && state != STATE_SITE &&
           state != STATE_BURNT && building_is_served(world, row);
}

bool company_makes_food(const World *world, Row company)
{
    FOR_EACH (output, &company_process(world, company)->outputs) {
        if (world->rules->good.items[output->good].food)
            return true;
    }
    return false;
}
