#include "sim/travel/trips.h"

void trips_add(World *world, int64_t after_ticks, VehicleKind kind, Id from_node, Id to_node)
{
    TripTable *trip = &world->trip;
    Row row = table_add(&trip->rows);
    trip->depart_tick[row] = world_tick(world) + 1 + after_ticks;
    trip->kind[row] = (uint8_t)kind;
    trip->from_node[row] = from_node;
    trip->to_node[row] = to_node;
    heap_push(&world->departures, (uint64_t)trip->depart_tick[row], trip->rows.id[row]);
}

void trips_release(World *world, Journeys *journeys)
{
    TripTable *trip = &world->trip;
    while (world->departures.count &&
           world->departures.items[0].key <= (uint64_t)world_tick(world)) {
        Row row = table_row(&trip->rows, heap_pop(&world->departures).value);
        vec_push(journeys, (Journey){.person = NO_ROW,
                                     .from_node = trip->from_node[row],
                                     .to_node = trip->to_node[row],
                                     .kind = trip->kind[row]});
        table_remove(&trip->rows, row);
    }
}
