#include "sim/yearly.h"
#include "sim/economy/money.h"
#include "sim/survey.h"

void yearly_record_distributions(World *world)
{
    if (year_ends(world))
        survey_distributions(world, &world->distribution_year);
}

void yearly_record_processes(World *world)
{
    if (!year_ends(world))
        return;
    survey_processes(world, &world->process_year);
    FOR_ROWS (process, &world->process)
        world->process.year_output[process] = 0;
}

void yearly_record_skills(World *world)
{
    if (year_ends(world))
        survey_skills(world, &world->skill_year);
}

void yearly_record_schools(World *world)
{
    if (year_ends(world))
        survey_schools(world, &world->school_year);
}

void yearly_record_districts(World *world)
{
    DistrictTable *district = &world->district;
    FOR_ROWS (row, district) {
        for (Category category = 0; category < CATEGORIES; category++) {
            int64_t cents = world->flow.today_cents[flow_row(row, category)];
            if (category != MONEY_LOANS)
                cents_add(cents > 0 ? &district->year_revenue_cents[row]
                                    : &district->year_spending_cents[row],
                          llabs(cents));
        }
    }
    if (!year_ends(world))
        return;
    survey_districts(world, &world->district_year);
    FOR_ROWS (row, district)
        district->year_revenue_cents[row] = district->year_spending_cents[row] = 0;
}
