/* server/found/import/strands.h
 *
 * Ways joined end to end into rings and, where an extract has cut them, open lines.
 */
#pragma once
#include "found/import/stages.h"

typedef VEC(const OsmObject *) Ways;

typedef struct {
    PointList line; /* Runs the way of its first way. A ring does not repeat its first point. */
    bool closed;    /* It ends at the node where it starts. */
    bool whole;     /* No node was missing. Those that were are left out. */
} Strand;

typedef VEC(Strand) Strands;

/* It has at least four references, and its last is its first. */
bool way_is_closed(const OsmData *data, const OsmObject *way);
/* The caller frees its line. */
Strand strands_of_way(const Import *import, const OsmObject *way);
/* Leaves out strands of under two points. */
Strands strands_join(const Import *import, const Ways *ways);
/* Joins a multipolygon's inner or outer ways. */
Strands strands_of_relation(Import *import, const OsmObject *relation, bool inner);
void strands_free(Strands *strands);
