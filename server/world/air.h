/* server/world/air.h
 *
 * The airspace's indexes and invariants.
 */
#pragma once
#include "common/error.h"

struct World;

typedef struct {
    char none;
} Air;

/* Verifies the airspace's loaded tables, and builds their indexes. */
bool air_open(struct World *world, Error *error);
bool air_check(const struct World *world, Error *error);
void air_free(Air *air);
