/* The first companies: in the map's own shops and offices, then in its great halls or wherever the
 * census has jobs, and the rest near their owners' homes. */
#include "sim/economy/companies.h"
#include "found/import/place_classes.h"
#include "found/inhabitants.h"
#include "found/needs.h"
#include "found/society.h"
#include "sim/economy/hiring.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"

/* Companies start this full or, where a map has far more floor than the town has jobs for, as
 * thinly as the second. Some of that floor is left empty. */
#define FILLED 0.78
#define THINLY_FILLED 0.25
#define FLOOR_USED 0.8
/* An owner who lives this much nearer counts as one level more skilled. */
#define METRES_PER_LEVEL 30.0

typedef struct {
    double jobs;
    uint32_t companies;
    bool stuck;
} Trade;

typedef struct {
    World *world;
    const LabourPlan *plan;
    Luck *luck;
    Trade trades[RULE_SECTIONS_MAX];
    double *jobs; /* By building: those that it would have, or has been given. */
} Founder;

static bool is_to_let(const World *world, Row building)
{
    return building_is_vacant(world, building) && building_use(world, building) != BUILDING_SCHOOL;
}

/* Jobs follow floor area. */
static void size_by_floor(Founder *founder)
{
    const World *world = founder->world;
    double jobs[BUILDING_KINDS] = {0}, places[BUILDING_KINDS] = {0};
    FOR_ROWS (process, &world->process)
        jobs[world->rules->process.items[process].building] += founder->plan->jobs[process];
    FOR_ROWS (row, &world->building) {
        if (is_to_let(world, row) && building_is_mapped(world, row))
            places[building_use(world, row)] += building_places(world, row);
    }
    FOR_ROWS (row, &world->building) {
        BuildingKind use = building_use(world, row);
        double filled = place_process(world, row) != NO_ROW && use != BUILDING_CIVIC
                            ? FILLED
                            : jobs[use] / most(FLOOR_USED * places[use], 1);
        founder->jobs[row] =
            building_places(world, row) *
            (building_is_mapped(world, row) ? clamp(filled, THINLY_FILLED, FILLED) : FILLED);
    }
}

/* Returns the buildings that are to have companies. A tract's jobs gather in as few of its
 * buildings as they thinly fill. */
static Rows size_by_census(Founder *founder, Tracts *tracts)
{
    const World *world = founder->world;
    bool used[BUILDING_KINDS] = {0};
    double all = 0, owed = 0;
    FOR_ROWS (process, &world->process) {
        all += founder->plan->jobs[process];
        used[world->rules->process.items[process].building] |= founder->plan->jobs[process] > 0;
    }
    Quotas quotas = {0};
    FOR_ROWS (row, &world->building) {
        if (is_to_let(world, row) &&
            (used[building_use(world, row)] || place_process(world, row) != NO_ROW))
            vec_push(&quotas, (Quota){row, .room = building_places(world, row)});
    }
    tracts_apportion(tracts, world, OF_JOBS, all, &quotas);
    Rows chosen = {0};
    FOR_EACH (quota, &quotas) {
        owed += quota->count;
        double jobs =
            clamp(owed, least(quota->room * THINLY_FILLED, most(quota->in_tract, 1)), quota->room);
        if (place_process(world, quota->building) != NO_ROW)
            jobs = most(quota->count, 1);
        else if (quota->count == 0 || owed < jobs / 2)
            continue;
        owed -= founder->jobs[quota->building] = jobs;
        vec_push(&chosen, quota->building);
    }
    vec_free(&quotas);
    return chosen;
}

/* One who is of an age to found a company and has no job, or NO_ROW. So may `building` be. */
static Row find_owner(const Founder *founder, Row process, Row building)
{
    const World *world = founder->world;
    const ProcessRules *rules = &world->rules->process.items[process];
    Row best = NO_ROW;
    double best_score = -INFINITY;
    int tries = rules->least_level ? 5000 : 200;
    for (int tried = 0; tried < tries && (tried < 24 || best == NO_ROW); tried++) {
        Row row = luck_below(founder->luck, world->person.rows.count);
        if (!is_jobless(world, row) || !person_qualifies(world, row, rules))
            continue;
        double score = person_level(world, row, rules);
        if (building != NO_ROW)
            score -= point_distance(building_point(world, person_home(world, row)),
                                    building_point(world, building)) /
                     METRES_PER_LEVEL;
        if (score > best_score) {
            best = row;
            best_score = score;
        }
    }
    return best;
}

/* A great hall does not make its company the whole of its trade. */
static double jobs_in(const Founder *founder, Row process, Row building)
{
    return least(founder->jobs[building],
                 most(GREAT_HALL_PLACES * FILLED, founder->plan->jobs[process] / 2.0));
}

/* It takes the name that the map gives its premises, unless they are another trade's. */
static void open_company(Founder *founder, Row process, Row building, Row owner)
{
    World *world = founder->world;
    Trade *trade = &founder->trades[process];
    trade->stuck = owner == NO_ROW || building == NO_ROW;
    if (trade->stuck)
        return;
    Row mapped = place_process(world, building);
    bool named = world->building.name[building].size && (mapped == NO_ROW || mapped == process);
    company_hire(world, company_open_as(world, process, building, owner, named), owner);
    trade->companies++;
    trade->jobs += founder->jobs[building] = jobs_in(founder, process, building);
}

static void open_in(Founder *founder, Row process, Row building)
{
    open_company(founder, process, building, find_owner(founder, process, building));
}

static void open_mapped_places(Founder *founder)
{
    const World *world = founder->world;
    Rows places[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, &world->building) {
        Row process = place_process(world, row);
        if (process != NO_ROW && is_to_let(world, row))
            vec_push(&places[process], row);
    }
    FOR_ROWS (process, &world->process) {
        inhabitants_keep_nearest(world, &places[process],
                                 (size_t)ceil(founder->plan->jobs[process] / PLACE_LEAST_JOBS));
        FOR_EACH (building, &places[process])
            open_in(founder, process, *building);
        vec_free(&places[process]);
    }
}

/* The share of its jobs that a trade has yet to find premises for. */
static double lack_of(const Founder *founder, Row process)
{
    return 1 - founder->trades[process].jobs / founder->plan->jobs[process];
}

/* Of the trades for its kind: the neediest that lacks so many jobs, or NO_ROW. */
static Row trade_for(const Founder *founder, Row building, double least_lacking)
{
    const World *world = founder->world;
    Row best = NO_ROW;
    FOR_ROWS (process, &world->process) {
        double jobs = founder->plan->jobs[process];
        if (world->rules->process.items[process].building == (int)building_use(world, building) &&
            jobs > 0 && !founder->trades[process].stuck &&
            jobs * lack_of(founder, process) >= least_lacking &&
            (best == NO_ROW || lack_of(founder, process) > lack_of(founder, best)))
            best = process;
    }
    return best;
}

static Heap largest_first(const Founder *founder, const Rows *buildings)
{
    Heap queue = {0};
    FOR_EACH (row, buildings) {
        if (is_to_let(founder->world, *row) && place_process(founder->world, *row) == NO_ROW)
            heap_push(&queue, UINT32_MAX - (uint32_t)founder->jobs[*row], *row);
    }
    return queue;
}

/* Each goes to a trade that has the jobs for most of it. */
static void open_in_great_halls(Founder *founder)
{
    const World *world = founder->world;
    Rows halls = {0};
    FOR_ROWS (row, &world->building) {
        if (building_is_mapped(world, row) && building_places(world, row) > GREAT_HALL_PLACES)
            vec_push(&halls, row);
    }
    Heap queue = largest_first(founder, &halls);
    while (queue.count) {
        Row hall = heap_pop(&queue).value;
        Row process = trade_for(founder, hall, founder->jobs[hall] / 2);
        if (process != NO_ROW)
            open_in(founder, process, hall);
    }
    vec_free(&queue);
    vec_free(&halls);
}

/* The smallest are kept for the trades that would otherwise have none. */
static void open_in_all(Founder *founder, const Rows *buildings)
{
    const World *world = founder->world;
    Heap queue = largest_first(founder, buildings);
    int64_t spare[BUILDING_KINDS] = {0};
    FOR_EACH (item, &queue)
        spare[building_use(world, item->value)]++;
    FOR_ROWS (process, &world->process)
        spare[world->rules->process.items[process].building] -=
            founder->plan->jobs[process] && !founder->trades[process].companies;
    while (queue.count) {
        Row building = heap_pop(&queue).value;
        int64_t *left = &spare[building_use(world, building)];
        Row process =
            *left > 0 ? trade_for(founder, building, founder->jobs[building] / 2) : NO_ROW;
        if (process == NO_ROW)
            process = trade_for(founder, building, -INFINITY);
        if (process == NO_ROW)
            continue;
        *left -= founder->trades[process].companies > 0;
        open_in(founder, process, building);
    }
    vec_free(&queue);
}

/* The process that is furthest from having the places that it needs, or NO_ROW. */
static Row neediest(const Founder *founder)
{
    const LabourPlan *plan = founder->plan;
    Row best = NO_ROW;
    double greatest = 0;
    FOR_ROWS (process, &founder->world->process) {
        const Trade *trade = &founder->trades[process];
        bool alone = plan->feeds[process] && trade->companies == 1 &&
                     plan->jobs[process] >= RIVALS_FROM_JOBS;
        double lack =
            plan->jobs[process] && !trade->stuck ? most(lack_of(founder, process), alone * 0.2) : 0;
        if (lack * (1 + plan->feeds[process]) > greatest) {
            best = process;
            greatest = lack * (1 + plan->feeds[process]);
        }
    }
    return best;
}

static void open_near_owners(Founder *founder)
{
    const World *world = founder->world;
    Vacancies premises[BUILDING_KINDS] = {0};
    FOR_ROWS (row, &world->building) {
        if (is_to_let(world, row))
            vacancies_offer(&premises[building_use(world, row)], world, row, row, 1);
    }
    for (Row process; (process = neediest(founder)) != NO_ROW;) {
        Row owner = find_owner(founder, process, NO_ROW), building = NO_ROW;
        if (owner != NO_ROW)
            building = vacancies_take(&premises[world->rules->process.items[process].building],
                                      building_point(world, person_home(world, owner)), 1);
        open_company(founder, process, building, owner);
    }
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        vacancies_free(&premises[kind]);
}

/* Each has its share of its trade's jobs; what rounding leaves over goes to the next. */
static void share_jobs(const Founder *founder)
{
    World *world = founder->world;
    double owed[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (row, &world->company) {
        Row process = world->company.process[row] - 1;
        if (world->company.school[row])
            continue;
        owed[process] += founder->jobs[company_building(world, row)] *
                         founder->plan->jobs[process] / founder->trades[process].jobs;
        world->company.staff_wanted[row] =
            (uint32_t)clamp(round(owed[process]), 1, company_places(world, row));
        owed[process] -= world->company.staff_wanted[row];
    }
}

void companies_found(World *world, const LabourPlan *plan, Tracts *tracts, Luck *luck)
{
    Founder founder = {world, plan, luck,
                       .jobs = memory_new(world->building.rows.end, sizeof(double))};
    size_by_floor(&founder);
    Rows chosen = tracts && tracts->jobs ? size_by_census(&founder, tracts) : (Rows){0};
    open_mapped_places(&founder);
    if (chosen.count)
        open_in_all(&founder, &chosen);
    else
        open_in_great_halls(&founder);
    open_near_owners(&founder);
    share_jobs(&founder);
    vec_free(&chosen);
    free(founder.jobs);
}
