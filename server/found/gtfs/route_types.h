/* server/found/gtfs/route_types.h
 *
 * GTFS's route_type, basic and extended, as the town's modes.
 */
#pragma once
#include "schema/enums.h"
#include <stdbool.h>
#include <stdint.h>

/* False for what the town has nothing like: aircraft, cable cars, lifts and taxis. */
bool route_type_mode(int32_t type, TransitMode *mode);
/* The basic type. */
int32_t route_type_of(TransitMode mode);
