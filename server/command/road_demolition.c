#include "command/cut_off_warning.h"
#include "command/link_edit.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"
#include <string.h>

/* Taking a road up needs this share of the labour that built it. */
#define DEMOLITION_SHARE 0.1

bool check_demolish_road(const World *world, const DemolishRoadCommand *command, Outcome *outcome)
{
    (void)command;
    const Selection *selection = outcome->selection;
    RoadKind kind = world->link.kind[selection->items[0].link];
    bool one_class = true;
    FOR_EACH (part, selection) {
        Cost new = road_cost(world, part_length_m(part), link_width_m(world, part->link), false);
        outcome->cost.labour_days += DEMOLITION_SHARE * new.labour_days;
        one_class &= world->link.kind[part->link] == kind;
    }
    warn_of_removal(world, selection, outcome);
    bool named = strcmp(selection->name, "road") != 0;
    return outcome_accept(outcome, "%.0f m of %s", selection->length_m,
                          named || !one_class ? selection->name : enum_road_kind.values[kind]);
}

void apply_demolish_road(const Scene *scene, const DemolishRoadCommand *command)
{
    (void)command;
    RoadWorks works = road_works_begin(scene->world);
    FOR_EACH (part, scene->selection)
        road_demolish(scene->world, road_cut_out(scene->world, part));
    road_works_end(scene->world, &works);
}
