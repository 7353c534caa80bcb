/* Taking people on and letting them go. */
#include "sim/economy/companies.h"
#include "sim/economy/investing.h"
#include "sim/economy/methods.h"
#include "sim/people/biography.h"
#include "sim/people/person.h"
#include "world/beyond.h"

static void settle_terms(World *world, Row company, Row person)
{
    if (!company_is_players(world, company))
        world->person.raise_percent[person] = 0;
    double refund = course_refund_cents(world, person, company);
    if (refund > 0) {
        firm_invest(world, company_head(world, company), refund);
        world->person.sponsor[person] =
            world->entrepreneur.rows.id[company_entrepreneur(world, company)];
    }
}

void company_hire(World *world, Row company, Row person)
{
    company_release(world, person);
    settle_terms(world, company, person);
    world->person.company[person] = world->company.rows.id[company];
    world->person.commute_ticks[person] = world->person.delay_node[person] = 0;
    if (++world->company.staff[company] >= world->company.staff_wanted[company] &&
        world->company.reason[company] == REASON_LACKS_STAFF)
        set_cause(&world->company, company, NO_CAUSE);
    world->company.most_staff[company] =
        (uint32_t)most(world->company.most_staff[company], world->company.staff[company]);
    method_bring(world, person, company);
    world->person.trade[person] = world->company.process[company];
    set_cause(&world->person, person, NO_CAUSE);
    biography_note(world, person, LIFE_HIRED, world->company.rows.id[company],
                   text_of(world, company, name, company));
}

void company_release(World *world, Row person)
{
    Row company = find_of(world, company, world->person.company[person]);
    if (!has_job(world, person))
        return;
    if (company != NO_ROW) {
        method_remember(world, person, company);
        world->company.staff[company]--;
    }
    world->person.gateway[person] = 0;
    world->person.company[person] = world->person.commute_ticks[person] = 0;
    set_cause(&world->person, person, NO_CAUSE);
}

void company_dismiss(World *world, Row person, Cause cause)
{
    Row company = find_of(world, company, world->person.company[person]);
    bool retires = world->person.age[person] >= world->rules->work.until_years;
    biography_note(world, person, retires ? LIFE_RETIRED : LIFE_LOST_JOB,
                   world->person.company[person],
                   company == NO_ROW ? JOB_BEYOND_NAME : text_of(world, company, name, company));
    company_release(world, person);
    set_cause(&world->person, person, retires ? NO_CAUSE : cause);
}
