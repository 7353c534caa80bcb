#include "command/occupiers.h"

static void name_residents(const World *world, Row building, Outcome *outcome)
{
    Row first = table_next(&world->person.rows, 0);
    while (person_home(world, first) != building)
        first = table_next(&world->person.rows, first + 1);
    uint32_t others = world->building.residents[building] - 1;
    outcome_accept(outcome, "%s, the home of %.80s", outcome->summary,
                   text_of(world, person, name, first));
    if (others)
        outcome_accept(outcome, "%s and %u other resident%s", outcome->summary, others,
                       others == 1 ? "" : "s");
}

static void name_company(const World *world, Row company, Outcome *outcome)
{
    outcome_accept(outcome, "%s, closing %.80s with its %u staff", outcome->summary,
                   text_of(world, company, name, company), world->company.staff[company]);
    Row school = find_of(world, school, world->company.school[company]);
    if (school != NO_ROW)
        outcome_accept(outcome, "%s and %u pupil%s", outcome->summary, world->school.pupils[school],
                       world->school.pupils[school] == 1 ? "" : "s");
}

void occupiers_name(const World *world, Row building, Outcome *outcome)
{
    if (world->building.residents[building])
        name_residents(world, building, outcome);
    IdList ids = {0};
    building_with_parts(world, building, &ids);
    uint32_t companies = 0, others_staff = 0;
    FOR_EACH (id, &ids) {
        Row company =
            find_of(world, company, world->building.company[row_of(world, building, *id)]);
        if (company != NO_ROW && companies++ == 0)
            name_company(world, company, outcome);
        else if (company != NO_ROW)
            others_staff += world->company.staff[company];
    }
    if (companies > 1)
        outcome_accept(outcome, "%s, and %u more with %u staff", outcome->summary, companies - 1,
                       others_staff);
    vec_free(&ids);
}
