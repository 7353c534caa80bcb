/* Finds the chains and junctions that an edit left alone, whose roads and turns can be copied. */
#include "base/luck.h"
#include "world/network/build.h"

/* Among undisturbed nodes, two chains that start alike and are as long have the same links. */
static uint32_t old_chain(const Build *build, const Chain *chain)
{
    const Step *first = &build->network->steps.items[chain->first_step];
    uint32_t old_step = build->old_steps[first->link];
    if (old_step >= build->old.steps.count || build->old.steps.items[old_step].leg != first->leg)
        return NO_INDEX;
    uint32_t index = build->old.steps.items[old_step].chain;
    const Chain *old = &build->old.chains.items[index];
    return old->first_step == old_step && old->step_count == chain->step_count &&
                   old->inner == chain->inner
               ? index
               : NO_INDEX;
}

static void match_chains(Build *build)
{
    const World *world = build->world;
    const Network *network = build->network;
    for (size_t i = 0; i < network->chains.count; i++)
        build->chain_was[i] = old_chain(build, &network->chains.items[i]);
    FOR_ROWS (node, &world->node) {
        Arms arms = build->undisturbed[node] ? (Arms){0} : graph_arms(&world->graph, node);
        FOR_EACH (arm, &arms) {
            if (world->link.step[arm->link] != NO_INDEX)
                build->chain_was[network->steps.items[world->link.step[arm->link]].chain] =
                    NO_INDEX;
        }
    }
}

static void hash_rules(const World *world, Network *network)
{
    const TurnBanTable *ban = &world->turn_ban;
    FOR_ROWS (row, ban) {
        uint32_t junction = world->node.junction[table_row(&world->node.rows, ban->node[row])];
        if (junction != NO_INDEX)
            network->junctions.items[junction].rules_hash +=
                luck_mix(luck_mix(map_key(ban->from_link[row], ban->node[row])) +
                         map_key(ban->to_link[row], turn_ban_users(world, row)));
    }
    FOR_EACH (junction, &network->junctions)
        junction->rules_hash += map_key(junction->control == CONTROL_MINI_ROUNDABOUT,
                                        node_passers(world, junction->node));
}

/* Whether the junction at one end of a chain has the rules that it had. */
static bool has_same_rules(const Build *build, uint32_t chain, int end, const Junction *junction)
{
    const Chain *old = &build->old.chains.items[build->chain_was[chain]];
    return build->old.junctions.items[old->junctions[end]].rules_hash == junction->rules_hash;
}

void find_kept(Build *build)
{
    Network *network = build->network;
    build->chain_was = memory_new(network->chains.count, sizeof *build->chain_was);
    build->junction_kept = memory_new(network->junctions.count, sizeof *build->junction_kept);
    match_chains(build);
    hash_rules(build->world, network);
    for (size_t i = 0; i < network->junctions.count; i++)
        build->junction_kept[i] = true;
    for (uint32_t i = 0; i < network->chains.count; i++) {
        for (int end = 0; end < 2; end++) {
            uint32_t junction = network->chains.items[i].junctions[end];
            if (build->chain_was[i] == NO_INDEX ||
                !has_same_rules(build, i, end, &network->junctions.items[junction]))
                build->junction_kept[junction] = false;
        }
    }
}
