/* server/sim/transit/priority.h
 *
 * The buses and trams of lines that have priority ask signals for green.
 */
#pragma once
#include "world/transit.h"

void signals_give_priority(World *world);
