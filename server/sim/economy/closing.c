/* Closing companies; companies.c opens them. */
#include "sim/economy/bank.h"
#include "sim/economy/books.h"
#include "sim/economy/companies.h"
#include "sim/economy/investing.h"
#include "sim/economy/savings.h"
#include "sim/people/schools.h"

/* The largest of the sites that stay open takes the place of a head that closes. */
static void promote_sites(World *world, const Map *closing)
{
    CompanyTable *company = &world->company;
    Map successors = {0};
    FOR_ROWS (row, company) {
        Id head = company->parent[row];
        if (!head || !map_get(closing, head) || map_get(closing, company->rows.id[row]))
            continue;
        uint32_t best = map_get(&successors, head);
        if (!best || company->staff[row] > company->staff[best - 1])
            map_set(&successors, head, row + 1);
    }
    for (int pass = 0; successors.count && pass < 2; pass++) {
        FOR_ROWS (row, company) {
            uint32_t next =
                map_get(&successors, pass ? company->rows.id[row] : company->parent[row]);
            if (next && pass)
                company_join_firm(world, row, next - 1);
            else if (next)
                company->parent[row] = next - 1 == row ? 0 : company->rows.id[next - 1];
        }
    }
    map_free(&successors);
}

/* A site's cash goes to its head. A firm pays the bank and then its owner, or the bank loses. */
static void settle_books(World *world, Row row)
{
    CompanyTable *company = &world->company;
    Row player = company_entrepreneur(world, row), head = company_head(world, row);
    if (company->parent[row]) {
        settle_between(world, TILL(row), TILL(head), company->cash_cents[row], MONEY_CAPITAL);
        /* To close a site that loses money does not at once make the rest look better. */
        int64_t loss = player == NO_ROW ? 0 : whole_cents(-company_lasting_cents(world, row));
        cents_add(&company->proven_cents[head], -loss);
        cents_add(&company->profit_cents[head], -loss);
        return;
    }
    bank_repay(world, TILL(row), &company->debt_cents[row],
               whole_cents((double)company->cash_cents[row]));
    int64_t overdraft = company->cash_cents[row] < 0 ? -company->cash_cents[row] : 0,
            unpaid = company->debt_cents[row] + overdraft;
    bank_write_off(world, TILL(row), &company->debt_cents[row], overdraft);
    Row owner = find_of(world, person, company->owner[row]);
    if (player != NO_ROW) {
        pay(world, TILL(row), WALLET(player), company->cash_cents[row], MONEY_CAPITAL);
        entrepreneur_leave_firm(world, player, unpaid);
    } else if (owner != NO_ROW)
        savings_deposit(world, owner,
                        pay(world, TILL(row), PURSE(person_household(world, owner)),
                            company->cash_cents[row], MONEY_CAPITAL));
    else
        pay(world, TILL(row), TREASURY(building_district(world, company_building(world, row))),
            company->cash_cents[row], MONEY_ESTATES);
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
    /* A demolition may be undone, and the year would then be counted twice. */
    if (closure->cause.reason != REASON_NO_PREMISES)
        books_close(world, closure->company);
    const CompanyTable *company = &world->company;
    Row own = closure->company;
    former->owner[row] = company->owner[own];
    former->parent[row] = company->parent[own];
    former->building[row] = company->building[own];
    former->district[row] = world->building.district[company_building(world, own)];
    former->staff[row] = company->staff[own];
    former->most_staff[row] = company->most_staff[own];
    bool failed = closure->cause.reason == REASON_NO_CASH || closure->cause.reason == REASON_LOSSES;
    company_note(world, own, failed ? COMPANY_FAILED : COMPANY_CLOSED, 0, NULL,
                 company->debt_cents[own]);
}

void companies_close(World *world, const Closure *closures, size_t count)
{
    if (count == 0)
        return;
    Map closing = {0};
    for (size_t i = 0; i < count; i++) {
        map_set(&closing, world->company.rows.id[closures[i].company], 1);
        record_closure(world, &closures[i]);
    }
    promote_sites(world, &closing);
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
    for (int sites = 1; sites >= 0; sites--) {
        for (size_t i = 0; i < count; i++) {
            if ((world->company.parent[closures[i].company] != 0) == sites)
                settle_books(world, closures[i].company);
        }
    }
    for (const Closure *closure = closures; closure < closures + count; closure++) {
        if (world->company.school[closure->company])
            school_remove(world, row_of(world, school, world->company.school[closure->company]));
        world->building.company[company_building(world, closure->company)] = 0;
        table_remove(&world->company.rows, closure->company);
    }
    map_free(&closing);
}
