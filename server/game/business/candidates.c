#include "game/business/candidates.h"
#include "sim/people/person.h"

/* Keeps a list of the most skilled in order, the earlier first among equals. */
static void consider(const World *world, Row company, Row person, Candidates *best)
{
    double level = person_level(world, person, company_process(world, company));
    if (best->count == CANDIDATES_MAX && level <= best->items[CANDIDATES_MAX - 1].level)
        return;
    Row employer = find_of(world, company, world->person.company[person]);
    JobTerms terms = job_terms(world, person, company);
    if (terms.willingness != WILLING ||
        (employer != NO_ROW && is_same_firm(world, employer, company)))
        return;
    if (best->count < CANDIDATES_MAX)
        vec_push(best, (Candidate){0});
    size_t place = best->count - 1;
    for (; place > 0 && best->items[place - 1].level < level; place--)
        best->items[place] = best->items[place - 1];
    best->items[place] = (Candidate){person, level, terms};
}

Candidates candidates_list(const World *world, Row company)
{
    Candidates jobless = {0}, employed = {0};
    FOR_ROWS (row, &world->person) {
        if (world->person.company[row])
            consider(world, company, row, &employed);
        else if (is_jobless(world, row))
            consider(world, company, row, &jobless);
    }
    FOR_EACH (candidate, &employed)
        vec_push(&jobless, *candidate);
    vec_free(&employed);
    return jobless;
}
