/* An edit copies most of the network, and must give just what building it all would. */
#include "sim/roads/road_works.h"
#include "tests/unit/fixtures.h"
#include "world/roads.h"

#define SAME(field) (a->field == b->field)

static bool same_road(const Road *a, const Road *b)
{
    return SAME(first_turn) && SAME(turn_count) && SAME(usual_ms) && SAME(to) && SAME(from) &&
           SAME(key) && SAME(users) && SAME(has_cycle_lane) && SAME(has_reserved_lane) &&
           SAME(lane_count) && SAME(rank) && SAME(first_lane) && SAME(length_m) &&
           SAME(limit_m_per_s) && SAME(end_port) && SAME(start_port) && SAME(cycle_ticks) &&
           SAME(plan) && SAME(green) && SAME(must_stop) && SAME(in_ring) && SAME(entry_bit) &&
           SAME(shape_hash) && SAME(exits_hash);
}

static bool same_turn(const Turn *a, const Turn *b)
{
    return SAME(to) && SAME(cost_ms) && SAME(not_after) && SAME(to_key) && SAME(length_m) &&
           SAME(speed_m_per_s) && SAME(lanes) && SAME(side);
}

static bool same_lane(const Lane *a, const Lane *b)
{
    return SAME(kind) && SAME(side_cm);
}

static bool same_network(const Network *a, const Network *b)
{
    bool same =
        SAME(roads.count) && SAME(turns.count) && SAME(lanes.count) && SAME(has_cycle_lanes);
    for (size_t i = 0; same && i < a->roads.count; i++)
        same = same_road(&a->roads.items[i], &b->roads.items[i]);
    for (size_t i = 0; same && i < a->turns.count; i++)
        same = same_turn(&a->turns.items[i], &b->turns.items[i]);
    for (size_t i = 0; same && i < a->lanes.count; i++)
        same = same_lane(&a->lanes.items[i], &b->lanes.items[i]);
    return same;
}

static bool is_as_if_built_whole(World *world)
{
    Network edited = world->network;
    world->network = (Network){0};
    FOR_ROWS (node, &world->node)
        world->node.shaped[node] = false;
    world->graph.stale = true;
    world_settle(world);
    bool same = same_network(&edited, &world->network);
    network_free(&edited);
    return same;
}

static const Arm *random_arm(const World *world, Row node, Luck *luck)
{
    Arms arms = graph_arms(&world->graph, node);
    return &arms.items[luck_below(luck, (uint32_t)arms.count)];
}

/* The link that it bans is at the same node, or one or two further on. */
static void change_a_ban(World *world, Luck *luck)
{
    TurnBanTable *ban = &world->turn_ban;
    RoadWorks works = road_works_begin(world);
    if (ban->rows.count > 20 && luck_chance(luck, 0.4)) {
        table_remove(&ban->rows, random_row(&ban->rows, luck));
    } else {
        Row node = random_row(&world->node.rows, luck), row = table_add(&ban->rows);
        const Arm *onward = random_arm(world, node, luck);
        for (uint32_t steps = luck_below(luck, 3); steps > 0; steps--)
            onward = random_arm(world, onward->far_node, luck);
        ban->from_link[row] = leg_link(random_arm(world, node, luck)->leg);
        ban->node[row] = world->node.rows.id[node];
        ban->to_link[row] = leg_link(onward->leg);
    }
    road_works_end(world, &works);
}

Test(network, is_the_same_after_any_edit_as_if_it_were_built_whole)
{
    for (int64_t seed = 1; seed <= 2; seed++) {
        World *world = town(1200, seed, NULL);
        Luck luck = {(uint64_t)seed};
        Outcome outcome;
        int applied = 0;
        bool banned_after = false;
        for (int edit = 0; edit < 900; edit++) {
            if (edit % 3 == 0)
                change_a_ban(world, &luck);
            else if (luck_chance(&luck, 0.15))
                applied += try_command(world, &outcome, luck_chance(&luck, 0.7) ? "undo" : "redo");
            else
                applied += random_edit(world, &luck);
            cr_assert(is_as_if_built_whole(world), "seed %d, edit %d", (int)seed, edit);
            FOR_EACH (turn, &world->network.turns)
                banned_after |= turn->not_after != 0;
        }
        cr_assert(applied > 200 && banned_after, "%d edits applied", applied);
        world_free(world);
    }
}
