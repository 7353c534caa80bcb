/* server/base/strong_sets.h
 *
 * The strongly connected sets of a directed graph: those within which one can get from any vertex
 * to any. Vertices that are joined both ways are first merged, which leaves Tarjan's search only
 * the one-way arcs. A zeroed StrongSets is ready, and may be used again.
 */
#pragma once
#include "base/union_find.h"
#include "common/memory.h"

typedef struct {
    uint32_t from, to;
    uint32_t next; /* One more than the position of the next from the same place, or 0. */
} OneWayArc;

typedef struct {
    VEC(uint32_t) set; /* By vertex. Once they are found, the vertex that stands for its set. */
    VEC(OneWayArc) arcs;
} StrongSets;

/* Starts on a graph with no arcs. */
void strong_sets_begin(StrongSets *sets, uint32_t vertices);
void strong_sets_find(StrongSets *sets);
void strong_sets_free(StrongSets *sets);

static inline void strong_sets_add_arc(StrongSets *sets, uint32_t from, uint32_t to)
{
    vec_push(&sets->arcs, (OneWayArc){from, to, 0});
}

static inline void strong_sets_add_both_ways(StrongSets *sets, uint32_t first, uint32_t second)
{
    uint32_t *set = sets->set.items;
    uint32_t a = union_find_root(set, first), b = union_find_root(set, second);
    set[a] = set[b] = a < b ? a : b;
}
