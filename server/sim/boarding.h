/* server/sim/boarding.h
 *
 * Riders get off and on wherever a run's doors are open, pay their fares, and are counted.
 */
#pragma once
#include "sim/traffic/router.h"

/* A system, between runs_advance and runs_retire. */
void riders_exchange(Router *router, World *world);
