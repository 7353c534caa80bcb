/* Each user's main network is what a search from every node finds it to be. */
#include "base/luck.h"
#include "tests/unit/fixtures.h"
#include "world/roads.h"

enum {
    NODES = 14,
    LINKS = 20,
};

static uint8_t few_users(Luck *luck)
{
    uint32_t users = luck_below(luck, UINT8_MAX + 1);
    return (uint8_t)(users & luck_below(luck, UINT8_MAX + 1) & ACCESS_ALL);
}

static World *random_streets(uint32_t seed)
{
    World *world = bare_land();
    Luck luck = luck_for(seed, "streets", 0, 0);
    for (int i = 0; i < NODES; i++) {
        Row node = node_add(world, (Point){100.0 * i, luck_below(&luck, 100000) / 100.0});
        if (luck_below(&luck, 3) == 0)
            node_set_barrier(world, node, "gate", ACCESS_ALL & ~few_users(&luck));
    }
    for (int i = 0; i < LINKS; i++) {
        LinkPlan plan = link_plan(world, ROAD_STREET, 1, 1);
        plan.rights.barred = few_users(&luck);
        plan.rights_back.barred = few_users(&luck);
        Id from = luck_below(&luck, NODES), to = (from + 1 + luck_below(&luck, NODES - 1)) % NODES;
        link_add(world, from + 1, to + 1, &plan);
    }
    graph_build(world);
    return world;
}

static void find_reach(const World *world, uint8_t user, bool reaches[NODES][NODES])
{
    for (Row node = 0; node < NODES; node++) {
        reaches[node][node] = node_passers(world, node) & user;
        Arms arms = graph_arms(&world->graph, node);
        FOR_EACH (arm, &arms)
            reaches[node][arm->far_node] |= arm->access.may & user & node_passers(world, node) &
                                            node_passers(world, arm->far_node);
    }
    for (int via = 0; via < NODES; via++) {
        for (int i = 0; i < NODES * NODES; i++)
            reaches[i / NODES][i % NODES] |= reaches[i / NODES][via] && reaches[via][i % NODES];
    }
}

/* Marks the links that the user can take from `home` and still get back. Returns their length,
 * once for each end from which they can be entered. */
static double round_trips(const World *world, uint8_t user, Row home, bool taken[LINKS])
{
    bool reaches[NODES][NODES] = {{false}};
    find_reach(world, user, reaches);
    double metres = 0;
    for (Row node = 0; node < NODES; node++) {
        Arms arms = graph_arms(&world->graph, node);
        FOR_EACH (arm, &arms) {
            bool returns = node_passers(world, arm->far_node) & user
                               ? reaches[arm->far_node][home]
                               : arm->access_back.may & user && reaches[node][home];
            if (reaches[home][node] && arm->access.may & user && returns) {
                taken[arm->link] = true;
                metres += world->link.length_m[arm->link];
            }
        }
    }
    return metres;
}

Test(main_networks, are_the_longest_sets_of_round_trips)
{
    for (uint32_t seed = 1; seed <= 30; seed++) {
        World *world = random_streets(seed);
        for (uint8_t left = ACCESS_ALL; left; left &= left - 1) {
            uint8_t user = left & (uint8_t)-left;
            bool taken[NODES][LINKS] = {{false}};
            double metres[NODES];
            Row best = 0;
            for (Row home = 0; home < NODES; home++) {
                metres[home] = round_trips(world, user, home, taken[home]);
                best = metres[home] > metres[best] ? home : best;
            }
            FOR_ROWS (link, &world->link)
                cr_assert_eq(!!(link_main_users(world, link) & user), taken[best][link],
                             "seed %u, user %u, link %u", seed, user, link);
        }
        world_free(world);
    }
}
