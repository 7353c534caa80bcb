#include "sim/roads/reshape.h"
#include "sim/roads/strip.h"
#include "world/land.h"

/* A link as it would be with one of its nodes moved. */
typedef struct {
    const World *world;
    Id node;
    Point to;
} Move;

static Segment moved_segment(const Move *move, Row link)
{
    Segment line = link_segment(move->world, link);
    if (move->world->link.from_node[link] == move->node)
        line.a = move->to;
    if (move->world->link.to_node[link] == move->node)
        line.b = move->to;
    return line;
}

static bool would_hit(const Move *move, Row link, Row other)
{
    const World *world = move->world;
    const LinkTable *links = &world->link;
    if (other == link || links->tunnel[link] != links->tunnel[other])
        return false;
    Segment own_before = link_segment(world, link), own = moved_segment(move, link);
    Segment its_before = link_segment(world, other), its = moved_segment(move, other);
    double its_m = links->right_of_way_m[other];
    if (room_beside_m(own, its, its_m) <
        least(links->right_of_way_m[link], room_beside_m(own_before, its_before, its_m)))
        return true;
    return links->bridge[link] == links->bridge[other] &&
           !link_ends_at(world, other, links->from_node[link]) &&
           !link_ends_at(world, other, links->to_node[link]) &&
           segments_distance(own, its) <
               least(its_m / 2, segments_distance(own_before, its_before));
}

static bool check_moved_link(const Move *move, Row link, Error *error)
{
    const World *world = move->world;
    Id id = world->link.rows.id[link], hit = 0;
    Segment line = moved_segment(move, link);
    double length_m = point_distance(line.a, line.b);
    if (length_m < least(LINK_SHORTEST_M, world->link.length_m[link] - 0.01))
        return error_set(error, "link %u would be too short: %.1f m, and the least is %.0f", id,
                         length_m, LINK_SHORTEST_M);
    if (link_is_on_ground(world, link) && land_water_on(world, line) &&
        !land_water_on(world, link_segment(world, link)))
        return error_set(error, "link %u would cross water", id);

    IdList near = {0};
    grid_find(&world->link_grid, box_grow(segment_box(line), 2 * LINK_REACH_M), &near);
    for (size_t i = 0; !hit && i < near.count; i++)
        hit =
            would_hit(move, link, table_row(&world->link.rows, near.items[i])) ? near.items[i] : 0;
    vec_free(&near);
    return !hit || error_set(error, "link %u would run into link %u", id, hit);
}

bool move_check(const World *world, Row node, Point to, Error *error)
{
    Move move = {world, world->node.rows.id[node], to};
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (!check_moved_link(&move, arm->link, error))
            return false;
    }
    IdList buildings = {0};
    FOR_EACH (arm, &arms) {
        Strip before = link_strip(world, arm->link), after = before;
        after.line = moved_segment(&move, arm->link);
        if (!world->link.tunnel[arm->link])
            strip_find_buildings(world, after, (Strips){&before, 1}, &buildings);
    }
    return buildings_allow(world, &buildings, error);
}

/* The arcs that are tangent to two links differ only in their scale about the node. */
static Curve with_radius(const World *world, Row node, Curve curve, double radius_m)
{
    Arms arms = graph_arms(&world->graph, node);
    double scale = radius_m / curve.radius_m;
    FOR_EACH (arm, &arms)
        scale = least(scale, world->link.length_m[arm->link] / 2 / curve.offset_m);
    curve.centre = segment_at((Segment){node_point(world, node), curve.centre}, scale);
    curve.radius_m *= scale;
    curve.offset_m *= scale;
    return curve;
}

static Strip arc_strip(const Curve *curve, int index, double width_m)
{
    return (Strip){{curve_point(curve, (double)index / curve->segments),
                    curve_point(curve, (double)(index + 1) / curve->segments)},
                   width_m,
                   {0}};
}

bool curve_check(const World *world, Row node, double radius_m, Curve *curve, Error *error)
{
    Id id = world->node.rows.id[node];
    Arms arms = graph_arms(&world->graph, node);
    Curve present;
    if (arms.count != 2)
        return error_set(error, "node %u is a %s; only a node with two links is a curve", id,
                         arms.count > 2 ? "junction" : "dead end");
    if (!node_curve(world, node, &present))
        return error_set(error, "the road does not bend at node %u", id);
    *curve = with_radius(world, node, present,
                         radius_m > 0 ? radius_m : world->rules->traffic.curve_radius_m);
    Row first = arms.items[0].link, second = arms.items[1].link;
    if (world->link.tunnel[first] && world->link.tunnel[second])
        return true;

    double width_m = 2 * node_reach_m(world, node, NO_ROW);
    VEC(Strip) before = {0};
    vec_push(&before, link_strip(world, first));
    vec_push(&before, link_strip(world, second));
    for (int i = 0; i < present.segments; i++)
        vec_push(&before, arc_strip(&present, i, width_m));
    bool was_wet = !link_is_on_ground(world, first) || !link_is_on_ground(world, second);
    FOR_EACH (strip, &before)
        was_wet = was_wet || land_water_on(world, strip->line);

    IdList buildings = {0};
    bool wet = false;
    for (int i = 0; i < curve->segments; i++) {
        Strip strip = arc_strip(curve, i, width_m);
        strip_find_buildings(world, strip, (Strips){before.items, before.count}, &buildings);
        wet = wet || land_water_on(world, strip.line);
    }
    vec_free(&before);
    return buildings_allow(world, &buildings, error) &&
           (was_wet || !wet || error_set(error, "the curve would cross water"));
}
