/* server/sim/traffic/travel.h
 *
 * Journeys: from a person's door into a vehicle, and out of it again.
 */
#pragma once
#include "sim/traffic/router.h"

/* Gives a vehicle a new way from where it is. */
void travel_follow(World *world, Row vehicle, const Itinerary *itinerary);
/* Removes a vehicle. Its traveller goes in if they are at their door, and otherwise walks on. */
void travel_alight(World *world, Row vehicle);
