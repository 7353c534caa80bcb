/* server/found/osm/member_geometry.h
 *
 * Overpass's `out geom` gives the course of a relation's member inside the relation, as places
 * without ids, and the way itself need not be in the file. Each such course becomes a way without
 * tags, which the real one supersedes. Its nodes get ids made from their places.
 */
#pragma once
#include "found/osm/data.h"

typedef struct {
    int64_t way, node;
    bool first; /* Of its course. */
} MemberNode;

/* Holds the courses back, as a relation's references must lie together. Zeroed, it is empty. */
typedef struct {
    VEC(MemberNode) nodes;
    MemberNode next;
    bool in_way;
} MemberGeometry;

void member_geometry_begin(MemberGeometry *geometry, OsmType type, int64_t id);
/* `place` is NULL for a node that was cropped away. */
bool member_geometry_add(MemberGeometry *geometry, OsmData *data, const OsmObject *place,
                         Error *error);
/* Adds the ways, once the file is read. */
bool member_geometry_end(const MemberGeometry *geometry, OsmData *data, Error *error);
void member_geometry_free(MemberGeometry *geometry);

/* In finished data, has those ways end at the real nodes of the members that they meet. */
void member_geometry_connect(OsmData *data);
