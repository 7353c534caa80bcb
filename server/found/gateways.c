/* Finds where main roads leave the map, and makes each such place a gateway. A road's end counts if
 * it lies on the map's outskirts. The two ends of a dual carriageway make one gateway. */
#include "world/gateways.h"
#include "common/text.h"
#include "found/society.h"
#include "sim/land/reach.h"
#include "world/land.h"
#include "world/roads.h"

/* An end is on the outskirts if, in some direction, no more than this share of nodes lie beyond. */
#define OUTSKIRTS_SHARE 0.08
/* A map's ways may run on for this far past its edge, and one carriageway further than the other.
 */
#define CARRIAGEWAYS_APART_M 3000.0
#define GATEWAYS_APART_M 150.0
#define SIGN_M 4.0
#define FAR_M 10000.0
#define SEA_M2 5e5

enum {
    HEADINGS = 8,
    GATEWAYS_MAX = 24,
    NODES_SAMPLED = 2000,
};

static const struct {
    const char *name;
    Point heading;
} compass[HEADINGS] = {
    {"east", {1, 0}},   {"north-east", {M_SQRT1_2, M_SQRT1_2}},
    {"north", {0, 1}},  {"north-west", {-M_SQRT1_2, M_SQRT1_2}},
    {"west", {-1, 0}},  {"south-west", {-M_SQRT1_2, -M_SQRT1_2}},
    {"south", {0, -1}}, {"south-east", {M_SQRT1_2, -M_SQRT1_2}},
};

typedef struct {
    Row node, link;
    RoadKind kind;
    bool in, out; /* Whether lorries may come onto the map there, and leave it. */
} DeadEnd;

typedef VEC(DeadEnd) DeadEnds;

static int by_class(const void *a, const void *b)
{
    const DeadEnd *first = a, *second = b;
    return first->kind != second->kind ? COMPARE(first->kind, second->kind)
                                       : COMPARE(first->node, second->node);
}

static int by_size(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

/* How far out the outskirts begin in each direction. */
static void find_outskirts(const World *world, double from_m[HEADINGS])
{
    VEC(double) reaches_m = {0};
    Row stride = world->node.rows.end / NODES_SAMPLED + 1;
    for (size_t way = 0; way < HEADINGS; way++) {
        reaches_m.count = 0;
        FOR_ROWS (node, &world->node) {
            if (node % stride == 0 || !reaches_m.count)
                vec_push(&reaches_m, point_dot(node_point(world, node), compass[way].heading));
        }
        vec_sort(&reaches_m, by_size);
        from_m[way] =
            reaches_m.count
                ? reaches_m.items[(size_t)((double)reaches_m.count * (1 - OUTSKIRTS_SHARE))] - 1
                : 0;
    }
    vec_free(&reaches_m);
}

static bool is_on_outskirts(const double from_m[HEADINGS], Point at)
{
    for (size_t way = 0; way < HEADINGS; way++) {
        if (point_dot(at, compass[way].heading) >= from_m[way])
            return true;
    }
    return false;
}

/* How lorries pass a node, by its highest class of road. Returns how many of its links they use. */
static int describe(const World *world, Row node, DeadEnd *end)
{
    *end = (DeadEnd){node, NO_ROW, ROAD_KINDS, false, false};
    int links = 0;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        Access in = arm->access, out = leg_access(world, arm->link, -arm->leg);
        RoadKind kind = world->link.kind[arm->link];
        if (!((in.may | out.may) & ACCESS_LORRY) || kind > ROAD_STREET)
            continue;
        links++;
        end->in |= in.may & ~in.only_to_reach & ACCESS_LORRY;
        end->out |= out.may & ~out.only_to_reach & ACCESS_LORRY;
        end->link = kind < end->kind ? arm->link : end->link;
        end->kind = kind < end->kind ? kind : end->kind;
    }
    return links;
}

static DeadEnds list_dead_ends(const World *world)
{
    DeadEnds ends = {0};
    FOR_ROWS (node, &world->node) {
        DeadEnd end;
        int links = describe(world, node, &end);
        if ((links == 1 || end.in != end.out) &&
            (end.kind == ROAD_MOTORWAY || link_is_in_main_piece(world, end.link)))
            vec_push(&ends, end);
    }
    vec_sort(&ends, by_class);
    return ends;
}

/* The nearest end by which to leave, for one that only leads in; or NULL. */
static const DeadEnd *way_out(const World *world, const DeadEnds *ends, const DeadEnd *in)
{
    const DeadEnd *best = NULL;
    double best_m = CARRIAGEWAYS_APART_M;
    FOR_EACH (end, ends) {
        double apart_m = point_distance(node_point(world, in->node), node_point(world, end->node));
        if (end->out && !end->in && end->kind == in->kind && apart_m < best_m) {
            best = end;
            best_m = apart_m;
        }
    }
    return best;
}

static bool is_near_gateway(const World *world, Point at)
{
    FOR_ROWS (row, &world->gateway) {
        if (point_distance(at, building_point(world, gateway_building(world, row))) <
            GATEWAYS_APART_M)
            return true;
    }
    return false;
}

static char *name_of(const World *world, const DeadEnd *end)
{
    size_t side = 0;
    Point at = node_point(world, end->node);
    for (size_t way = 0; way < HEADINGS; way++)
        side =
            point_dot(at, compass[way].heading) > point_dot(at, compass[side].heading) ? way : side;
    const char *road = text_of(world, link, name, end->link);
    return text_format("%s%sGateway %s", road, *road ? ", " : "", compass[side].name);
}

/* Roads wind, so it is taken to go on between its last heading and straight away from the middle.
 */
static Point far_point(const World *world, const DeadEnd *end, Leg inwards)
{
    Point at = node_point(world, end->node);
    Point heading =
        point_step(segment_direction((Segment){{0, 0}, at}),
                   segment_direction(link_segment(world, end->link)), inwards > 0 ? -1 : 1);
    return point_step(at, segment_direction((Segment){{0, 0}, heading}), FAR_M);
}

/* A sign beside the road stands for it. */
static void add_gateway(World *world, const DeadEnd *in, const DeadEnd *out)
{
    Point along = segment_direction(link_segment(world, in->link)), corners[4];
    rectangle(point_step(node_point(world, in->node), point_right(along),
                         world->link.right_of_way_m[in->link] / 2 + SIGN_M),
              along, SIGN_M, SIGN_M, corners);
    Row building = building_add(world, BUILDING_GATEWAY, (Points){corners, COUNT_OF(corners)}, 1);
    char *name = name_of(world, in);
    world->building.name[building] = table_store_text(&world->building.rows, name);
    free(name);
    GatewayTable *gateway = &world->gateway;
    Row row = table_add(&gateway->rows);
    gateway->building[row] = world->building.rows.id[building];
    gateway->kind[row] = (uint8_t)in->kind;
    gateway->in_node[row] = world->node.rows.id[in->node];
    gateway->out_node[row] = world->node.rows.id[out->node];
    Leg inwards = (Leg)world->link.rows.id[in->link] *
                  (world->link.from_node[in->link] == gateway->in_node[row] ? 1 : -1);
    gateway->lanes[row] = (uint8_t)most(leg_lanes(world, in->link, inwards)->count, 1);
    Point far = far_point(world, in, inwards);
    gateway->far_x_m[row] = round(far.x);
    gateway->far_y_m[row] = round(far.y);
}

/* A motorway that only passes keeps its gateways. Returns whether any serves the town. */
static bool drop_unserved(World *world)
{
    reach_update(world, 0);
    bool any = false;
    FOR_ROWS (row, &world->gateway) {
        Row building = gateway_building(world, row);
        any |= building_is_served(world, building);
        if (!building_is_served(world, building) && world->gateway.kind[row] != ROAD_MOTORWAY) {
            building_remove(world, building);
            table_remove(&world->gateway.rows, row);
        }
    }
    return any;
}

static bool add_at_dead_ends(World *world, const DeadEnds *ends, RoadKind best, RoadKind worst)
{
    double outskirts_m[HEADINGS];
    find_outskirts(world, outskirts_m);
    FOR_EACH (end, ends) {
        if (end->kind < best || end->kind > worst || !end->in ||
            world->gateway.rows.count >= GATEWAYS_MAX ||
            is_near_gateway(world, node_point(world, end->node)))
            continue;
        const DeadEnd *out = end->out ? end : way_out(world, ends, end);
        if (out && is_on_outskirts(outskirts_m, node_point(world, end->node)))
            add_gateway(world, end, out);
    }
    return drop_unserved(world);
}

/* Of a map that was cut along its streets, so that none is left hanging. */
static bool add_at_extremes(World *world)
{
    for (size_t way = 0; way < HEADINGS; way += 2) {
        DeadEnd furthest = {.node = NO_ROW}, end;
        double furthest_m = -INFINITY;
        FOR_ROWS (node, &world->node) {
            double reach_m = point_dot(node_point(world, node), compass[way].heading);
            if (reach_m > furthest_m && describe(world, node, &end) &&
                link_main_users(world, end.link) & ACCESS_LORRY) {
                furthest = end;
                furthest_m = reach_m;
            }
        }
        if (furthest.node != NO_ROW && !is_near_gateway(world, node_point(world, furthest.node)))
            add_gateway(world, &furthest, &furthest);
    }
    return drop_unserved(world);
}

static bool is_coastal(const World *world)
{
    FOR_ROWS (row, &world->area) {
        if (world->area.kind[row] == AREA_WATER && ring_area(area_outline(world, row)) > SEA_M2)
            return true;
    }
    return false;
}

bool gateways_found(World *world)
{
    DeadEnds ends = list_dead_ends(world);
    bool found = add_at_dead_ends(world, &ends, ROAD_MOTORWAY, ROAD_TERTIARY) ||
                 (!is_coastal(world) && (add_at_dead_ends(world, &ends, ROAD_STREET, ROAD_STREET) ||
                                         add_at_extremes(world)));
    vec_free(&ends);
    return found;
}

void gateways_upgrade(World *world)
{
    if (!*text_of(world, world, credit, 0) || !world->person.rows.count ||
        world->gateway.rows.count)
        return;
    gateways_found(world);
    world_settle(world);
}
