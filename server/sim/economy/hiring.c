#include "sim/economy/hiring.h"
#include "sim/economy/labour.h"
#include "sim/people/census.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"

/* Chances in a day: of looking for a job nearer home, and of giving up one that cannot be reached.
 */
#define LOOKING_AROUND 0.25
#define GIVING_UP 0.1
/* Added to a seeker's efficiency, for the trades that a town cannot do without. */
#define ESSENTIAL_PULL 0.15
#define NEAR_HOME_M 3000.0

enum {
    TRADES_TRIED = 3
};

static void lay_off(World *world, Row company, Members staff)
{
    uint32_t wanted = world->company.staff_wanted[company];
    uint32_t kept =
        world->company.school[company] ? wanted + (wanted > 0) : wanted + 1 + wanted / 12;
    if (world->company.staff[company] <= kept)
        return;
    Heap weakest = {0};
    FOR_EACH (worker, &staff) {
        if (world->person.rows.id[*worker] != world->company.owner[company])
            heap_push(
                &weakest,
                (uint64_t)(person_level(world, *worker, company_process(world, company)) * 16),
                *worker);
    }
    uint32_t excess = world->company.staff[company] - kept;
    for (uint32_t count = wanted ? (excess + 1) / 2 : excess; count > 0 && weakest.count; count--)
        company_dismiss(world, heap_pop(&weakest).value,
                        (Cause){REASON_LAID_OFF, world->company.rows.id[company]});
    vec_free(&weakest);
}

void hiring_let_go(World *world, Slice slice)
{
    PersonTable *person = &world->person;
    FOR_SLICE (row, person, slice) {
        if (!person->company[row])
            continue;
        Luck luck = person_luck(world, row, "giving up");
        if (!is_of_working_age(world, row) ||
            (person->reason[row] && luck_chance(&luck, GIVING_UP)))
            company_dismiss(world, row, cause_of(person, row));
    }
    Census staffs = census_by(world, person->company, &world->company.rows, slice);
    FOR_SLICE (row, &world->company, slice)
        lay_off(world, row, census_members(&staffs, row));
    census_free(&staffs);
}

typedef struct {
    World *world;
    Slice slice;
    Vacancies jobs[RULE_SECTIONS_MAX]; /* By process. */
    double need[RULE_SECTIONS_MAX];    /* The share of its places that are vacant. */
    bool essential[RULE_SECTIONS_MAX];
    uint64_t vacant, essential_vacant;
    double far_m; /* A job this far off is worth a whole worker's efficiency less. */
} Fair;

static void open_fair(Fair *fair)
{
    const World *world = fair->world;
    const CompanyTable *company = &world->company;
    labour_find_food_chains(world->rules, fair->essential);
    double wanted[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, company) {
        Row process = company->process[row] - 1;
        fair->essential[process] |= company->school[row] != 0;
        wanted[process] += company->staff_wanted[row];
        if (company->staff[row] < company->staff_wanted[row])
            vacancies_offer(&fair->jobs[process], world, row, company_building(world, row),
                            company->staff_wanted[row] - company->staff[row]);
    }
    FOR_ROWS (process, &world->process) {
        fair->need[process] = (double)fair->jobs[process].free / most(wanted[process], 1);
        fair->vacant += fair->jobs[process].free;
        fair->essential_vacant += fair->essential[process] ? fair->jobs[process].free : 0;
    }
    fair->far_m = 6 * long_commute_ticks(world) * TICK_S * world->rules->travel.expected_kmh / 3.6;
}

static double distance_to(const World *world, Row person, Row company)
{
    return point_distance(building_point(world, person_home(world, person)),
                          building_point(world, company_building(world, company)));
}

static double fitness(const Fair *fair, Row person, Row process)
{
    return person_efficiency(fair->world, person, &fair->world->rules->process.items[process]) +
           ESSENTIAL_PULL * (fair->essential[process] + fair->need[process]);
}

/* Takes the best vacancy within this distance of their home, if there is one. */
static bool find_job(Fair *fair, Row person, bool only_essential, double within_m)
{
    World *world = fair->world;
    Heap trades = {0};
    FOR_ROWS (process, &world->process) {
        if (fair->jobs[process].free && (fair->essential[process] || !only_essential))
            heap_push(&trades, (uint64_t)((4 - fitness(fair, person, process)) * 1e6), process);
    }
    Row home = person_home(world, person), best_process = NO_ROW;
    Vacancy *best = NULL;
    double best_score = -INFINITY;
    for (int tried = 0; tried < TRADES_TRIED && trades.count; tried++) {
        Row process = heap_pop(&trades).value;
        Vacancy *job = vacancies_nearest(&fair->jobs[process], building_point(world, home), 1);
        double distance_m = distance_to(world, person, job->row);
        double score = fitness(fair, person, process) * world->company.pay[job->row] -
                       distance_m / fair->far_m;
        if (score > best_score && distance_m < within_m &&
            world->building.region[job->building] == world->building.region[home]) {
            best = job;
            best_score = score;
            best_process = process;
        } else if (!best) {
            tried--;
        }
    }
    vec_free(&trades);
    if (!best)
        return false;
    company_hire(world, best->row, person);
    vacancies_fill(&fair->jobs[best_process], best, 1);
    fair->essential_vacant -= fair->essential[best_process];
    return true;
}

static bool is_owner(const World *world, Row person, Row company)
{
    return world->company.owner[company] == world->person.rows.id[person];
}

static void place_seekers(Fair *fair)
{
    World *world = fair->world;
    PersonTable *person = &world->person;
    Heap queue = {0};
    FOR_SLICE (row, person, fair->slice) {
        if (!is_jobless(world, row))
            continue;
        Luck luck = person_luck(world, row, "hiring");
        heap_push(
            &queue,
            (uint64_t)((400 - person_best_level(world, row) - luck_between(&luck, 0, 120)) * 1000),
            row);
    }
    /* Everyone tries near home before anyone looks further afield. */
    Rows unplaced = {0};
    while (queue.count) {
        Row row = heap_pop(&queue).value;
        if (!find_job(fair, row, false, NEAR_HOME_M))
            vec_push(&unplaced, row);
    }
    FOR_EACH (seeker, &unplaced) {
        Row row = *seeker, home = person_home(world, row);
        if (find_job(fair, row, false, INFINITY))
            continue;
        Reason known = person->reason[row];
        if (world->building.region[home])
            set_cause(person, row, (Cause){REASON_CUT_OFF, person->home[row]});
        else if (known != REASON_LAID_OFF && known != REASON_EMPLOYER_CLOSED)
            set_cause(person, row,
                      (Cause){fair->vacant ? REASON_OUTSKILLED : REASON_NO_VACANCY, 0});
    }
    vec_free(&unplaced);
    vec_free(&queue);
}

/* Those with a long way to work take a job at half the distance, and essential trades that are
 * still short take other companies' workers. */
static void move_workers(Fair *fair, bool for_essentials)
{
    World *world = fair->world;
    double poaching =
        3.0 * (double)fair->essential_vacant / most(world->person.rows.count, 1) / 0.4;
    FOR_SLICE (row, &world->person, fair->slice) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company == NO_ROW || is_owner(world, row, company) ||
            (for_essentials ? !fair->essential_vacant : !is_commute_long(world, row)))
            continue;
        Luck luck = person_luck(world, row, "looking around");
        if (!for_essentials && luck_chance(&luck, LOOKING_AROUND))
            find_job(fair, row, false, distance_to(world, row, company) / 2);
        else if (for_essentials && !fair->essential[world->company.process[company] - 1] &&
                 luck_chance(&luck, poaching))
            find_job(fair, row, true, INFINITY);
    }
}

void hiring_fill(World *world, Slice slice)
{
    Fair *fair = memory_new(1, sizeof *fair);
    fair->world = world;
    fair->slice = slice;
    open_fair(fair);
    move_workers(fair, false);
    place_seekers(fair);
    if (fair->essential_vacant)
        move_workers(fair, true);
    for (size_t i = 0; i < COUNT_OF(fair->jobs); i++)
        vacancies_free(&fair->jobs[i]);
    free(fair);
}
