/* Selects the links from one point to another, whichever way their traffic runs. */
#include "sim/roads/selection.h"
#include "sim/roads/strip.h"
#include "world/course.h"
#include <string.h>

/* How much longer a link seems if it has the name of neither end, and if it is a path where they
 * are roads. */
#define OTHER_STREET_FACTOR 1.5
#define PATH_FACTOR 4.0
/* No stretch over several streets is this much longer than the straight line. */
#define DETOUR_FACTOR 2.5

typedef struct {
    uint64_t cost_cm; /* One more than that; 0 until it is reached. */
    const Arm *by;    /* NULL at the start. */
} Label;

typedef struct {
    const World *world;
    const bool *allowed;
    LinkSpot ends[2];
    Label *labels; /* By node row. */
    Heap open;
} Search;

/* A point too near a node for the link to be cut there stands for the node. */
static bool find_end(const Search *search, Point at, LinkSpot *spot, Error *error)
{
    Row link;
    if (!link_find_at(search->world, search->allowed, at, &link, error))
        return false;
    double length_m = search->world->link.length_m[link];
    double along_m = round_cm(link_spot_near(search->world, link, at).along_m);
    if (least(along_m, length_m - along_m) < LINK_SHORTEST_M)
        along_m = along_m < length_m / 2 ? 0 : length_m;
    *spot = (LinkSpot){link, along_m};
    return true;
}

static uint64_t cost_cm(const Search *search, Row link)
{
    const World *world = search->world;
    const char *name = text_of(world, link, name, link);
    bool same_street = false, ends_on_path = false;
    for (int end = 0; end < 2; end++) {
        Row own = search->ends[end].link;
        same_street |= *name && strcmp(name, text_of(world, link, name, own)) == 0;
        ends_on_path |= link_is_path(world, own);
    }
    return (uint64_t)(100 * world->link.length_m[link] * (same_street ? 1 : OTHER_STREET_FACTOR) *
                      (link_is_path(world, link) && !ends_on_path ? PATH_FACTOR : 1));
}

static void reach(Search *search, Row node, uint64_t cost, const Arm *by)
{
    Label *label = &search->labels[node];
    if (label->cost_cm && label->cost_cm <= cost)
        return;
    *label = (Label){cost, by};
    heap_push(&search->open, cost, node);
}

static Row end_node(const World *world, LinkSpot spot, Leg leg)
{
    return row_of(world, node, leg_end_node(world, spot.link, leg));
}

/* From a spot to the end of its link that a leg leads to. */
static Part rest_of(const World *world, LinkSpot spot, int ahead)
{
    return ahead > 0 ? (Part){spot.link, ahead, spot.along_m, world->link.length_m[spot.link]}
                     : (Part){spot.link, ahead, 0, spot.along_m};
}

static uint64_t rest_cm(const World *world, LinkSpot spot, int ahead)
{
    Part rest = rest_of(world, spot, ahead);
    return (uint64_t)(100 * part_length_m(&rest));
}

/* Searches back from the last point. Returns the way to set out from the first, or 0. */
static int search_back(Search *search)
{
    const World *world = search->world;
    LinkSpot first = search->ends[0], last = search->ends[1];
    for (int ahead = -1; ahead <= 1; ahead += 2)
        reach(search, end_node(world, last, ahead), 1 + rest_cm(world, last, ahead), NULL);
    uint64_t best = UINT64_MAX;
    int found = 0;
    while (search->open.count && search->open.items[0].key < best) {
        HeapItem item = heap_pop(&search->open);
        if (item.key != search->labels[item.value].cost_cm)
            continue;
        for (int ahead = -1; ahead <= 1; ahead += 2) {
            uint64_t total = item.key + rest_cm(world, first, ahead);
            if (item.value == end_node(world, first, ahead) && total < best) {
                best = total;
                found = ahead;
            }
        }
        Arms arms = graph_arms(&world->graph, item.value);
        FOR_EACH (arm, &arms) {
            if (arm->link != first.link && arm->link != last.link &&
                (!search->allowed || search->allowed[arm->link]))
                reach(search, arm->far_node, item.key + cost_cm(search, arm->link), arm);
        }
    }
    return found;
}

static void add_part(Selection *selection, Part part)
{
    if (part_length_m(&part) > 0)
        selection_add(selection, part);
}

static bool add_way(Search *search, Selection *selection)
{
    const World *world = search->world;
    int ahead = search_back(search);
    if (!ahead)
        return false;
    add_part(selection, rest_of(world, search->ends[0], ahead));
    Row node = end_node(world, search->ends[0], ahead);
    for (const Arm *by; (by = search->labels[node].by);) {
        selection_add(selection, whole_link(world, by->link, by->leg > 0 ? -1 : 1));
        node = row_of(world, node, leg_start_node(world, by->link, by->leg));
    }
    Part last =
        rest_of(world, search->ends[1], node == end_node(world, search->ends[1], 1) ? 1 : -1);
    last.ahead = -last.ahead;
    add_part(selection, last);
    return true;
}

/* As when the road between the points has gone, and what is found is not what was meant. */
static bool is_a_detour(const World *world, const Selection *selection, double apart_m)
{
    bool one_street = true;
    FOR_EACH (part, selection) {
        const char *name = text_of(world, link, name, part->link);
        one_street &=
            *name && strcmp(name, text_of(world, link, name, selection->items->link)) == 0;
    }
    return !one_street && selection->length_m > DETOUR_FACTOR * apart_m + SELECTION_REACH_M;
}

bool stretch_find(const World *world, const bool *allowed, Segment ends, Selection *selection,
                  Error *error)
{
    Search search = {.world = world, .allowed = allowed};
    if (!find_end(&search, ends.a, &search.ends[0], error) ||
        !find_end(&search, ends.b, &search.ends[1], error))
        return false;
    double from_m = search.ends[0].along_m, to_m = search.ends[1].along_m;
    bool joined = true;
    if (search.ends[0].link == search.ends[1].link) {
        add_part(selection, (Part){search.ends[0].link, from_m < to_m ? 1 : -1, least(from_m, to_m),
                                   most(from_m, to_m)});
    } else {
        search.labels = memory_new(world->node.rows.end, sizeof *search.labels);
        joined = add_way(&search, selection);
        free(search.labels);
        vec_free(&search.open);
    }
    if (!joined)
        return error_set(error, "no %sroad joins the two points", allowed ? "such " : "");
    if (!allowed && is_a_detour(world, selection, point_distance(ends.a, ends.b)))
        return error_set(error,
                         "the way between the points goes %.0f m round by other streets; "
                         "take it in parts",
                         selection->length_m);
    return selection->length_m >= LINK_SHORTEST_M ||
           error_set(error, "the two points are under %.0f m apart along the road",
                     LINK_SHORTEST_M);
}
