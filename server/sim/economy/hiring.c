#include "sim/economy/hiring.h"
#include "base/maths.h"
#include "sim/economy/commuters.h"
#include "sim/economy/labour.h"
#include "sim/economy/laws.h"
#include "sim/economy/market.h"
#include "sim/economy/pay.h"
#include "sim/people/schools.h"
#include "sim/people/vacancies.h"
#include "sim/people/vocations.h"

/* Chances in a year: of looking for a job nearer home, and of giving up one that cannot be reached.
 */
#define TIRING_OF_COMMUTE 0.25
#define GIVING_UP 0.1
/* Those who do not work at what they trained for look around this many times as often. */
#define MISPLACED 2.5
/* Added to a job's worth, for the trades that a town cannot do without and those that are short. */
#define ESSENTIAL_PULL 0.1
#define NEAR_HOME_M 3000.0
/* A company that offers this much is heard of apart from the others of its trade. */
#define GOOD_OFFER 1.04

enum {
    BOARDS_TRIED = 3
};

static bool is_owner(const World *world, Row person, Row company)
{
    return world->company.owner[company] == world->person.rows.id[person];
}

static bool has_lecturers(const World *world, Row company)
{
    Row school = find_of(world, school, world->company.school[company]);
    return school != NO_ROW && level_is_vocational(world->school.level[school]);
}

/* How many more than it wants a company keeps on. */
static uint32_t spare_staff(const World *world, Row company)
{
    return world->company.school[company] ? 1 : (world->company.staff_wanted[company] + 8) / 12;
}

/* A school that cannot pay keeps nobody. */
static uint32_t count_layoffs(const World *world, Row company)
{
    uint32_t wanted = world->company.staff_wanted[company], staff = world->company.staff[company];
    if (!wanted)
        return staff;
    uint32_t kept = wanted + spare_staff(world, company);
    if (staff <= kept || has_lecturers(world, company))
        return 0;
    Luck luck = luck_today(world, "layoffs", world->company.building[company]);
    return (uint32_t)((staff - kept) * share_per_day(world, world->rules->jobs.layoffs_per_year) +
                      luck_share(&luck));
}

static void lay_off(World *world, Row company, Members staff)
{
    uint32_t count = count_layoffs(world, company);
    if (!count)
        return;
    Heap weakest = {0};
    FOR_EACH (worker, &staff) {
        if (!is_owner(world, *worker, company))
            heap_push(
                &weakest,
                (uint64_t)(person_level(world, *worker, company_process(world, company)) * 16),
                *worker);
    }
    for (; count > 0 && weakest.count; count--)
        company_dismiss(world, heap_pop(&weakest).value,
                        (Cause){REASON_LAID_OFF, world->company.rows.id[company]});
    vec_free(&weakest);
}

void hiring_let_go(World *world, Slice slice)
{
    PersonTable *person = &world->person;
    FOR_SLICE (row, person, slice) {
        if (person->company[row] &&
            (!is_of_working_age(world, row) ||
             (person->reason[row] && befalls(world, row, "giving up", per_day(world, GIVING_UP)))))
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
    Vacancies boards[2 * RULE_SECTIONS_MAX];  /* By process: the usual offers, then the good. */
    Vacancies for_trained[RULE_SECTIONS_MAX]; /* Spare places, which only they are given. */
    double pull[RULE_SECTIONS_MAX];
    bool essential[RULE_SECTIONS_MAX];
    uint64_t urgent[RULE_SECTIONS_MAX], all_urgent; /* Vacancies that cannot wait. */
    Heap boards_by_worth;
} Fair;

static void clear_boards(Fair *fair)
{
    for (size_t i = 0; i < 2 * (size_t)fair->world->process.rows.end; i++) {
        vacancies_free(&fair->boards[i]);
        vacancies_free(&fair->for_trained[i / 2]);
        fair->boards[i] = fair->for_trained[i / 2] = (Vacancies){0};
    }
}

static uint64_t vacancies_in(const Fair *fair, size_t process)
{
    return fair->boards[2 * process].free + fair->boards[2 * process + 1].free;
}

/* Of a food chain's vacancies. While the shops have food, they are filled as fast as people look
 * for work, and no faster. */
static double urgent_share(const World *world)
{
    FOR_ROWS (good, &world->good) {
        if (world->rules->good.items[good].food && good_is_short(world, good))
            return 1;
    }
    return share_per_day(world, world->rules->jobs.searches_per_year);
}

static void post_vacancies(Fair *fair)
{
    const World *world = fair->world;
    const CompanyTable *company = &world->company;
    double wanted[RULE_SECTIONS_MAX] = {0};
    clear_boards(fair);
    FOR_ROWS (row, company) {
        Row process = company->process[row] - 1;
        fair->essential[process] |= company->school[row] != 0;
        wanted[process] += company->staff_wanted[row];
        if (company->staff[row] < company->staff_wanted[row])
            vacancies_offer(&fair->boards[2 * process + (company->pay[row] >= GOOD_OFFER)], world,
                            row, company_building(world, row),
                            company->staff_wanted[row] - company->staff[row]);
        else if (company->staff[row] < company->staff_wanted[row] + spare_staff(world, row) &&
                 !company->school[row] && company->staff_wanted[row] && world_tick(world))
            vacancies_offer(&fair->for_trained[process], world, row, company_building(world, row),
                            1);
    }
    double share = urgent_share(world);
    fair->all_urgent = 0;
    FOR_ROWS (row, &world->process) {
        double vacant = (double)vacancies_in(fair, row);
        bool teaches = world->rules->process.items[row].building == BUILDING_SCHOOL;
        fair->pull[row] = ESSENTIAL_PULL * (fair->essential[row] + vacant / most(wanted[row], 1));
        fair->urgent[row] =
            fair->essential[row] ? (uint64_t)(teaches ? vacant : share * vacant) : 0;
        fair->all_urgent += fair->urgent[row];
    }
}

static double distance_to(const World *world, Row person, Row company)
{
    return point_distance(building_point(world, person_home(world, person)),
                          building_point(world, company_building(world, company)));
}

/* What a job must be for them to take it. */
typedef struct {
    double within_m, least_worth;
    bool urgent;
} Terms;

double job_travel_cost(const World *world, Row person, Row company)
{
    double far_m = 6 * long_commute_ticks(world) * TICK_S * world->rules->travel.expected_kmh / 3.6;
    return distance_to(world, person, company) / far_m;
}

static double worth_after_travel(const World *world, Row person, Row company)
{
    return job_worth(world, person, company) - job_travel_cost(world, person, company);
}

double job_worth_to_move(const World *world, Row person, Row company)
{
    return worth_after_travel(world, person, company) +
           world->rules->jobs.least_rise * job_worth(world, person, company);
}

static void rank_boards(Fair *fair, Row person, Terms terms)
{
    const World *world = fair->world;
    fair->boards_by_worth.count = 0;
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        if (!vacancies_in(fair, row) || (terms.urgent && !fair->urgent[row]) ||
            !person_qualifies(world, person, process))
            continue;
        double worth = earnings_in(world, row, person_level(world, person, process));
        if (!terms.urgent && is_priced_out(world, law_percent(world, LAW_MINIMUM_WAGE), worth))
            continue;
        for (uint32_t good = 0; good < 2; good++) {
            double offered = worth * (good ? GOOD_OFFER : 1);
            if (fair->boards[2 * row + good].free &&
                (good || offered * GOOD_OFFER >= terms.least_worth))
                heap_push(&fair->boards_by_worth, (uint64_t)(1e9 / (1 + offered + fair->pull[row])),
                          2 * row + good);
        }
    }
}

/* Takes the best vacancy on these terms, if there is one. */
static bool find_job(Fair *fair, Row person, Terms terms)
{
    World *world = fair->world;
    rank_boards(fair, person, terms);
    Row home = person_home(world, person);
    Vacancy *best = NULL;
    uint32_t best_board = 0;
    double best_score = -INFINITY;
    for (int tried = 0; tried < BOARDS_TRIED && fair->boards_by_worth.count;) {
        uint32_t board = heap_pop(&fair->boards_by_worth).value;
        Vacancy *job = vacancies_nearest(&fair->boards[board], building_point(world, home), 1);
        double worth = worth_after_travel(world, person, job->row);
        if (worth + fair->pull[board / 2] > best_score && worth >= terms.least_worth &&
            distance_to(world, person, job->row) < terms.within_m &&
            world->company.rows.id[job->row] != world->person.company[person] &&
            world->building.region[job->building] == world->building.region[home]) {
            best = job;
            best_score = worth + fair->pull[board / 2];
            best_board = board;
        }
        tried += best || terms.least_worth > 0;
    }
    if (!best)
        return false;
    company_hire(world, best->row, person);
    vacancies_fill(&fair->boards[best_board], best, 1);
    if (fair->urgent[best_board / 2]) {
        fair->urgent[best_board / 2]--;
        fair->all_urgent--;
    }
    return true;
}

/* A company that is not short still makes room for someone trained in its work, while the trade has
 * untrained people in it. They are the ones to go when it next lays off. */
static bool find_own_trade(Fair *fair, Row person, Terms terms)
{
    World *world = fair->world;
    Id vocation = world->person.vocation[person];
    Row company = find_of(world, company, world->person.company[person]);
    if (!vocation || terms.urgent || world->process.untrained[vocation - 1] < 0 ||
        vacancies_in(fair, vocation - 1) ||
        (company != NO_ROW && world->company.process[company] == vocation) ||
        !person_qualifies(world, person, person_vocation(world, person)))
        return false;
    Vacancy *job = vacancies_near_home(&fair->for_trained[vocation - 1], world, person);
    if (!job || worth_after_travel(world, person, job->row) < terms.least_worth ||
        distance_to(world, person, job->row) >= terms.within_m)
        return false;
    company_hire(world, job->row, person);
    vacancies_fill(&fair->for_trained[vocation - 1], job, 1);
    return true;
}

/* Whether a worker looks for another job today, and on what terms: one at half the distance if the
 * way is long, or else one that pays better. */
static bool is_looking_around(const Fair *fair, Row person, Terms *terms)
{
    const World *world = fair->world;
    const JobsRules *rules = &world->rules->jobs;
    Row company = find_of(world, company, world->person.company[person]);
    if (!has_job(world, person) || !world_tick(world))
        return false;
    Luck luck = person_luck(world, person, "looking around");
    if (company == NO_ROW) {
        *terms = (Terms){INFINITY,
                         job_beyond_pay_cents(world, person) / most(world->world.wage_cents[0], 1),
                         false};
        return luck_chance(&luck, per_day(world, rules->looking_around_per_year));
    }
    if (is_owner(world, person, company))
        return false;
    if (is_commute_long(world, person) && luck_chance(&luck, per_day(world, TIRING_OF_COMMUTE))) {
        *terms = (Terms){distance_to(world, person, company) / 2, -INFINITY, false};
        return true;
    }
    Id vocation = world->person.vocation[person];
    bool misplaced = vocation && vocation != world->company.process[company];
    if (has_lecturers(world, company) ||
        !luck_chance(&luck,
                     per_day(world, rules->looking_around_per_year) * (misplaced ? MISPLACED : 1)))
        return false;
    *terms = (Terms){most(NEAR_HOME_M, distance_to(world, person, company)),
                     job_worth_to_move(world, person, company), false};
    return true;
}

static bool is_searching(const World *world, Row person)
{
    /* They came free at some time in the day, and have had the rest of it. */
    double searches = most(per_day(world, world->rules->jobs.searches_per_year), 1e-6);
    double chance = searches < 0.1 ? searches : 1 - (1 - maths_exp(-searches)) / searches;
    return !world_tick(world) || befalls(world, person, "searching", chance);
}

/* Returns the jobless who have found nothing near home, the most skilled first. */
static Rows place_near_home(Fair *fair)
{
    World *world = fair->world;
    Heap queue = {0};
    Terms terms;
    FOR_SLICE (row, &world->person, fair->slice) {
        if (!is_jobless(world, row) && !is_looking_around(fair, row, &terms))
            continue;
        Luck luck = person_luck(world, row, "hiring");
        heap_push(
            &queue,
            (uint64_t)((400 - person_best_level(world, row) - luck_between(&luck, 0, 120)) * 1000),
            row);
    }
    Rows unplaced = {0};
    while (queue.count) {
        Row row = heap_pop(&queue).value;
        bool jobless = !is_looking_around(fair, row, &terms);
        if (jobless)
            terms = (Terms){NEAR_HOME_M, -INFINITY, !is_searching(world, row)};
        if (!find_own_trade(fair, row, terms) && !find_job(fair, row, terms) && jobless)
            vec_push(&unplaced, row);
    }
    vec_free(&queue);
    return unplaced;
}

static Reason why_unplaced(const Fair *fair, Row person, bool any_were_vacant)
{
    const World *world = fair->world;
    if (!is_searching(world, person))
        return world->person.reason[person] ? world->person.reason[person] : REASON_STILL_LOOKING;
    bool barred = false;
    FOR_ROWS (row, &world->process) {
        const ProcessRules *process = &world->rules->process.items[row];
        if (!vacancies_in(fair, row))
            continue;
        if (!person_qualifies(world, person, process))
            barred = true;
        else if (is_priced_out(world, law_percent(world, LAW_MINIMUM_WAGE),
                               earnings_in(world, row, person_level(world, person, process))))
            return REASON_MINIMUM_WAGE;
    }
    return barred ? REASON_UNQUALIFIED : any_were_vacant ? REASON_OUTSKILLED : REASON_NO_VACANCY;
}

static void place_further_off(Fair *fair, const Rows *unplaced, bool any_were_vacant)
{
    World *world = fair->world;
    PersonTable *person = &world->person;
    double free_beyond = unplaced->count ? jobs_beyond_free(world) : 0;
    FOR_EACH (seeker, unplaced) {
        Row row = *seeker;
        if (find_job(fair, row, (Terms){INFINITY, -INFINITY, !is_searching(world, row)}))
            continue;
        if (free_beyond >= 1 && is_searching(world, row) && job_beyond_take(world, row)) {
            free_beyond--;
            continue;
        }
        Reason known = person->reason[row], reason = why_unplaced(fair, row, any_were_vacant);
        if (world->building.region[person_home(world, row)])
            set_cause(person, row, (Cause){REASON_CUT_OFF, person->home[row]});
        else if (reason != known && known != REASON_LAID_OFF && known != REASON_EMPLOYER_CLOSED)
            set_cause(person, row, (Cause){reason, 0});
    }
}

/* Essential trades that are still short take other companies' workers, and seldom trained ones. */
static void poach(Fair *fair)
{
    World *world = fair->world;
    double chance = 3.0 * (double)fair->all_urgent / most(world->person.rows.count, 1) / 0.4;
    FOR_SLICE (row, &world->person, fair->slice) {
        Row company = find_of(world, company, world->person.company[row]);
        if (!fair->all_urgent || !has_job(world, row) ||
            (company != NO_ROW && (is_owner(world, row, company) ||
                                   fair->essential[world->company.process[company] - 1])))
            continue;
        bool trained =
            company != NO_ROW && world->person.vocation[row] == world->company.process[company];
        if (befalls(world, row, "poached", trained ? chance / 10 : chance))
            find_job(fair, row, (Terms){INFINITY, -INFINITY, true});
    }
}

void hiring_fill(World *world, Slice slice)
{
    Fair *fair = memory_new(1, sizeof *fair);
    fair->world = world;
    fair->slice = slice;
    labour_find_food_chains(world->rules, fair->essential);
    post_vacancies(fair);
    bool any_vacant = false;
    FOR_ROWS (row, &world->process)
        any_vacant |= vacancies_in(fair, row) > 0;
    Rows unplaced = place_near_home(fair);
    /* Those who have moved have left jobs for the others. */
    post_vacancies(fair);
    place_further_off(fair, &unplaced, any_vacant);
    poach(fair);
    clear_boards(fair);
    vec_free(&unplaced);
    vec_free(&fair->boards_by_worth);
    free(fair);
}
