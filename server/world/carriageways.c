#include "world/carriageways.h"

bool link_is_restricted(const World *world, Row link)
{
    bool has_lanes = false;
    for (Leg leg = -1; leg <= 1; leg += 2) {
        if (!(leg_lanes(world, link, leg)->users & ACCESS_CAR))
            continue;
        Rights rights = leg_rights(world, link, leg);
        if (!((rights.barred | rights.only_to_reach) & ACCESS_CAR))
            return false;
        has_lanes = true;
    }
    return has_lanes;
}

int node_carriageways(const World *world, Row node)
{
    int count = 0;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms)
        count += link_is_carriageway(world, arm->link);
    return count;
}

const char *node_obstacle(const World *world, Row node)
{
    const char *name = table_text(&world->node.rows, world->node.barrier[node]);
    return *name && node_passers(world, node) != ACCESS_ALL ? name : "";
}

bool node_is_marked(const World *world, Row node)
{
    return *node_obstacle(world, node) ||
           (world->node.crossing[node] >= CROSSING_ZEBRA && node_carriageways(world, node) > 0);
}

static double span_m(const World *world, Row link)
{
    return link_is_carriageway(world, link) ? link_style(world, link)->carriageway_m
                                            : link_width_m(world, link);
}

Segment node_line_across(const World *world, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    Row widest = arms.items[0].link;
    FOR_EACH (arm, &arms) {
        int lead = link_is_carriageway(world, arm->link) - link_is_carriageway(world, widest);
        if (lead > 0 || (lead == 0 && span_m(world, arm->link) > span_m(world, widest)))
            widest = arm->link;
    }
    Point at = node_point(world, node);
    Point across = point_right(segment_direction(link_segment(world, widest)));
    double half_m = span_m(world, widest) / 2;
    return (Segment){point_step(at, across, -half_m), point_step(at, across, half_m)};
}
