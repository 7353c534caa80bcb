#include "game/business/limits.h"
#include "game/business/losses.h"
#include "sim/causes.h"
#include "sim/economy/companies.h"
#include "sim/economy/expansion.h"
#include "sim/economy/player_books.h"
#include <stdio.h>

enum {
    /* In which a company hires, waits for supplies and makes its first goods, at a loss. */
    FIRST_DAYS = 3
};

#define set_text(field, ...) snprintf(field, sizeof field, __VA_ARGS__)

static CompanyLimit lacks_money(const World *world, Row row)
{
    Row head = company_head(world, row);
    CompanyLimit limit = {"money", true, .cause = {REASON_LOSSES, world->company.rows.id[head]}};
    uint32_t days = firm_days_left(world, head);
    set_text(limit.text, "The firm cannot pay its way, and will be bankrupt in %u day%s", days,
             days == 1 ? "" : "s");
    CompanyLimit explained = limit;
    explain(&explained, ". ");
    if (explain_settings(world, row, &explained))
        return explained;
    set_text(limit.remedy, "%s", "declare_bankruptcy");
    return limit;
}

static CompanyLimit lacks_staff(const World *world, Row row)
{
    const CompanyTable *company = &world->company;
    Id id = company->rows.id[row];
    CompanyLimit limit = {"staff", .is_trouble = company->opened_day[row] != world_day(world)};
    if (limit.is_trouble)
        limit.cause = (Cause){REASON_LACKS_STAFF, id};
    set_text(limit.text, "It has %u of the %u workers that it wants%s", company->staff[row],
             company->staff_wanted[row],
             limit.is_trouble
                 ? ""
                 : ". Its manager hires the rest at midnight, and work begins tomorrow");
    set_text(limit.remedy, "candidates company=%u", id);
    return limit;
}

static CompanyLimit lacks_room(const World *world, Row row)
{
    const CompanyTable *company = &world->company;
    CompanyLimit limit = {.kind = "room"};
    set_text(limit.text, "All %u of its places are wanted", company_places(world, row));
    if (can_go_higher(world, company_building(world, row)))
        set_text(limit.remedy, "extend_company company=%u", company->rows.id[row]);
    else
        set_text(limit.remedy, "found_company process=%.50s", company_process(world, row)->name);
    return limit;
}

/* What the night's planning noted, if that is a trouble which still holds. */
static bool find_noted(const World *world, Row row, CompanyLimit *limit)
{
    Id id = world->company.rows.id[row];
    *limit = (CompanyLimit){.is_trouble = true, .cause = cause_of(&world->company, row)};
    if (!why_holds(world, limit->cause))
        return false;
    switch (limit->cause.reason) {
    case REASON_CUT_OFF:
        limit->kind = "roads";
        set_text(limit->text, "%s", "Lorries cannot reach it");
        return true;
    case REASON_LACKS_INPUT: {
        Id good = world->stock.good[row_of(world, stock, limit->cause.id)];
        const char *name = world->rules->good.items[good - 1].name;
        limit->kind = "inputs";
        limit->is_trouble = world_day(world) > world->company.opened_day[row] + 1;
        set_text(limit->text,
                 limit->is_trouble ? "It has run out of %.50s" : "It waits for its first %.50s",
                 name);
        set_text(limit->remedy, "chain good=%.50s", name);
        return true;
    }
    case REASON_STAFF_ABSENT:
        limit->kind = "staff";
        set_text(limit->text, "%s", "Its staff come late or not at all");
        set_text(limit->remedy, "candidates company=%u", id);
        return true;
    case REASON_BLIGHT:
    case REASON_BAD_HARVEST:
        limit->kind = "harvest";
        set_text(limit->text, "%s", "Its fields yield little");
        return true;
    default:
        return false;
    }
}

CompanyLimit company_limit(const World *world, Row row)
{
    const CompanyTable *company = &world->company;
    Row head = company_head(world, row);
    Id id = company->rows.id[row];
    CompanyLimit limit;
    if (company_is_players(world, head) && firm_days_left(world, head))
        return lacks_money(world, row);
    if (find_noted(world, row, &limit))
        return limit;
    if (company->staff[row] < 0.85 * company->staff_wanted[row])
        return lacks_staff(world, row);
    if (company->profit_cents[row] < 0 &&
        world_day(world) >= company->opened_day[row] + FIRST_DAYS) {
        limit = (CompanyLimit){.is_trouble = true, .cause = {REASON_LOSSES, id}};
        set_text(limit.text, "It loses %s a day. ",
                 worth_text(world, (double)-company->profit_cents[row]).text);
        explain_losses(world, row, &limit);
        return limit;
    }
    if (company->reason[row] == REASON_FEW_ORDERS && why_holds(world, cause_of(company, row))) {
        limit = (CompanyLimit){.is_trouble = true,
                               .text = "It makes more than it can sell. ",
                               .cause = cause_of(company, row)};
        explain_few_buyers(world, row, &limit);
        return limit;
    }
    if (company->staff_wanted[row] >= company_places(world, row))
        return lacks_room(world, row);
    if (company->staff_set[row] && company->shifts_planned[row] > company->staff_set[row]) {
        limit = (CompanyLimit){.kind = "staff"};
        set_text(limit.text, "It has orders for more than the staff of %u that you have set",
                 company->staff_set[row]);
        set_text(limit.remedy, "set_staff company=%u count=0", id);
        return limit;
    }
    limit = (CompanyLimit){.text = "It meets all its orders. "};
    explain_few_buyers(world, row, &limit);
    return limit;
}
