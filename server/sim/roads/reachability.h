/* server/sim/roads/reachability.h
 *
 * Who can get from the town to each building and back, and which bus lines can run: as the roads
 * are, or as they would be. It reads the main networks of links (world/main_networks.h), so that
 * a preview need not derive the vehicles' network. Takes a settled world.
 */
#pragma once
#include "sim/roads/selection.h"

/* What would become of a part of a link. One with no length is a barrier. */
typedef struct {
    Part part;
    uint8_t users[2]; /* Towards its to_node, and back. */
    bool moves_doors; /* Those on it would go to the nearest street. */
    bool is_closure;  /* Bus stops would stay on it. */
} PartChange;

typedef VEC(PartChange) PartChanges;

typedef struct {
    VEC(uint8_t) buildings; /* The users of each, by id. */
    Map lines;              /* The ids of those whose buses can get round. */
} Reachability;

/* `changes` may be NULL. */
Reachability reachability_find(const World *world, const PartChanges *changes);
void reachability_free(Reachability *reachability);

static inline uint8_t building_users_in(const Reachability *reachability, Id building)
{
    return building < reachability->buildings.count ? reachability->buildings.items[building] : 0;
}

/* No bus calls at a door, so none is missed there. */
static inline uint8_t users_lost(const Reachability *before, const Reachability *after, Id building)
{
    return building_users_in(before, building) & ~building_users_in(after, building) & ~ACCESS_BUS;
}

static inline bool line_is_lost(const Reachability *before, const Reachability *after, Id line)
{
    return map_get(&before->lines, line) && !map_get(&after->lines, line);
}
