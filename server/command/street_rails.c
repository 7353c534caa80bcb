#include "command/street_rails.h"
#include "sim/roads/road_works.h"
#include "sim/roads/selection.h"
#include "world/tracks.h"

/* A stretch that takes less of a link than this leaves it out. */
#define LEAST_PART_M 1.0

/* The links between the points that have no rails yet. */
static bool find_links(const World *world, Points points, RowList *links, Error *error)
{
    bool *allowed = memory_new(world->link.rows.end + 1, sizeof *allowed);
    FOR_ROWS (link, &world->link) {
        RoadKind kind = world->link.kind[link];
        allowed[link] =
            kind != ROAD_MOTORWAY && kind != ROAD_FERRY && link_users(world, link) & ACCESS_BUS;
    }
    Map listed = {0};
    bool ok = true;
    for (size_t i = 1; ok && i < points.count; i++) {
        Selection stretch = {0};
        ok = stretch_find(world, allowed, (Segment){points.items[i - 1], points.items[i]}, &stretch,
                          error);
        FOR_EACH (part, &stretch) {
            bool taken =
                part_length_m(part) >= least(LEAST_PART_M, world->link.length_m[part->link]);
            if (taken && !world->link.rails[part->link] && map_add(&listed, part->link))
                vec_push(links, part->link);
        }
        vec_free(&stretch);
    }
    map_free(&listed);
    free(allowed);
    return ok || error_context(error, "rails need streets that a bus could use");
}

/* Returns their length. */
static double price(const World *world, const RowList *links, Cost *cost)
{
    double length_m = 0;
    FOR_EACH (link, links) {
        length_m += world->link.length_m[*link];
        *cost = cost_sum(*cost, street_rails_cost(world, *link));
    }
    return length_m;
}

static void set_rails(World *world, RowList *links, bool rails)
{
    RoadWorks works = road_works_begin(world);
    FOR_EACH (link, links)
        link_set_rails(world, *link, rails);
    road_works_end(world, &works);
    vec_free(links);
}

bool street_rails_check_laying(const World *world, Points points, Outcome *outcome)
{
    RowList links = {0};
    bool ok = find_links(world, points, &links, &outcome->error);
    double oneway_m = 0;
    FOR_EACH (link, &links)
        oneway_m += world->link.oneway[*link] * world->link.length_m[*link];
    if (ok && !links.count)
        outcome_unchanged(outcome, "those streets have rails already");
    else if (ok)
        outcome_accept(outcome, "%.0f m of rails in the street",
                       price(world, &links, &outcome->cost));
    if (ok && oneway_m > 0)
        outcome_accept(outcome, "%s, of which %.0f m are one-way", outcome->summary, oneway_m);
    vec_free(&links);
    return ok;
}

void street_rails_lay(World *world, Points points)
{
    RowList links = {0};
    find_links(world, points, &links, &(Error){""});
    set_rails(world, &links, true);
}

static double to_rails(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    return world->link.rails[row_of(world, link, id)] ? link_distance(world, id, from) : INFINITY;
}

Row street_rails_near(const World *world, Point at, double reach_m)
{
    return find_of(world, link, grid_nearest(&world->link_grid, at, reach_m, to_rails, world));
}

static Row link_district(const World *world, Row link)
{
    return district_at(world, segment_at(link_segment(world, link), 0.5));
}

/* The one other arm with rails at a node, or NULL. */
static const Arm *only_onward(const World *world, Row node, Row link)
{
    const Arm *onward = NULL;
    int count = 0;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (arm->link != link && world->link.rails[arm->link] && count++ == 0)
            onward = arm;
    }
    return count == 1 ? onward : NULL;
}

static RowList run_of(const World *world, Row first, bool whole)
{
    RowList links = {0};
    vec_push(&links, first);
    for (Leg leg = -1; whole && leg <= 1; leg += 2) {
        const Arm *arm =
            only_onward(world, row_of(world, node, leg_end_node(world, first, leg)), first);
        for (; arm && link_district(world, arm->link) == link_district(world, first);
             arm = only_onward(world, arm->far_node, arm->link)) {
            if (arm->link == first)
                return links;
            vec_push(&links, arm->link);
        }
    }
    return links;
}

bool street_rails_check_removal(const World *world, Row link, bool whole, Outcome *outcome)
{
    if (outcome->firm != NO_ROW)
        return error_set(&outcome->error, "rails in a street are its district's to take up");
    RowList links = run_of(world, link, whole);
    Cost cost = {0};
    outcome_accept(outcome, "the removal of %.0f m of rails from the street",
                   price(world, &links, &cost));
    outcome->cost.labour_days = REMOVAL_SHARE * cost.labour_days;
    vec_free(&links);
    return true;
}

void street_rails_remove(World *world, Row link, bool whole)
{
    RowList links = run_of(world, link, whole);
    set_rails(world, &links, false);
}
