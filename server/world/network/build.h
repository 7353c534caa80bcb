/* server/world/network/build.h
 *
 * The stages that derive the network, in order. Each depends on ids and values alone, so a loaded
 * town gets the network that it was saved with. Private to world/.
 */
#pragma once
#include "world/approaches.h"
#include "world/course.h"

/* Where a road meets a junction: the middle of its lanes, and the way that they run. */
typedef struct {
    Pose start, end;
} RoadEnds;

typedef struct {
    World *world;
    Network *network;
    uint8_t *controls;  /* By node row, after signals have moved to the junction that they guard. */
    VEC(RoadEnds) ends; /* By road. */
} Build;

void build_chains(Build *build);
void build_junctions(Build *build);
void build_roads(Build *build);
void build_turns(Build *build);
void build_controls(Build *build);
void build_prints(Build *build);

/* The link and leg at the start (0) or end (1) of a road. */
static inline Step road_step(const Network *network, const Road *road, int end)
{
    const Chain *chain = &network->chains.items[road->chain];
    Step step = network->steps
                    .items[chain->first_step + (end != road->backward ? chain->step_count - 1 : 0)];
    step.leg = road->backward ? -step.leg : step.leg;
    return step;
}

static inline Row road_node(const Network *network, const Road *road, int end)
{
    return network->chains.items[road->chain].nodes[end != road->backward];
}
