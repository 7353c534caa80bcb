#include "sim/economy/recruiting.h"
#include "sim/economy/hiring.h"
#include "sim/economy/pay.h"
#include "sim/people/person.h"

/* An employer holds on to this share of the staff that it wants. */
#define KEPT_SHARE 0.75
#define SEVERANCE_YEARS 0.25

enum {
    RAISE_MAX_PERCENT = 100
};

static Willingness willingness(const World *world, Row person, Row company, Row employer)
{
    const CompanyTable *table = &world->company;
    if (!is_of_working_age(world, person))
        return UNWILLING_AGE;
    if (is_pupil(world, person))
        return UNWILLING_STUDYING;
    if (!person_qualifies(world, person, company_process(world, company)))
        return UNWILLING_UNQUALIFIED;
    if (world->building.region[person_home(world, person)] !=
        world->building.region[company_building(world, company)])
        return UNWILLING_CUT_OFF;
    if (employer == company)
        return UNWILLING_WORKS_THERE;
    if (employer == NO_ROW || is_same_firm(world, employer, company))
        return WILLING;
    if (table->owner[employer] == world->person.rows.id[person])
        return UNWILLING_OWNER;
    return table->staff[employer] - 1 < KEPT_SHARE * table->staff_wanted[employer]
               ? UNWILLING_NEEDED
               : WILLING;
}

JobTerms job_terms(const World *world, Row person, Row company)
{
    Row employer = find_of(world, company, world->person.company[person]);
    JobTerms terms = {.willingness = willingness(world, person, company, employer)};
    if (terms.willingness != WILLING)
        return terms;
    /* A raise that one player has given, the next must give too. */
    double raise = company_is_players(world, company) * world->person.raise_percent[person];
    double rate = job_worth(world, person, company) / (1 + raise / 100);
    if (employer != NO_ROW && !is_same_firm(world, employer, company)) {
        double needed =
            job_worth_to_move(world, person, employer) + job_travel_cost(world, person, company);
        raise = most(raise, ceil(100 * (needed / most(rate, 1e-9) - 1)));
    }
    if (raise > RAISE_MAX_PERCENT)
        return (JobTerms){.willingness = UNWILLING_PAY};
    return (JobTerms){WILLING, (int)raise, world->world.wage_cents[0] * rate * (1 + raise / 100)};
}

void recruit(World *world, Row person, Row company, JobTerms terms)
{
    company_hire(world, company, person);
    world->person.raise_percent[person] = (uint8_t)terms.raise_percent;
}

double severance_cents(const World *world, Row worker)
{
    return wage_years_cents(world, SEVERANCE_YEARS) *
           job_worth(world, worker, row_of(world, company, world->person.company[worker]));
}
