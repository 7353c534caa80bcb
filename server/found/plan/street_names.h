/* server/found/plan/street_names.h
 *
 * Names for generated streets. They repeat only in a town of many hundred streets.
 */
#pragma once
#include "schema/tables.h"

typedef struct {
    char text[48];
} StreetName;

/* `number` counts the town's streets. */
StreetName street_name(int64_t seed, uint32_t number, RoadKind kind);
