/* server/world/carriageways.h
 *
 * Links as they look on the ground: which are roads for motors, which lie over which, and where
 * crossings and barriers stand across them.
 */
#pragma once
#include "world/roads.h"

/* Walkers keep to its side, and have to cross it. */
static inline bool link_is_carriageway(const World *world, Row link)
{
    return link_style(world, link)->up.users & ACCESS_MOTOR && world->link.kind[link] != ROAD_FERRY;
}

/* Above 0 for a bridge and below it for a tunnel, whether or not the map gave them a layer. */
static inline int link_layer(const World *world, Row link)
{
    int layer = (int)world->link.layer[link];
    if (world->link.bridge[link])
        return layer > 0 ? layer : 1;
    return world->link.tunnel[link] && layer >= 0 ? -1 : layer;
}

/* It has lanes for cars, but they have no right to drive through it either way. */
bool link_is_restricted(const World *world, Row link);

/* These need the graph to be up to date. */
int node_carriageways(const World *world, Row node);
/* Whether it has a zebra, a crossing with signals, or such a barrier as stops anyone. */
bool node_is_marked(const World *world, Row node);
/* Its barrier if that stops anyone; or else empty. */
const char *node_obstacle(const World *world, Row node);
/* From one edge to the other of the widest way through it. */
Segment node_line_across(const World *world, Row node);
