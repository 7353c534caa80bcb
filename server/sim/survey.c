#include "sim/survey.h"
#include "base/distribution.h"
#include "sim/economy/books.h"
#include "sim/economy/economy.h"
#include "sim/economy/rents.h"
#include "sim/people/schools.h"

static void add_distribution(const World *world, DistributionYearTable *year, DistributionKind kind,
                             int64_t *cents, uint32_t count)
{
    Distribution spread = distribution_of(cents, count);
    Row row = table_add(&year->rows);
    year->year[row] = world_year(world);
    year->kind[row] = (uint8_t)kind;
    year->count[row] = count;
    year->mean_cents[row] = spread.mean;
    year->p10_cents[row] = spread.p10;
    year->p25_cents[row] = spread.p25;
    year->median_cents[row] = spread.median;
    year->p75_cents[row] = spread.p75;
    year->p90_cents[row] = spread.p90;
    year->p99_cents[row] = spread.p99;
    year->gini[row] = least(spread.gini, AMOUNT_MAX);
    year->top_tenth_share[row] = least(spread.top_tenth_share, AMOUNT_MAX);
}

void survey_distributions(const World *world, DistributionYearTable *year)
{
    if (!economy_of(world)->has_accounts)
        return;
    const PersonTable *person = &world->person;
    const HouseholdTable *household = &world->household;
    int64_t *incomes = memory_new(person->rows.count, sizeof *incomes),
            *wealth = memory_new(household->rows.end, sizeof *wealth),
            *rents = memory_new(household->rows.count, sizeof *rents);
    uint32_t adults = 0, households = 0;
    FOR_ROWS (row, person) {
        if (!is_adult(world, row))
            continue;
        incomes[adults++] = person->income_cents[row];
        cents_add(&wealth[person_household(world, row)], person->wealth_cents[row]);
    }
    FOR_ROWS (row, household) {
        wealth[households] = wealth[row];
        rents[households++] = whole_cents(place_rent_cents(world, household_home(world, row)));
    }
    add_distribution(world, year, DISTRIBUTION_INCOME, incomes, adults);
    add_distribution(world, year, DISTRIBUTION_WEALTH, wealth, households);
    add_distribution(world, year, DISTRIBUTION_RENT, rents, households);
    free(incomes);
    free(wealth);
    free(rents);
}

/* `first` is the row for the first process, which the others follow. */
static void count_sites(const World *world, ProcessYearTable *year, Row first)
{
    const CompanyTable *company = &world->company;
    Map firms = {0};
    FOR_ROWS (site, company) {
        Row row = first + company->process[site] - 1;
        uint64_t firm = map_key(company->process[site], company_head(world, site) + 1);
        year->firms[row] += map_add(&firms, firm);
        year->sites[row]++;
        if (company->staff_wanted[site] > company->staff[site])
            year->vacancies[row] += company->staff_wanted[site] - company->staff[site];
    }
    map_free(&firms);
}

void survey_processes(const World *world, ProcessYearTable *year)
{
    Payroll *payrolls = memory_new(world->process.rows.end, sizeof *payrolls);
    FOR_ROWS (person, &world->person) {
        Row company = find_of(world, company, world->person.company[person]);
        if (company != NO_ROW)
            payroll_add(&payrolls[world->company.process[company] - 1], world, person, company);
    }
    Row first = year->rows.end;
    FOR_ROWS (process, &world->process) {
        Row row = table_add(&year->rows);
        Payroll staff = payrolls[process];
        year->year[row] = world_year(world);
        year->process[row] = process + 1;
        year->staff[row] = staff.count;
        year->skilled[row] = world->process.skilled[process];
        year->level[row] = mean_of(staff.levels, staff.count);
        year->pay_cents[row] = mean_of(staff.pay_cents, staff.count);
        year->premium[row] = world->process.premium[process];
        year->output[row] = world->process.year_output[process];
    }
    count_sites(world, year, first);
    free(payrolls);
}

void survey_skills(const World *world, SkillYearTable *year)
{
    const PersonTable *person = &world->person;
    Payroll users[SKILLS] = {0};
    double levels[SKILLS] = {0}, of_age = 0;
    FOR_ROWS (row, person) {
        if (is_of_working_age(world, row)) {
            of_age++;
            for (int skill = 0; skill < SKILLS; skill++)
                levels[skill] += person->skill[row][skill];
        }
        Row company = find_of(world, company, person->company[row]);
        if (company == NO_ROW)
            continue;
        double pay_cents = worker_pay_cents(world, row, company);
        FOR_EACH (skill, &company_process(world, company)->skills) {
            users[*skill].count++;
            users[*skill].levels += person->skill[row][*skill];
            users[*skill].pay_cents += pay_cents;
        }
    }
    for (uint32_t skill = 0; skill < SKILLS; skill++) {
        Row row = table_add(&year->rows);
        year->year[row] = world_year(world);
        year->skill[row] = skill + 1;
        year->level[row] = mean_of(levels[skill], of_age);
        year->workers[row] = users[skill].count;
        year->worker_level[row] = mean_of(users[skill].levels, users[skill].count);
        year->pay_cents[row] = mean_of(users[skill].pay_cents, users[skill].count);
    }
}

typedef struct {
    double teacher_levels, mean_levels, best_levels;
} SchoolSums;

void survey_schools(const World *world, SchoolYearTable *year)
{
    const SchoolTable *school = &world->school;
    SchoolSums *sums = memory_new(school->rows.end, sizeof *sums);
    FOR_ROWS (person, &world->person) {
        Row attended = find_of(world, school, world->person.school[person]),
            company = find_of(world, company, world->person.company[person]);
        if (attended != NO_ROW) {
            sums[attended].best_levels += person_best_level(world, person);
            for (int skill = 0; skill < SKILLS; skill++)
                sums[attended].mean_levels += (double)world->person.skill[person][skill] / SKILLS;
        }
        if (company != NO_ROW && world->company.school[company])
            sums[row_of(world, school, world->company.school[company])].teacher_levels +=
                person_level(world, person, company_process(world, company));
    }
    FOR_ROWS (each, school) {
        Row row = table_add(&year->rows);
        year->year[row] = world_year(world);
        year->school[row] = school->rows.id[each];
        year->name[row] = table_store_text(&year->rows, text_of(world, school, name, each));
        year->level[row] = school->level[each];
        year->district[row] = world->building.district[school_building(world, each)];
        year->teachers[row] = world->company.staff[row_of(world, company, school->company[each])];
        year->teacher_level[row] = mean_of(sums[each].teacher_levels, year->teachers[row]);
        year->places[row] = school->places[each];
        year->pupils[row] = school->pupils[each];
        year->quality[row] = school->quality[each];
        year->mean_level[row] = mean_of(sums[each].mean_levels, school->pupils[each]);
        year->best_level[row] = mean_of(sums[each].best_levels, school->pupils[each]);
    }
    free(sums);
}

typedef struct {
    double adults, of_age, households, levels, income_cents, wealth_cents, rent_cents;
    uint32_t jobs;
} DistrictSums;

static void sum_districts(const World *world, DistrictSums sums[DISTRICTS_MAX])
{
    FOR_ROWS (person, &world->person) {
        if (!is_adult(world, person))
            continue;
        DistrictSums *sum = &sums[building_district(world, person_home(world, person))];
        sum->adults++;
        sum->income_cents += (double)world->person.income_cents[person];
        sum->wealth_cents += (double)world->person.wealth_cents[person];
        if (is_of_working_age(world, person)) {
            sum->of_age++;
            sum->levels += person_best_level(world, person);
        }
    }
    FOR_ROWS (household, &world->household) {
        Row home = household_home(world, household);
        sums[building_district(world, home)].households++;
        sums[building_district(world, home)].rent_cents += place_rent_cents(world, home);
    }
    FOR_ROWS (company, &world->company)
        sums[building_district(world, company_building(world, company))].jobs +=
            world->company.staff[company];
}

static int64_t mean_cents(double sum, double count)
{
    return llround(clamp(mean_of(sum, count), -CENTS_MAX, CENTS_MAX));
}

void survey_districts(const World *world, DistrictYearTable *year)
{
    const DistrictTable *district = &world->district;
    DistrictSums sums[DISTRICTS_MAX] = {0};
    sum_districts(world, sums);
    FOR_ROWS (each, district) {
        const DistrictSums *sum = &sums[each];
        Row row = table_add(&year->rows);
        year->year[row] = world_year(world);
        year->district[row] = district_id(each);
        year->population[row] = district->population[each];
        year->employed[row] = district->employed[each];
        year->unemployed[row] = district->unemployed[each];
        year->jobs[row] = sum->jobs;
        year->happiness[row] = district->happiness[each];
        year->level[row] = mean_of(sum->levels, sum->of_age);
        year->income_cents[row] = mean_cents(sum->income_cents, sum->adults);
        year->wealth_cents[row] = mean_cents(sum->wealth_cents, sum->households);
        year->rent_cents[row] = mean_cents(sum->rent_cents, sum->households);
        year->tax_percent[row] = district->tax_percent[each];
        year->revenue_cents[row] = district->year_revenue_cents[each];
        year->spending_cents[row] = district->year_spending_cents[each];
        year->treasury_cents[row] = district->treasury_cents[each];
        year->debt_cents[row] = district->debt_cents[each];
    }
}
