/* Maps put a stop sign on its junction, or on the approach that it faces. */
#include "found/import/stages.h"
#include "found/import/tags.h"
#include "sim/roads/run.h"

static Row junction_of(const World *world, Row sign, const char *direction)
{
    if (node_driven_arms(world, sign).count > 2)
        return sign;
    Row junction = NO_ROW;
    double reach_m = GUARD_REACH_M;
    Arms arms = graph_arms(&world->graph, sign);
    FOR_EACH (arm, &arms) {
        bool faces_away = world->link.oneway[arm->link]
                              ? arm->leg < 0
                              : value_is(direction, arm->leg > 0 ? "backward" : "forward");
        Row found = faces_away ? NO_ROW : junction_ahead(world, arm, &reach_m);
        junction = found == NO_ROW ? junction : found;
    }
    return junction;
}

void import_stop_signs(Import *import)
{
    World *world = import->world;
    FOR_EACH (sign, &import->stop_signs) {
        const OsmObject *node = osm_find(import->data, OSM_NODE, world->node.osm_id[*sign]);
        Row junction = junction_of(world, *sign, osm_tag(import->data, node, KEY_DIRECTION));
        if (junction != NO_ROW && world->node.control[junction] == CONTROL_PRIORITY)
            world->node.control[junction] = CONTROL_STOP;
    }
}
