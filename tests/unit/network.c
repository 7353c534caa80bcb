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
           SAME(plan) && SAME(green) && SAME(must_stop) && SAME(in_ring) && SAME(only_to_reach) &&
           SAME(sign) && SAME(minor) && SAME(passes_minor) && SAME(meets_ferry) &&
           SAME(shape_hash) && SAME(exits_hash);
}

static bool same_turn(const Turn *a, const Turn *b)
{
    return SAME(to) && SAME(cost_ms) && SAME(users) && SAME(to_key) && SAME(length_m) &&
           SAME(speed_m_per_s) && SAME(lanes) && SAME(side);
}

static bool same_lane(const Lane *a, const Lane *b)
{
    return SAME(kind) && SAME(side_cm);
}

static bool same_network(const Network *a, const Network *b)
{
    bool same = SAME(roads.count) && SAME(turns.count) && SAME(lanes.count) &&
                SAME(has_cycle_lanes) && SAME(banned_roads.count);
    for (size_t i = 0; same && i < a->banned_roads.count; i++)
        same = SAME(banned_roads.items[i]);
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

/* The link that it bans is at the same node, or a few further on. */
static void change_a_ban(World *world, Luck *luck)
{
    TurnBanTable *ban = &world->turn_ban;
    RoadWorks works = road_works_begin(world);
    if (ban->rows.count > 20 && luck_chance(luck, 0.4)) {
        table_remove(&ban->rows, random_row(&ban->rows, luck));
    } else {
        Row node = random_row(&world->node.rows, luck), row = table_add(&ban->rows);
        const Arm *onward = random_arm(world, node, luck);
        Leg via[3];
        uint32_t steps = luck_below(luck, 4);
        for (uint32_t i = 0; i < steps; i++) {
            via[i] = onward->leg;
            onward = random_arm(world, onward->far_node, luck);
        }
        if (luck_chance(luck, 0.7))
            ban->via[row] = table_store(&ban->rows, via, steps * sizeof *via);
        turn_ban_set_users(world, row, luck_chance(luck, 0.5) ? ACCESS_VEHICLES : ACCESS_LORRY);
        ban->from_link[row] = leg_link(random_arm(world, node, luck)->leg);
        ban->node[row] = world->node.rows.id[node];
        ban->to_link[row] = leg_link(onward->leg);
    }
    road_works_end(world, &works);
}

/* Something that a map may say of a link, or of its first node. */
static void change_a_tag(World *world, Luck *luck)
{
    RoadWorks works = road_works_begin(world);
    Row link = random_row(&world->link.rows, luck);
    Row node = table_row(&world->node.rows, world->link.from_node[link]);
    uint8_t users = (uint8_t)luck_below(luck, 16);
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms)
        link_lift(world, arm->link);
    switch (luck_below(luck, 6)) {
    case 0:
        leg_set_rights(world, link, -1, (Rights){users, (uint8_t)luck_below(luck, 16)});
        break;
    case 1:
        node_set_barrier(world, node, "bollard", users | ACCESS_FOOT);
        break;
    case 2:
        world->link.sign_back[link] = SIGN_GIVE_WAY;
        break;
    case 3:
        world->node.control[node] = CONTROL_MINI_ROUNDABOUT;
        world->node.signal_plan[node] = (Span){0};
        break;
    default:
        world->link.kind[link] = ROAD_SERVICE;
    }
    FOR_EACH (arm, &arms)
        link_lay(world, arm->link);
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
            if (edit % 6 == 0)
                change_a_tag(world, &luck);
            else if (edit % 3 == 0)
                change_a_ban(world, &luck);
            else if (luck_chance(&luck, 0.15))
                applied += try_command(world, &outcome, luck_chance(&luck, 0.7) ? "undo" : "redo");
            else
                applied += random_edit(world, &luck);
            cr_assert(is_as_if_built_whole(world), "seed %d, edit %d", (int)seed, edit);
            banned_after |= world->network.banned_runs.count > 0;
        }
        cr_assert(applied > 200 && banned_after, "%d edits applied", applied);
        world_free(world);
    }
}
