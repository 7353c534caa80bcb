/* Hiring a person, letting one go, and courses. */
#include "command/firms.h"
#include "sim/economy/companies.h"
#include "sim/economy/recruiting.h"
#include "sim/people/person.h"
#include <string.h>

static bool refuse_job(const World *world, Row person, Row company, Willingness why, Error *error)
{
    static const char *const reasons[] = {
        [UNWILLING_AGE] = "is not of working age",
        [UNWILLING_STUDYING] = "is still studying",
        [UNWILLING_CUT_OFF] = "has no road to get there",
        [UNWILLING_WORKS_THERE] = "works there already",
        [UNWILLING_OWNER] = "runs a company of their own",
        [UNWILLING_NEEDED] =
            "cannot be spared: their employer is short of staff, and matches any offer",
        [UNWILLING_PAY] = "would not come for twice your rate",
    };
    const char *name = text_of(world, person, name, person);
    const ProcessRules *process = company_process(world, company);
    if (why == UNWILLING_UNQUALIFIED)
        return error_set(error, "%s has level %.0f, and the work needs %d", name,
                         floor(person_level(world, person, process)), process->least_level);
    return error_set(error, "%s %s", name, reasons[why]);
}

bool check_hire(const World *world, const HireCommand *command, Outcome *outcome)
{
    Row row, person;
    if (!find_own_company(world, command->company, outcome, &row) ||
        !find_row(&world->person.rows, command->person, &person, &outcome->error))
        return false;
    JobTerms terms = job_terms(world, person, row);
    const char *name = text_of(world, person, name, person);
    if (terms.willingness != WILLING)
        return refuse_job(world, person, row, terms.willingness, &outcome->error);
    if (terms.raise_percent > command->raise)
        return error_set(&outcome->error, "%s wants %d%% above your rate", name,
                         terms.raise_percent);
    if (world->company.staff[row] >= company_places(world, row))
        return error_set(&outcome->error, "%s is full; let_go or extend_company makes room",
                         text_of(world, company, name, row));
    outcome_accept(outcome, "%.60s, of level %.0f, joins your staff%s", name,
                   person_level(world, person, company_process(world, row)),
                   price_text(world, " at a daily ", terms.pay_cents).text);
    if (terms.raise_percent)
        outcome_accept(outcome, "%s, %d%% above your rate", outcome->summary, terms.raise_percent);
    Row employer = find_of(world, company, world->person.company[person]);
    if (employer != NO_ROW)
        outcome_accept(outcome, "%s, from %.60s", outcome->summary,
                       text_of(world, company, name, employer));
    double refund = course_refund_cents(world, person, row);
    return refund == 0 ||
           (outcome_accept(outcome, "%s, with the courses that another player paid for",
                           outcome->summary) &&
            firm_quote(world, row, refund, outcome));
}

void apply_hire(const Scene *scene, const HireCommand *command)
{
    World *world = scene->world;
    Row row = own_company(scene, command->company), person = row_of(world, person, command->person);
    recruit(world, person, row, job_terms(world, person, row));
}

static bool find_own_worker(const World *world, int64_t id, Outcome *outcome, Row *worker)
{
    if (!find_row(&world->person.rows, id, worker, &outcome->error))
        return false;
    Row company = find_of(world, company, world->person.company[*worker]);
    return (company != NO_ROW &&
            strcmp(text_of(world, company, player, company), outcome->player) == 0) ||
           error_set(&outcome->error, "%s does not work for you",
                     text_of(world, person, name, *worker));
}

bool check_let_go(const World *world, const LetGoCommand *command, Outcome *outcome)
{
    Row worker;
    return find_own_worker(world, command->person, outcome, &worker) &&
           outcome_accept(outcome, "%.60s is let go with severance pay",
                          text_of(world, person, name, worker)) &&
           firm_quote(world, row_of(world, company, world->person.company[worker]),
                      severance_cents(world, worker), outcome);
}

void apply_let_go(const Scene *scene, const LetGoCommand *command)
{
    World *world = scene->world;
    Row worker = row_of(world, person, command->person);
    Id company = world->person.company[worker];
    Row head = company_head(world, row_of(world, company, company));
    double cents = severance_cents(world, worker);
    firm_raise(world, head, cents);
    pay_income(world, TILL(head), worker, whole_cents(cents), MONEY_WAGES);
    company_dismiss(world, worker, (Cause){REASON_LAID_OFF, company});
}

/* The caller frees them. */
static Rows list_trainees(const World *world, Row company, int64_t person)
{
    Rows staff = {0}, trainees = {0};
    if (person)
        vec_push(&staff, row_of(world, person, person));
    else
        staff = company_staff(world, company);
    FOR_EACH (worker, &staff) {
        if (course_gain(world, *worker) >= LEAST_COURSE_GAIN)
            vec_push(&trainees, *worker);
    }
    vec_free(&staff);
    return trainees;
}

bool check_train(const World *world, const TrainCommand *command, Outcome *outcome)
{
    Row row, worker = NO_ROW;
    if (!find_own_company(world, command->company, outcome, &row) ||
        (command->person && !find_own_worker(world, command->person, outcome, &worker)))
        return false;
    Rows trainees = list_trainees(world, row, command->person);
    double count = (double)trainees.count, gain = 0;
    FOR_EACH (trainee, &trainees)
        gain += course_gain(world, *trainee) / count;
    vec_free(&trainees);
    if (count == 0)
        return error_set(
            &outcome->error,
            "a course would add nothing: each worker can go once a year, up to level %d",
            world->rules->entrepreneurs.course_level);
    if (worker != NO_ROW)
        outcome_accept(outcome, "a course for %.60s", text_of(world, person, name, worker));
    else
        outcome_accept(outcome, "a course for %.0f of the staff", count);
    outcome_accept(outcome, "%s, adding about %.0f levels", outcome->summary, gain);
    return firm_quote(world, row, count * course_price_cents(world), outcome);
}

void apply_train(const Scene *scene, const TrainCommand *command)
{
    World *world = scene->world;
    Row row = own_company(scene, command->company);
    Rows trainees = list_trainees(world, row, command->person);
    firm_invest(world, company_head(world, row),
                (double)trainees.count * course_price_cents(world));
    FOR_EACH (trainee, &trainees)
        course_attend(world, *trainee);
    vec_free(&trainees);
}
