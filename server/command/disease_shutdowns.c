/* Closing schools and workplaces, and quarantine. */
#include "command/handlers.h"
#include "sim/disease/confinement.h"
#include "sim/life/plans/planning.h"

/* Each lists the buildings, as rows, that an order for a district would touch. */
typedef Rows Choose(const World *world, Row district);

static Rows schools_in(const World *world, Row district)
{
    Rows rows = {0};
    FOR_ROWS (school, &world->school) {
        Row building = row_of(world, building, world->school.building[school]);
        if (building_district(world, building) == district)
            vec_push(&rows, building);
    }
    return rows;
}

static bool makes_any(const ProcessRules *process, const bool *goods)
{
    FOR_EACH (output, &process->outputs) {
        if (goods[output->good])
            return true;
    }
    return false;
}

/* Food, care, and whatever goes into them. */
static void find_vital_goods(const Rules *rules, bool vital[RULE_SECTIONS_MAX])
{
    for (size_t good = 0; good < rules->good.count; good++)
        vital[good] = rules->good.items[good].food || rules->good.items[good].care;
    for (size_t depth = 0; depth < rules->process.count; depth++) {
        FOR_EACH (process, &rules->process) {
            FOR_EACH (input, &process->inputs)
                vital[input->good] |= makes_any(process, vital);
        }
    }
}

static Rows workplaces_in(const World *world, Row district)
{
    bool vital[RULE_SECTIONS_MAX] = {0};
    find_vital_goods(world->rules, vital);
    Rows rows = {0};
    FOR_ROWS (company, &world->company) {
        Row building = company_building(world, company);
        if (building_district(world, building) == district && !world->company.school[company] &&
            !makes_any(company_process(world, company), vital))
            vec_push(&rows, building);
    }
    return rows;
}

static Rows stricken_homes_in(const World *world, Row district)
{
    Rows rows = {0};
    Map listed = {0};
    FOR_ROWS (illness, &world->illness) {
        Row home = person_home(world, illness_person(world, illness));
        if (world->illness.stage[illness] != ILLNESS_INCUBATING &&
            building_district(world, home) == district && map_add(&listed, home))
            vec_push(&rows, home);
    }
    map_free(&listed);
    return rows;
}

static uint32_t heads_in(const World *world, Row building)
{
    Row company = find_of(world, company, world->building.company[building]);
    if (company == NO_ROW)
        return world->building.residents[building];
    Row school = find_of(world, school, world->company.school[company]);
    return world->company.staff[company] + (school == NO_ROW ? 0 : world->school.pupils[school]);
}

static uint32_t last_day_of(const World *world, int64_t days)
{
    return world_day(world) + (uint32_t)days;
}

/* Days that are already ordered are not paid for again. */
static bool price(const World *world, const Rows *buildings, int64_t days, const char *what,
                  Outcome *outcome)
{
    const OutbreakRules *rules = &world->rules->outbreak;
    uint32_t last_day = last_day_of(world, days), heads = 0, count = 0;
    FOR_EACH (building, buildings) {
        Row old = shutdown_of(world, world->building.rows.id[*building]);
        uint32_t from = old == NO_ROW ? world_day(world) : world->shutdown.last_day[old];
        if (from >= last_day)
            continue;
        count++;
        heads += heads_in(world, *building);
        outcome->cost.labour_days +=
            (double)(last_day - from) * heads_in(world, *building) *
            (building_is_home(world, *building) ? rules->quarantine_labour_days
                                                : rules->closing_labour_days);
    }
    if (!count)
        return error_set(&outcome->error, "that is already ordered to the end of day %u", last_day);
    return outcome_accept(outcome, "%u %s%s shut, with %u %s, to the end of day %u", count, what,
                          count == 1 ? "" : "s", heads, heads == 1 ? "person" : "people", last_day);
}

static bool check_order(const World *world, Choose *choose, const char *what, int64_t days,
                        Outcome *outcome)
{
    Rows buildings = choose(world, outcome->district);
    bool ok = buildings.count ? price(world, &buildings, days, what, outcome)
                              : error_set(&outcome->error, "%s has no %s to shut",
                                          text_of(world, district, name, outcome->district), what);
    vec_free(&buildings);
    return ok;
}

static void apply_order(const Scene *scene, Choose *choose, const char *news, int64_t days)
{
    World *world = scene->world;
    Rows buildings = choose(world, scene->district);
    shutdowns_order(world, &buildings, last_day_of(world, days), scene->deed);
    vec_free(&buildings);
    news_tell(world, scene->district, district_point(world, scene->district),
              "%s has %s to the end of day %u", text_of(world, district, name, scene->district),
              news, last_day_of(world, days));
}

bool check_close_schools(const World *world, const CloseSchoolsCommand *command, Outcome *outcome)
{
    return check_order(world, schools_in, "school", command->days, outcome);
}

void apply_close_schools(const Scene *scene, const CloseSchoolsCommand *command)
{
    apply_order(scene, schools_in, "closed its schools", command->days);
}

bool check_close_workplaces(const World *world, const CloseWorkplacesCommand *command,
                            Outcome *outcome)
{
    return check_order(world, workplaces_in, "workplace", command->days, outcome);
}

void apply_close_workplaces(const Scene *scene, const CloseWorkplacesCommand *command)
{
    apply_order(scene, workplaces_in, "closed its workplaces", command->days);
}

bool check_quarantine(const World *world, const QuarantineCommand *command, Outcome *outcome)
{
    return check_order(world, stricken_homes_in, "stricken home", command->days, outcome);
}

void apply_quarantine(const Scene *scene, const QuarantineCommand *command)
{
    apply_order(scene, stricken_homes_in, "put its stricken homes in quarantine", command->days);
}

static bool is_in(const World *world, Row shutdown, Row district)
{
    Row building = find_of(world, building, world->shutdown.building[shutdown]);
    return building != NO_ROW && building_district(world, building) == district;
}

bool check_reopen(const World *world, const ReopenCommand *command, Outcome *outcome)
{
    (void)command;
    uint32_t count = 0;
    FOR_ROWS (row, &world->shutdown)
        count += is_in(world, row, outcome->district);
    return count ? outcome_accept(outcome, "%u building%s reopened", count, count == 1 ? "" : "s")
                 : error_set(&outcome->error, "nothing in %s is closed or in quarantine",
                             text_of(world, district, name, outcome->district));
}

void apply_reopen(const Scene *scene, const ReopenCommand *command)
{
    (void)command;
    FOR_ROWS (row, &scene->world->shutdown) {
        if (is_in(scene->world, row, scene->district))
            shutdown_lift(scene->world, row);
    }
    plans_mend(scene->world);
}

bool check_close_building(const World *world, const CloseBuildingCommand *command, Outcome *outcome)
{
    Row row = row_of(world, building, command->building);
    if (!world->building.company[row] && !world->building.residents[row])
        return error_set(&outcome->error, "nobody lives or works in building %u",
                         (Id)command->building);
    return price(world, &(Rows){&row, 1, 1}, command->days,
                 world->building.residents[row] ? "home" : "building", outcome);
}

void apply_close_building(const Scene *scene, const CloseBuildingCommand *command)
{
    Row row = row_of(scene->world, building, command->building);
    shutdowns_order(scene->world, &(Rows){&row, 1, 1}, last_day_of(scene->world, command->days),
                    scene->deed);
}

bool check_reopen_building(const World *world, const ReopenBuildingCommand *command,
                           Outcome *outcome)
{
    return shutdown_of(world, (Id)command->building) != NO_ROW ||
           error_set(&outcome->error, "building %u is neither closed nor in quarantine",
                     (Id)command->building);
}

void apply_reopen_building(const Scene *scene, const ReopenBuildingCommand *command)
{
    shutdown_lift(scene->world, shutdown_of(scene->world, (Id)command->building));
    plans_mend(scene->world);
}
