#include "command/remedy_junctions.h"
#include "command/deeds.h"
#include "sim/causes.h"
#include "world/course.h"
#include "world/roads.h"
#include <string.h>

/* Widening this near to a junction counts as a change to it. */
#define APPROACH_M 100.0

enum {
    TRIAL_DAYS = 2 /* A changed junction is judged after a whole day's traffic. */
};

static bool is_on_trial(const World *world, Row node, const char *command)
{
    Row deed = find_of(world, deed, why_deed_at(world, command, node).id);
    return deed != NO_ROW && world->deed.day[deed] + TRIAL_DAYS > world_day(world);
}

static bool was_widened_lately(const World *world, Row node)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.day[row] + TRIAL_DAYS > world_day(world) && deed_stands(world, row) &&
            strcmp(text_of(world, deed, command, row), "restyle_road") == 0 &&
            point_distance(deed_site(world, row), node_point(world, node)) < APPROACH_M)
            return true;
    }
    return false;
}

static bool was_rebuilt_lately(const World *world, Row node)
{
    return is_on_trial(world, node, "set_junction") || is_on_trial(world, node, "build_roundabout");
}

bool junction_is_on_trial(const World *world, Row node)
{
    return was_rebuilt_lately(world, node) || was_widened_lately(world, node);
}

/* Any jammed road into it that has one lane each way. */
static bool widen_approach(const World *world, uint32_t index, Command *remedy)
{
    const Network *network = &world->network;
    const Junction *junction = &network->junctions.items[index];
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        const Road *road = junction_entry(network, junction, i);
        Row link = road_link_spot(world, road, road->length_m).link;
        if (road->delay_ms <= JAM_MS || road->lane_count != 1 || world->link.oneway[link])
            continue;
        RestyleRoadCommand *restyle = COMMAND_INIT(remedy, restyle_road);
        restyle->link = world->link.rows.id[link];
        text_clean(restyle->style, sizeof restyle->style, "wide_street");
        if (command_is_possible(world, remedy))
            return true;
    }
    return false;
}

static bool try_control(const World *world, Id node, Control control, const char *plan,
                        Command *remedy)
{
    SetJunctionCommand *junction = COMMAND_INIT(remedy, set_junction);
    junction->node = node;
    junction->control = (int)control;
    text_clean(junction->plan, sizeof junction->plan, plan);
    return command_is_possible(world, remedy);
}

bool junction_remedy(const World *world, Row node, bool dangerous, Command *remedy)
{
    uint32_t junction = world->node.junction[node];
    Control control =
        junction == NO_INDEX ? CONTROL_PRIORITY : world->network.junctions.items[junction].control;
    Id id = world->node.rows.id[node];
    if (!dangerous && world->node.signal_plan[node].size)
        return try_control(world, id, CONTROL_SIGNALS, "default", remedy);
    if (was_rebuilt_lately(world, node))
        return false;
    if (dangerous)
        return control != CONTROL_SIGNALS &&
               try_control(world, id, control == CONTROL_STOP ? CONTROL_SIGNALS : CONTROL_STOP, "",
                           remedy);
    if (control == CONTROL_STOP)
        return try_control(world, id, CONTROL_PRIORITY, "", remedy);
    if (junction != NO_INDEX && widen_approach(world, junction, remedy))
        return true;
    if (was_widened_lately(world, node))
        return false;
    COMMAND_INIT(remedy, build_roundabout)->node = id;
    return command_is_possible(world, remedy) ||
           (control == CONTROL_PRIORITY && try_control(world, id, CONTROL_SIGNALS, "", remedy));
}
