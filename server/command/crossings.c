/* Crossings for walkers. */
#include "command/handlers.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"
#include "sim/roads/strip.h"
#include "sim/traffic/crosswalks.h"
#include "world/carriageways.h"

#define ROAD_REACH_M 15.0
/* A crossing or a path this near is the one meant. */
#define SAME_CROSSING_M 8.0
#define SIGNALS_FACTOR 4

/* A node, or else the spot at which to make one. */
typedef struct {
    Row link, node;
    Point at;
} Site;

static double to_carriageway(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = row_of(world, link, id);
    return link_is_carriageway(world, link) && !world->link.tunnel[link]
               ? link_distance(world, id, from)
               : INFINITY;
}

/* How much a node within reach is to be preferred to a new one. */
static int claim_of(const World *world, Row node, Point at)
{
    double away_m = point_distance(node_point(world, node), at);
    int carriageways = node_carriageways(world, node);
    if (away_m > SAME_CROSSING_M || !carriageways)
        return 0;
    if (world->node.crossing[node] != CROSSING_NONE)
        return 3;
    if (carriageways == 2 && graph_arms(&world->graph, node).count > 2)
        return 2;
    return away_m < LINK_SHORTEST_M;
}

static bool find_site(const World *world, Point asked, Site *site, Error *error)
{
    *site = (Site){NO_ROW, NO_ROW, asked};
    Id id = grid_nearest(&world->link_grid, asked, ROAD_REACH_M, to_carriageway, world);
    if (!id)
        return error_set(error, "there is no road to cross within %g m", ROAD_REACH_M);
    Row link = row_of(world, link, id);
    Point at = link_point(world, link, link_spot_near(world, link, asked).along_m);
    *site = (Site){link, NO_ROW, point_round_cm(at)};

    IdList near = {0};
    double best = 0;
    grid_find(&world->link_grid, box_around(at, SAME_CROSSING_M), &near);
    FOR_EACH (other, &near) {
        Row row = row_of(world, link, *other);
        for (Leg leg = -1; leg <= 1 && link_layer(world, row) == link_layer(world, link);
             leg += 2) {
            Row node = row_of(world, node, leg_end_node(world, row, leg));
            double claim = claim_of(world, node, at) * 2 * SAME_CROSSING_M -
                           point_distance(node_point(world, node), at);
            if (claim > best) {
                best = claim;
                site->node = node;
            }
        }
    }
    vec_free(&near);
    return true;
}

static bool check_site(const World *world, const Site *site, Error *error)
{
    if (!(link_users(world, site->link) & ACCESS_FOOT) &&
        (site->node == NO_ROW ||
         (int)graph_arms(&world->graph, site->node).count == node_carriageways(world, site->node)))
        return error_set(error,
                         "nobody may walk to this spot; build a footway over the road first");
    if (site->node != NO_ROW && node_has_junction_signals(world, site->node))
        return error_set(error, "the signals here give walkers their time already");
    if (site->node != NO_ROW && node_carriageways(world, site->node) != 2)
        return error_set(error, "a crossing goes over one road, not %s",
                         node_carriageways(world, site->node) > 2 ? "the middle of a junction"
                                                                  : "its very end");
    return true;
}

bool check_set_crossing(const World *world, const SetCrossingCommand *command, Outcome *outcome)
{
    static const char *const names[CROSSING_KINDS] = {
        "no crossing", "an unmarked crossing", "a zebra crossing", "a crossing with signals"};
    Site site;
    if (!find_site(world, command->at.items[0], &site, &outcome->error))
        return false;
    CrossingKind was = site.node == NO_ROW ? CROSSING_NONE : world->node.crossing[site.node];
    const char *street = text_of(world, link, name, site.link);
    street = *street ? street : "the road";
    if (was == (CrossingKind)command->kind)
        return outcome_unchanged(outcome, "%.100s has %s here already", street, names[was]);
    if (was == CROSSING_NONE && !check_site(world, &site, &outcome->error))
        return false;
    outcome->cost.labour_days = world->rules->price.signs_labour_days *
                                (command->kind == CROSSING_SIGNALS ? SIGNALS_FACTOR : 1);
    if (command->kind == CROSSING_NONE)
        return outcome_accept(outcome, "the removal of %s from %.100s", names[was], street);
    return outcome_accept(outcome, "%s over %.100s", names[command->kind], street);
}

void apply_set_crossing(const Scene *scene, const SetCrossingCommand *command)
{
    World *world = scene->world;
    Site site;
    Error error;
    bool ok = find_site(world, command->at.items[0], &site, &error);
    assert(ok);
    RoadWorks works = road_works_begin(world);
    if (site.node == NO_ROW) {
        site.node = node_add(world, site.at);
        road_split(world, world->link.rows.id[site.link], world->node.rows.id[site.node]);
    }
    world->node.crossing[site.node] = (uint8_t)command->kind;
    world_note_edit(world, box_around(node_point(world, site.node), 0));
    road_works_end(world, &works);
}
