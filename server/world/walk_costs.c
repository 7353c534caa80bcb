#include "world/walk_costs.h"

/* The speed limit at which the rules give the wait for a gap. */
#define USUAL_KMH 50.0

double walk_m_per_s(const World *world, Row link)
{
    const TravelRules *rules = &world->rules->travel;
    if (world->link.kind[link] == ROAD_FERRY)
        return world->link.speed_limit_kmh[link] / 3.6;
    return rules->walk_m_per_s * (world->link.kind[link] == ROAD_STEPS ? rules->steps_pace : 1);
}

static Row start_of(const World *world, Row link, Leg leg)
{
    return table_row(&world->node.rows, leg_start_node(world, link, leg));
}

double walk_boarding_s(const World *world, Row link, Leg leg)
{
    if (world->link.kind[link] != ROAD_FERRY)
        return 0;
    Arms arms = graph_arms(&world->graph, start_of(world, link, leg));
    FOR_EACH (arm, &arms) {
        if (world->link.kind[arm->link] != ROAD_FERRY)
            return world->link.headway_s[link] / 2.0;
    }
    return 0;
}

double walk_gap_s(const World *world, Row link)
{
    if (world->link.kind[link] >= ROAD_LIVING_STREET)
        return 0;
    double lanes = link_style(world, link)->oneway.count;
    return world->rules->travel.gap_wait_s * lanes * world->link.speed_limit_kmh[link] / USUAL_KMH;
}

static double crosswalk_usual_wait_s(const World *world)
{
    double red_s = crosswalk_cycle_s(world) - INVITATION_S;
    return red_s * red_s / (2 * crosswalk_cycle_s(world));
}

static double crossing_s(const World *world, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    if (arms.count < 3)
        return 0;
    double gap_s = 0;
    int carriageways = 0;
    FOR_EACH (arm, &arms) {
        if (link_is_carriageway(world, arm->link)) {
            gap_s = most(gap_s, walk_gap_s(world, arm->link));
            carriageways++;
        }
    }
    /* The wait at a junction's signals is the node's. */
    if (carriageways < 2 || node_has_junction_signals(world, node))
        return 0;
    CrossingKind kind = world->node.crossing[node];
    return kind == CROSSING_ZEBRA     ? 0
           : kind == CROSSING_SIGNALS ? crosswalk_usual_wait_s(world)
                                      : gap_s;
}

uint32_t walk_leg_ms(const World *world, Row link, Leg leg)
{
    if (!(leg_access(world, link, leg).may & ACCESS_FOOT))
        return WALK_NEVER;
    double seconds = world->link.length_m[link] / walk_m_per_s(world, link);
    if (!link_is_carriageway(world, link))
        seconds += walk_boarding_s(world, link, leg) +
                   crossing_s(world, start_of(world, link, leg)) / 2 +
                   crossing_s(world, start_of(world, link, -leg)) / 2;
    return (uint32_t)least(ceil(seconds * 1000), 1e9);
}

uint32_t walk_node_ms(const World *world, Row node)
{
    if (!(node_passers(world, node) & ACCESS_FOOT))
        return WALK_NEVER;
    /* One axis has green for about half of the time. */
    return node_has_junction_signals(world, node)
               ? (uint32_t)world->rules->traffic.green_s * 1000 / 4
               : 0;
}
