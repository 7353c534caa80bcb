/* server/sim/rail/signals.h
 *
 * Gives trains their authority to move. A train holds every block from its rear to the end of its
 * authority, which is a berth or its last stop (world/train_path.h), so a single line is taken
 * whole from one passing place to the next.
 *
 * Authority is given only if every train could still finish, as in the banker's algorithm. The test
 * is a play in which the first train that can move goes to the furthest berth that it can reach,
 * again and again. That depends on nothing but where they are, so its first move always passes the
 * same test, and some train can always go on.
 */
#pragma once
#include "world/train_path.h"

/* Builds the paths and the holders, if they are stale. All else here needs them. */
void signals_occupy(World *world);

static inline TrainPath *train_path(const World *world, Row train)
{
    return &world->railway.paths.items[train];
}

static inline bool train_is_on_track(const World *world, Row train)
{
    return world->train.state[train] == TRAIN_AT_STOP || world->train.state[train] == TRAIN_RUNNING;
}

/* The authority that a train can have now towards reaching `wanted_m`, or else -1, with `blocker`
 * set to a train in its way. One that is not on the track yet must be cleared at least that far. */
double signals_offer(World *world, Row train, double wanted_m, Id *blocker);
/* Makes a train hold just the blocks of its offset and its authority. */
void signals_hold(World *world, Row train);
void signals_release(World *world, Row train);
