#include "command/footprint.h"
#include "command/handlers.h"
#include "command/occupiers.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/property.h"
#include "sim/land/premises.h"
#include "sim/life/households.h"
#include "sim/life/staffing.h"
#include "sim/people/schools.h"
#include "world/gateways.h"
#include "world/roads.h"

/* Of what it cost to build. */
#define DEMOLITION_SHARE 0.1

static bool site_building(const World *world, const BuildBuildingCommand *command, Point corners[4],
                          Error *error)
{
    const BuildingRules *rules = &world->rules->building[command->kind];
    return footprint_find(world, command->at.items[0], rules->width_m, rules->depth_m, corners,
                          error);
}

bool check_build_building(const World *world, const BuildBuildingCommand *command, Outcome *outcome)
{
    double floor_m2 = land_usual_m2(world, command->kind);
    Point corners[4];
    if (kind_is_great_work(command->kind))
        return error_set(&outcome->error, "that is a great work, which districts pay for together; "
                                          "use propose_work");
    if (command->kind == BUILDING_GATEWAY)
        return error_set(&outcome->error, "a gateway is where a main road leaves the map, and "
                                          "cannot be built; a port does the same");
    if (command->kind == BUILDING_PORT && world->world.port[0])
        return error_set(&outcome->error, "the town has a port already");
    if (!site_building(world, command, corners, &outcome->error))
        return false;
    outcome->cost = building_cost(world, command->kind, floor_m2);
    if (command->kind == BUILDING_PARK || command->kind == BUILDING_PORT)
        return outcome_accept(outcome, "a %s", enum_building_kind.values[command->kind]);
    return outcome_accept(outcome, "%s with %u places", enum_building_kind.values[command->kind],
                          land_places(world, command->kind, floor_m2));
}

void apply_build_building(const Scene *scene, const BuildBuildingCommand *command)
{
    World *world = scene->world;
    Point corners[4];
    Error error;
    bool ok = site_building(world, command, corners, &error);
    assert(ok);
    Row row = building_add(world, command->kind, (Points){corners, 4},
                           (uint8_t)world->rules->building[command->kind].floors);
    building_register(world, row);
    building_commission(world, row);
}

static bool may_demolish(const World *world, Row row, Outcome *outcome)
{
    const BuildingTable *building = &world->building;
    if (kind_is_great_work(building_use(world, row)))
        return error_set(&outcome->error,
                         "a great work belongs to its shareholders, and cannot be demolished");
    if (building->landlord[row] && building_is_open(world, row) && outcome->role != ROLE_HOST)
        return error_set(&outcome->error,
                         "a player has bought it, so only the host may demolish it");
    if (kind_leads_outside(building->kind[row]) && outcome->role != ROLE_HOST)
        return error_set(&outcome->error,
                         "the whole town depends on the %s, so only the host may demolish it",
                         enum_building_kind.values[building->kind[row]]);
    Row company = find_of(world, company, building->company[row]);
    if (company != NO_ROW && company_is_players(world, company) && outcome->role != ROLE_HOST)
        return error_set(&outcome->error, "%s's company is in it, so only the host may demolish it",
                         text_of(world, company, player, company));
    return true;
}

bool check_demolish_building(const World *world, const DemolishBuildingCommand *command,
                             Outcome *outcome)
{
    const BuildingTable *building = &world->building;
    Row row = row_of(world, building, command->building);
    if (building->part_of[row])
        return error_set(&outcome->error,
                         "it is part of building %u, which can be demolished only whole",
                         building->part_of[row]);
    IdList ids = {0};
    building_with_parts(world, row, &ids);
    bool allowed = true;
    int64_t compensation = 0;
    FOR_EACH (id, &ids) {
        allowed = allowed && may_demolish(world, row_of(world, building, *id), outcome);
        cents_add(&compensation, property_compensation_cents(world, row_of(world, building, *id)));
    }
    vec_free(&ids);
    if (!allowed)
        return false;
    outcome->cost.labour_days =
        DEMOLITION_SHARE *
        building_cost(world, building->kind[row], building->area_m2[row] * building->floors[row])
            .labour_days;
    outcome_accept(outcome, "%s %u", enum_building_kind.values[building->kind[row]],
                   (Id)command->building);
    occupiers_name(world, row, outcome);
    if (compensation)
        outcome_accept(
            outcome, "%s; its owners get %s from the district, which pays that off over the years",
            outcome->summary, sum_text((double)compensation).text);
    return households_can_rehouse(world, row, &outcome->error);
}

void apply_demolish_building(const Scene *scene, const DemolishBuildingCommand *command)
{
    building_demolish(scene->world, row_of(scene->world, building, command->building));
}

bool check_rebuild(const World *world, const RebuildCommand *command, Outcome *outcome)
{
    const BuildingTable *building = &world->building;
    Row row = row_of(world, building, command->building);
    if (building->state[row] != STATE_BURNT)
        return error_set(&outcome->error, "building %u is not a burnt ruin", (Id)command->building);
    outcome->cost = building_cost(world, building->kind[row],
                                  world->rules->shocks.rebuilding_share * building->area_m2[row] *
                                      building->floors[row]);
    return outcome_accept(outcome, "%s %u rebuilt, with %u places",
                          enum_building_kind.values[building->kind[row]], (Id)command->building,
                          building_places(world, row));
}

void apply_rebuild(const Scene *scene, const RebuildCommand *command)
{
    World *world = scene->world;
    Row row = row_of(world, building, command->building);
    building_set_state(world, row, STATE_OPEN);
    set_cause(&world->building, row, NO_CAUSE);
    world->building.empty_days[row] = 0;
    building_commission(world, row);
}

bool check_set_school(const World *world, const SetSchoolCommand *command, Outcome *outcome)
{
    Row row = row_of(world, building, command->building),
        company = find_of(world, company, world->building.company[row]);
    if (world->building.kind[row] != BUILDING_SCHOOL ||
        (company != NO_ROW && !world->company.school[company]))
        return error_set(&outcome->error, "building %u is not a school", (Id)command->building);
    const char *level = enum_school_level.values[command->level];
    Row school = company == NO_ROW ? NO_ROW : row_of(world, school, world->company.school[company]);
    if (school != NO_ROW && world->school.level[school] == command->level)
        return outcome_unchanged(outcome, "it is a %s school already", level);
    outcome_accept(outcome, "a %s school with %u places", level, building_places(world, row));
    if (school != NO_ROW && world->school.pupils[school])
        outcome_accept(outcome, "%s; its %u pupils must leave", outcome->summary,
                       world->school.pupils[school]);
    return true;
}

void apply_set_school(const Scene *scene, const SetSchoolCommand *command)
{
    World *world = scene->world;
    Row row = row_of(world, building, command->building),
        company = find_of(world, company, world->building.company[row]);
    if (company == NO_ROW)
        school_open(world, row, command->level);
    else
        school_set_level(world, row_of(world, school, world->company.school[company]),
                         command->level);
    town_restaff(world);
}
