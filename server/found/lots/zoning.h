/* server/found/lots/zoning.h
 *
 * Where each kind of building would rather stand. The town is as many of the main piece's
 * roadsides, counted outward from its middle, as its old and new buildings fill.
 */
#pragma once
#include "world/world.h"

/* One side of one link. */
typedef struct {
    Row link;
    Segment line;  /* The buildings stand on its right. */
    double rank;   /* 0 in the middle of the town, 1 at its edge, and more beyond. */
    double away_m; /* From that middle. */
    bool by_field;
} Frontage;

typedef VEC(Frontage) Frontages;

/* Needs a settled world. Replaces `frontages`, leaving out motorways, bridges and tunnels unless
 * `any_road` is set. The new buildings are to fill `street_m` of road. `within` says by row which
 * links to consider, or is NULL for all. */
void zoning_survey(const World *world, const bool *within, double street_m, bool any_road,
                   Frontages *frontages);
/* Replaces `queue` with the frontages' positions, the best for this kind first. */
void zoning_queue(const World *world, const Frontages *frontages, BuildingKind kind, Heap *queue);
