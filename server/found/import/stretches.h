/* server/found/import/stretches.h
 *
 * The segments of a map's ways that become links: each whose two nodes are in the file, once.
 */
#pragma once
#include "found/import/stages.h"

typedef struct {
    const OsmObject *way; /* Or a square's multipolygon. */
    uint32_t from, to;    /* Positions among the map's nodes. */
    uint8_t kind;
} Stretch;

typedef VEC(Stretch) Stretches;

/* Those of public roads come first, and each way's are together and in order. Also sets the
 * import's count of roads, and its `kept_ways`. `same_as` gets, by a node's position, that of the
 * node which stands for it. */
Stretches stretches_find(Import *import, uint32_t *same_as);
/* Adds straight ways across each square, between the places where other ways meet its edge. */
void squares_cross(const OsmData *data, const uint32_t *same_as, Stretches *stretches);
