#include "world/graph.h"
#include "world/main_networks.h"
#include "world/roads.h"
#include <string.h>

static Tier tier_of(const World *world, Row link, Access along, Access back)
{
    uint8_t users = along.may | back.may;
    if (!(users & ACCESS_VEHICLES))
        users = link_lawful_users(world, link);
    if (!(users & ACCESS_VEHICLES))
        return TIER_UNDRIVEN;
    RoadKind kind = world->link.kind[link];
    return road_kind_is_public(kind) || kind == ROAD_BUSWAY ? TIER_MAIN : TIER_MINOR;
}

void graph_list_arms(World *world)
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
        Access along = leg_access(world, row, leg), back = leg_access(world, row, -leg);
        Tier tier = tier_of(world, row, along, back);
        graph->arms.items[first[from + 1]++] = (Arm){leg, row, to, along, back, tier};
        graph->arms.items[first[to + 1]++] = (Arm){-leg, row, from, back, along, tier};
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
        Piece piece = {.first_node = start};
        vec_push(&waiting, start);
        while (waiting.count) {
            Arms arms = graph_arms(graph, waiting.items[--waiting.count]);
            FOR_EACH (arm, &arms) {
                double half_m = world->link.length_m[arm->link] / 2;
                piece.length_m += half_m;
                piece.road_m += road_kind_is_public(world->link.kind[arm->link]) ? half_m : 0;
                if (graph->piece_of.items[arm->far_node] != number)
                    vec_push(&waiting, arm->far_node);
                graph->piece_of.items[arm->far_node] = number;
            }
        }
        vec_push(&graph->pieces, piece);
        const Piece *main = &graph->pieces.items[graph->main_piece];
        if (piece.road_m != main->road_m ? piece.road_m > main->road_m
                                         : piece.length_m > main->length_m)
            graph->main_piece = number;
    }
    vec_free(&waiting);
}

void graph_build(World *world)
{
    RoadGraph *graph = &world->graph;
    graph_list_arms(world);
    find_pieces(world);
    vec_resize(&graph->main_users, world->link.rows.end);
    main_networks_find(world, &(LinkTrials){0}, graph->main_users.items);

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
