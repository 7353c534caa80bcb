/* server/sim/roads/cut_offs.h
 *
 * Keeps the cut_off table, by which `why` names the deed that cut a building or a bus line off.
 */
#pragma once
#include "sim/roads/reachability.h"

/* Takes a settled world whose roads have changed since `before`, which it frees. With no deed,
 * what is newly cut off is put down to the nearest closure. With a zeroed `before`, it only drops
 * what is mended. */
void cut_offs_update(World *world, Reachability *before, Id deed);
