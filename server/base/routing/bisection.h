/* server/base/routing/bisection.h
 *
 * Cuts a graph's sites in two by inertial flow: along each of four directions, the least cut
 * between the sites at one end and those at the other. Private to base/routing/.
 */
#pragma once
#include "base/routing/digraph.h"

enum {
    DIRECTIONS = 4
};

typedef struct {
    uint32_t to, twin;
    int32_t capacity, flow;
} Edge;

/* The sites, joined wherever an arc leads from one to another. */
typedef struct {
    uint32_t *first_edge, *edge_counts;
    Edge *edges;
    uint32_t *weights; /* How many of its vertices have arcs. */

    /* Scratch, by site. */
    uint8_t *roles;
    uint32_t *reached_by, *queue;
} SiteGraph;

SiteGraph site_graph_new(const Digraph *graph, uint8_t users);
void site_graph_free(SiteGraph *sites);

/* Some sites, listed in order along each direction. */
typedef struct {
    uint32_t *along[DIRECTIONS];
    size_t count;
} SiteSet;

/* The caller frees `along[0]`. */
SiteSet site_set_new(const Digraph *graph, const uint32_t *sites, size_t count);
/* Splits a set of two or more, in place, into two that are not empty. */
void site_set_bisect(SiteGraph *sites, SiteSet set, SiteSet halves[2]);
