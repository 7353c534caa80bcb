/* server/base/box_index.h
 *
 * Finds which boxes in space overlap, when there are many and they often move. A box is filed in
 * every square of ground that it covers, as one 64-bit word, so that a square's boxes are compared
 * at one subtraction each. Words are rounded outward: a search may also find a box that comes
 * within a 500th of a square, or within a few metres in height. Set `square_m` in a zeroed index.
 */
#pragma once
#include "base/grid.h"
#include "base/space.h"

typedef struct {
    Vector min, max;
} SpaceBox;

typedef struct {
    VEC(uint64_t) words;
    IdList values;
} BoxSquare;

typedef struct {
    double square_m;
    VEC(BoxSquare) squares;
    IdList unused; /* Squares that have emptied. */
    Map positions; /* One more than each square's. */
} BoxIndex;

/* Remove with the box that was inserted. */
void box_index_insert(BoxIndex *index, uint32_t value, SpaceBox box);
void box_index_remove(BoxIndex *index, uint32_t value, SpaceBox box);
/* Replaces `found` with the values whose boxes overlap this one, each once, in any order. */
void box_index_find(const BoxIndex *index, SpaceBox box, IdList *found);
void box_index_free(BoxIndex *index);
