/* server/sim/economy/rounds.h
 *
 * Deliveries to homes. A parcel leaves its seller's stock when it is ordered, and is paid for at
 * the door. A round is a shipment that goes from door to door, a leg at a time, and back to its
 * depot.
 */
#pragma once
#include "sim/economy/market.h"

typedef struct {
    Cargo cargo;
    Row good, depot; /* A building. */
    Id seller;       /* A company, or 0. */
    double amount, unit_cents;
} Parcel;

void parcel_order(World *world, Row household, Parcel order);
/* Puts each parcel that has no round on one, which sets out today. */
void rounds_plan(World *world);

/* A van, or a cargo bicycle for doors that lorries cannot reach. */
VehicleKind round_vehicle(const World *world, Row round);
/* Each ends a leg, and sets the time of the next or removes the shipment. The caller removes the
 * vehicle. */
void round_arrive(World *world, Row round);
void round_miss_door(World *world, Row round);
/* Notes why for the households whose food is still on its way. */
void rounds_note_late_food(World *world);
