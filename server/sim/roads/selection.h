/* server/sim/roads/selection.h
 *
 * The links that a road command acts on: a link, its run, a named street, a stretch between two
 * points, or an area. Finding them changes nothing, and takes a settled world.
 */
#pragma once
#include "world/approaches.h"
#include "world/society.h"

enum {
    SELECTION_LINKS_MAX = 2000
};

/* What a player asked for. Whatever they did not give is 0 or empty. */
typedef struct {
    int64_t link;
    Points at;
    bool whole;
    const char *street, *classes;
    Points near, between, area;
} Selector;

/* Whether it asks for a street, a stretch or an area. */
static inline bool selector_spreads(const Selector *selector)
{
    return *selector->street || selector->near.count || selector->between.count ||
           selector->area.count;
}

/* A link or, at either end of a stretch, some of one. */
typedef struct {
    Row link;
    int ahead;           /* 1 if the selection's `forward` runs to its to_node, and otherwise -1. */
    double from_m, to_m; /* From its from_node. */
} Part;

typedef struct Selection {
    Part *items;
    size_t count, capacity;
    double length_m;
    bool spreads;   /* It does not start from one link, so no part comes first. */
    char name[160]; /* Of its street, or "road". */
} Selection;

/* Finds at least one link, or refuses. Free it with vec_free either way. */
bool selection_find(const World *world, const Selector *selector, Selection *selection,
                    Error *error);
/* The links from one junction or dead end to the next, starting with this one. */
Selection selection_of_run(const World *world, Row link);
void selection_add(Selection *selection, Part part);
/* The sum of its parts, each pointing forward. */
Point selection_heading(const World *world, const Selection *selection);

static inline Part whole_link(const World *world, Row link, int ahead)
{
    return (Part){link, ahead, 0, world->link.length_m[link]};
}

static inline double part_length_m(const Part *part)
{
    return part->to_m - part->from_m;
}

/* It runs the way of its link. */
Segment part_segment(const World *world, const Part *part);

/* The rest is shared by the ways of selecting. A point finds a link this far away. */
#define SELECTION_REACH_M 60.0

typedef VEC(Row) RowList;

/* The one street that is meant by a name, a point near it, or both. With `everywhere`, all those
 * that have the name. */
bool street_find(const World *world, const char *name, Points near, bool everywhere, RowList *links,
                 Error *error);
/* The shortest way, keeping to the streets at its ends. `allowed` is by row, or NULL for all. */
bool stretch_find(const World *world, const bool *allowed, Segment ends, Selection *selection,
                  Error *error);
/* The link that a point stands for, which is sooner a road than the path beside it. */
bool link_find_at(const World *world, const bool *allowed, Point at, Row *link, Error *error);

/* Footways, paths, steps, cycleways and ferries. */
static inline bool link_is_path(const World *world, Row link)
{
    return world->link.kind[link] >= ROAD_CYCLEWAY;
}
