/* server/sim/roads/roundabout.h
 *
 * Replaces a junction, and whatever else of its roads lies within the circle, with a one-way ring.
 */
#pragma once
#include "world/roads.h"

typedef struct {
    Point at;
    Leg arm; /* The link that is cut back to here, as it leaves the ring; or 0. */
} RingNode;

typedef struct {
    Point centre;
    double radius_m;
    RoadKind kind; /* The highest of its arms'. */
    size_t arm_count;
    VEC(RingNode) ring; /* Anticlockwise. */
    IdList inner_nodes, inner_links;
} Roundabout;

/* Changes nothing in the world. The caller frees the plan, even after a refusal. */
bool roundabout_plan(const World *world, Row node, double radius_m, Roundabout *plan, Error *error);
/* Builds one that was planned on this same state, within road works. */
void roundabout_build(World *world, const Roundabout *plan);
void roundabout_free(Roundabout *plan);
