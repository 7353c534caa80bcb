/* server/base/point_tree.h
 *
 * Finds the nearest of some points that still has room: a k-d tree in which each branch knows the
 * most room under it. Add all the points, then search. A zeroed PointTree is empty.
 */
#pragma once
#include "base/geometry.h"
#include "common/memory.h"
#include <stdint.h>

#define NO_POINT UINT32_MAX

typedef struct {
    Point at;
    uint32_t number; /* From 0, in the order of adding. */
    uint32_t room, most_room;
    bool splits_y;
} TreeNode;

typedef struct {
    VEC(TreeNode) nodes;     /* Each range's root is its middle. */
    VEC(uint32_t) positions; /* By number. Shorter than the nodes until they are arranged. */
} PointTree;

void point_tree_add(PointTree *tree, Point at, uint32_t room);
/* The number of the nearest with this much room, at least 1; the lowest among equals. */
uint32_t point_tree_nearest(PointTree *tree, Point from, uint32_t room);
bool point_tree_has_within(PointTree *tree, Point from, double reach_m);
void point_tree_set_room(PointTree *tree, uint32_t number, uint32_t room);
void point_tree_free(PointTree *tree);
