#include "sim/economy/care.h"
#include "sim/economy/labour.h"
#include "sim/economy/treasury.h"
#include "sim/economy/wants.h"
#include "world/disease.h"

/* Three quarters of a dose will do. */
#define LEAST_DOSE 0.75

double care_own_share(const World *world, Row household)
{
    Row district = building_district(world, household_home(world, household));
    return treasury_is_empty(world, district) ? 1
                                              : 1 - world->district.care_percent[district] / 100.0;
}

void care_pay(World *world, Row household, Account seller, double cents)
{
    Row district = building_district(world, household_home(world, household));
    int64_t own = (int64_t)least(
        least(cents * care_own_share(world, household), funds(world, PURSE(household))), 1e12);
    pay(world, PURSE(household), seller, own,
        seller.kind == ACCOUNT_OUTSIDE ? MONEY_IMPORTS : MONEY_PURCHASES);
    pay(world, TREASURY(district), seller, whole_cents(cents - (double)own), MONEY_CARE);
}

/* Nobody is turned away for want of money. */
void care_treat(World *world, Row patient, Row clinic)
{
    FOR_EACH (output, &company_process(world, clinic)->outputs) {
        Row stock = stock_of(world, clinic, output->good);
        if (!world->rules->good.items[output->good].care || !world->person.ill[patient] ||
            world->stock.amount[stock] < TREATMENT_UNITS / 2)
            continue;
        care_pay(world, person_household(world, patient), TILL(clinic),
                 stock_sell(world, stock, TREATMENT_UNITS) * world->stock.price_cents[stock]);
        world->person.ill[patient] = false;
    }
}

static bool is_old(const World *world, Row person)
{
    return world->person.age[person] >= world->rules->medicine.from_years;
}

bool needs_medicine(const World *world, Row person)
{
    return world->person.ill[person] || has_reached(world, person, ILLNESS_ILL) ||
           is_old(world, person);
}

void medicine_take(World *world, Row person)
{
    if (world->person.medicated[person] || !needs_medicine(world, person))
        return;
    float *cupboard = &world->household.medicine[person_household(world, person)];
    double dose = world->rules->medicine.dose_per_day;
    if (*cupboard <= 0 || *cupboard < LEAST_DOSE * dose)
        return;
    *cupboard = (float)most(*cupboard - dose, 0);
    world->person.medicated[person] = true;
}

Prescription medicine_prescribe(const World *world, Row household, Members members, Row good)
{
    double dose = world->rules->medicine.dose_per_day, today = 0, old = 0, daily = 0;
    FOR_EACH (member, &members) {
        if (!needs_medicine(world, *member))
            continue;
        daily += dose;
        today += dose * !world->person.medicated[*member];
        old += dose * is_old(world, *member);
    }
    if (daily == 0)
        return (Prescription){0};
    double lacking = today + daily - world->household.medicine[household];
    if (lacking < (1 - LEAST_DOSE) * dose)
        return (Prescription){0};
    double due = want_due_in_days(world, household, good);
    double days = floor(due < 1 ? due + want_interval_days(world, household, good) : due);
    return (Prescription){lacking, lacking + old * (days - 1), daily};
}
