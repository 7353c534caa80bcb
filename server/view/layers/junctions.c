/* The junction and signal layers. */
#include "view/layers/layers.h"
#include "world/course.h"
#include "world/roads.h"

#define HALF_LANE_M 1.5

void list_junction(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const Network *network = &world->network;
    Heap by_id = {0};
    FOR_EACH (junction, &network->junctions) {
        if (tile_holds(channel->key, junction->at) &&
            (junction->control != CONTROL_PRIORITY ||
             junction->entry_count + junction->exit_count > 4 ||
             graph_arms(&world->graph, junction->node).count > 2))
            heap_push(&by_id, world->node.rows.id[junction->node],
                      (uint32_t)(junction - network->junctions.items));
    }
    while (by_id.count) {
        HeapItem next = heap_pop(&by_id);
        const Junction *junction = &network->junctions.items[next.value];
        rows_add(rows,
                 &(JunctionRow){(int64_t)next.key, (int)junction->control, {&junction->at, 1}});
    }
    vec_free(&by_id);
}

void signals_enlist(Views *views)
{
    const Network *network = &views->world->network;
    FOR_EACH (junction, &network->junctions) {
        Channel *channel = junction->control == CONTROL_SIGNALS
                               ? views_find(views, tile_at(LAYER_signal, 0, junction->at))
                               : NULL;
        for (uint32_t i = 0; channel && i < junction->entry_count; i++)
            vec_push(&channel->members, network->entries.items[junction->first_entry + i]);
    }
}

void list_signal(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const Network *network = &world->network;
    Heap by_id = {0};
    FOR_EACH (member, &channel->members) {
        Leg key = network->roads.items[*member].key;
        heap_push(&by_id, 2 * (uint64_t)leg_link(key) + (key < 0), *member);
    }
    while (by_id.count) {
        HeapItem next = heap_pop(&by_id);
        const Road *road = &network->roads.items[next.value];
        const Lane *lanes = &network->lanes.items[road->first_lane];
        Point line[] = {
            road_pose(world, road, road->length_m, lanes[0].side_cm / 100.0 + HALF_LANE_M).at,
            road_pose(world, road, road->length_m,
                      lanes[road->lane_count - 1].side_cm / 100.0 - HALF_LANE_M)
                .at};
        rows_add(rows, &(SignalRow){(int64_t)next.key,
                                    {line, 2},
                                    network_aspect(network, road, world_tick(world)).green});
    }
    vec_free(&by_id);
}
