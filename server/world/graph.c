#include "world/graph.h"
#include "world/roads.h"
#include <string.h>

typedef VEC(Row) RowList;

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
        graph->arms.items[first[from + 1]++] = (Arm){leg, row, to, leg_access(world, row, leg)};
        graph->arms.items[first[to + 1]++] = (Arm){-leg, row, from, leg_access(world, row, -leg)};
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

/* Gives the links that a user can get to from one, whatever their direction, this number. Returns
 * their length. */
static double flood(const World *world, const uint8_t *users, uint8_t user, Row start,
                    uint32_t number, uint32_t *piece_of, RowList *waiting)
{
    double length_m = 0;
    piece_of[start] = number;
    vec_push(waiting, start);
    while (waiting->count) {
        Row link = waiting->items[--waiting->count];
        length_m += world->link.length_m[link];
        for (Leg leg = -1; leg <= 1; leg += 2) {
            Row node = table_row(&world->node.rows, leg_end_node(world, link, leg));
            if (world->node.barrier[node].size && !(node_passers(world, node) & user))
                continue;
            Arms arms = graph_arms(&world->graph, node);
            FOR_EACH (arm, &arms) {
                if (!piece_of[arm->link] && users[arm->link] & user) {
                    piece_of[arm->link] = number;
                    vec_push(waiting, arm->link);
                }
            }
        }
    }
    return length_m;
}

static void find_main_users(World *world)
{
    RoadGraph *graph = &world->graph;
    Row links = world->link.rows.end;
    uint8_t *users = memory_new(links, sizeof *users);
    uint32_t *piece_of = memory_new(links, sizeof *piece_of);
    RowList waiting = {0};
    FOR_EACH (arm, &graph->arms)
        users[arm->link] |= arm->access.may;
    vec_resize(&graph->main_users, links);
    for (Row link = 0; link < links; link++)
        graph->main_users.items[link] = 0;

    for (uint8_t user = 1; user; user = (uint8_t)(user << 1)) {
        if (!(user & ACCESS_ALL))
            continue;
        uint32_t pieces = 0, longest = 0;
        double longest_m = -1;
        for (Row link = 0; link < links; link++) {
            if (piece_of[link] || !(users[link] & user))
                continue;
            double length_m = flood(world, users, user, link, ++pieces, piece_of, &waiting);
            longest = length_m > longest_m ? pieces : longest;
            longest_m = most(longest_m, length_m);
        }
        for (Row link = 0; link < links; link++) {
            graph->main_users.items[link] |= longest && piece_of[link] == longest ? user : 0;
            piece_of[link] = 0;
        }
    }
    vec_free(&waiting);
    free(piece_of);
    free(users);
}

void graph_build(World *world)
{
    RoadGraph *graph = &world->graph;
    list_arms(world);
    find_pieces(world);
    find_main_users(world);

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
    vec_free(&graph->main_users);
    vec_free(&graph->wide_curves);
}
