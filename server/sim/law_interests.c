#include "sim/law_interests.h"
#include "sim/economy/laws.h"
#include "sim/economy/pay.h"
#include "sim/economy/property.h"
#include "sim/economy/shopping.h"
#include "sim/land/rent_levels.h"

/* The share of their pay that someone would give for the surety of being hired again. */
#define JOB_RISK 0.15
/* What those who live near it would give to be rid of a shift's dirt, in going wages. */
#define DIRT_HARM 0.1

/* What a law does in a day, in cents, against there being none. */
typedef struct {
    double *households;
    double districts[DISTRICTS_MAX]; /* Shared by their residents. */
    double prices;                   /* Borne by all, as they spend. */
    double sign;                     /* Of what is being added. */
} Effects;

static void weigh_minimum_wage(const World *world, int percent, Effects *effects)
{
    double wage = effects->sign * world->world.wage_cents[0];
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company == NO_ROW)
            continue;
        double worth = job_worth(world, row, company),
               rise = most(minimum_pay(world, percent) - worth, 0);
        effects->prices += wage * rise;
        effects->households[person_household(world, row)] +=
            wage * (rise - is_priced_out(world, percent, worth) * JOB_RISK * (worth + rise));
    }
}

/* Buyers and exporters pay the duty, and buyers go without what it keeps out. */
static void weigh_tariff(const World *world, int percent, Effects *effects)
{
    const int64_t *flow = world->flow.yesterday_cents;
    double rate = percent / 100.0, duties = effects->sign * dutiable_cents(world, flow) * rate,
           imports = (double)flow[MONEY_IMPORTS] / tariff_factor(world);
    effects->prices += duties + effects->sign * imports * rate * rate;
    FOR_ROWS (row, &world->district)
        effects->districts[row] +=
            duties * world->district.population[row] / most(world->person.rows.count, 1);
}

static void weigh_pollution_charge(const World *world, int percent, Effects *effects)
{
    double wage = world->world.wage_cents[0];
    FOR_ROWS (row, &world->company) {
        double shifts = effects->sign * world->company.staff[row] * town_efficiency(world),
               charge = pollution_charge_cents(world, row, percent);
        double cleaned = dirt_under(world, row, 0) - dirt_under(world, row, percent);
        effects->prices += shifts * (charge + wage * cleaning_time(world, row, percent));
        effects->districts[building_district(world, company_building(world, row))] +=
            shifts * (charge + wage * DIRT_HARM * cleaned);
    }
}

/* A household that owns its home pays itself. */
static void weigh_rent_cap(const World *world, int percent, Effects *effects)
{
    double *cuts = rents_over_cap(world, percent);
    FOR_ROWS (row, &world->household) {
        Row home = household_home(world, row);
        double cents = effects->sign * cuts[home] * household_share(world, row);
        effects->households[row] += cents;
        if (!world->building.landlord[home])
            effects->districts[building_district(world, home)] -= cents;
    }
    FOR_ROWS (row, &world->title) {
        Row home = find_of(world, building, world->title.building[row]);
        if (home == NO_ROW)
            continue;
        double cents = effects->sign * cuts[home] * world->title.share[row] *
                       home_share(world, home, world->building.residents[home]);
        effects->households[person_household(world, title_owner(world, row))] -= cents;
        effects->districts[building_district(world, home)] += cents;
    }
    free(cuts);
}

void law_weigh(const World *world, Law law, int percent, double gains[DISTRICTS_MAX])
{
    static void (*const weighers[LAWS])(const World *, int, Effects *) = {
        weigh_minimum_wage, weigh_tariff, weigh_pollution_charge, weigh_rent_cap};
    const HouseholdTable *household = &world->household;
    Effects effects = {memory_new(household->rows.end + 1, sizeof(double)), .sign = 1};
    weighers[law](world, percent, &effects);
    effects.sign = -1;
    weighers[law](world, law_percent(world, law), &effects);

    double ration = most(ration_cents(world), 1), income = 1;
    FOR_ROWS (row, household)
        income += (double)household->income_cents[row];
    FOR_ROWS (row, &world->district)
        gains[row] = 0;
    FOR_ROWS (row, household) {
        Row district = building_district(world, household_home(world, row));
        double members = household->members[row],
               weight = members / most(world->district.population[district], 1);
        double cents = effects.households[row] + effects.districts[district] * weight;
        double means = most((double)household->income_cents[row], 2 * members * ration);
        gains[district] += weight * (cents / means - effects.prices / income);
    }
    free(effects.households);
}
