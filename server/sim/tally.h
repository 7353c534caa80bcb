/* server/sim/tally.h
 *
 * What has happened under one Sim.
 */
#pragma once
#include <stdint.h>

typedef struct {
    uint64_t ticks, vehicle_steps;
    uint64_t trips, unroutable, arrived;
    uint64_t travel_ticks; /* Of those that arrived. */
    double route_m;        /* Likewise. */
} Tally;
