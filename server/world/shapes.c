#include "world/shapes.h"
#include "base/maths.h"
#include "world/approaches.h"

#define SEGMENT_RAD (PI / 16)
/* Stop lines stand this far back from the crossing road's edge. */
#define CORNER_M 1.5
#define TRIM_MAX_M 16.0

static Point arm_direction(const World *world, Row node, const Arm *arm)
{
    return segment_direction((Segment){node_point(world, node), node_point(world, arm->far_node)});
}

bool node_curve(const World *world, Row node, Curve *curve)
{
    Arms arms = graph_arms(&world->graph, node);
    if (arms.count != 2)
        return false;
    Point in = point_scale(arm_direction(world, node, &arms.items[0]), -1);
    Point out = arm_direction(world, node, &arms.items[1]);
    double sine = point_cross(in, out), cosine = point_dot(in, out);
    double room_m =
        least(world->link.length_m[arms.items[0].link], world->link.length_m[arms.items[1].link]) /
        2;
    if (fabs(sine) < 1e-3 || room_m == 0)
        return false;

    double half_tangent = fabs(sine) / (1 + cosine);
    double asked_m = world->node.radius_m[node];
    curve->radius_m =
        least(asked_m > 0 ? asked_m : world->rules->traffic.curve_radius_m, room_m / half_tangent);
    curve->offset_m = curve->radius_m * half_tangent;
    curve->direction = sine > 0 ? 1 : -1;

    Point outwards = point_scale(point_right(in), curve->direction);
    Point start = point_sub(node_point(world, node), point_scale(in, curve->offset_m));
    double sweep_rad = maths_atan2(sine, cosine);
    curve->centre = point_sub(start, point_scale(outwards, curve->radius_m));
    curve->start_rad = maths_atan2(outwards.y, outwards.x);
    curve->end_rad = curve->start_rad + sweep_rad;
    /* An even number, as each link is drawn with half. */
    curve->segments = 2 * (int)ceil(fabs(sweep_rad) / SEGMENT_RAD / 2);
    return true;
}

static Point curve_outwards(const Curve *curve, double share)
{
    double angle = curve->start_rad + (curve->end_rad - curve->start_rad) * share;
    return (Point){maths_cos(angle), maths_sin(angle)};
}

Point curve_point(const Curve *curve, double share)
{
    return point_step(curve->centre, curve_outwards(curve, share), curve->radius_m);
}

/* The curve at one end of a link, turned round if need be so that it starts on that link. */
static bool curve_from(const World *world, Row link, Id node_id, Curve *curve)
{
    Row node = table_row(&world->node.rows, node_id);
    if (!node_curve(world, node, curve))
        return false;
    if (graph_arms(&world->graph, node).items[0].link != link) {
        double start_rad = curve->start_rad;
        curve->start_rad = curve->end_rad;
        curve->end_rad = start_rad;
        curve->direction = -curve->direction;
    }
    return true;
}

Pose link_pose(const World *world, Row link, double along_m)
{
    double length_m = world->link.length_m[link];
    along_m = clamp(along_m, 0, length_m);
    bool at_to = along_m > length_m / 2;
    double to_node_m = at_to ? length_m - along_m : along_m;
    Curve curve;
    if (!curve_from(world, link, at_to ? world->link.to_node[link] : world->link.from_node[link],
                    &curve) ||
        to_node_m >= curve.offset_m)
        return (Pose){link_point(world, link, along_m),
                      segment_direction(link_segment(world, link))};

    Point outwards = curve_outwards(&curve, (1 - to_node_m / curve.offset_m) / 2);
    return (Pose){point_step(curve.centre, outwards, curve.radius_m),
                  point_scale(point_right(outwards), at_to ? -curve.direction : curve.direction)};
}

static void add_end(const World *world, Row link, bool at_to, PointList *course)
{
    Id node = at_to ? world->link.to_node[link] : world->link.from_node[link];
    Curve curve;
    if (!curve_from(world, link, node, &curve)) {
        vec_push(course, node_point(world, table_row(&world->node.rows, node)));
        return;
    }
    for (int i = 0, half = curve.segments / 2; i <= half; i++)
        vec_push(course, curve_point(&curve, (double)(at_to ? i : half - i) / curve.segments));
}

void link_course(const World *world, Row link, PointList *course)
{
    add_end(world, link, false, course);
    add_end(world, link, true, course);
}

double turn_from_east(Point direction)
{
    double size = fabs(direction.x) + fabs(direction.y);
    double rise = size > 0 ? direction.y / size : 0;
    return direction.x < 0 ? 2 - rise : (rise < 0 ? 4 + rise : rise);
}

void node_ordered_arms(const World *world, Row node, ArmList *arms)
{
    Arms all = graph_arms(&world->graph, node);
    Heap order = {0};
    for (uint32_t i = 0; i < all.count; i++)
        heap_push(&order,
                  (uint64_t)(turn_from_east(arm_direction(world, node, &all.items[i])) * 1e9), i);
    arms->count = 0;
    while (order.count)
        vec_push(arms, all.items[heap_pop(&order).value]);
    vec_free(&order);
}

/* How far along one arm its carriageway overlaps another's. */
static double overlap_m(const World *world, Row node, const Arm *arm, const Arm *other)
{
    Point own = arm_direction(world, node, arm), its = arm_direction(world, node, other);
    double sine = fabs(point_cross(own, its)), cosine = point_dot(own, its);
    double own_m = link_style(world, arm->link)->carriageway_m / 2;
    double its_m = link_style(world, other->link)->carriageway_m / 2;
    if (its_m == 0)
        return 0;
    return cosine <= 0 ? its_m * sine : (its_m + own_m * cosine) / most(sine, 0.01);
}

/* The next arm round a node, one way or the other, that is not of a lower tier. */
static const Arm *neighbour(const ArmList *arms, size_t index, size_t step)
{
    size_t other = index;
    do
        other = (other + step) % arms->count;
    while (arms->items[other].tier < arms->items[index].tier);
    return &arms->items[other];
}

/* A road makes no room for ways of a lower tier. */
static void trim_arms(World *world, Row node, ArmList *ordered)
{
    Arms arms = graph_arms(&world->graph, node);
    if (arms.count > 2) {
        node_ordered_arms(world, node, ordered);
        arms = (Arms){ordered->items, ordered->count};
    }
    for (size_t i = 0; i < arms.count; i++) {
        const Arm *arm = &arms.items[i];
        double trim_m = 0;
        if (arms.count > 2 && node_tier_arms(world, node, arm->tier).count > 2)
            trim_m =
                CORNER_M + most(overlap_m(world, node, arm, neighbour(ordered, i, 1)),
                                overlap_m(world, node, arm, neighbour(ordered, i, arms.count - 1)));
        LinkTrims *trims = &world->link.trims[arm->link];
        *(arm->leg > 0 ? &trims->from_m : &trims->to_m) = (float)least(trim_m, TRIM_MAX_M);
    }
}

size_t shapes_update(World *world)
{
    ArmList arms = {0};
    size_t count = 0;
    FOR_ROWS (node, &world->node) {
        if (world->node.shaped[node])
            continue;
        trim_arms(world, node, &arms);
        world->node.shaped[node] = true;
        count++;
    }
    vec_free(&arms);
    return count;
}
