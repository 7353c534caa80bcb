/* One company's affairs, and who could work for it. */
#include "game/business/candidates.h"
#include "game/business/chains.h"
#include "game/business/limits.h"
#include "sim/economy/books.h"
#include "sim/economy/companies.h"
#include "sim/economy/freight.h"
#include "sim/economy/player_returns.h"
#include "sim/economy/pricing.h"
#include "sim/people/person.h"
#include "view/business/answers.h"
#include "view/business/cells.h"
#include "view/cards/card.h"

enum {
    STAFF_LISTED = 100,
    CUSTOMERS_LISTED = 12,
};

static bool find_business(const World *world, int64_t id, Row *row, Error *error)
{
    *row = find_of(world, company, id);
    if (*row == NO_ROW)
        return error_set(error, "there is no company %u", (Id)id);
    return (!world->company.school[*row] && company_process(world, *row)->outputs.count) ||
           error_set(error, "%s sells nothing", text_of(world, company, name, *row));
}

static void write_limit(Text *answer, const World *world, Row row)
{
    CompanyLimit limit = company_limit(world, row);
    cell(answer, "limit", "%s", limit.kind);
    cell(answer, "text", "%s", limit.text);
    if (*limit.remedy && company_is_players(world, row))
        line_end_with(answer, "%s", limit.remedy);
    else
        line_end(answer);
    Why chain = why_chain(world, limit.cause);
    FOR_EACH (cause, &chain) {
        char *text = cause_text(world, *cause);
        cell(answer, "why", "%s", text);
        line_end(answer);
        free(text);
    }
}

static void write_books(Text *answer, const World *world, Row row)
{
    const CompanyTable *company = &world->company;
    Row head = company_head(world, row);
    cell(answer, "books", "by the day");
    cell_price(answer, world, "sales", (double)company->sales_cents[row]);
    cell_price(answer, world, "costs", (double)company->costs_cents[row]);
    cell_price(answer, world, "overheads", company_overhead_cents(world, row));
    cell_worth(answer, world, "profit", (double)company->profit_cents[row]);
    line_end(answer);
    cell_company(answer, world, "firm", head);
    cell_worth(answer, world, "worth", firm_worth_cents(world, head));
    cell_price(answer, world, "debt", (double)company->debt_cents[head]);
    if (company_is_players(world, head)) {
        cell_worth(answer, world, "stake", (double)company->stake_cents[head]);
        cell_worth(answer, world, "in_hand", firm_means_cents(world, head));
        cell_worth(answer, world, "can_spend", firm_budget_cents(world, head));
    }
    line_end(answer);
}

static void write_setting(Text *answer, const char *label, uint32_t value, const char *unit)
{
    if (value)
        cell(answer, label, "%u%s", value, unit);
    else
        cell(answer, label, "manager");
}

static void write_work(Text *answer, const World *world, Row row)
{
    const CompanyTable *company = &world->company;
    cell(answer, "work", "%s", enum_grade.values[company->grade[row]]);
    cell_percent(answer, "quality", company->quality[row]);
    cell_percent(answer, "method", company->method[row]);
    cell_percent(answer, "equipment", company->equipped[row]);
    cell(answer, "staff", "%u", company->staff[row]);
    cell(answer, "wanted", "%u", company->staff_wanted[row]);
    cell(answer, "places", "%u", company_places(world, row));
    cell(answer, "level", "%.0f", company_mean_level(world, row));
    cell_percent(answer, "pay", company->pay[row]);
    line_end(answer);
    if (!company_is_players(world, row))
        return;
    cell(answer, "set", "by its player");
    write_setting(answer, "price", company->price_percent[row], "%");
    write_setting(answer, "pay", company->pay_percent[row], "%");
    write_setting(answer, "staff", company->staff_set[row], "");
    line_end(answer);
    for (Investment kind = 0; kind < INVESTMENTS; kind++) {
        if (has_invested(world, row, kind))
            continue;
        cell(answer, "investment", "%s", enum_investment.values[kind]);
        cell_worth(answer, world, "price", investment_price_cents(world, row, kind));
        cell_percent(answer, "gain", investment_gain(world, row, kind));
        cell_worth(answer, world, "returns", investment_return_cents(world, row, kind));
        if (kind == INVEST_METHODS)
            cell(answer, "level", "%.0f", ceil(next_method_level(world, row)));
        line_end_with(answer, "invest company=%u in=%s", company->rows.id[row],
                      enum_investment.values[kind]);
    }
}

static void list_inputs(Text *answer, const World *world, Row row, const GoodList *goods)
{
    FOR_EACH (item, goods) {
        Row stock = stock_of(world, row, item->good), chosen = preferred_stock(world, stock),
            last = find_of(world, company, world->stock.supplier[stock]);
        cell(answer, "input", "%s", world->rules->good.items[item->good].name);
        cell(answer, "stock", "%.0f", world->stock.amount[stock]);
        cell(answer, "daily", "%.0f", item->amount * world->company.shifts_planned[row]);
        cell_price(answer, world, "price", world->stock.price_cents[stock]);
        if (last != NO_ROW)
            cell(answer, "from", "%s", text_of(world, company, name, last));
        if (chosen != NO_ROW)
            cell(answer, "chosen", "%s",
                 text_of(world, company, name, stock_company(world, chosen)));
        line_end(answer);
    }
}

static void write_output(Text *answer, const World *world, Row row, const GoodAmount *output)
{
    Row stock = stock_of(world, row, output->good);
    cell(answer, "output", "%s", world->rules->good.items[output->good].name);
    cell(answer, "stock", "%.0f", world->stock.amount[stock]);
    cell(answer, "daily", "%.0f", world->stock.demand[stock]);
    cell_percent(answer, "share", market_share(world, row, output->good));
    cell_price(answer, world, "price", world->stock.price_cents[stock]);
    cell_price(answer, world, "cost", company_unit_cents(world, row, output));
    cell_price(answer, world, "town_price", world->good.price_cents[output->good]);
    line_end(answer);
    Supplies supplies = good_supplies(world, output->good);
    double others = world->stock.demand[stock];
    int listed = 0;
    FOR_EACH (supply, &supplies) {
        if (supply->seller != row || listed++ >= CUSTOMERS_LISTED)
            continue;
        others -= supply->daily;
        cell_company(answer, world, "customer", supply->buyer);
        cell(answer, "daily", "%.0f", supply->daily);
        line_end(answer);
    }
    vec_free(&supplies);
    if (others >= 1) {
        cell(answer, "customers", "%s",
             world->rules->good.items[output->good].wanted_per_day > 0 ? "residents and others"
                                                                       : "others");
        cell(answer, "daily", "%.0f", others);
        line_end(answer);
    }
    list_makers(answer, world, "rival", output->good, row);
}

static void list_staff(Text *answer, const World *world, Row row)
{
    Rows staff = company_staff(world, row);
    for (size_t i = 0; i < staff.count && i < STAFF_LISTED; i++) {
        Row worker = staff.items[i];
        cell_person(answer, world, "worker", worker);
        cell(answer, "level", "%.0f", person_level(world, worker, company_process(world, row)));
        cell_price(answer, world, "pay", worker_pay_cents(world, worker, row));
        line_end(answer);
    }
    vec_free(&staff);
}

bool answer_company(const World *world, const CompanyCommand *command, Text *answer, Error *error)
{
    Row row;
    if (!find_business(world, command->id, &row, error))
        return false;
    const ProcessRules *process = company_process(world, row);
    cell_company(answer, world, "company", row);
    cell(answer, "process", "%s", process->name);
    cell(answer, "district", "%s",
         text_of(world, district, name, building_district(world, company_building(world, row))));
    line_end(answer);
    write_limit(answer, world, row);
    write_books(answer, world, row);
    write_work(answer, world, row);
    list_inputs(answer, world, row, &process->inputs);
    list_inputs(answer, world, row, &process->aids);
    FOR_EACH (output, &process->outputs)
        write_output(answer, world, row, output);
    list_staff(answer, world, row);
    return true;
}

bool answer_candidates(const World *world, const CandidatesCommand *command, Text *answer,
                       Error *error)
{
    Row row;
    if (!find_business(world, command->company, &row, error))
        return false;
    Candidates candidates = candidates_list(world, row);
    FOR_EACH (candidate, &candidates) {
        Row employer = find_of(world, company, world->person.company[candidate->person]);
        double refund = course_refund_cents(world, candidate->person, row);
        cell_person(answer, world, "person", candidate->person);
        cell(answer, "level", "%.0f", candidate->level);
        cell_price(answer, world, "pay", candidate->terms.pay_cents);
        cell(answer, "raise", "%d%%", candidate->terms.raise_percent);
        if (refund > 0)
            cell_worth(answer, world, "courses", refund);
        if (employer != NO_ROW)
            cell(answer, "at", "%s", text_of(world, company, name, employer));
        line_end_with(answer, "hire company=%u person=%u", world->company.rows.id[row],
                      world->person.rows.id[candidate->person]);
    }
    if (!candidates.count)
        text_append(answer, "Nobody who could do the work would come.\n");
    vec_free(&candidates);
    return true;
}
