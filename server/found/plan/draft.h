/* server/found/plan/draft.h
 *
 * A town on the drawing board, and the stages that plan_generate takes it through. Places are
 * from the river's mouth until the draft is moved into the world.
 */
#pragma once
#include "found/plan/sketch.h"
#include "found/plan/terrain.h"

/* A road of one name, as it was traced. Stroke.road is its position among the courses. */
typedef struct {
    RoadKind kind;
    PointList line;
} Course;

typedef struct {
    int64_t seed;
    Terrain terrain;
    Point centre;
    Noise lobes;
    double radius_m;  /* The remoteness at which the town is expected to end. */
    double lacking_m; /* Of street, inside the town. */

    Sketch sketch;
    VEC(Course) courses;
    Patches patches;
    Patches greens; /* The blocks that are kept for parks. */
    Grid green_grid;
} Draft;

/* Makes the terrain, and chooses a site on it for so much street. */
Draft draft_new(int64_t seed, double street_m);
void draft_free(Draft *draft);
/* Distance from the centre, stretched so that the town grows in lobes and along the water. */
double draft_remoteness(const Draft *draft, Point at);

/* Whether it is on the town's edge, or beyond. */
static inline bool draft_is_outside(const Draft *draft, Point at)
{
    return draft_remoteness(draft, at) > draft->radius_m * 0.92;
}

void lay_main_roads(Draft *draft);
void lay_streets(Draft *draft);
void lay_country_lanes(Draft *draft);

/* Makes parks of some blocks whose areas are in this range, until they cover a share of the town.
 */
void parks_choose(Draft *draft, double least_m2, double most_m2, double share);
bool parks_cover(Draft *draft, Point at);

/* Forests and fields, round the finished roads. */
void countryside_add(Draft *draft);
/* `open` is above 0 where a field may lie, and is about the metres to where none may. */
void fields_add(Draft *draft, const Raster *open);

typedef struct {
    char text[48];
} StreetName;

/* `number` counts the town's streets. Names repeat only in a town of many hundred. */
StreetName street_name(int64_t seed, uint32_t number, RoadKind kind);

/* Builds the port and its piers, in a world that holds the draft moved by `shift`. */
void harbour_build(World *world, const Draft *draft, Point shift);
