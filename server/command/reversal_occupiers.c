/* Those whom a deed put out of a building come back, as far as they still exist. */
#include "command/reversal.h"
#include "sim/economy/companies.h"
#include "sim/economy/savings.h"
#include "sim/life/households.h"
#include "sim/people/curriculum.h"
#include "sim/people/schools.h"
#include "world/row_image.h"
#include <string.h>

static bool has_stocks(const World *old, Id company, const GoodList *goods)
{
    FOR_EACH (item, goods) {
        int rows = 0;
        FOR_ROWS (row, &old->stock)
            rows += old->stock.company[row] == company && old->stock.good[row] == item->good + 1u;
        if (rows != 1)
            return false;
    }
    return true;
}

/* Whether a relic is that company's own, or is of someone whom its closing may have paid. A
 * building with parts had several companies. */
static bool concerns(const Reversal *reversal, const Relic *relic, const Relic *company)
{
    const CompanyTable *old = &reversal->old->company;
    if (relic->table == TABLE_district || old->rows.count == 1)
        return true;
    if (relic->table == TABLE_company) {
        Id head = old->parent[company->was] ? old->parent[company->was] : company->id;
        return relic == company ||
               (relic->change == CHANGE_ALTERED &&
                (relic->id == head || image_number(relic->before, "parent") == head));
    }
    return image_number(relic->before, "company") == company->id ||
           (relic->table == TABLE_person && relic->id == old->owner[company->was]);
}

/* A save can be edited, so the relics may not add up to a company that fits the building. */
static bool company_fits(const Reversal *reversal, const Relic *company, const World *world,
                         Row building)
{
    const World *old = reversal->old;
    uint32_t schools = 0;
    FOR_EACH (relic, &reversal->relics) {
        if (!concerns(reversal, relic, company))
            continue;
        schools += relic->table == TABLE_school;
        bool part = relic == company || relic->table == TABLE_school || relic->table == TABLE_stock;
        if (part && (relic->change != CHANGE_REMOVED ||
                     table_find(world_table(world, relic->table), relic->id) != NO_ROW))
            return false;
    }
    Row process = find_of(world, process, old->company.process[company->was]);
    /* A player has been paid out, and may have another firm by now. */
    if (process == NO_ROW || old->company.player[company->was].size ||
        world->building.company[building] || building_is_home(world, building) ||
        !building_is_open(world, building))
        return false;
    const ProcessRules *rules = &world->rules->process.items[process];
    return schools == (rules->building == BUILDING_SCHOOL) &&
           has_stocks(old, company->id, &rules->inputs) &&
           has_stocks(old, company->id, &rules->aids) &&
           has_stocks(old, company->id, &rules->outputs);
}

static void restore_stock(const Reversal *reversal, const Relic *relic, World *world, Id company)
{
    Id good = reversal->old->stock.good[relic->was];
    if (find_of(world, good, good) == NO_ROW || map_get(&world->stock_ids, map_key(company, good)))
        return;
    Row row = relic_put_back(relic, world);
    world->stock.company[row] = company;
    map_set(&world->stock_ids, map_key(company, good), relic->id);
}

static void restore_school(const Relic *relic, World *world, Row company)
{
    Row row = relic_put_back(relic, world);
    world->school.building[row] = world->company.building[company];
    world->school.company[row] = world->company.rows.id[company];
    world->school.pupils[row] = 0;
    world->company.school[company] = relic->id;
}

/* Another site of its firm hands back the debt and the headship that it took over. */
static void rejoin_firm(const Relic *relic, World *world, Row company, Row other)
{
    CompanyTable *table = &world->company;
    table->debt_cents[other] -=
        whole_cents(least(relic_rise(relic, "debt_cents"), (double)table->debt_cents[other]));
    if (image_number(relic->before, "parent") == table->rows.id[company] &&
        !table->parent[company]) {
        FOR_ROWS (row, table) {
            if (row == other || table->parent[row] == table->rows.id[other])
                company_join_firm(world, row, company);
        }
    }
}

/* Its closing left its cash with its firm, its owner or the district, who hand back what they have
 * not spent. Returns what this one was given, which is at most all of that cash. */
static int64_t return_cash(const Relic *relic, World *world, Row company, int64_t most_cents)
{
    Row row = table_find(world_table(world, relic->table), relic->id);
    const char *column = relic->table == TABLE_company    ? "cash_cents"
                         : relic->table == TABLE_person   ? "savings_cents"
                         : relic->table == TABLE_district ? "treasury_cents"
                                                          : NULL;
    if (!column || relic->change != CHANGE_ALTERED)
        return 0;
    int64_t cents = signed_cents(relic_rise(relic, column));
    if (relic->table != TABLE_company && cents > most_cents)
        cents = most_cents;
    if (row != NO_ROW && relic->table == TABLE_company) {
        settle_between(world, TILL(row), TILL(company), cents, MONEY_CAPITAL);
        rejoin_firm(relic, world, company, row);
    } else if (row != NO_ROW && cents > 0 && relic->table == TABLE_person) {
        savings_draw(world, row, TILL(company), cents, MONEY_CAPITAL);
    } else if (row != NO_ROW && cents > 0) {
        pay(world, TREASURY(row), TILL(company), cents, MONEY_ESTATES);
    }
    return cents;
}

static bool suits_school(const World *world, Row person, Row school)
{
    SchoolLevel level = world->school.level[school];
    const SchoolRules *rules = &world->rules->school[level];
    return world->person.age[person] >= rules->from_years &&
           world->person.age[person] < rules->until_years &&
           (level == LEVEL_COLLEGE || !has_job(world, person));
}

/* They leave whatever they have found meanwhile, unless they have outgrown their old place. */
static void recall_people(const Reversal *reversal, Rollback *rollback, Row company)
{
    World *world = rollback->world;
    Id id = world->company.rows.id[company], school_id = world->company.school[company];
    Row school = find_of(world, school, school_id);
    FOR_EACH (relic, &reversal->relics) {
        Row person = relic->table == TABLE_person ? find_of(world, person, relic->id) : NO_ROW;
        if (person == NO_ROW)
            continue;
        if (image_number(relic->before, "company") == id && world->person.company[person] != id &&
            is_of_working_age(world, person) && !is_pupil(world, person))
            company_hire(world, company, person);
        if (school != NO_ROW && image_number(relic->before, "school") == school_id &&
            suits_school(world, person, school)) {
            school_release(world, person);
            world->person.school[person] = school_id;
            world->school.pupils[school]++;
            if (is_pupil(world, person))
                set_cause(&world->person, person, NO_CAUSE);
        }
    }
    rollback->replan = true;
}

static void restore_company(const Reversal *reversal, const Relic *own, Rollback *rollback,
                            Row building)
{
    World *world = rollback->world;
    CompanyTable *company = &world->company;
    FOR_ROWS (former, &world->former_company) {
        if (world->former_company.company[former] == own->id)
            table_remove(&world->former_company.rows, former);
    }
    Row row = relic_put_back(own, world);
    company->building[row] = world->building.rows.id[building];
    world->building.company[building] = own->id;
    company->staff[row] = 0;
    company->cash_cents[row] = 0;
    Row head = find_of(world, company, company->parent[row]);
    company->parent[row] = head == NO_ROW ? 0 : company->rows.id[company_head(world, head)];
    /* The rest paid the bank, or was its loss. */
    int64_t rest = reversal->old->company.cash_cents[own->was];
    FOR_EACH (relic, &reversal->relics) {
        if (!concerns(reversal, relic, own))
            continue;
        if (relic->table == TABLE_stock)
            restore_stock(reversal, relic, world, own->id);
        else if (relic->table == TABLE_school)
            restore_school(relic, world, row);
        else if (relic->table != TABLE_district)
            rest -= return_cash(relic, world, row, rest > 0 ? rest : 0);
    }
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_district)
            rest -= return_cash(relic, world, row, rest > 0 ? rest : 0);
    }
    settle_between(world, BANK, TILL(row), rest, MONEY_LOANS);
    company_open_stocks(world, row);
    /* None of that is trade. */
    company->sales_today_cents[row] = reversal->old->company.sales_today_cents[own->was];
    company->costs_today_cents[row] = reversal->old->company.costs_today_cents[own->was];
    recall_people(reversal, rollback, row);
}

static void move_back(Rollback *rollback, Row household, Row home)
{
    if (!rollback->households.first)
        rollback->households = census_of_households(rollback->world, WHOLE);
    household_move(rollback->world, household, census_members(&rollback->households, household),
                   home);
}

void occupiers_return(const Reversal *reversal, Rollback *rollback, Row building)
{
    World *world = rollback->world;
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_company && relic->change == CHANGE_REMOVED &&
            reversal->old->company.building[relic->was] == world->building.rows.id[building] &&
            company_fits(reversal, relic, world, building))
            restore_company(reversal, relic, rollback, building);
    }
    if (!building_is_home(world, building) || !building_is_open(world, building))
        return;
    FOR_EACH (relic, &reversal->relics) {
        Row row = relic->table == TABLE_household ? find_of(world, household, relic->id) : NO_ROW;
        if (row != NO_ROW && image_number(relic->before, "home") > 0)
            move_back(rollback, row, building);
    }
}

static bool is_curriculum(const Reversal *reversal, const World *world)
{
    return strcmp(text_of(world, deed, command, row_of(world, deed, reversal->deed)),
                  command_info(COMMAND_set_curriculum)->name) == 0;
}

bool school_can_reverse(const Reversal *reversal, const World *world, Error *error)
{
    const Relic *opened = reversal_first(reversal, TABLE_company, CHANGE_ADDED),
                *changed = reversal_first(reversal, TABLE_school, CHANGE_ALTERED);
    return !((opened && find_of(world, company, opened->id) == NO_ROW) ||
             (changed && find_of(world, school, changed->id) == NO_ROW)) ||
           error_set(error, "the school has since closed");
}

void school_reverse(const Reversal *reversal, Rollback *rollback)
{
    World *world = rollback->world;
    const Relic *opened = reversal_first(reversal, TABLE_company, CHANGE_ADDED),
                *changed = reversal_first(reversal, TABLE_school, CHANGE_ALTERED);
    if (changed && is_curriculum(reversal, world)) {
        world->school.curriculum[row_of(world, school, changed->id)] = table_store_text(
            &world->school.rows, text_of(reversal->old, school, curriculum, changed->was));
        curricula_choose(world);
        curricula_staff(world);
    } else if (changed) {
        Row school = row_of(world, school, changed->id);
        school_set_level(world, school, reversal->old->school.level[changed->was]);
        recall_people(reversal, rollback, row_of(world, company, world->school.company[school]));
        rollback->restaff = true;
    } else if (opened) {
        Row company = row_of(world, company, opened->id);
        companies_close(
            world, &(Closure){company, {REASON_NO_PREMISES, world->company.process[company]}}, 1);
    }
}
