#include "game/business/candidates.h"
#include "sim/people/person.h"

static void add_best(const World *world, Row company, bool employed, Candidates *candidates)
{
    const ProcessRules *process = company_process(world, company);
    Heap best = {0};
    FOR_ROWS (row, &world->person) {
        if (is_of_working_age(world, row) && (world->person.company[row] != 0) == employed)
            heap_push(&best, (uint64_t)(16 * (UINT8_MAX - person_level(world, row, process))), row);
    }
    for (int found = 0; best.count && found < CANDIDATES_MAX;) {
        Row row = heap_pop(&best).value,
            employer = find_of(world, company, world->person.company[row]);
        JobTerms terms = job_terms(world, row, company);
        if (terms.willingness == UNWILLING_UNQUALIFIED)
            break;
        if (terms.willingness != WILLING || (employed && is_same_firm(world, employer, company)))
            continue;
        vec_push(candidates, (Candidate){row, person_level(world, row, process), terms});
        found++;
    }
    vec_free(&best);
}

Candidates candidates_list(const World *world, Row company)
{
    Candidates candidates = {0};
    add_best(world, company, false, &candidates);
    add_best(world, company, true, &candidates);
    return candidates;
}
