/* Who may use a road, and who may pass a point on it. */
#include "command/cut_off_warning.h"
#include "command/link_edit.h"
#include "schema/users.h"
#include "sim/roads/edit.h"
#include "sim/roads/road_works.h"
#include "sim/roads/strip.h"
#include "world/course.h"

/* A filter that is asked for this near to a barrier takes its place. */
#define SAME_BARRIER_M 10.0

enum {
    FILTERS_MAX = 100
};

typedef struct {
    const SetAccessCommand *command;
    uint8_t users;
} Grant;

static void set_rights(World *world, Row link, Leg forward, const void *context)
{
    const Grant *grant = context;
    Permission access = grant->command->access;
    for (Leg leg = -1; leg <= 1; leg += 2) {
        uint8_t users = flow_includes(grant->command->direction, forward, leg)
                            ? grant->users & leg_lane_users(world, link, leg)
                            : 0;
        Rights rights = leg_rights(world, link, leg);
        rights.barred = (rights.barred & ~users) | (access == PERMISSION_NO ? users : 0);
        rights.only_to_reach =
            (rights.only_to_reach & ~users) | (access == PERMISSION_DESTINATION ? users : 0);
        leg_set_rights(world, link, leg, rights);
    }
}

/* Those of the users who lack a lane or a sidewalk somewhere, in the directions that it is for. */
static uint8_t users_without_room(const World *world, const Selection *selection, Grant grant)
{
    uint8_t lacking = 0;
    FOR_EACH (part, selection) {
        uint8_t users = 0;
        for (Leg leg = -1; leg <= 1; leg += 2) {
            if (flow_includes(grant.command->direction, part->ahead, leg))
                users |= leg_lane_users(world, part->link, leg);
        }
        lacking |= grant.users & (uint8_t)~users;
    }
    return lacking;
}

bool check_set_access(const World *world, const SetAccessCommand *command, Outcome *outcome)
{
    static const char *const states[PERMISSIONS] = {[PERMISSION_YES] = "open to",
                                                    [PERMISSION_DESTINATION] = "access only for",
                                                    [PERMISSION_NO] = "closed to"};
    Grant grant = {.command = command};
    if (!users_parse(command->who, &grant.users, &outcome->error))
        return error_context(&outcome->error, "who");
    if (!grant.users)
        return error_set(&outcome->error, "who: name someone");
    Selection changed = link_edit_check(world, (LinkEdit){set_rights, &grant, false}, outcome);
    uint8_t lacking =
        command->access == PERMISSION_NO ? 0 : users_without_room(world, outcome->selection, grant);
    outcome->cost.labour_days = signs_labour_days(world, changed.count);
    describe_extent(outcome, &changed);
    outcome_accept(outcome, "%s, %s %s", outcome->summary, states[command->access],
                   users_in_words(grant.users).text);
    describe_direction(world, command->direction, outcome);
    bool any = changed.count > 0;
    vec_free(&changed);
    if (lacking && !any)
        return error_set(
            &outcome->error,
            "%s have no lane or sidewalk there; convert_lane or restyle_road makes one",
            users_in_words(lacking).text);
    if (lacking)
        outcome_accept(outcome, "%s, though on some of it %s have no lane or sidewalk",
                       outcome->summary, users_in_words(lacking).text);
    return any || outcome_unchanged(outcome, "the road is %s %s already", states[command->access],
                                    users_in_words(grant.users).text);
}

void apply_set_access(const Scene *scene, const SetAccessCommand *command)
{
    Grant grant = {command, users_read(command->who)};
    link_edit_apply(scene, (LinkEdit){set_rights, &grant, false});
}

/* Where filters go. One at an end of its link is at that node. */
typedef VEC(LinkSpot) Spots;

/* NO_ROW for a spot between its link's nodes. */
static Row node_at(const World *world, LinkSpot spot)
{
    if (spot.along_m > 0 && spot.along_m < world->link.length_m[spot.link])
        return NO_ROW;
    return row_of(world, node, leg_end_node(world, spot.link, spot.along_m > 0 ? 1 : -1));
}

static LinkSpot end_of(const World *world, Row link, int end)
{
    return (LinkSpot){link, end ? world->link.length_m[link] : 0};
}

/* Adds the barriers that some parts have, but for those at the nodes in `seen`. With `near`, only
 * those by that point. Returns whether there are any at all. */
static bool add_barriers(const World *world, const Selection *parts, Points near, Map *seen,
                         Spots *spots)
{
    bool any = false;
    FOR_EACH (part, parts) {
        for (int end = 0; end < 2; end++) {
            Row node = node_at(world, (LinkSpot){part->link, end ? part->to_m : part->from_m});
            if (node == NO_ROW || !world->node.barrier[node].size ||
                (near.count &&
                 point_distance(node_point(world, node), near.items[0]) > SAME_BARRIER_M))
                continue;
            any = true;
            if (map_add(seen, node))
                vec_push(spots, end_of(world, part->link, end));
        }
    }
    return any;
}

/* A new filter is at a bend, or else leaves room for a link on either side. */
static void add_spot(const World *world, LinkSpot spot, Spots *spots)
{
    double length_m = world->link.length_m[spot.link];
    LinkSpot end = end_of(world, spot.link, spot.along_m > length_m / 2);
    bool fits = length_m >= 2 * LINK_SHORTEST_M;
    if (graph_arms(&world->graph, node_at(world, end)).count == 2 &&
        (!fits || fabs(end.along_m - spot.along_m) < LINK_SHORTEST_M))
        vec_push(spots, end);
    else if (fits)
        vec_push(spots, (LinkSpot){spot.link, round_cm(clamp(spot.along_m, LINK_SHORTEST_M,
                                                             length_m - LINK_SHORTEST_M))});
}

/* The selected parts of the run that a link is in, which are taken out of `left`. */
static Selection take_block(const World *world, const Selection *selection, Row link, Map *left)
{
    Selection run = selection_of_run(world, link), block = {0};
    FOR_EACH (each, &run) {
        uint32_t position = map_get(left, each->link);
        if (position)
            selection_add(&block, selection->items[position - 1]);
        map_set(left, each->link, 0);
    }
    vec_free(&run);
    return block;
}

static LinkSpot middle_of_longest(const Selection *block)
{
    assert(block->count > 0);
    const Part *longest = block->items;
    FOR_EACH (part, block)
        longest = part_length_m(part) > part_length_m(longest) ? part : longest;
    return (LinkSpot){longest->link, (longest->from_m + longest->to_m) / 2};
}

static Spots find_spots(const World *world, const Selection *selection,
                        const SetFilterCommand *command, uint8_t stopped)
{
    Points at = points_of(&command->at);
    Spots spots = {0};
    Map seen = {0}, left = {0};
    if (!stopped)
        add_barriers(world, selection, (Points){0}, &seen, &spots);
    else if (at.count && !add_barriers(world, selection, at, &seen, &spots))
        add_spot(world, link_spot_near(world, selection->items[0].link, at.items[0]), &spots);
    for (size_t i = 0; stopped && !at.count && i < selection->count; i++)
        map_set(&left, selection->items[i].link, (uint32_t)i + 1);
    FOR_EACH (part, selection) {
        if (!map_get(&left, part->link))
            continue;
        Selection block = take_block(world, selection, part->link, &left);
        if (!add_barriers(world, &block, at, &seen, &spots))
            add_spot(world, middle_of_longest(&block), &spots);
        vec_free(&block);
    }
    map_free(&seen);
    map_free(&left);
    return spots;
}

static bool is_as_asked(const World *world, LinkSpot spot, uint8_t stopped)
{
    Row node = node_at(world, spot);
    return stopped && node != NO_ROW && node_passers(world, node) == (ACCESS_ALL & ~stopped);
}

bool check_set_filter(const World *world, const SetFilterCommand *command, Outcome *outcome)
{
    uint8_t stopped;
    if (!users_parse(command->stops, &stopped, &outcome->error))
        return error_context(&outcome->error, "stops");
    Spots spots = find_spots(world, outcome->selection, command, stopped);
    PartChanges changes = {0};
    FOR_EACH (spot, &spots) {
        if (!is_as_asked(world, *spot, stopped))
            vec_push(&changes, (PartChange){{spot->link, 1, spot->along_m, spot->along_m},
                                            {(uint8_t)~stopped, (uint8_t)~stopped},
                                            .moves_doors = false});
    }
    size_t found = spots.count, count = changes.count;
    if (count <= FILTERS_MAX)
        warn_of_cut_offs(world, &changes, outcome);
    const char *name = count == 1 ? text_of(world, link, name, changes.items->part.link) : "";
    vec_free(&spots);
    vec_free(&changes);
    if (stopped && !found)
        return error_set(&outcome->error, "the road is too short for a filter");
    if (count > FILTERS_MAX)
        return error_set(&outcome->error, "that is %zu filters, and the limit is %d at a time",
                         count, FILTERS_MAX);
    if (!count)
        return outcome_unchanged(outcome, stopped ? "the road has that filter already"
                                                  : "the road has no filter");
    outcome->cost.labour_days = world->rules->price.signs_labour_days * (double)count;
    outcome_accept(outcome, "%zu filter%s on %s", count, count == 1 ? "" : "s",
                   *name ? name : outcome->selection->name);
    return stopped ? outcome_accept(outcome, "%s, stopping %s", outcome->summary,
                                    users_in_words(stopped).text)
                   : outcome_accept(outcome, "%s taken away", outcome->summary);
}

static void put_barrier(World *world, Row node, uint8_t stopped)
{
    IdList links = node_links(world, node);
    FOR_EACH (id, &links)
        link_lift(world, row_of(world, link, *id));
    node_set_barrier(world, node, stopped ? "filter" : NULL, ACCESS_ALL & ~stopped);
    FOR_EACH (id, &links)
        link_lay(world, row_of(world, link, *id));
    vec_free(&links);
}

void apply_set_filter(const Scene *scene, const SetFilterCommand *command)
{
    World *world = scene->world;
    uint8_t stopped = users_read(command->stops);
    Spots spots = find_spots(world, scene->selection, command, stopped);
    RoadWorks works = road_works_begin(world);
    FOR_EACH (spot, &spots) {
        if (is_as_asked(world, *spot, stopped))
            continue;
        Row node = node_at(world, *spot);
        if (node == NO_ROW) {
            Row beyond = road_cut(world, spot->link, spot->along_m);
            node = row_of(world, node, world->link.from_node[beyond]);
        }
        put_barrier(world, node, stopped);
    }
    road_works_end(world, &works);
    vec_free(&spots);
}
