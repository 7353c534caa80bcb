/* server/sim/air/deliveries.h
 *
 * The town's drones. Each climbs from its sender's roof, flies level over whatever is in the way,
 * and comes down on the receiver's. If that is gone, or cannot be got at, it flies back.
 */
#pragma once
#include "world/world.h"

/* Sends a drone between two buildings, by id. `parcel` is any number by which the sender will know
 * it again, or 0. Returns the delivery's id, or 0 if the whole fleet is out or either building is
 * missing. It may be called from any system or command. */
Id delivery_send(World *world, Id from, Id to, int64_t parcel);

typedef struct {
    DeliveryEnd outcome;
    int64_t from, to; /* Buildings. If it was delivered, `to` still stands. */
    int64_t parcel, sent_tick;
} Arrival;

/* Called once for each delivery, when it has ended. It may send another. */
void delivery_ended(World *world, const Arrival *arrival);

/* Shops and clinics send their everyday parcels. */
void deliveries_order(World *world);
/* Drones answer this tick's warnings, and those at the end of a stretch begin the next. */
void deliveries_fly(World *world);
