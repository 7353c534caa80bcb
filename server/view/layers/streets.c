/* Crossings, barriers and named places. */
#include "view/layers/layers.h"
#include "world/carriageways.h"
#include "world/land.h"
#include "world/place_names.h"

void list_road_mark(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    IdList links = {0};
    Heap by_id = {0};
    grid_find(&world->link_grid, tile_box(channel->key), &links);
    FOR_EACH (id, &links) {
        Row link = row_of(world, link, *id);
        for (Leg leg = -1; leg <= 1; leg += 2) {
            Row node = row_of(world, node, leg_end_node(world, link, leg));
            if (node_is_marked(world, node) && tile_holds(channel->key, node_point(world, node)) &&
                graph_arms(&world->graph, node).items[0].link == link)
                heap_push(&by_id, world->node.rows.id[node], node);
        }
    }
    while (by_id.count) {
        HeapItem next = heap_pop(&by_id);
        Row node = next.value;
        Segment line = node_line_across(world, node);
        rows_add(rows, &(RoadMarkRow){(int64_t)next.key,
                                      {(Point[]){line.a, line.b}, 2},
                                      world->node.crossing[node],
                                      node_obstacle(world, node)});
    }
    vec_free(&by_id);
    vec_free(&links);
}

void list_place(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    PlaceNames names = place_names_in(world, tile_box(channel->key));
    FOR_EACH (place, &names) {
        if (tile_holds(channel->key, place->at))
            rows_add(rows, &(PlaceRow){place->building,
                                       place->name,
                                       place->kind,
                                       {&place->at, 1},
                                       llround(place->prominence_m)});
    }
    vec_free(&names);
}
