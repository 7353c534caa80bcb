/* The layers of the airspace, and of near misses at junctions. */
#include "view/layers/layers.h"
#include "world/air_agents.h"
#include "world/roads.h"

enum {
    ENCOUNTERS_PER_PART = 500,
    RECENT_TICKS = 600,
};

/* So that whatever has strayed is still in some tile. */
static Point on_map(Vector at)
{
    return point_on_map((Point){at.x, at.y});
}

static bool box_holds(Box tile, Point point)
{
    return point.x >= tile.min.x && point.x < tile.max.x && point.y >= tile.min.y &&
           point.y < tile.max.y;
}

void list_agent(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    Box tile = tile_box(channel->key);
    FOR_ROWS (row, &world->agent) {
        if (!box_holds(tile, on_map(agent_position(world, row))))
            continue;
        Callsign callsign = agent_callsign(world, row);
        Flight flight = agent_flight(world, row);
        rows_add(rows,
                 &(AgentRow){world->agent.rows.id[row], (int)callsign.pilot, callsign.owner,
                             callsign.name, world->agent.since_tick[row], flight.at.x, flight.at.y,
                             flight.at.z, flight.velocity.x, flight.velocity.y, flight.velocity.z});
    }
}

void list_encounter(const Views *views, const Channel *channel, RowSet *rows)
{
    const EncounterTable *encounter = &views->world->encounter;
    Box tile = tile_box(channel->key);
    FOR_ROWS (row, encounter) {
        Vector place = encounter_place(views->world, row);
        Point at = on_map(place);
        if (box_holds(tile, at))
            rows_add(rows, &(EncounterRow){encounter->rows.id[row], encounter->kind[row],
                                           encounter->first[row], encounter->second[row],
                                           encounter->time_s[row], encounter->distance_m[row],
                                           (Points){&at, 1}, place.z, encounter->warned[row]});
        if (rows->marks.count == ENCOUNTERS_PER_PART)
            return;
    }
}

void list_air_event(const Views *views, const Channel *channel, RowSet *rows)
{
    const Air *air = &views->world->air;
    Box tile = tile_box(channel->key);
    for (uint64_t n = air->event_count - air->recent.count; n < air->event_count; n++) {
        const AirEvent *event = &air->recent.items[n % AIR_RECENT_EVENTS];
        Point at = on_map(event->at);
        if (event->tick + RECENT_TICKS > world_tick(views->world) && box_holds(tile, at))
            rows_add(rows, &(AirEventRow){(int64_t)n + 1, (int)event->kind, event->agents[0],
                                          event->agents[1], event->time_s, event->distance_m,
                                          (Points){&at, 1}, event->at.z});
    }
}

void list_junction_risk(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const JunctionRiskTable *risk = &world->junction_risk;
    Heap by_node = {0};
    FOR_ROWS (row, risk) {
        Row node = table_find(&world->node.rows, (Id)risk->node[row]);
        if (node != NO_ROW && tile_holds(channel->key, node_point(world, node)))
            heap_push(&by_node, (uint64_t)risk->node[row], row);
    }
    while (by_node.count) {
        Row row = heap_pop(&by_node).value;
        Point at = node_point(world, table_row(&world->node.rows, (Id)risk->node[row]));
        rows_add(rows, &(JunctionRiskRow){risk->node[row], (Points){&at, 1}, risk->near_misses[row],
                                          risk->tick[row], (int64_t)risk->closing_kmh[row]});
    }
    vec_free(&by_node);
}
