#include "command/handlers.h"
#include "sim/economy/companies.h"
#include "sim/people/homes.h"
#include "sim/people/schedule.h"
#include "sim/people/schools.h"
#include "world/land.h"
#include "world/roads.h"

/* The gap between a right of way and a building that has stepped back from it. */
#define SETBACK_M 0.5

/* The footprint faces the nearest street, and steps back if the point is too near it. */
static bool site_building(const World *world, const BuildBuildingCommand *command, Point corners[4],
                          Error *error)
{
    const BuildingRules *rules = &world->rules->building[command->kind];
    Point centre = command->at.items[0];
    Row link = land_nearest_street(world, centre);
    if (link == NO_ROW)
        return error_set(error, "there is no road within %.0f m", DOOR_REACH_M);

    Segment street = link_segment(world, link);
    Point along = segment_direction(street), across = point_right(along);
    double side_m = point_dot(point_sub(centre, street.a), across);
    double clear_m = world->link.right_of_way_m[link] / 2 + SETBACK_M + rules->depth_m / 2;
    if (segment_distance(street, centre) < clear_m)
        centre = point_add(centre, point_scale(across, (side_m < 0 ? -clear_m : clear_m) - side_m));
    rectangle(centre, along, rules->width_m, rules->depth_m, corners);

    Box box = ring_box((Points){corners, 4});
    if (most(most(-box.min.x, box.max.x), most(-box.min.y, box.max.y)) > MAP_LIMIT_M)
        return error_set(error, "it would be beyond the map's limit");
    Obstacle obstacle = land_obstacle(world, (Points){corners, 4});
    if (obstacle.id && obstacle.table == TABLE_area)
        return error_set(error, "it would stand in water");
    if (obstacle.id)
        return error_set(error, "%s %u is in the way", table_info(obstacle.table)->name,
                         obstacle.id);
    return true;
}

bool check_build_building(const World *world, const BuildBuildingCommand *command, Outcome *outcome)
{
    const BuildingRules *rules = &world->rules->building[command->kind];
    Point corners[4];
    return site_building(world, command, corners, &outcome->error) &&
           outcome_accept(
               outcome, "%s with %u places", enum_building_kind.values[command->kind],
               land_places(world, command->kind, rules->width_m * rules->depth_m * rules->floors));
}

void apply_build_building(const Scene *scene, const BuildBuildingCommand *command)
{
    World *world = scene->world;
    Point corners[4];
    Error error;
    bool ok = site_building(world, command, corners, &error);
    assert(ok);
    building_add(world, command->kind, (Points){corners, 4},
                 (uint8_t)world->rules->building[command->kind].floors);
    if (command->kind == BUILDING_SCHOOL)
        schools_enrol(world);
}

bool check_demolish_building(const World *world, const DemolishBuildingCommand *command,
                             Outcome *outcome)
{
    Id id = (Id)command->building;
    Row building;
    return find_row(&world->building.rows, id, &building, &outcome->error) &&
           homes_can_rehouse(world, id, &outcome->error) &&
           outcome_accept(outcome, "%s %u",
                          enum_building_kind.values[world->building.kind[building]], id);
}

void apply_demolish_building(const Scene *scene, const DemolishBuildingCommand *command)
{
    World *world = scene->world;
    Id id = (Id)command->building;
    homes_rehouse(world, id);
    companies_close(world, id);
    schools_close(world, id);
    FOR_ROWS (row, &world->person) {
        if (world->person.place[row] == id)
            schedule_send_home(world, row);
    }
    building_remove(world, table_row(&world->building.rows, id));
}
