/* server/sim/air/junction_risk.h
 *
 * Near misses between road vehicles, by the airspace's pair test. On sampled ticks, each vehicle
 * that is let into a junction is tested against those that are bearing down on its path. It only
 * watches: no vehicle moves differently for it.
 */
#pragma once
#include "base/pool.h"
#include "world/world.h"

/* Adds to the junction_risk table, and on a day's last tick lets it fade. The pool may be NULL. */
void junction_risk_watch(World *world, Pool *pool);
