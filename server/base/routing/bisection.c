#include "base/routing/bisection.h"
#include "base/heap.h"
#include <string.h>

/* The share of the sites at each end that a cut must keep apart. */
#define END_SHARE 0.3
#define UNREACHED UINT32_MAX
#define AT_SOURCE (UINT32_MAX - 1)

enum {
    OUTSIDE,
    BETWEEN,
    SOURCE,
    SINK,
};

static uint32_t edge_to(SiteGraph *sites, uint32_t from, uint32_t to)
{
    uint32_t edge = sites->first_edge[from], end = edge + sites->edge_counts[from];
    while (edge < end && sites->edges[edge].to != to)
        edge++;
    sites->edge_counts[from] += edge == end;
    sites->edges[edge].to = to;
    return edge;
}

/* Counts the room for edges if there are none yet, and otherwise lays them. */
static void join_sites(SiteGraph *sites, const Digraph *graph, uint8_t users)
{
    for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
        uint32_t from = graph->vertices.items[tail].site, last = NO_VERTEX;
        FOR_ARCS (arc, graph, tail) {
            uint32_t to = graph->vertices.items[arc->head].site;
            if (!(arc->users & users) || to == last)
                continue;
            sites->weights[from] += !sites->edges && last == NO_VERTEX;
            last = to;
            if (!sites->edges) {
                sites->first_edge[from + 1]++;
                sites->first_edge[to + 1]++;
            } else if (to != from) {
                uint32_t there = edge_to(sites, from, to), back = edge_to(sites, to, from);
                sites->edges[there].twin = back;
                sites->edges[back].twin = there;
                sites->edges[back].capacity = ++sites->edges[there].capacity;
            }
        }
    }
}

SiteGraph site_graph_new(const Digraph *graph, uint8_t users)
{
    size_t count = graph->sites.count;
    SiteGraph sites = {.first_edge = memory_new(count + 1, sizeof(uint32_t)),
                       .edge_counts = memory_new(count, sizeof(uint32_t)),
                       .weights = memory_new(count, sizeof(uint32_t)),
                       .roles = memory_new(count, 1),
                       .reached_by = memory_new(count, sizeof(uint32_t)),
                       .queue = memory_new(count, sizeof(uint32_t))};
    join_sites(&sites, graph, users);
    for (size_t site = 0; site < count; site++)
        sites.first_edge[site + 1] += sites.first_edge[site];
    sites.edges = memory_new(sites.first_edge[count], sizeof(Edge));
    join_sites(&sites, graph, users);
    return sites;
}

void site_graph_free(SiteGraph *sites)
{
    free(sites->first_edge);
    free(sites->edge_counts);
    free(sites->edges);
    free(sites->weights);
    free(sites->roles);
    free(sites->reached_by);
    free(sites->queue);
}

SiteSet site_set_new(const Digraph *graph, const uint32_t *sites, size_t count)
{
    static const Point directions[DIRECTIONS] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    uint32_t *lists = memory_new(DIRECTIONS * count, sizeof *lists);
    SiteSet set = {.count = count};
    Heap order = {0};
    for (size_t way = 0; way < DIRECTIONS; way++) {
        set.along[way] = lists + way * count;
        for (size_t i = 0; i < count; i++) {
            double metres = point_dot(graph->sites.items[sites[i]].at, directions[way]);
            heap_push(&order, (uint64_t)(metres * 16 + 1e12), sites[i]);
        }
        for (size_t i = 0; i < count; i++)
            set.along[way][i] = heap_pop(&order).value;
    }
    vec_free(&order);
    return set;
}

/* Sends what it can to a sink by an edge, and by the path that reached that edge's start. */
static int32_t augment(SiteGraph *sites, uint32_t last)
{
    Edge *edges = sites->edges;
    int32_t room = INT32_MAX;
    for (uint32_t edge = last; room && edge != AT_SOURCE;) {
        int32_t left = edges[edge].capacity - edges[edge].flow;
        room = left < room ? left : room;
        edge = sites->reached_by[edges[edges[edge].twin].to];
    }
    for (uint32_t edge = last; room && edge != AT_SOURCE;) {
        edges[edge].flow += room;
        edges[edges[edge].twin].flow -= room;
        edge = sites->reached_by[edges[edges[edge].twin].to];
    }
    return room;
}

/* One breadth-first search from the sources, sending flow to each sink that it meets. Leaves in
 * the queue the sites that it reached. */
static int32_t send_flow(SiteGraph *sites, const uint32_t *along, size_t count, size_t sources,
                         size_t *reached)
{
    for (size_t i = 0; i < count; i++)
        sites->reached_by[along[i]] = i < sources ? AT_SOURCE : UNREACHED;
    memcpy(sites->queue, along, sources * sizeof *along);
    size_t end = sources;
    int32_t sent = 0;
    for (size_t at = 0; at < end; at++) {
        uint32_t first = sites->first_edge[sites->queue[at]];
        for (uint32_t i = first; i < first + sites->edge_counts[sites->queue[at]]; i++) {
            const Edge *edge = &sites->edges[i];
            uint8_t role = sites->roles[edge->to];
            if (role == OUTSIDE || sites->reached_by[edge->to] != UNREACHED ||
                edge->flow == edge->capacity)
                continue;
            if (role == SINK) {
                sent += augment(sites, i);
                continue;
            }
            sites->reached_by[edge->to] = i;
            sites->queue[end++] = edge->to;
        }
    }
    *reached = end;
    return sent;
}

/* What a cut costs for the balance that it gives. */
static double sparsity(int32_t cut, size_t side, size_t count)
{
    return (cut + 0.5) / ((double)side * (double)(count - side));
}

/* The sparsity of the least cut along a list, with the sources' side left in the queue; or
 * infinity once it cannot come under `to_beat`. */
static double cut_along(SiteGraph *sites, const uint32_t *along, size_t count, double to_beat,
                        size_t *side)
{
    size_t ends = (size_t)most((double)count * END_SHARE, 1);
    for (size_t i = 0; i < count; i++) {
        uint32_t site = along[i];
        sites->roles[site] = i < ends ? SOURCE : (i >= count - ends ? SINK : BETWEEN);
        for (uint32_t k = 0; k < sites->edge_counts[site]; k++)
            sites->edges[sites->first_edge[site] + k].flow = 0;
    }
    int32_t cut = 0;
    for (int32_t sent; (sent = send_flow(sites, along, count, ends, side));) {
        cut += sent;
        if (sparsity(cut, count / 2, count) >= to_beat)
            return INFINITY;
    }
    return sparsity(cut, *side, count);
}

void site_set_bisect(SiteGraph *sites, SiteSet set, SiteSet halves[2])
{
    uint32_t *kept = memory_new(set.count, sizeof *kept);
    size_t kept_count = 0;
    double best = INFINITY;
    for (size_t way = 0; way < DIRECTIONS; way++) {
        size_t side = 0;
        double found = cut_along(sites, set.along[way], set.count, best, &side);
        if (found < best) {
            best = found;
            kept_count = side;
            memcpy(kept, sites->queue, side * sizeof *kept);
        }
    }

    for (size_t i = 0; i < set.count; i++)
        sites->roles[set.along[0][i]] = OUTSIDE;
    for (size_t i = 0; i < kept_count; i++)
        sites->roles[kept[i]] = SOURCE;
    halves[0].count = kept_count;
    halves[1].count = set.count - kept_count;
    for (size_t way = 0; way < DIRECTIONS; way++) {
        uint32_t *along = set.along[way];
        size_t firsts = 0, seconds = 0;
        for (size_t i = 0; i < set.count; i++) {
            if (sites->roles[along[i]] == SOURCE)
                along[firsts++] = along[i];
            else
                sites->queue[seconds++] = along[i];
        }
        memcpy(along + firsts, sites->queue, seconds * sizeof *along);
        halves[0].along[way] = along;
        halves[1].along[way] = along + firsts;
    }
    for (size_t i = 0; i < kept_count; i++)
        sites->roles[kept[i]] = OUTSIDE;
    free(kept);
}
