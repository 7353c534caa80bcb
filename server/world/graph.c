#include "world/graph.h"
#include "world/roads.h"
#include <string.h>

static void list_arms(World *world)
{
    RoadGraph *graph = &world->graph;
    const LinkTable *link = &world->link;
    Row nodes = world->node.rows.end;

    /* Counts go in two places up, so that filling moves each start into place. */
    vec_resize(&graph->first_arm, (size_t)nodes + 2);
    uint32_t *first = graph->first_arm.items;
    memset(first, 0, graph->first_arm.count * sizeof *first);
    FOR_ROWS (row, link) {
        first[table_row(&world->node.rows, link->from_node[row]) + 2]++;
        first[table_row(&world->node.rows, link->to_node[row]) + 2]++;
    }
    for (Row node = 0; node < nodes; node++)
        first[node + 2] += first[node + 1];

    vec_resize(&graph->arms, (size_t)link->rows.count * 2);
    FOR_ROWS (row, link) {
        Row from = table_row(&world->node.rows, link->from_node[row]);
        Row to = table_row(&world->node.rows, link->to_node[row]);
        Leg leg = (Leg)link->rows.id[row];
        graph->arms.items[first[from + 1]++] = (Arm){leg, row, to};
        graph->arms.items[first[to + 1]++] = (Arm){-leg, row, from};
    }
}

static void find_pieces(World *world)
{
    RoadGraph *graph = &world->graph;
    vec_resize(&graph->piece_of, world->node.rows.end);
    memset(graph->piece_of.items, 0xFF, graph->piece_of.count * sizeof(uint32_t));
    graph->pieces.count = 0;
    graph->main_piece = 0;

    VEC(Row) waiting = {0};
    FOR_ROWS (start, &world->node) {
        if (graph->piece_of.items[start] != UINT32_MAX)
            continue;
        uint32_t number = graph->piece_of.items[start] = (uint32_t)graph->pieces.count;
        Piece piece = {0, start};
        vec_push(&waiting, start);
        while (waiting.count) {
            Arms arms = graph_arms(graph, waiting.items[--waiting.count]);
            FOR_EACH (arm, &arms) {
                piece.length_m += world->link.length_m[arm->link] / 2;
                if (graph->piece_of.items[arm->far_node] != number)
                    vec_push(&waiting, arm->far_node);
                graph->piece_of.items[arm->far_node] = number;
            }
        }
        vec_push(&graph->pieces, piece);
        if (piece.length_m > graph->pieces.items[graph->main_piece].length_m)
            graph->main_piece = number;
    }
    vec_free(&waiting);
}

void graph_build(World *world)
{
    RoadGraph *graph = &world->graph;
    list_arms(world);
    find_pieces(world);

    graph->bounds = world->node.rows.count ? EMPTY_BOX : (Box){{0, 0}, {0, 0}};
    graph->wide_curves.count = 0;
    FOR_ROWS (row, &world->node) {
        graph->bounds = box_join(graph->bounds, box_around(node_point(world, row), 0));
        if (world->node.radius_m[row] > 0)
            vec_push(&graph->wide_curves, row);
    }
    graph->stale = false;
    world->network.stale = true;
}

void graph_free(RoadGraph *graph)
{
    vec_free(&graph->first_arm);
    vec_free(&graph->arms);
    vec_free(&graph->piece_of);
    vec_free(&graph->pieces);
    vec_free(&graph->wide_curves);
}
