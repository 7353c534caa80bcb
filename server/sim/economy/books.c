#include "sim/economy/books.h"
#include "sim/economy/economy.h"
#include "sim/economy/pay.h"
#include "sim/people/person.h"

double worker_pay_cents(const World *world, Row worker, Row company)
{
    if (!economy_of(world)->has_accounts)
        return 0;
    return pay_per_shift_cents(world, worker, company) *
           person_efficiency(world, worker, company_process(world, company));
}

void payroll_add(Payroll *payroll, const World *world, Row worker, Row company)
{
    payroll->count++;
    payroll->levels += person_level(world, worker, company_process(world, company));
    payroll->pay_cents += worker_pay_cents(world, worker, company);
}

static void add_trade(World *world, Row row, double output, int64_t sales_cents,
                      int64_t costs_cents)
{
    CompanyTable *company = &world->company;
    amount_add(&company->year_output[row], output);
    amount_add(&world->process.year_output[company->process[row] - 1], output);
    cents_add(&company->year_sales_cents[row], sales_cents);
    cents_add(&company->year_costs_cents[row], costs_cents);
}

void books_add_day(World *world, Slice slice)
{
    const CompanyTable *company = &world->company;
    FOR_SLICE (row, company, slice) {
        if (!company->school[row])
            add_trade(world, row, company->output_yesterday[row], company->sales_cents[row],
                      company->costs_cents[row]);
    }
}

static bool has_traded(const CompanyTable *company, Row row)
{
    return company->year_output[row] > 0 || company->year_sales_cents[row] ||
           company->year_costs_cents[row];
}

static void write_year(World *world, Row row, Payroll staff)
{
    CompanyTable *company = &world->company;
    CompanyYearTable *year = &world->company_year;
    Row head = company_head(world, row), entry = table_add(&year->rows);
    year->year[entry] = world_year(world);
    year->company[entry] = company->rows.id[row];
    year->firm[entry] = company->rows.id[head];
    year->process[entry] = company->process[row];
    year->district[entry] = world->building.district[company_building(world, row)];
    year->owner[entry] = company->owner[head];
    year->staff[entry] = staff.count;
    year->level[entry] = mean_of(staff.levels, staff.count);
    year->pay_cents[entry] = mean_of(staff.pay_cents, staff.count);
    year->output[entry] = company->year_output[row];
    year->sales_cents[entry] = company->year_sales_cents[row];
    year->costs_cents[entry] = company->year_costs_cents[row];
    year->quality[entry] = company->quality[row];
    year->method[entry] = company->method[row];
    year->cash_cents[entry] = company->cash_cents[row];
    year->debt_cents[entry] = company->debt_cents[row];
    year->worth_cents[entry] = company->worth_cents[row];
    company->year_output[row] = 0;
    company->year_sales_cents[row] = company->year_costs_cents[row] = 0;
}

void books_end_year(World *world, Slice slice)
{
    if (!year_ends(world))
        return;
    const CompanyTable *company = &world->company;
    Census census = census_by(world, world->person.company, &company->rows, slice);
    FOR_SLICE (row, company, slice) {
        bool opens_tomorrow =
            company->opened_day[row] == world_day(world) && !has_traded(company, row);
        if (company->school[row] || opens_tomorrow)
            continue;
        Members staff = census_members(&census, row);
        Payroll payroll = {0};
        FOR_EACH (worker, &staff)
            payroll_add(&payroll, world, *worker, row);
        write_year(world, row, payroll);
    }
    census_free(&census);
}

void books_close(World *world, Row company)
{
    const CompanyTable *books = &world->company;
    if (books->school[company])
        return;
    add_trade(world, company, books->output_today[company], books->sales_today_cents[company],
              books->costs_today_cents[company]);
    if (has_traded(books, company))
        write_year(world, company, (Payroll){0});
}
