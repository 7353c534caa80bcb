#include "world/turn_bans.h"
#include "world/roads.h"

static bool passes_along(Route route, Id link)
{
    FOR_EACH (leg, &route) {
        if (leg_link(*leg) == link)
            return true;
    }
    return false;
}

/* In every ban's via, a link driven forwards becomes these legs, and backwards their reverse. */
static void replace_in_vias(World *world, Id link, Route with)
{
    TurnBanTable *ban = &world->turn_ban;
    VEC(Leg) legs = {0};
    FOR_ROWS (row, ban) {
        Route via = turn_ban_via(world, row);
        if (!passes_along(via, link))
            continue;
        legs.count = 0;
        FOR_EACH (leg, &via) {
            if (leg_link(*leg) != link)
                vec_push(&legs, *leg);
            for (size_t i = 0; leg_link(*leg) == link && i < with.count; i++)
                vec_push(&legs, *leg > 0 ? with.items[i] : -with.items[with.count - 1 - i]);
        }
        ban->via[row] = table_store(&ban->rows, legs.items, legs.count * sizeof(Leg));
    }
    vec_free(&legs);
}

/* Where a ban's last link is entered, or a node before that. */
static Point ban_last_point(const World *world, Row ban)
{
    Route via = turn_ban_via(world, ban);
    Leg last = via.count ? via.items[via.count - 1] : 0;
    Row link = table_find(&world->link.rows, leg_link(last));
    Id node = link == NO_ROW ? world->turn_ban.node[ban] : leg_end_node(world, link, last);
    return node_point(world, table_row(&world->node.rows, node));
}

void turn_bans_split(World *world, Row first, Row second)
{
    TurnBanTable *ban = &world->turn_ban;
    Id first_id = world->link.rows.id[first], second_id = world->link.rows.id[second];
    replace_in_vias(world, first_id, (Route){(Leg[]){(Leg)first_id, (Leg)second_id}, 2});
    FOR_ROWS (row, ban) {
        if (ban->from_link[row] == first_id && ban->node[row] == world->link.to_node[second])
            ban->from_link[row] = second_id;
        if (ban->to_link[row] != first_id)
            continue;
        Point at = ban_last_point(world, row);
        if (point_distance(at, link_segment(world, second).b) <
            point_distance(at, link_segment(world, first).a))
            ban->to_link[row] = second_id;
    }
}

void turn_bans_swap_ends(World *world, Id link)
{
    replace_in_vias(world, link, (Route){&(Leg){-(Leg)link}, 1});
}

void turn_bans_drop(World *world, Id id)
{
    FOR_ROWS (ban, &world->turn_ban) {
        if (world->turn_ban.from_link[ban] == id || world->turn_ban.to_link[ban] == id ||
            passes_along(turn_ban_via(world, ban), id))
            table_remove(&world->turn_ban.rows, ban);
    }
}
