#include "found/plan/plan.h"
#include "found/plan/scenery.h"
#include "found/plan/street_names.h"
#include "world/roads.h"

typedef struct {
    VEC(Spot) spots; /* Spot N becomes node N + 1. */
    Id *node_at;     /* By layout_index. */
} Lattice;

static void reach(Lattice *lattice, const Layout *layout, Spot spot)
{
    Id *node = &lattice->node_at[layout_index(layout, spot)];
    if (*node)
        return;
    vec_push(&lattice->spots, spot);
    *node = (Id)lattice->spots.count;
}

/* What can be driven to from the central crossroads. */
static Lattice find_lattice(const Layout *layout)
{
    Lattice lattice = {.node_at = memory_new(layout_spots(layout), sizeof(Id))};
    reach(&lattice, layout, (Spot){0});
    for (size_t i = 0; i < lattice.spots.count; i++) {
        Spot spot = lattice.spots.items[i];
        for (Axis axis = 0; axis < AXES; axis++) {
            if (layout_edge(layout, spot, axis)->paved)
                reach(&lattice, layout, spot_step(spot, axis, 1));
            if (layout_edge(layout, spot_step(spot, axis, -1), axis)->paved)
                reach(&lattice, layout, spot_step(spot, axis, -1));
        }
    }
    return lattice;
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

static void add_links(World *world, const Layout *layout, const Lattice *lattice,
                      uint32_t population)
{
    uint32_t *numbers = memory_new(layout->streets + 1, sizeof *numbers), named = 0;
    FOR_EACH (spot, &lattice->spots) {
        for (Axis axis = 0; axis < AXES; axis++) {
            const Edge *edge = layout_edge(layout, *spot, axis);
            if (!edge->paved)
                continue;
            if (!numbers[edge->street])
                numbers[edge->street] = ++named;
            StreetName name = street_name(layout->seed, numbers[edge->street], edge->kind);
            int lanes = (int)least(world->rules->road[edge->kind].lanes +
                                       extra_lanes(edge->kind, population),
                                   LANES_MAX);
            LinkPlan plan = link_plan(world, edge->kind, lanes, lanes);
            plan.bridge = edge->bridge;
            plan.name = name.text;
            link_add(world, lattice->node_at[layout_index(layout, *spot)],
                     lattice->node_at[layout_index(layout, spot_step(*spot, axis, 1))], &plan);
        }
    }
    free(numbers);
}

void plan_generate(World *world, double street_m, uint32_t population)
{
    Layout layout = layout_new(world_seed(world), street_m);
    Lattice lattice = find_lattice(&layout);
    Warp warp = warp_new(&layout);

    Box bounds = EMPTY_BOX;
    FOR_EACH (spot, &lattice.spots)
        bounds = box_join(bounds, box_around(warp_point(&warp, spot_point(*spot)), 0));
    warp.shift = point_scale(box_centre(bounds), -1);

    FOR_EACH (spot, &lattice.spots) {
        Row node = node_add(world, warp_point(&warp, spot_point(*spot)));
        world->node.control[node] =
            main_roads_cross(&layout, *spot) ? CONTROL_SIGNALS : CONTROL_PRIORITY;
    }
    add_links(world, &layout, &lattice, population);
    scenery_add(world, &layout, &warp);

    free(lattice.node_at);
    vec_free(&lattice.spots);
    layout_free(&layout);
}
