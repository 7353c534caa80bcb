/* server/sim/traffic/vehicles.h
 *
 * A vehicle's life: it is added at the kerb with a route, may be given another, and is removed.
 * Each keeps the lanes right, and needs Network.occupied.
 */
#pragma once
#include "sim/traffic/router.h"

/* Exactly one of these is set. */
typedef struct {
    Id person;
    int64_t to_node;
    Id bus_stop, shipment, outsider;
} Errand;

/* Parked at the itinerary's start or, if that is a gateway with room, already under way. */
Row vehicle_add(World *world, VehicleKind kind, Errand errand, const Itinerary *way);
void vehicle_remove(World *world, Row vehicle_row);
/* Parks a vehicle at the start of an itinerary, to pull out when it can. */
void vehicle_park(World *world, Row vehicle_row, const Itinerary *way);
/* Gives it a new way on from the road that it is on. If it is cleared, the next road must stay. */
void vehicle_reroute(World *world, Row vehicle_row, const Itinerary *way);
/* Puts a parked vehicle into a lane if it overlaps nobody there, however small the gaps. */
bool vehicle_slip_in(World *world, Row vehicle, int lane, float speed_m_per_s);

/* Where it is bound. Empty if that no longer exists, or has no road. */
Place vehicle_destination(const World *world, Row vehicle_row);
/* The quickest way on from where it is, keeping any turn that it is cleared for. `first_turn`, if
 * not NO_INDEX, must be taken. Only reads the world. */
bool vehicle_find_way(Router *router, const World *world, Row vehicle, uint32_t first_turn,
                      Itinerary *way);
