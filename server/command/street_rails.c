#include "command/street_rails.h"
#include "command/rail_warning.h"
#include "sim/roads/road_works.h"
#include "sim/roads/selection.h"
#include "sim/transit/ways.h"
#include "world/tracks.h"

static void add_road(const World *world, Leg key, Map *listed, RowList *links)
{
    const Network *network = &world->network;
    const Chain *chain =
        &network->chains.items[network->roads.items[network_road(world, key)].chain];
    for (uint32_t step = 0; step < chain->step_count; step++) {
        Row link = network->steps.items[chain->first_step + step].link;
        if (!world->link.rails[link] && map_add(listed, link))
            vec_push(links, link);
    }
}

/* Those without rails on the way that a bus would take through the points, and back unless they
 * make a loop. A tram needs rails from junction to junction, and somewhere to turn. */
static bool find_links(const World *world, Points points, RowList *links, Error *error)
{
    PointList stops = {0};
    FOR_EACH (point, &points)
        vec_push(&stops, *point);
    bool loop = point_distance(points.items[0], points.items[points.count - 1]) == 0;
    for (size_t i = points.count - 1; !loop && i-- > 0;)
        vec_push(&stops, points.items[i]);
    CourseDraft draft = {0};
    Map listed = {0};
    bool ok = course_draft(world, TRANSIT_BUS, GUIDEWAY_STREET, points_of(&stops), &draft, error);
    FOR_EACH (call, &draft) {
        FOR_EACH (key, &call->route)
            add_road(world, *key, &listed, links);
    }
    map_free(&listed);
    course_draft_free(&draft);
    vec_free(&stops);
    return ok || error_context(error, "rails go where a bus could, through the points and back");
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
    if (ok && !links.count)
        outcome_unchanged(outcome, "those streets have rails already");
    else if (ok)
        outcome_accept(outcome, "%.0f m of rails in the street",
                       price(world, &links, &outcome->cost));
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
    Map chains = {0};
    FOR_EACH (each, &links) {
        if (world->link.step[*each] != NO_INDEX)
            map_add(&chains, world->network.steps.items[world->link.step[*each]].chain);
    }
    warn_of_lines_over(world, GUIDEWAY_STREET, &chains, outcome);
    map_free(&chains);
    vec_free(&links);
    return true;
}

void street_rails_remove(World *world, Row link, bool whole)
{
    RowList links = run_of(world, link, whole);
    set_rails(world, &links, false);
}
