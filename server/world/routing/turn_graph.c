/* The vehicles' graph. Banned runs are told apart as Aho and Corasick tell words apart: a vertex
 * stands for the longest start of any run that a driver has just driven. */
#include "world/routing/state.h"

static void add_road(Routing *routing, const Network *network, uint32_t index)
{
    Digraph *graph = &routing->turn_graph;
    const Road *road = &network->roads.items[index];
    Point at = network->ends.items[index].start.at;
    vec_push(&graph->vertices,
             (GraphVertex){(uint32_t)graph->arcs.count, road->from, (float)at.x, (float)at.y});
    vec_push(&routing->road_vertices, (RoadVertex){index, NO_VERTEX, road->delay_ms});
    for (uint32_t i = road->first_turn; i < road->first_turn + road->turn_count; i++) {
        const Turn *turn = &network->turns.items[i];
        uint8_t entering = network->roads.items[turn->to].only_to_reach & ~road->only_to_reach;
        vec_push(&graph->arcs,
                 (Arc){turn->to, cost_of_ms(turn->cost_ms), turn->to_key, turn->users, entering});
    }
}

/* Another vertex for the same road as `like`, with the same arcs. */
static void add_copy(Routing *routing, uint32_t like)
{
    Digraph *graph = &routing->turn_graph;
    uint32_t copy = digraph_size(graph), road = routing->road_vertices.items[like].road;
    GraphVertex vertex = graph->vertices.items[like];
    for (uint32_t i = vertex.first_arc; i < graph->vertices.items[like + 1].first_arc; i++) {
        Arc arc = graph->arcs.items[i];
        vec_push(&graph->arcs, arc);
    }
    vertex.first_arc = graph->vertices.items[copy].first_arc;
    graph->vertices.items[copy] = vertex;
    vec_push(&graph->vertices, (GraphVertex){.first_arc = (uint32_t)graph->arcs.count});
    RoadVertex first = routing->road_vertices.items[road];
    vec_push(&routing->road_vertices, first);
    routing->road_vertices.items[road].next = copy;
}

/* A run that is being followed, and the vertex that its roads so far lead to. */
typedef struct {
    BannedRun run;
    uint32_t vertex;
} Follower;

/* Follows all the runs a road at a time, so that a copy takes after a vertex that is finished. */
static void ban_runs(Routing *routing, const Network *network)
{
    Digraph *graph = &routing->turn_graph;
    const uint32_t *roads = network->banned_roads.items;
    VEC(Follower) followers = {0};
    VEC(uint32_t) originals = {0};
    FOR_EACH (run, &network->banned_runs)
        vec_push(&followers, (Follower){*run, roads[run->first]});
    for (uint32_t step = 1; followers.count; step++) {
        uint32_t first_new = digraph_size(graph);
        size_t going_on = 0;
        FOR_EACH (follower, &followers) {
            Arc *arc = digraph_arc(graph, follower->vertex,
                                   network->roads.items[roads[follower->run.first + step]].key);
            if (!arc)
                continue;
            if (step + 1 == follower->run.count) {
                arc->users &= (uint8_t)~follower->run.users;
                continue;
            }
            if (arc->head < first_new) {
                vec_push(&originals, arc->head);
                arc->head = first_new + (uint32_t)originals.count - 1;
            }
            followers.items[going_on++] = (Follower){follower->run, arc->head};
        }
        followers.count = going_on;
        FOR_EACH (original, &originals)
            add_copy(routing, *original);
        originals.count = 0;
    }
    vec_free(&followers);
    vec_free(&originals);
}

void turn_graph_build(Routing *routing, const World *world)
{
    const Network *network = &world->network;
    Digraph *graph = &routing->turn_graph;
    graph->vertices.count = graph->arcs.count = graph->sites.count = 0;
    routing->road_vertices.count = 0;
    FOR_EACH (junction, &network->junctions)
        vec_push(&graph->sites, (GraphSite){junction->at, world->node.rows.id[junction->node]});
    for (uint32_t road = 0; road < network->roads.count; road++)
        add_road(routing, network, road);
    vec_push(&graph->vertices, (GraphVertex){.first_arc = (uint32_t)graph->arcs.count});
    ban_runs(routing, network);
}
