#include "sim/travel/walk_course.h"
#include "sim/traffic/crosswalks.h"
#include "world/walk_costs.h"

#define SAME_POINT_M 0.05

enum {
    LEFT = -1,
    RIGHT = 1
};

/* One leg, as it is walked. */
typedef struct {
    Row link, end_node;
    Leg leg;
    Point heading;
    double side_m; /* From its middle to its sidewalk; 0 unless it is a carriageway. */
} Stride;

typedef struct {
    const World *world;
    const WalkPlan *plan;
    VEC(Stride) strides;
    WalkCourse course;
    double along_m, tick, m_per_s;
    int side;          /* On a carriageway. */
    Id level_crossing; /* The last that it has come to. */
} Layout;

static Stride stride_of(const World *world, Leg leg)
{
    Row link = table_row(&world->link.rows, leg_link(leg));
    const Style *style = link_style(world, link);
    return (Stride){link, table_row(&world->node.rows, leg_end_node(world, link, leg)), leg,
                    point_scale(segment_direction(link_segment(world, link)), leg > 0 ? 1 : -1),
                    link_is_carriageway(world, link)
                        ? most(style->width_m - style->items[0].width_cm / 100.0, 1) / 2
                        : 0};
}

static void go_to(Layout *layout, Point to)
{
    PointList *path = &layout->course.path;
    to = point_round_cm(point_on_map(to));
    double step_m = path->count ? point_distance(path->items[path->count - 1], to) : 0;
    if (path->count > 1 && step_m < SAME_POINT_M)
        return;
    vec_push(path, to);
    layout->along_m += step_m;
    layout->tick += step_m / layout->m_per_s / TICK_S;
}

static Halt *halt_for(Layout *layout, double seconds)
{
    int64_t reached = (int64_t)ceil(layout->tick), left = reached + (int64_t)(seconds / TICK_S);
    layout->tick = (double)left;
    vec_push(&layout->course.halts,
             (Halt){round_cm(layout->along_m), reached, left, left, 0, 0, 0});
    return &layout->course.halts.items[layout->course.halts.count - 1];
}

static void cross_to(Layout *layout, Row node, Row link, Point far_side)
{
    const World *world = layout->world;
    CrossingKind kind = crosswalk_at(world, node);
    if (kind < CROSSING_ZEBRA) {
        if (walk_gap_s(world, link) > 0)
            halt_for(layout, walk_gap_s(world, link));
        go_to(layout, far_side);
        return;
    }
    Halt *halt = halt_for(layout, 0);
    int64_t ticks = (int64_t)ceil(link_width_m(world, link) / layout->m_per_s / TICK_S);
    if (kind == CROSSING_SIGNALS)
        halt->leave_tick = crosswalk_green_tick(world, node, link, halt->reach_tick, ticks);
    halt->clear_tick = halt->leave_tick + ticks;
    halt->node = world->node.rows.id[node];
    halt->link = world->link.rows.id[link];
    layout->tick = (double)halt->leave_tick;
    go_to(layout, far_side);
}

static Point beside(Point middle, const Stride *stride, int side)
{
    return point_step(middle, point_right(stride->heading), side * stride->side_m);
}

/* Which side of a way that comes in by one heading and leaves by another a direction lies on. */
static int side_of(Point in, Point out, Point direction)
{
    bool right_of_in = point_dot(point_right(in), direction) > 0;
    bool right_of_out = point_dot(point_right(out), direction) > 0;
    bool turns_right = point_dot(point_right(in), out) > 0;
    return (turns_right ? right_of_in && right_of_out : right_of_in || right_of_out) ? RIGHT : LEFT;
}

/* The other carriageways at the end of a stride, on each side of the walker. */
typedef struct {
    struct {
        int count;
        Row widest;
    } on[2];
} SideRoads;

static SideRoads side_roads(const World *world, const Stride *in)
{
    const Stride *out = in + 1;
    SideRoads roads = {{{0, NO_ROW}, {0, NO_ROW}}};
    Point at = node_point(world, in->end_node);
    Arms arms = graph_arms(&world->graph, in->end_node);
    FOR_EACH (arm, &arms) {
        if (arm->link == in->link || arm->link == out->link ||
            !link_is_carriageway(world, arm->link))
            continue;
        Point direction = point_sub(node_point(world, arm->far_node), at);
        bool right = side_of(in->heading, out->heading, direction) == RIGHT;
        Row *widest = &roads.on[right].widest;
        if (!roads.on[right].count++ ||
            link_width_m(world, arm->link) > link_width_m(world, *widest))
            *widest = arm->link;
    }
    return roads;
}

static int clearer_side(SideRoads roads, int otherwise)
{
    int more_left = roads.on[0].count - roads.on[1].count;
    return more_left > 0 ? RIGHT : more_left < 0 ? LEFT : otherwise;
}

static int side_of_foothold(const World *world, Foothold foothold, const Stride *stride)
{
    Point middle = link_point(world, foothold.spot.link, foothold.spot.along_m);
    return side_of(stride->heading, stride->heading, point_sub(foothold.at, middle));
}

/* The side by which the walker will leave the carriageways that they are now on. */
static int leaving_side(const Layout *layout, const Stride *stride)
{
    const Stride *last = &layout->strides.items[layout->strides.count - 1];
    while (stride < last && stride[1].side_m > 0)
        stride++;
    return stride == last ? side_of_foothold(layout->world, layout->plan->to, last)
                          : clearer_side(side_roads(layout->world, stride), layout->side);
}

/* Where the sidewalks of two strides meet. */
static Point corner(Point node, const Stride *in, int side)
{
    const Stride *out = in + 1;
    Point across = point_right(point_add(in->heading, out->heading));
    double bend = most(1 + point_dot(in->heading, out->heading), 0.5);
    return point_step(node, across, side * most(in->side_m, out->side_m) / bend);
}

static void pass_node(Layout *layout, const Stride *in)
{
    const World *world = layout->world;
    const Stride *out = in + 1;
    Point node = node_point(world, in->end_node);
    bool along_road = in->side_m > 0 && out->side_m > 0;
    bool marked = crosswalk_at(world, in->end_node) >= CROSSING_ZEBRA;
    if (along_road && !marked) {
        go_to(layout, corner(node, in, layout->side));
        return;
    }

    SideRoads roads = side_roads(world, in);
    if (in->side_m == 0)
        layout->side = clearer_side(roads, RIGHT);
    Row crossed = roads.on[layout->side == RIGHT].widest;
    if (crossed != NO_ROW) {
        double kerb_m = link_width_m(world, crossed) / 2;
        double back_m = least(kerb_m, world->link.length_m[in->link]);
        double on_m = least(kerb_m, world->link.length_m[out->link]);
        go_to(layout, beside(point_step(node, in->heading, -back_m), in, layout->side));
        cross_to(layout, in->end_node, crossed,
                 beside(point_step(node, out->heading, on_m), out, layout->side));
    } else {
        go_to(layout, along_road ? corner(node, in, layout->side)
                                 : beside(node, in->side_m > 0 ? in : out, layout->side));
    }
    if (along_road && leaving_side(layout, out) != layout->side) {
        const PointList *path = &layout->course.path;
        Point kerb = path->items[path->count - 1];
        layout->side = -layout->side;
        cross_to(layout, in->end_node, out->link,
                 point_step(kerb, point_right(out->heading), 2 * layout->side * out->side_m));
    }
}

static void set_pace(Layout *layout, double m_per_s, double wait_s)
{
    if (m_per_s != layout->m_per_s || wait_s > 0)
        halt_for(layout, wait_s);
    layout->m_per_s = m_per_s;
}

/* They halt at the barrier for no time, unless it is down when they get there. */
static void pass_level_crossings(Layout *layout, const Stride *stride, double from_m, double to_m)
{
    const World *world = layout->world;
    CrossingSpots spots = crossings_on(&world->railway.on_links, leg_link(stride->leg));
    double sign = stride->leg > 0 ? 1 : -1;
    for (size_t i = 0; i < spots.count; i++) {
        const CrossingSpot *spot = &spots.items[sign > 0 ? i : spots.count - 1 - i];
        if (sign * (spot->along_m - from_m) < -SAME_POINT_M ||
            sign * (to_m - spot->along_m) < -SAME_POINT_M)
            continue;
        if (spot->crossing != layout->level_crossing) {
            double barrier_m = sign * most(sign * spot->along_m - spot->half_m, sign * from_m);
            go_to(layout, beside(link_point(world, stride->link, barrier_m), stride, layout->side));
            halt_for(layout, 0)->level_crossing = layout->level_crossing = spot->crossing;
        }
        Halt *halt = &layout->course.halts.items[layout->course.halts.count - 1];
        while (!halt->level_crossing)
            halt--;
        Point far_side = point_step(link_point(world, stride->link, spot->along_m), stride->heading,
                                    spot->half_m);
        const PointList *path = &layout->course.path;
        halt->clear_tick =
            (int64_t)ceil(layout->tick + point_distance(path->items[path->count - 1], far_side) /
                                             layout->m_per_s / TICK_S);
    }
}

static void follow_links(Layout *layout)
{
    const World *world = layout->world;
    Foothold from = layout->plan->from, to = layout->plan->to;
    const Stride *first = layout->strides.items, *last = first + layout->strides.count - 1;
    double level_m_per_s = layout->m_per_s;
    layout->side = side_of_foothold(world, from, first);
    go_to(layout,
          beside(link_point(world, from.spot.link, from.spot.along_m), first, layout->side));
    for (const Stride *stride = first; stride <= last; stride++) {
        set_pace(layout, walk_m_per_s(world, stride->link),
                 walk_boarding_s(world, stride->link, stride->leg));
        double length_m = world->link.length_m[stride->link];
        pass_level_crossings(layout, stride,
                             stride == first ? from.spot.along_m : (stride->leg > 0 ? 0 : length_m),
                             stride == last ? to.spot.along_m : (stride->leg > 0 ? length_m : 0));
        if (stride < last)
            pass_node(layout, stride);
    }
    go_to(layout, beside(link_point(world, to.spot.link, to.spot.along_m), last, layout->side));
    set_pace(layout, level_m_per_s, 0);
    /* This wait is spread over the rest of the way, which spares half of all walks a halt. */
    if (last->side_m > 0 && side_of_foothold(world, to, last) != layout->side)
        layout->tick += walk_gap_s(world, last->link) / TICK_S;
}

WalkCourse walk_course(const World *world, const WalkPlan *plan)
{
    Layout layout = {world, plan, .tick = (double)world_tick(world),
                     .m_per_s = world->rules->travel.walk_m_per_s};
    FOR_EACH (leg, &plan->route.legs)
        vec_push(&layout.strides, stride_of(world, *leg));
    go_to(&layout, plan->from.at);
    if (layout.strides.count)
        follow_links(&layout);
    go_to(&layout, plan->to.at);
    layout.course.end_tick = (int64_t)layout.tick;
    vec_free(&layout.strides);
    return layout.course;
}
