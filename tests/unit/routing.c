#include "base/routing/astar.h"
#include "base/routing/tree.h"
#include "sim/travel/matrix.h"
#include "sim/travel/walking.h"
#include "tests/unit/route_audit.h"
#include "tests/unit/streets.h"
#include "world/land.h"

typedef struct {
    Digraph graph;
    Costs costs;
} Lattice;

/* Vertices on a square, with arcs to some of their neighbours, a few to anywhere, and some that
 * are for others. With a small `spread` of costs, many paths tie. */
static Lattice lattice(Luck *luck, uint32_t side, uint32_t spread)
{
    Lattice made = {.costs = {.user = 1, .penalty = 50}};
    Digraph *graph = &made.graph;
    uint32_t count = side * side;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        Point at = {vertex % side, floor((double)vertex / side)};
        vec_push(&graph->sites, (GraphSite){at, vertex + 1});
        vec_push(&graph->vertices,
                 (GraphVertex){(uint32_t)graph->arcs.count, vertex, (float)at.x, (float)at.y});
        vec_push(&made.costs.leaving, luck_below(luck, spread));
        uint32_t heads[] = {vertex + 1, vertex - 1, vertex + side,          vertex - side,
                            vertex + 1, vertex,     luck_below(luck, count)};
        for (size_t i = 0; i < COUNT_OF(heads); i++) {
            if (heads[i] < count && luck_chance(luck, i < 4 ? 0.85 : 0.03))
                vec_push(&graph->arcs,
                         (Arc){heads[i], 1 + luck_below(luck, spread), 0,
                               luck_chance(luck, 0.9) ? 1 : 2, luck_chance(luck, 0.05)});
        }
    }
    vec_push(&graph->vertices, (GraphVertex){.first_arc = (uint32_t)graph->arcs.count});
    made.costs.least_per_m = digraph_least_per_m(graph, &made.costs);
    return made;
}

static void lattice_free(Lattice *made)
{
    digraph_free(&made->graph);
    vec_free(&made->costs.leaving);
}

static void draw_terminals(Terminals *terminals, Luck *luck, uint32_t vertices, uint32_t spread)
{
    terminals->count = 0;
    for (uint32_t left = 1 + luck_below(luck, 3); left; left--)
        vec_push(terminals, (Terminal){.vertex = luck_below(luck, vertices),
                                       .cost = luck_below(luck, spread)});
}

Test(hierarchy, finds_the_path_that_astar_does_or_says_that_two_tie)
{
    static const uint32_t spreads[] = {2, 30, 100000};
    int outcomes[CLIMB_UNDECIDED + 1] = {0};
    AStar astar = {0};
    Climber climber = {0};
    PathQuery query = {0};
    GraphPath plain = {0}, climbed = {0};
    Dissection dissection = {0};
    Hierarchy hierarchy = {0};
    Metric metric = {0};
    for (uint32_t seed = 0; seed < 24; seed++) {
        Luck luck = {seed};
        uint32_t spread = spreads[seed % COUNT_OF(spreads)];
        Lattice made = lattice(&luck, 2 + luck_below(&luck, 18), spread);
        const Digraph *graph = &made.graph;
        /* The last graph's dissection fits this one badly, which must not matter. */
        dissection_update(&dissection, graph, 1);
        cr_assert(hierarchy_build(&hierarchy, graph, 1, &dissection));
        metric_reset(&metric, &hierarchy);
        for (int trial = 0; trial < 60; trial++) {
            uint32_t slowed = luck_below(&luck, digraph_size(graph));
            made.costs.leaving.items[slowed] += luck_below(&luck, spread);
            metric_touch(&metric, &hierarchy, graph, slowed);
            metric_refresh(&metric, &hierarchy, graph, &made.costs);
            draw_terminals(&query.sources, &luck, digraph_size(graph), spread);
            draw_terminals(&query.targets, &luck, digraph_size(graph), spread);
            query.limit = trial % 4 ? NO_WAY : 6 * spread;
            bool found = astar_find(&astar, graph, &made.costs, &query, &plain);
            ClimbResult result = climb_find(&climber, &hierarchy, &metric, &query, &climbed);
            outcomes[result]++;
            cr_assert(result == CLIMB_UNDECIDED || found == (result == CLIMB_FOUND), "seed %u",
                      seed);
            if (result != CLIMB_FOUND)
                continue;
            cr_assert(climbed.cost == plain.cost && climbed.source == plain.source &&
                          climbed.target == plain.target && climbed.arcs.count == plain.arcs.count,
                      "seed %u", seed);
            cr_assert_arr_eq(climbed.arcs.items, plain.arcs.items,
                             plain.arcs.count * sizeof(uint32_t), "seed %u", seed);
        }
        lattice_free(&made);
    }
    cr_assert(outcomes[CLIMB_FOUND] > 800 && outcomes[CLIMB_NONE] > 50 &&
                  outcomes[CLIMB_UNDECIDED] > 50,
              "%d %d %d", outcomes[0], outcomes[1], outcomes[2]);
    astar_free(&astar);
    climber_free(&climber);
    vec_free(&query.sources);
    vec_free(&query.targets);
    vec_free(&plain.arcs);
    vec_free(&climbed.arcs);
    dissection_free(&dissection);
    hierarchy_free(&hierarchy);
    metric_free(&metric);
}

Test(hierarchy, grows_the_tree_that_dijkstra_does)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        Luck luck = {seed};
        Lattice made = lattice(&luck, 20, seed % 2 ? 3 : 1000);
        const Digraph *graph = &made.graph;
        PathSums *sums = memory_new(graph->arcs.count, sizeof *sums);
        for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
            FOR_ARCS (arc, graph, tail)
                sums[arc - graph->arcs.items].seconds = arc_cost(&made.costs, tail, arc);
        }
        TreeIndex index;
        cr_assert(tree_index_build(&index, graph, &made.costs, sums));
        PathTree tree = {0};
        Terminal source = {.vertex = index.hierarchy.vertices.items[luck_below(&luck, 300)]};
        tree_grow(&tree, &index, &(Terminals){&source, 1, 1}, &(PathSums){0});
        uint32_t *best = plain_costs_from(graph, &made.costs, source.vertex);
        for (uint32_t vertex = 0; vertex < digraph_size(graph); vertex++) {
            cr_assert_eq(tree_cost(&tree, &index, vertex), best[vertex]);
            cr_assert(best[vertex] == NO_WAY ||
                      tree_sums(&tree, &index, vertex).seconds == best[vertex]);
        }
        free(best);
        free(sums);
        tree_free(&tree);
        tree_index_free(&index);
        lattice_free(&made);
    }
}

Test(router, is_exact_in_traffic_and_after_any_edit)
{
    World *world = town(2500, 2, "travel.car_overhead_s=0");
    run_ticks(world, 1200);
    cr_assert_gt(world->congestion.rows.count, 0);
    Luck luck = {6};
    size_t found = 0;
    for (int round = 0; round < 20; round++) {
        Error error;
        cr_assert(route_audit(world, &luck, 6, &found, &error), "round %d: %s", round, error.text);
        if (round % 2)
            run_ticks(world, 64);
        for (int edit = 0; round % 2 == 0 && edit < 5; edit++)
            random_edit(world, &luck);
    }
    cr_assert_gt(found, 20 * 6 * PROFILES / 2);
    world_free(world);
}

static uint32_t random_next_road(const Network *network, uint32_t road, Luck *luck)
{
    const Road *from = &network->roads.items[road];
    return network->turns.items[from->first_turn + luck_below(luck, from->turn_count)].to;
}

/* Those for whom the last of these roads ends a banned run. */
static uint8_t banned_at_end(const Network *network, const uint32_t *roads, size_t count)
{
    uint8_t users = 0;
    FOR_EACH (run, &network->banned_runs) {
        if (run->count <= count &&
            memcmp(roads + count - run->count, network->banned_roads.items + run->first,
                   run->count * sizeof *roads) == 0)
            users |= run->users;
    }
    return users;
}

Test(router, bars_exactly_the_banned_runs_however_they_overlap)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0;200,200;0,200;0,0");
    must_command(world, "build_road points=100,0;100,200");
    Network *network = &world->network;
    Luck luck = {3};
    for (int i = 0; i < 40; i++) {
        BannedRun run = {(uint32_t)network->banned_roads.count, 3 + luck_below(&luck, 3),
                         (uint8_t)(1 + luck_below(&luck, 7))};
        uint32_t road = luck_below(&luck, (uint32_t)network->roads.count);
        for (uint32_t step = 0; step < run.count;
             step++, road = random_next_road(network, road, &luck))
            vec_push(&network->banned_roads, road);
        vec_push(&network->banned_runs, run);
    }
    routing_build(world);
    const Digraph *graph = routing_graph(world, profile_of(VEHICLE_CAR, 0));
    uint32_t roads[2000] = {0}, vertex = 0;
    int barred = 0;
    for (size_t count = 1; count < COUNT_OF(roads); count++) {
        roads[count] = random_next_road(network, roads[count - 1], &luck);
        Leg key = network->roads.items[roads[count]].key;
        const Arc *arc = digraph_arc(graph, vertex, key);
        uint8_t banned = banned_at_end(network, roads, count + 1);
        cr_assert_eq(arc->users,
                     network->turns.items[network_turn(network, roads[count - 1], key)].users &
                         ~banned);
        cr_assert_eq(routing_road_of(world, vertex = arc->head), roads[count]);
        barred += banned != 0;
    }
    cr_assert_gt(barred, 200);
    world_free(world);
}

static Place place_at(const World *world, double x, double y, PlaceUse use)
{
    return place_of_node(world, node_at(world, x, y), use);
}

Test(router, spreads_drivers_over_equal_ways_and_none_over_a_longer)
{
    World *world = bare_land();
    for (int i = 0; i <= 6; i++) {
        must_command(world, "build_road points=0,%d;1200,%d", 200 * i, 200 * i);
        must_command(world, "build_road points=%d,0;%d,1200", 200 * i, 200 * i);
    }
    must_command(world, "build_road points=-200,200;0,200");
    must_command(world, "build_road points=1200,400;1400,400");
    Router router = {0};
    Itinerary way = {0};
    Map ways = {0};
    Place from = place_at(world, -200, 200, LEAVING), to = place_at(world, 1400, 400, ARRIVING);
    for (uint64_t key = 0; key < 40; key++) {
        cr_assert(router_drive_as(&router, world, (Driver){VEHICLE_CAR, key, 0}, &from, &to, &way));
        cr_assert_eq(way.legs.count, 9);
        uint64_t hash = 0;
        FOR_EACH (leg, &way.legs)
            hash = luck_mix(hash + (uint32_t)*leg);
        map_add(&ways, hash);
    }
    cr_assert_gt(ways.count, 1);
    map_free(&ways);
    vec_free(&way.legs);
    router_free(&router);
    world_free(world);
}

Test(matrix, gives_the_walks_that_walkers_take)
{
    World *world = town(1200, 3, NULL);
    Luck luck = {1};
    Point places[12];
    for (size_t i = 0; i < COUNT_OF(places); i++)
        places[i] = building_point(world, random_row(&world->building.rows, &luck));
    Error error;
    Matrix *matrix = matrix_new(world, PROFILE_FOOT, (Points){places, COUNT_OF(places)}, &error);
    PathTree tree = {0};
    Router router = {0};
    WalkPlan plan = {0};
    for (size_t from = 0; from < COUNT_OF(places); from++) {
        PathSums row[COUNT_OF(places)];
        matrix_row(matrix, &tree, from, row);
        for (size_t to = 0; to < COUNT_OF(places); to++) {
            cr_assert(walking_find(&router, world, foothold_at(world, places[from]),
                                   foothold_at(world, places[to]), 1e5, &plan));
            if (point_distance(places[from], places[to]) > 0)
                cr_assert_float_eq(row[to].seconds, plan.seconds, 0.01);
            cr_assert_geq(row[to].metres, point_distance(places[from], places[to]) - 0.01);
        }
    }
    vec_free(&plan.route.legs);
    router_free(&router);
    tree_free(&tree);
    matrix_free(matrix);
    world_free(world);
}
