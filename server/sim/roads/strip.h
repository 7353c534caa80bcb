/* server/sim/roads/strip.h
 *
 * The land that a straight piece of road takes, and what is in its way. "Room" is always the width
 * of the widest strip that would fit. Nothing here changes the world, which must be settled.
 */
#pragma once
#include "world/roads.h"

/* No edit makes a link shorter than this. */
#define LINK_SHORTEST_M 3.0

typedef struct {
    Segment line;
    double width_m;
    /* An end that joins another road starts square, this far along, as the land before that is
     * road already. With 0 the end is round. */
    double joined_m[2];
} Strip;

typedef struct {
    const Strip *items;
    size_t count;
} Strips;

static inline bool link_ends_at(const World *world, Row link, Id node)
{
    return world->link.from_node[link] == node || world->link.to_node[link] == node;
}

/* Half the width of the widest link at a node, other than `except`, which may be NO_ROW. */
double node_reach_m(const World *world, Row node, Row except);
/* A link's right of way. */
Strip link_strip(const World *world, Row link);

/* The room that buildings leave, up to the strip's own width. */
double strip_room_m(const World *world, Strip strip);
/* Adds the buildings on the strip to a list that has none twice. It passes over those that stand
 * as near to one of the strips that it replaces, as a map's buildings often do. */
void strip_find_buildings(const World *world, Strip strip, Strips replaced, IdList *found);
/* Frees the list, and refuses by naming its buildings if it has any. */
bool buildings_allow(const World *world, IdList *found, Error *error);

/* The room along `line` beside a strip that runs the same way; INFINITY if it does not. */
double room_beside_m(Segment line, Segment other, double other_width_m);

typedef struct {
    Id link; /* 0 if none takes from the strip's width. */
    double room_m;
} Neighbour;

/* The link running along the strip whose right of way leaves it least room. If the strip is that
 * of a link, and not NO_ROW, those that share a node with it are passed over. */
Neighbour strip_neighbour(const World *world, Strip strip, Row own);
/* Likewise among tunnels, for a new one. */
Neighbour strip_tunnel_beside(const World *world, Strip strip);
/* A track at this level that runs along the line, and leaves it less than a width; or NO_ROW. */
Row track_beside(const World *world, Segment line, double width_m, TrackLevel level);
