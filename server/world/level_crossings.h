/* server/world/level_crossings.h
 *
 * A level crossing is wherever a track and a link meet on the ground. Such points that lie close
 * together share one, so that nobody is shut in between two sets of barriers.
 */
#pragma once
#include "world/tracks.h"

/* Points this near each other are of one crossing. */
#define CROSSING_SHARED_M 20.0

/* Brings the table and its indexes up to date. A crossing that is where it was keeps its row.
 * It has no roads until the network is built. */
void level_crossings_find(World *world);
void crossing_index_free(CrossingIndex *index);

static inline Point level_crossing_point(const World *world, Row crossing)
{
    return (Point){world->level_crossing.x_m[crossing], world->level_crossing.y_m[crossing]};
}

typedef struct {
    const CrossedRoad *items;
    size_t count;
} CrossedRoads;

static inline CrossedRoads level_crossing_roads(const World *world, Row crossing)
{
    uint32_t count = world->level_crossing.road_count[crossing];
    return (CrossedRoads){count ? world->railway.crossed_roads.items +
                                      world->level_crossing.first_road[crossing]
                                : NULL,
                          count};
}
