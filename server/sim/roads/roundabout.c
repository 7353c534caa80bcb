#include "sim/roads/roundabout.h"
#include "base/maths.h"
#include "sim/roads/control.h"
#include "sim/roads/edit.h"
#include "sim/roads/strip.h"
#include "world/land.h"

/* The most that one link of the ring turns through. */
#define STEP_RAD (PI / 6)
#define ARMS_APART_M 5.0

enum {
    RING_KMH = 30
};

typedef struct {
    double angle_rad;
    Leg leg;
} Spoke;

typedef struct {
    const World *world;
    Roundabout *plan;
    double outer_m; /* From the centre to the ring's outer edge. */
    Map nodes, links;
    VEC(Spoke) spokes;
} RingLayout;

/* Where a link that starts within the outer edge leaves the circle, or passes nearest to it. */
static double leaving_angle_rad(const Roundabout *plan, Segment link)
{
    Point start = point_sub(link.a, plan->centre), along = segment_direction(link);
    double inside = plan->radius_m * plan->radius_m - point_dot(start, start);
    double ahead = point_dot(start, along);
    if (inside > 0)
        start = point_step(start, along, sqrt(ahead * ahead + inside) - ahead);
    return maths_atan2(start.y, start.x);
}

static void take_node(RingLayout *layout, Row node)
{
    Id id = layout->world->node.rows.id[node];
    if (map_add(&layout->nodes, id))
        vec_push(&layout->plan->inner_nodes, id);
}

static bool take_arm(RingLayout *layout, Row node, const Arm *arm, Error *error)
{
    const World *world = layout->world;
    Roundabout *plan = layout->plan;
    Id id = leg_link(arm->leg);
    if (world->link.roundabout[arm->link])
        return error_set(error, "link %u is part of a roundabout already", id);
    if (!link_is_on_ground(world, arm->link))
        return error_set(error, "link %u is a bridge or a tunnel", id);
    if (!map_add(&layout->links, id))
        return true;

    Segment line = {node_point(world, node), node_point(world, arm->far_node)};
    if (point_distance(line.b, plan->centre) < layout->outer_m) {
        vec_push(&plan->inner_links, id);
        take_node(layout, arm->far_node);
        return true;
    }
    vec_push(&layout->spokes, (Spoke){leaving_angle_rad(plan, line), arm->leg});
    if (world->link.kind[arm->link] < plan->kind)
        plan->kind = world->link.kind[arm->link];
    return true;
}

static bool find_spokes(RingLayout *layout, Row start, Error *error)
{
    const World *world = layout->world;
    take_node(layout, start);
    for (size_t i = 0; i < layout->plan->inner_nodes.count; i++) {
        Row node = table_row(&world->node.rows, layout->plan->inner_nodes.items[i]);
        Arms arms = graph_arms(&world->graph, node);
        FOR_EACH (arm, &arms) {
            if (!take_arm(layout, node, arm, error))
                return false;
        }
    }
    layout->plan->arm_count = layout->spokes.count;
    return layout->spokes.count >= 3 ||
           error_set(error, "a roundabout needs three roads that reach beyond it, and has %zu",
                     layout->spokes.count);
}

static int compare_spokes(const void *a, const void *b)
{
    const Spoke *first = a, *second = b;
    return first->angle_rad != second->angle_rad ? COMPARE(first->angle_rad, second->angle_rad)
                                                 : COMPARE(first->leg, second->leg);
}

static bool lay_ring(RingLayout *layout, Error *error)
{
    Roundabout *plan = layout->plan;
    vec_sort(&layout->spokes, compare_spokes);
    for (size_t i = 0, count = layout->spokes.count; i < count; i++) {
        Spoke spoke = layout->spokes.items[i], next = layout->spokes.items[(i + 1) % count];
        double sweep_rad = next.angle_rad - spoke.angle_rad + (i + 1 == count ? 2 * PI : 0);
        if (sweep_rad * plan->radius_m < ARMS_APART_M)
            return error_set(error, "links %u and %u would join it too close together",
                             leg_link(spoke.leg), leg_link(next.leg));
        /* A quarter turn takes three steps, whichever way its last bit was rounded. */
        int steps = 1 + (int)floor(sweep_rad / STEP_RAD - 0.01);
        for (int step = 0; step < steps; step++) {
            double angle_rad = spoke.angle_rad + sweep_rad * step / steps;
            Point out = {maths_cos(angle_rad), maths_sin(angle_rad)};
            vec_push(&plan->ring, (RingNode){point_step(plan->centre, out, plan->radius_m),
                                             step ? 0 : spoke.leg});
        }
    }
    return true;
}

static bool check_land(const RingLayout *layout, Error *error)
{
    const World *world = layout->world;
    const Roundabout *plan = layout->plan;
    if (most(fabs(plan->centre.x), fabs(plan->centre.y)) + layout->outer_m > MAP_LIMIT_M)
        return error_set(error, "it would be beyond the map's limit");
    for (size_t i = 0; i < plan->ring.count; i++) {
        Segment line = {plan->ring.items[i].at, plan->ring.items[(i + 1) % plan->ring.count].at};
        if (land_water_on(world, line))
            return error_set(error, "the roundabout would cross water");
    }

    IdList found = {0};
    Id crossed = 0;
    grid_find(&world->link_grid, box_around(plan->centre, layout->outer_m), &found);
    FOR_EACH (id, &found) {
        Row link = table_row(&world->link.rows, *id);
        if (!map_get(&layout->links, *id) && link_is_on_ground(world, link) &&
            segment_distance(link_segment(world, link), plan->centre) < layout->outer_m)
            crossed = *id;
    }
    found.count = 0;
    Strip disc = {{plan->centre, plan->centre}, 2 * layout->outer_m, {0}};
    strip_find_buildings(world, disc, (Strips){0}, &found);
    return buildings_allow(world, &found, error) &&
           (!crossed || error_set(error, "link %u is in the way", crossed));
}

bool roundabout_plan(const World *world, Row node, double radius_m, Roundabout *plan, Error *error)
{
    *plan = (Roundabout){node_point(world, node), radius_m, .kind = ROAD_LIVING_STREET};
    if (graph_arms(&world->graph, node).count < 3)
        return error_set(error, "node %u is not a junction", world->node.rows.id[node]);
    RingLayout layout = {
        world, plan, .outer_m = radius_m + style_layout_for(world, ROAD_STREET, 1, 0).width_m / 2};
    bool ok =
        find_spokes(&layout, node, error) && lay_ring(&layout, error) && check_land(&layout, error);
    map_free(&layout.nodes);
    map_free(&layout.links);
    vec_free(&layout.spokes);
    return ok;
}

/* Leaves the arms without their inner nodes. */
static void clear_site(World *world, const Roundabout *plan)
{
    Map nodes = {0};
    FOR_EACH (id, &plan->inner_nodes)
        map_set(&nodes, *id, 1);
    stop_lines_clear(world, &nodes);
    FOR_ROWS (ban, &world->turn_ban) {
        if (map_get(&nodes, world->turn_ban.node[ban]))
            table_remove(&world->turn_ban.rows, ban);
    }
    map_free(&nodes);
    FOR_EACH (id, &plan->inner_links)
        link_remove(world, table_row(&world->link.rows, *id));
    FOR_EACH (each, &plan->ring) {
        if (each->arm)
            link_lift(world, table_row(&world->link.rows, leg_link(each->arm)));
    }
    FOR_EACH (id, &plan->inner_nodes)
        table_remove(&world->node.rows, table_row(&world->node.rows, *id));
}

void roundabout_build(World *world, const Roundabout *plan)
{
    clear_site(world, plan);
    IdList nodes = {0};
    Map changed = {0};
    FOR_EACH (id, &plan->inner_links)
        map_set(&changed, *id, 1);
    FOR_EACH (each, &plan->ring) {
        Row node = node_add(world, each->at);
        world->node.radius_m[node] = plan->radius_m;
        vec_push(&nodes, world->node.rows.id[node]);
        if (!each->arm)
            continue;
        Row link = table_row(&world->link.rows, leg_link(each->arm));
        (each->arm > 0 ? world->link.from_node : world->link.to_node)[link] =
            world->node.rows.id[node];
        link_lay(world, link);
        map_set(&changed, leg_link(each->arm), 1);
    }

    LinkPlan ring = link_plan(world, plan->kind, 1, 0);
    ring.roundabout = true;
    ring.right_of_way_m = 0;
    ring.speed_limit_kmh = (uint8_t)least(ring.speed_limit_kmh, RING_KMH);
    bool clockwise = world->rules->traffic.drive_on_left;
    for (size_t i = 0; i < nodes.count; i++) {
        Id node = nodes.items[i], next = nodes.items[(i + 1) % nodes.count];
        link_add(world, clockwise ? next : node, clockwise ? node : next, &ring);
    }
    doors_forget(world, &changed);
    map_free(&changed);
    vec_free(&nodes);
}

void roundabout_free(Roundabout *plan)
{
    vec_free(&plan->ring);
    vec_free(&plan->inner_nodes);
    vec_free(&plan->inner_links);
}
