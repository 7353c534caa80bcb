/* A turn_ban for each turn that a restriction relation forbids, and to whom. */
#include "base/luck.h"
#include "found/import/access_tags.h"
#include "found/import/stages.h"
#include "world/approaches.h"
#include <string.h>

#define NO_TURNS "no_left_turn no_right_turn no_straight_on no_u_turn no_entry no_exit"
#define ONLY_TURNS "only_left_turn only_right_turn only_straight_on only_u_turn"

enum {
    /* Far beyond any real restriction's. */
    MEMBERS_MAX = 32,
    VIA_LINKS_MAX = 500,
};

typedef struct {
    World *world;
    const Import *import;
    const OsmData *data;
    Map bans;
    OsmRefs members;
    bool only;
    uint8_t users;

    Row start;             /* Where the `from` way ends. */
    VEC(const Arm *) path; /* From there along the `via` ways, if it has any. */
} Reading;

static Row node_of(const Reading *reading, int64_t osm_id)
{
    return import_node_row(reading->import, osm_find(reading->data, OSM_NODE, osm_id));
}

static uint8_t vehicles_on(const Arm *arm, int sign)
{
    return (sign > 0 ? arm->access : arm->access_back).may & ACCESS_VEHICLES;
}

/* The one link of a way by which traffic can leave a node (sign 1) or reach it (-1), not counting
 * the link `except`. NULL if there is none, or a choice. */
static const Arm *arm_of(const Reading *reading, Row node, int64_t way, int sign, Row except)
{
    const World *world = reading->world;
    uint32_t kept = map_get(&reading->import->kept_ways, (uint64_t)way);
    int64_t twin = kept ? reading->data->objects[OSM_WAY].items[kept - 1].id : way;
    const Arm *found = NULL;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if ((world->link.osm_id[arm->link] != way && world->link.osm_id[arm->link] != twin) ||
            arm->link == except || !vehicles_on(arm, sign))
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
        const Arm *arm = arm_of(reading, path_end(reading), id, 1, last);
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

/* On leaving the path after so many of its links. */
static void add_ban(Reading *reading, const Arm *from, size_t links, const Arm *to)
{
    World *world = reading->world;
    TurnBanTable *ban = &world->turn_ban;
    Leg *via = memory_new(links, sizeof *via);
    uint64_t key = luck_mix(map_key((uint32_t)from->leg, (uint32_t)to->leg));
    for (size_t i = 0; i < links; i++)
        key = luck_mix(key + (uint32_t)(via[i] = reading->path.items[i]->leg));
    Row row = map_get(&reading->bans, key) - 1;
    uint8_t users = reading->users | (row == NO_ROW ? 0 : turn_ban_users(world, row));
    if (row == NO_ROW) {
        row = table_add(&ban->rows);
        map_set(&reading->bans, key, row + 1);
        ban->from_link[row] = leg_link(from->leg);
        ban->node[row] = world->node.rows.id[reading->start];
        ban->to_link[row] = leg_link(to->leg);
        ban->via[row] = table_store(&ban->rows, via, links * sizeof *via);
    }
    turn_ban_set_users(world, row, users);
    free(via);
}

/* A sign for the road's traffic does not close a cycle path that leaves it. */
static void ban_all_but(Reading *reading, const Arm *from, const Arm *to)
{
    Row node = reading->start;
    uint8_t meant = reading->users & ACCESS_MOTOR ? ACCESS_MOTOR : ACCESS_BICYCLE;
    for (size_t step = 0; step <= reading->path.count; step++) {
        const Arm *onward = step < reading->path.count ? reading->path.items[step] : to;
        Arms arms = graph_arms(&reading->world->graph, node);
        bool has_choice = step == 0 || node_driven_arms(reading->world, node).count > 2;
        FOR_EACH (arm, &arms) {
            if (has_choice && arm != onward && vehicles_on(arm, 1) & meant)
                add_ban(reading, from, step, arm);
        }
        node = onward->far_node;
    }
}

/* Returns whether the relation fits the roads when its `from` way is left at this node. */
static bool restrict_at(Reading *reading, int64_t from_way, Row start)
{
    const Arm *from = start == NO_ROW ? NULL : arm_of(reading, start, from_way, -1, NO_ROW);
    if (!from || !follow_vias(reading, start) || reading->path.count > VIA_LINKS_MAX)
        return false;
    bool fits = false;
    FOR_EACH (member, &reading->members) {
        const Arm *to = member->role == MEMBER_TO
                            ? arm_of(reading, path_end(reading), member->id, 1, NO_ROW)
                            : NULL;
        if (to && !reading->only)
            add_ban(reading, from, reading->path.count, to);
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

typedef enum {
    RESTRICTION_NONE,
    RESTRICTION_NO,
    RESTRICTION_ONLY,
} Restriction;

static double read_restriction(const char *value)
{
    if (value_is(value, NO_TURNS))
        return RESTRICTION_NO;
    if (value_is(value, ONLY_TURNS))
        return RESTRICTION_ONLY;
    return value_is(value, "none") ? RESTRICTION_NONE : NO_MEANING;
}

/* The vehicles that its `type` names, but for those of `except`. */
static uint8_t vehicles_meant(const OsmData *data, const OsmObject *relation)
{
    const char *type = osm_tag(data, relation, KEY_TYPE);
    uint32_t key = qualified_key_parse(type, strlen(type));
    if (!key || key_parts(key).topic != TOPIC_RESTRICTION ||
        tag_is(data, relation, KEY_DAY_ON, "*") || tag_is(data, relation, KEY_HOUR_ON, "*"))
        return 0;
    uint8_t users = mode_users(key_parts(key).mode) & ACCESS_VEHICLES;
    const char *except = osm_tag(data, relation, KEY_EXCEPT);
    for (size_t size; *(except += strspn(except, ";, ")); except += size) {
        size = strcspn(except, ";, ");
        OsmMode mode = osm_mode_named(except, size);
        users &= mode == OSM_FOR_ANY ? users : (uint8_t)~mode_users(mode);
    }
    return users;
}

static void read_relation(Reading *reading, const OsmObject *relation)
{
    Tagged tagged = {reading->world->rules, reading->data, relation};
    uint8_t meant = vehicles_meant(reading->data, relation), users[RESTRICTION_ONLY + 1] = {0};
    FOR_USERS (user, meant) {
        Ruling ruling =
            tags_ruling(&tagged, TOPIC_RESTRICTION, user, OSM_BOTH_WAYS, read_restriction);
        users[(int)most(ruling.value, RESTRICTION_NONE)] |= user;
    }
    reading->members = osm_refs(reading->data, relation);
    for (Restriction kind = RESTRICTION_NO; kind <= RESTRICTION_ONLY; kind++) {
        reading->users = users[kind];
        reading->only = kind == RESTRICTION_ONLY;
        if (!reading->users || reading->members.count > MEMBERS_MAX)
            continue;
        FOR_EACH (member, &reading->members) {
            if (member->role == MEMBER_FROM)
                restrict_way(reading, member->id);
        }
    }
}

void import_restrictions(Import *import)
{
    Reading reading = {.world = import->world, .import = import, .data = import->data};
    FOR_EACH (relation, &import->data->objects[OSM_RELATION])
        read_relation(&reading, relation);
    map_free(&reading.bans);
    vec_free(&reading.path);
}
