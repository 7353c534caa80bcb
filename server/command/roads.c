#include "world/roads.h"
#include "command/handlers.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"

bool check_demolish_road(const World *world, const DemolishRoadCommand *command, Outcome *outcome)
{
    Row link = row_of(world, link, command->link);
    outcome->cost.labour_days =
        road_cost(world, world->link.length_m[link], link_width_m(world, link), false).labour_days /
        10;
    return outcome_accept(outcome, "%.0f m of %s", world->link.length_m[link],
                          enum_road_kind.values[world->link.kind[link]]);
}

void apply_demolish_road(const Scene *scene, const DemolishRoadCommand *command)
{
    RoadWorks works = road_works_begin(scene->world);
    road_demolish(scene->world, (Id)command->link);
    road_works_end(scene->world, &works);
}
