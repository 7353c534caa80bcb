/* server/base/routing/dissection.h
 *
 * A graph's sites, halved again and again across as few arcs as can be found. It outlasts edits: a
 * new site joins a neighbour's part. A poor dissection makes searches slow, but never wrong. A
 * zeroed Dissection is ready.
 */
#pragma once
#include "base/map.h"
#include "base/routing/digraph.h"

typedef struct {
    uint32_t halves[2]; /* Both 0 for a leaf, as the first part is the whole. */
} Part;

typedef struct {
    VEC(Part) parts;
    VEC(uint32_t) leaves; /* By site. */
    Map leaves_by_id;     /* Each plus one. */
    size_t first_sites;   /* How many there were when it was last made afresh. */
} Dissection;

/* Whether the next update will start afresh, which takes far longer. */
bool dissection_is_outgrown(const Dissection *dissection, const Digraph *graph);
/* Fits it to the graph as it now is, counting only the arcs of these users. */
void dissection_update(Dissection *dissection, const Digraph *graph, uint8_t users);
void dissection_free(Dissection *dissection);
