/* Each user's main network is what a search from every leg finds it to be. */
#include "base/luck.h"
#include "tests/unit/fixtures.h"
#include "world/roads.h"

enum {
    NODES = 14,
    LINKS = 20,
    LEGS = 2 * LINKS,
    BANS = 12,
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
    graph_list_arms(world);
    TurnBanTable *ban = &world->turn_ban;
    for (int i = 0; i < BANS; i++) {
        Row from = luck_below(&luck, LINKS), row = table_add(&ban->rows);
        ban->from_link[row] = from + 1;
        ban->node[row] = world->link.to_node[from];
        Arms arms = graph_arms(&world->graph, ban->node[row] - 1);
        ban->to_link[row] = leg_link(arms.items[luck_below(&luck, (uint32_t)arms.count)].leg);
        turn_ban_set_users(world, row, (uint8_t)~few_users(&luck));
    }
    graph_build(world);
    return world;
}

static bool may_turn(const World *world, uint8_t user, int from, int to)
{
    Row in = (Row)from / 2, out = (Row)to / 2;
    Leg in_leg = from % 2 ? -1 : 1, out_leg = to % 2 ? -1 : 1;
    Id node = leg_end_node(world, in, in_leg);
    const TurnBanTable *ban = &world->turn_ban;
    user &= leg_access(world, in, in_leg).may & leg_access(world, out, out_leg).may;
    FOR_ROWS (row, ban) {
        if (ban->node[row] == node && ban->from_link[row] == in + 1 && ban->to_link[row] == out + 1)
            user &= (uint8_t)~turn_ban_users(world, row);
    }
    return node == leg_start_node(world, out, out_leg) &&
           user & (in == out ? ACCESS_ALL : node_passers(world, node - 1));
}

static void find_reach(const World *world, uint8_t user, bool reaches[LEGS][LEGS])
{
    for (int i = 0; i < LEGS * LEGS; i++)
        reaches[i / LEGS][i % LEGS] = may_turn(world, user, i / LEGS, i % LEGS);
    for (int via = 0; via < LEGS; via++) {
        for (int i = 0; i < LEGS * LEGS; i++)
            reaches[i / LEGS][i % LEGS] |= reaches[i / LEGS][via] && reaches[via][i % LEGS];
    }
}

/* Marks the links that can be taken from the leg `home` on a way back to it. Returns the length of
 * their legs. */
static uint32_t round_trips(const World *world, bool reaches[LEGS][LEGS], int home,
                            bool taken[LINKS])
{
    uint32_t metres = 0;
    for (int leg = 0; leg < LEGS; leg++) {
        if (reaches[home][leg] && reaches[leg][home]) {
            taken[leg / 2] = true;
            metres += (uint32_t)world->link.length_m[leg / 2] + 1;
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
            bool reaches[LEGS][LEGS], taken[LEGS][LINKS] = {{false}};
            find_reach(world, user, reaches);
            uint32_t metres[LEGS];
            int best = 0;
            for (int home = 0; home < LEGS; home++) {
                metres[home] = round_trips(world, reaches, home, taken[home]);
                best = metres[home] > metres[best] ? home : best;
            }
            FOR_ROWS (link, &world->link)
                cr_assert_eq(!!(link_main_users(world, link) & user), taken[best][link],
                             "seed %u, user %u, link %u", seed, user, link);
        }
        world_free(world);
    }
}
