#include "sim/economy/companies.h"
#include "common/text.h"
#include "sim/economy/goods.h"
#include "sim/economy/labour.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"
#include "world/land.h"

typedef struct {
    LabourPlan plan;
    uint32_t places[RULE_SECTIONS_MAX], staff[RULE_SECTIONS_MAX];
    Vacancies jobs[RULE_SECTIONS_MAX];
    Vacancies premises[BUILDING_KINDS];
    VEC(Row) seekers;
} Market;

/* A company is open to hiring and trade only while the town's roads reach it. */
static void survey_companies(Market *market, const World *world, Map *taken)
{
    const CompanyTable *company = &world->company;
    uint32_t *staff = count_persons_by(world, world->person.company, &company->rows);
    FOR_ROWS (row, company) {
        map_set(taken, company->building[row], 1);
        if (!building_is_reachable(world, table_row(&world->building.rows, company->building[row])))
            continue;
        size_t process = company->process[row] - 1;
        market->places[process] += company->places[row];
        market->staff[process] += staff[row];
        vacancies_offer(&market->jobs[process], world, company->rows.id[row],
                        company->building[row], company->places[row], staff[row]);
    }
    free(staff);
}

static void survey(Market *market, World *world)
{
    PersonTable *person = &world->person;
    uint32_t workers = 0;
    FOR_ROWS (row, person) {
        if (!is_of_working_age(world, row))
            person->company[row] = 0;
        else if (!person->company[row] && !person->school[row])
            vec_push(&market->seekers, row);
        workers += is_of_working_age(world, row);
    }
    market->plan = labour_plan(world->rules, person->rows.count, workers);

    Map taken = {0};
    survey_companies(market, world, &taken);
    FOR_ROWS (row, &world->school)
        map_set(&taken, world->school.building[row], 1);
    FOR_ROWS (row, &world->building) {
        Id id = world->building.rows.id[row];
        if (!building_is_home(world, row) && !map_get(&taken, id) &&
            building_is_reachable(world, row))
            vacancies_offer(&market->premises[world->building.kind[row]], world, id, id, 1, 0);
    }
    map_free(&taken);
}

static void open_company(Market *market, World *world, size_t process)
{
    const ProcessRules *rules = &world->rules->process.items[process];
    const WorkRules *work = &world->rules->work;
    CompanyTable *company = &world->company;
    Luck luck = luck_for(world_seed(world), "company", company->rows.next_id, 0);
    Row founder = market->seekers.items[luck_below(&luck, (uint32_t)market->seekers.count)];
    Id building =
        vacancies_take(&market->premises[rules->building], world, world->person.home[founder]);
    char *name = text_format("%s %s", person_surname(world, founder),
                             *rules->title ? rules->title : rules->name);

    Row row = table_add(&company->rows);
    company->name[row] = table_store_text(&company->rows, name);
    company->process[row] = (Id)process + 1;
    company->building[row] = building;
    company->places[row] = building_places(world, table_row(&world->building.rows, building));
    uint32_t quarters = (uint32_t)(work->latest_start - work->earliest_start) / 15 + 1;
    company->opens_min[row] = (uint16_t)(work->earliest_start + 15 * luck_below(&luck, quarters));
    goods_open_stocks(world, row);
    free(name);

    market->places[process] += company->places[row];
    vacancies_offer(&market->jobs[process], world, company->rows.id[row], building,
                    company->places[row], 0);
}

/* From 1, when a process has nothing of what the plan wants, down to 0. A food chain with a link
 * missing outranks everything. */
static double shortage(const Market *market, size_t process, uint32_t has)
{
    uint32_t wanted = market->plan.jobs[process];
    if (has >= wanted)
        return 0;
    return (1 - (double)has / wanted) * (market->plan.feeds[process] ? (has ? 2 : 4) : 1);
}

static void open_companies(Market *market, World *world)
{
    while (market->seekers.count) {
        size_t best = 0;
        double greatest = 0;
        for (size_t i = 0; i < world->rules->process.count; i++) {
            double lack = shortage(market, i, market->places[i]);
            if (lack > greatest && market->premises[world->rules->process.items[i].building].free) {
                best = i;
                greatest = lack;
            }
        }
        if (greatest == 0)
            return;
        open_company(market, world, best);
    }
}

static void hire(Market *market, World *world, Row seeker)
{
    size_t best = 0;
    double best_score = 0;
    for (size_t i = 0; i < world->rules->process.count; i++) {
        double lack = shortage(market, i, market->staff[i]);
        double score =
            lack + person_level(world, seeker, &world->rules->process.items[i]) / UINT8_MAX;
        if (lack > 0 && market->jobs[i].free && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    if (best_score == 0)
        return;
    world->person.company[seeker] =
        vacancies_take(&market->jobs[best], world, world->person.home[seeker]);
    market->staff[best]++;
}

void companies_staff(World *world)
{
    Market *market = memory_new(1, sizeof *market);
    survey(market, world);
    open_companies(market, world);

    /* In an order of their luck, or the same street would always be left the furthest jobs. */
    Heap queue = {0};
    FOR_EACH (seeker, &market->seekers) {
        Luck luck = person_luck(world, *seeker, "hiring");
        heap_push(&queue, luck_bits(&luck), *seeker);
    }
    while (queue.count)
        hire(market, world, heap_pop(&queue).value);

    vec_free(&queue);
    vec_free(&market->seekers);
    for (size_t i = 0; i < COUNT_OF(market->jobs); i++)
        vacancies_free(&market->jobs[i]);
    for (size_t i = 0; i < COUNT_OF(market->premises); i++)
        vacancies_free(&market->premises[i]);
    free(market);
}

void companies_close(World *world, Id building)
{
    FOR_ROWS (company, &world->company) {
        if (world->company.building[company] != building)
            continue;
        FOR_ROWS (row, &world->person) {
            if (world->person.company[row] == world->company.rows.id[company])
                world->person.company[row] = 0;
        }
        goods_close_stocks(world, company);
        table_remove(&world->company.rows, company);
    }
}
