#include "base/routing/dissection.h"
#include "base/routing/bisection.h"

enum {
    LEAF_VERTICES = 32,
    DEPTH_MAX = 128, /* Of one round of splitting: far beyond what a quarter each time needs. */
};

#define NO_LEAF UINT32_MAX

static bool is_joined(const SiteGraph *sites, uint32_t site)
{
    return sites->first_edge[site + 1] > sites->first_edge[site];
}

/* Gives each site the leaf that it had, or else that of its nearest neighbour which had one. */
static void recall_leaves(Dissection *dissection, const Digraph *graph, SiteGraph *sites)
{
    vec_resize(&dissection->leaves, graph->sites.count);
    uint32_t *leaves = dissection->leaves.items, any = 0;
    size_t end = 0;
    for (uint32_t site = 0; site < graph->sites.count; site++) {
        leaves[site] = map_get(&dissection->leaves_by_id, graph->sites.items[site].id) - 1;
        if (leaves[site] != NO_LEAF && dissection->parts.items[leaves[site]].halves[0])
            leaves[site] = NO_LEAF;
        if (leaves[site] != NO_LEAF)
            sites->queue[end++] = site;
    }
    for (size_t at = 0; at < end; at++) {
        uint32_t site = sites->queue[at];
        for (uint32_t i = 0; i < sites->edge_counts[site]; i++) {
            uint32_t next = sites->edges[sites->first_edge[site] + i].to;
            if (leaves[next] == NO_LEAF) {
                leaves[next] = leaves[site];
                sites->queue[end++] = next;
            }
        }
    }
    while (dissection->parts.items[any].halves[0])
        any = dissection->parts.items[any].halves[0];
    for (uint32_t site = 0; site < graph->sites.count; site++)
        leaves[site] = leaves[site] == NO_LEAF ? any : leaves[site];
}

static void split(Dissection *dissection, SiteGraph *sites, uint32_t leaf, SiteSet whole)
{
    struct {
        uint32_t part;
        SiteSet set;
    } stack[DEPTH_MAX + 1] = {{leaf, whole}};
    for (size_t depth = 1; depth;) {
        uint32_t part = stack[--depth].part;
        SiteSet set = stack[depth].set, halves[2];
        size_t weight = 0;
        for (size_t i = 0; i < set.count; i++) {
            weight += sites->weights[set.along[0][i]];
            dissection->leaves.items[set.along[0][i]] = part;
        }
        if (weight <= LEAF_VERTICES || set.count < 2 || depth + 1 == DEPTH_MAX)
            continue;
        site_set_bisect(sites, set, halves);
        for (int half = 0; half < 2; half++) {
            stack[depth].part = (uint32_t)dissection->parts.count;
            stack[depth].set = halves[half];
            dissection->parts.items[part].halves[half] = stack[depth++].part;
            vec_push(&dissection->parts, (Part){0});
        }
    }
}

static void split_heavy_leaves(Dissection *dissection, const Digraph *graph, SiteGraph *sites)
{
    size_t parts = dissection->parts.count;
    uint32_t *weights = memory_new(parts, sizeof *weights);
    uint32_t *firsts = memory_new(parts, sizeof *firsts); /* Sites plus one, as are the next. */
    uint32_t *next = memory_new(graph->sites.count, sizeof *next);
    for (uint32_t site = 0; site < graph->sites.count; site++) {
        uint32_t leaf = dissection->leaves.items[site];
        if (!is_joined(sites, site))
            continue;
        weights[leaf] += sites->weights[site];
        next[site] = firsts[leaf];
        firsts[leaf] = site + 1;
    }
    for (uint32_t leaf = 0; leaf < parts; leaf++) {
        if (weights[leaf] <= LEAF_VERTICES)
            continue;
        size_t count = 0;
        for (uint32_t site = firsts[leaf]; site; site = next[site - 1])
            sites->queue[count++] = site - 1;
        SiteSet set = site_set_new(graph, sites->queue, count);
        split(dissection, sites, leaf, set);
        free(set.along[0]);
    }
    free(weights);
    free(firsts);
    free(next);
}

bool dissection_is_outgrown(const Dissection *dissection, const Digraph *graph)
{
    return dissection->parts.count == 0 || graph->sites.count > 2 * dissection->first_sites ||
           dissection->leaves_by_id.count > 3 * dissection->first_sites;
}

void dissection_update(Dissection *dissection, const Digraph *graph, uint8_t users)
{
    if (dissection_is_outgrown(dissection, graph)) {
        dissection_free(dissection);
        vec_push(&dissection->parts, (Part){0});
        dissection->first_sites = graph->sites.count;
    }
    SiteGraph sites = site_graph_new(graph, users);
    recall_leaves(dissection, graph, &sites);
    split_heavy_leaves(dissection, graph, &sites);
    for (uint32_t site = 0; site < graph->sites.count; site++) {
        if (is_joined(&sites, site))
            map_set(&dissection->leaves_by_id, graph->sites.items[site].id,
                    dissection->leaves.items[site] + 1);
    }
    site_graph_free(&sites);
}

void dissection_free(Dissection *dissection)
{
    vec_free(&dissection->parts);
    vec_free(&dissection->leaves);
    map_free(&dissection->leaves_by_id);
    *dissection = (Dissection){0};
}
