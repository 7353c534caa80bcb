/* Joins links into chains, wherever nothing happens at the node between them. */
#include "world/network/build.h"
#include <string.h>

static void move_signals(Build *build)
{
    const World *world = build->world;
    FOR_ROWS (node, &world->node) {
        if (world->node.control[node] != CONTROL_SIGNALS || world->node.signal_plan[node].size)
            continue;
        Row guarded = junction_guarded(world, node);
        if (guarded != NO_ROW) {
            build->controls[node] = CONTROL_PRIORITY;
            build->controls[guarded] = CONTROL_SIGNALS;
        }
    }
}

static bool same_lanes(const DriveLanes *a, const DriveLanes *b)
{
    return a == b || (a->count == b->count && memcmp(a->kinds, b->kinds, a->count) == 0 &&
                      memcmp(a->side_cm, b->side_cm, a->count * sizeof *a->side_cm) == 0);
}

/* Whether vehicles that come in by one arm and leave by another notice no change. */
static bool goes_on_alike(const World *world, const Arm *in, const Arm *out)
{
    return leg_limit_kmh(world, in->link, -in->leg) == leg_limit_kmh(world, out->link, out->leg) &&
           !((in->access_back.may ^ out->access.may) & ACCESS_ROUTED) &&
           !((in->access_back.only_to_reach ^ out->access.only_to_reach) & ACCESS_VEHICLES) &&
           same_lanes(leg_lanes(world, in->link, -in->leg), leg_lanes(world, out->link, out->leg));
}

static bool runs_through(const Build *build, Row node)
{
    const World *world = build->world;
    DrivenArms driven = node_driven_arms(world, node);
    if (build->controls[node] != CONTROL_PRIORITY || driven.count != 2 ||
        ~node_passers(world, node) & ACCESS_VEHICLES)
        return false;
    const Arm *a = driven.first[0], *b = driven.first[1];
    return a->tier == b->tier &&
           world->link.roundabout[a->link] == world->link.roundabout[b->link] &&
           world->link.headway_s[a->link] == world->link.headway_s[b->link] &&
           goes_on_alike(world, a, b) && goes_on_alike(world, b, a);
}

static float trim_at_start(const World *world, Row link, Leg leg)
{
    return leg > 0 ? world->link.trims[link].from_m : world->link.trims[link].to_m;
}

static void follow_chain(Build *build, const bool *through, Row start, const Arm *arm)
{
    World *world = build->world;
    Network *network = build->network;
    Chain chain = {.first_step = (uint32_t)network->steps.count,
                   .nodes = {start},
                   .trims_m = {trim_at_start(world, arm->link, arm->leg)},
                   .minor = arm->tier == TIER_MINOR,
                   .roads = {NO_INDEX, NO_INDEX}};
    for (;;) {
        world->link.step[arm->link] = (uint32_t)network->steps.count;
        vec_push(&network->steps,
                 (Step){arm->link, arm->leg, (uint32_t)network->chains.count, chain.length_m});
        chain.step_count++;
        chain.length_m += world->link.length_m[arm->link];
        if (arm->far_node == start || !through[arm->far_node])
            break;
        arm = arm_onward(world, arm, TIER_MINOR);
    }
    chain.nodes[1] = arm->far_node;
    chain.trims_m[1] = trim_at_start(world, arm->link, -arm->leg);
    vec_push(&network->chains, chain);
}

void build_chains(Build *build)
{
    World *world = build->world;
    move_signals(build);
    bool *through = memory_new(world->node.rows.end, sizeof *through);
    FOR_ROWS (node, &world->node)
        through[node] = runs_through(build, node);
    FOR_ROWS (link, &world->link) {
        world->link.step[link] = NO_INDEX;
        world->link.roads[link] = (LinkRoads){NO_INDEX, NO_INDEX};
    }

    /* What the first round leaves are closed loops, each cut at its lowest node. */
    for (int round = 0; round < 2; round++) {
        FOR_ROWS (node, &world->node) {
            if (through[node] != round)
                continue;
            Arms arms = graph_arms(&world->graph, node);
            FOR_EACH (arm, &arms) {
                if (world->link.step[arm->link] == NO_INDEX && arm->tier != TIER_UNDRIVEN)
                    follow_chain(build, through, node, arm);
            }
        }
    }
    free(through);
}
