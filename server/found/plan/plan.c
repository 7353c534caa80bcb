#include "found/plan/plan.h"
#include "found/plan/scenery.h"
#include "found/plan/street_names.h"
#include "world/roads.h"

typedef struct {
    VEC(Spot) spots; /* Spot N becomes node N + 1. */
    Id *node_at;     /* By layout_index. */
} Network;

static void reach(Network *network, const Layout *layout, Spot spot)
{
    Id *node = &network->node_at[layout_index(layout, spot)];
    if (*node)
        return;
    vec_push(&network->spots, spot);
    *node = (Id)network->spots.count;
}

/* What can be driven to from the central crossroads. */
static Network find_network(const Layout *layout)
{
    Network network = {.node_at = memory_new(layout_spots(layout), sizeof(Id))};
    reach(&network, layout, (Spot){0});
    for (size_t i = 0; i < network.spots.count; i++) {
        Spot spot = network.spots.items[i];
        for (Axis axis = 0; axis < AXES; axis++) {
            if (layout_edge(layout, spot, axis)->paved)
                reach(&network, layout, spot_step(spot, axis, 1));
            if (layout_edge(layout, spot_step(spot, axis, -1), axis)->paved)
                reach(&network, layout, spot_step(spot, axis, -1));
        }
    }
    return network;
}

static bool main_roads_cross(const Layout *layout, Spot spot)
{
    int arms = 0;
    for (Axis axis = 0; axis < AXES; axis++) {
        for (int back = 0; back <= 1; back++) {
            const Edge *edge = layout_edge(layout, spot_step(spot, axis, -back), axis);
            arms += edge->paved && edge->kind <= ROAD_SECONDARY;
        }
    }
    return arms > 2;
}

/* Journeys lengthen as a town grows, so each main road carries more. */
static int extra_lanes(RoadKind kind, uint32_t population)
{
    return (kind <= ROAD_SECONDARY && population >= 2000) +
           (kind == ROAD_PRIMARY && population >= 100000);
}

static void add_links(World *world, const Layout *layout, const Network *network,
                      uint32_t population)
{
    uint32_t *numbers = memory_new(layout->streets + 1, sizeof *numbers), named = 0;
    FOR_EACH (spot, &network->spots) {
        for (Axis axis = 0; axis < AXES; axis++) {
            const Edge *edge = layout_edge(layout, *spot, axis);
            if (!edge->paved)
                continue;
            if (!numbers[edge->street])
                numbers[edge->street] = ++named;
            StreetName name = street_name(layout->seed, numbers[edge->street], edge->kind);
            LinkPlan plan = link_plan(world, edge->kind, false);
            plan.lanes_forward = plan.lanes_back =
                (uint8_t)least(plan.lanes_forward + extra_lanes(edge->kind, population), LANES_MAX);
            plan.bridge = edge->bridge;
            plan.name = name.text;
            link_add(world, network->node_at[layout_index(layout, *spot)],
                     network->node_at[layout_index(layout, spot_step(*spot, axis, 1))], &plan);
        }
    }
    free(numbers);
}

void plan_generate(World *world, double street_m, uint32_t population)
{
    Layout layout = layout_new(world_seed(world), street_m);
    Network network = find_network(&layout);
    Warp warp = warp_new(&layout);

    Box bounds = EMPTY_BOX;
    FOR_EACH (spot, &network.spots)
        bounds = box_join(bounds, box_around(warp_point(&warp, spot_point(*spot)), 0));
    warp.shift = point_scale(box_centre(bounds), -1);

    FOR_EACH (spot, &network.spots) {
        Row node = node_add(world, warp_point(&warp, spot_point(*spot)));
        world->node.signals[node] = main_roads_cross(&layout, *spot);
    }
    add_links(world, &layout, &network, population);
    scenery_add(world, &layout, &warp);

    free(network.node_at);
    vec_free(&network.spots);
    layout_free(&layout);
}
