/* The junction and signal layers. */
#include "sim/traffic/signal_calls.h"
#include "view/layers/layers.h"
#include "world/carriageways.h"
#include "world/course.h"

#define HALF_LANE_M 1.5
#define BEFORE_CROSSING_M 2.5
/* Marks a member of a signal channel as the node of a crossing, and not a road. */
#define CROSSING_MEMBER 0x80000000u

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
    /* A crossing's own signals show only while they are red. */
    const World *world = views->world;
    FOR_EACH (id, &world->crossings_now) {
        Row halt = find_of(world, walk_halt, *id);
        Row node = halt == NO_ROW ? NO_ROW : find_of(world, node, (Id)world->walk_halt.node[halt]);
        if (node == NO_ROW || world->node.crossing[node] != CROSSING_SIGNALS)
            continue;
        Channel *channel = views_find(views, tile_at(LAYER_signal, 0, node_point(world, node)));
        if (channel)
            vec_push(&channel->members, node | CROSSING_MEMBER);
    }
}

static void add_signal(const World *world, RowSet *rows, uint64_t id, RoadSpot stop, bool green)
{
    const Road *road = &world->network.roads.items[stop.road];
    const Lane *lanes = &world->network.lanes.items[road->first_lane];
    Point line[] = {
        road_pose(world, road, stop.offset_m, lanes[0].side_cm / 100.0 + HALF_LANE_M).at,
        road_pose(world, road, stop.offset_m,
                  lanes[road->lane_count - 1].side_cm / 100.0 - HALF_LANE_M)
            .at};
    rows_add(rows, &(SignalRow){(int64_t)id, {line, 2}, green});
}

/* Takes this id and the next. */
static void add_crossing_signals(const World *world, RowSet *rows, uint64_t id, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    uint64_t end = id + 2;
    FOR_EACH (arm, &arms) {
        LinkSpot spot = {arm->link, arm->leg > 0 ? 0 : world->link.length_m[arm->link]};
        RoadSpot stop;
        if (id == end || !link_is_carriageway(world, arm->link) ||
            !link_road_spot(world, spot, -arm->leg, &stop))
            continue;
        stop.offset_m = (float)most(stop.offset_m - BEFORE_CROSSING_M, 0);
        add_signal(world, rows, id++, stop, false);
    }
}

void list_signal(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const Network *network = &world->network;
    Heap by_id = {0};
    FOR_EACH (member, &channel->members) {
        if (*member & CROSSING_MEMBER) {
            Id node = world->node.rows.id[*member & ~CROSSING_MEMBER];
            heap_push(&by_id, 2 * (uint64_t)(node | CROSSING_MEMBER), *member);
            continue;
        }
        Leg key = network->roads.items[*member].key;
        heap_push(&by_id, 2 * (uint64_t)leg_link(key) + (key < 0), *member);
    }
    for (uint64_t last = 0; by_id.count;) {
        HeapItem next = heap_pop(&by_id);
        if (!(next.value & CROSSING_MEMBER)) {
            const Road *road = &network->roads.items[next.value];
            add_signal(world, rows, next.key, (RoadSpot){next.value, road->length_m},
                       signal_aspect(world, road).green);
        } else if (next.key != last) {
            add_crossing_signals(world, rows, next.key, next.value & ~CROSSING_MEMBER);
        }
        last = next.key;
    }
    vec_free(&by_id);
}
