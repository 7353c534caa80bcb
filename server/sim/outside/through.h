/* server/sim/outside/through.h
 *
 * Which gateways the through traffic goes between. Two exchange as much as the lesser of them
 * carries, if the map lies on the way between what is behind them. Where that adds up to more than
 * a gateway carries, each of its flows gives way in proportion.
 */
#pragma once
#include "world/beyond.h"

typedef struct {
    Row from, to;   /* Gateways. */
    double per_day; /* Vehicles in a true day, this way. */
} ThroughFlow;

typedef VEC(ThroughFlow) ThroughFlows;

/* The caller frees them. */
ThroughFlows through_flows(const World *world);
