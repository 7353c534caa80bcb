/* A turn_ban for each turn that a restriction relation forbids to cars at all hours. */
#include "found/import/stages.h"
#include "found/import/tags.h"
#include "world/roads.h"
#include <string.h>

#define NO_TURNS "no_left_turn no_right_turn no_straight_on no_u_turn no_entry no_exit"
#define ONLY_TURNS "only_left_turn only_right_turn only_straight_on only_u_turn"

enum {
    MEMBERS_MAX = 16 /* Far beyond any real restriction's. */
};

typedef struct {
    World *world;
    const OsmData *data;
    Map nodes; /* Rows, plus one, by OpenStreetMap id. */
    Map bans;
    OsmRefs members;
    bool only;

    Row start;             /* Where the `from` way ends. */
    VEC(const Arm *) path; /* From there along the `via` ways, if it has any. */
} Reading;

static Row node_of(const Reading *reading, int64_t osm_id)
{
    uint32_t found = map_get(&reading->nodes, (uint64_t)osm_id);
    return found ? found - 1 : NO_ROW;
}

static bool is_open(const World *world, const Arm *arm, int sign)
{
    return leg_lanes(world, arm->link, arm->leg * sign)->count > 0;
}

/* The one link of a way by which traffic can leave a node (sign 1) or reach it (-1), not counting
 * the link `except`. NULL if there is none, or a choice. */
static const Arm *arm_of(const World *world, Row node, int64_t way, int sign, Row except)
{
    const Arm *found = NULL;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (world->link.osm_id[arm->link] != way || arm->link == except ||
            !is_open(world, arm, sign))
            continue;
        if (found)
            return NULL;
        found = arm;
    }
    return found;
}

static Row path_end(const Reading *reading)
{
    return reading->path.count ? reading->path.items[reading->path.count - 1]->far_node
                               : reading->start;
}

/* Extends the path along the whole of a way, if that starts where the path ends. */
static bool follow_way(Reading *reading, int64_t id)
{
    const OsmObject *way = osm_find(reading->data, OSM_WAY, id);
    size_t links = 0;
    for (Row last = NO_ROW; way && links + 1 < way->ref_count; links++) {
        const Arm *arm = arm_of(reading->world, path_end(reading), id, 1, last);
        if (!arm)
            break;
        vec_push(&reading->path, arm);
        last = arm->link;
    }
    return links > 0;
}

/* Whether every `via` lies on one path from the start. They may be listed in any order. */
static bool follow_vias(Reading *reading, Row start)
{
    bool passed[MEMBERS_MAX] = {0};
    size_t vias = 0, followed = 0;
    reading->start = start;
    reading->path.count = 0;
    FOR_EACH (member, &reading->members)
        vias += member->role == MEMBER_VIA_WAY || member->role == MEMBER_VIA_NODE;
    for (size_t round = 0; round < vias; round++) {
        for (size_t i = 0; i < reading->members.count; i++) {
            OsmRef member = reading->members.items[i];
            if (passed[i])
                continue;
            passed[i] = member.role == MEMBER_VIA_NODE
                            ? node_of(reading, member.id) == path_end(reading)
                            : member.role == MEMBER_VIA_WAY && follow_way(reading, member.id);
            followed += passed[i];
        }
    }
    return vias > 0 && followed == vias;
}

static void add_ban(Reading *reading, const Arm *from, const Arm *to)
{
    TurnBanTable *ban = &reading->world->turn_ban;
    if (!map_add(&reading->bans, map_key((uint32_t)from->leg, leg_link(to->leg))))
        return;
    Row row = table_add(&ban->rows);
    ban->from_link[row] = leg_link(from->leg);
    ban->node[row] = reading->world->node.rows.id[reading->start];
    ban->to_link[row] = leg_link(to->leg);
}

/* A ban on a link that leads back to the start would be read as one on turning into it there. */
static void ban_exit(Reading *reading, const Arm *from, const Arm *exit)
{
    if (exit->far_node != reading->start)
        add_ban(reading, from, exit);
}

static void ban_all_but(Reading *reading, const Arm *from, const Arm *to)
{
    Row node = reading->start, came_by = NO_ROW;
    for (size_t step = 0; step <= reading->path.count; step++) {
        const Arm *onward = step < reading->path.count ? reading->path.items[step] : to;
        Arms arms = graph_arms(&reading->world->graph, node);
        FOR_EACH (arm, &arms) {
            if (arm != onward && arm->link != came_by && is_open(reading->world, arm, 1))
                ban_exit(reading, from, arm);
        }
        node = onward->far_node;
        came_by = onward->link;
    }
}

/* Returns whether the relation fits the roads when its `from` way is left at this node. */
static bool restrict_at(Reading *reading, int64_t from_way, Row start)
{
    const Arm *from = start == NO_ROW ? NULL : arm_of(reading->world, start, from_way, -1, NO_ROW);
    if (!from || !follow_vias(reading, start))
        return false;
    bool fits = false;
    FOR_EACH (member, &reading->members) {
        const Arm *to = member->role == MEMBER_TO
                            ? arm_of(reading->world, path_end(reading), member->id, 1, NO_ROW)
                            : NULL;
        if (to && !reading->only)
            ban_exit(reading, from, to);
        else if (to && !fits)
            ban_all_but(reading, from, to);
        fits |= to != NULL;
    }
    return fits;
}

static void restrict_way(Reading *reading, int64_t id)
{
    FOR_EACH (member, &reading->members) {
        if (member->role == MEMBER_VIA_NODE &&
            restrict_at(reading, id, node_of(reading, member->id)))
            return;
    }
    const OsmObject *way = osm_find(reading->data, OSM_WAY, id);
    OsmRefs refs = way ? osm_refs(reading->data, way) : (OsmRefs){0};
    if (refs.count && !restrict_at(reading, id, node_of(reading, refs.items[refs.count - 1].id)))
        restrict_at(reading, id, node_of(reading, refs.items[0].id));
}

/* "" if it is no restriction on cars, or holds only at times. */
static const char *restriction_on_cars(const OsmData *data, const OsmObject *relation)
{
    if (!tag_is(data, relation, KEY_TYPE, "restriction restriction:motorcar") ||
        tag_is(data, relation, KEY_DAY_ON, "*") || tag_is(data, relation, KEY_HOUR_ON, "*") ||
        strstr(osm_tag(data, relation, KEY_EXCEPT), "motorcar"))
        return "";
    const char *own = osm_tag(data, relation, KEY_RESTRICTION_MOTORCAR);
    return *own ? own : osm_tag(data, relation, KEY_RESTRICTION);
}

void import_restrictions(Import *import)
{
    World *world = import->world;
    Reading reading = {.world = world, .data = import->data};
    FOR_ROWS (node, &world->node)
        map_set(&reading.nodes, (uint64_t)world->node.osm_id[node], node + 1);
    FOR_EACH (relation, &import->data->objects[OSM_RELATION]) {
        const char *value = restriction_on_cars(import->data, relation);
        reading.members = osm_refs(import->data, relation);
        reading.only = value_is(value, ONLY_TURNS);
        if (reading.members.count > MEMBERS_MAX || !(reading.only || value_is(value, NO_TURNS)))
            continue;
        FOR_EACH (member, &reading.members) {
            if (member->role == MEMBER_FROM)
                restrict_way(&reading, member->id);
        }
    }
    map_free(&reading.nodes);
    map_free(&reading.bans);
    vec_free(&reading.path);
}
