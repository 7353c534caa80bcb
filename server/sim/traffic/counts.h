/* server/sim/traffic/counts.h
 *
 * Counts motor vehicles as they pass the middles of links. A vehicle only notes its time on each
 * road as it drives. The links are worked out from its route before that or the network changes,
 * when it arrives, and at the end of each hour; they go into `link_traffic` and a row of `drive`
 * at once, so the two always agree. All this needs Network.occupied.
 */
#pragma once
#include "world/records.h"

/* For a vehicle whose route has just been stored, and which is counted up to where it is.
 * `same_road` says that it stays on the road that it was on. */
void counts_begin_route(World *world, Row vehicle_row, bool same_road);
/* Counts what it has driven since it was last counted. */
void counts_take(World *world, Row vehicle_row, Hour hour);
void counts_take_all(World *world, Hour hour);
/* Counts everyone up to now, and moves the hour's counts into history. */
void counts_close_hour(World *world, Hour hour);

/* As it leaves a road for the next. It touches only the vehicle's own data. */
static inline void counts_note_road(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    Span span = vehicle->road_ticks[row];
    if (vehicle->leg[row] < span.size / sizeof(int32_t))
        table_numbers(&vehicle->rows, span)[vehicle->leg[row]] =
            (int32_t)((world_tick(world) - vehicle->road_tick[row]) & INT32_MAX);
}
