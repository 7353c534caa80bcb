/* client/terminal/ui/road_tool.h
 *
 * What the tools that change and demolish roads share: how much road they take, and the changes
 * on offer. The server finds the links, and its preview says which they are.
 */
#pragma once
#include "client/terminal/ui/cursor.h"

typedef enum {
    EXTENT_LINK,
    EXTENT_RUN,
    EXTENT_STRETCH,
    EXTENT_STREET,
    EXTENT_AREA,
    EXTENTS
} Extent;

/* A zeroed one is the first on offer. */
typedef struct {
    size_t kind;
    char *line; /* Its order without the place, once a value has been stepped. */
    Flow direction;
} RoadChange;

static inline bool extent_takes_marks(Extent extent)
{
    return extent == EXTENT_STRETCH || extent == EXTENT_AREA;
}

const char *extent_name(Extent extent);
/* Appends the arguments that select the roads, or fails if there is nothing to select yet. */
bool extent_append(Text *order, Extent extent, Points marks, const Cursor *cursor,
                   const Replica *replica);

void road_change_next(RoadChange *change, bool forward);
/* Steps its main value, such as the limit. */
void road_change_step(RoadChange *change, bool up, const Replica *replica);
/* Appends its order, without the place. */
void road_change_append(Text *order, const RoadChange *change);
/* Appends such as "Speed limit: 30". */
void road_change_describe(Text *text, const RoadChange *change);
