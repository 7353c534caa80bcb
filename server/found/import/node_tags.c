/* What the map puts on a way's nodes: signals, signs, mini-roundabouts, crossings and barriers. */
#include "found/import/access_tags.h"
#include "found/import/stages.h"
#include "world/approaches.h"

static uint8_t *sign_at_end(World *world, Row link, Leg leg)
{
    return &(leg > 0 ? world->link.sign : world->link.sign_back)[link];
}

static void put_sign(World *world, Row link, Leg leg, RoadSign sign)
{
    uint8_t *own = sign_at_end(world, link, leg);
    *own = sign > *own ? (uint8_t)sign : *own;
}

/* The junction may take in the mouths of minor ways before it, so the sign is repeated at those. */
static void sign_approach(World *world, const Arm *last, Tier tier, RoadSign sign)
{
    Arms arms = graph_arms(&world->graph, last->far_node);
    const Arm *back = arms.items;
    while (back->link != last->link)
        back++;
    put_sign(world, last->link, last->leg, sign);
    for (double gone_m = 0;
         (gone_m += most(world->link.length_m[back->link], 0.1)) < GUARD_REACH_M;) {
        bool at_minor = node_driven_arms(world, back->far_node).count > 2;
        if (!(back = arm_onward(world, back, tier)))
            break;
        if (at_minor)
            put_sign(world, back->link, -back->leg, sign);
    }
}

/* The junction that a sign on one of its approaches faces, or NO_ROW. That approach gets the sign.
 */
static Row face_junction(World *world, Row node, const char *direction, RoadSign sign)
{
    for (Tier tier = TIER_MAIN; tier >= TIER_MINOR; tier--) {
        const Arm *last = NULL;
        double reach_m = GUARD_REACH_M;
        Arms arms = graph_arms(&world->graph, node);
        FOR_EACH (arm, &arms) {
            bool faces_away = world->link.oneway[arm->link]
                                  ? arm->leg < 0
                                  : value_is(direction, arm->leg > 0 ? "backward" : "forward");
            const Arm *found =
                faces_away || arm->tier < tier ? NULL : junction_ahead(world, arm, tier, &reach_m);
            last = found ? found : last;
        }
        if (last) {
            sign_approach(world, last, tier, sign);
            return last->far_node;
        }
    }
    return NO_ROW;
}

/* A sign on the junction itself leaves it to the roads' classes, unless it is for all. */
static void read_sign(World *world, const Tagged *tagged, Row node, RoadSign sign)
{
    const char *direction = osm_tag(tagged->data, tagged->object, KEY_DIRECTION);
    bool on_junction = node_driven_arms(world, node).count > 2 &&
                       !(node_is_passed(world, node) && value_is(direction, "forward backward"));
    Row junction = on_junction ? node : face_junction(world, node, direction, sign);
    if (junction == NO_ROW || sign != SIGN_STOP)
        return;
    if (world->node.control[junction] == CONTROL_PRIORITY)
        world->node.control[junction] = CONTROL_STOP;
    Arms arms = graph_arms(&world->graph, junction);
    FOR_EACH (arm, &arms) {
        if (arm->access_back.may & ACCESS_VEHICLES &&
            tag_is(tagged->data, tagged->object, KEY_STOP, "all"))
            put_sign(world, arm->link, -arm->leg, SIGN_STOP);
    }
}

static CrossingKind crossing_of(const OsmData *data, const OsmObject *object)
{
    static const TagRule kinds[] = {
        {KEY_CROSSING, CROSSING_NONE, "no"},
        {KEY_CROSSING, CROSSING_SIGNALS, "traffic_signals pedestrian_signals pelican toucan"},
        {KEY_CROSSING_SIGNALS, CROSSING_SIGNALS, "yes"},
        {KEY_CROSSING_REF, CROSSING_SIGNALS, "pelican toucan puffin pegasus"},
        {KEY_CROSSING_MARKINGS, CROSSING_UNMARKED, "no"},
        {KEY_CROSSING_MARKINGS, CROSSING_ZEBRA, "*"},
        {KEY_CROSSING_REF, CROSSING_ZEBRA, "zebra tiger"},
        {KEY_CROSSING, CROSSING_ZEBRA, "zebra marked uncontrolled"},
        {KEY_CROSSING, CROSSING_UNMARKED, "*"},
        {KEY_HIGHWAY, CROSSING_UNMARKED, "crossing"},
    };
    return (CrossingKind)most(tag_meaning(data, object, kinds, COUNT_OF(kinds)), CROSSING_NONE);
}

/* Some maps say what kind a crossing is only on its footway. */
static void read_crossing_way(Import *import, const OsmObject *way)
{
    World *world = import->world;
    CrossingKind kind = crossing_of(import->data, way);
    OsmRefs refs = osm_refs(import->data, way);
    FOR_EACH (ref, &refs) {
        const OsmObject *node = osm_find(import->data, OSM_NODE, ref->id);
        Row row = import_node_row(import, node);
        if (row != NO_ROW && node_tier_arms(world, row, TIER_MAIN).count &&
            world->node.crossing[row] <= CROSSING_UNMARKED &&
            !*osm_tag(import->data, node, KEY_CROSSING))
            world->node.crossing[row] = (uint8_t)kind;
    }
}

/* Who gets past a barrier that has no access tags. */
static Rights usual_passage(const Tagged *tagged, bool on_main_road)
{
    enum {
        GATE = 1 << 8
    };
    static const TagRule barred[] = {
        {KEY_BARRIER, 0,
         "kerb entrance toll_booth border_control cattle_grid height_restrictor sally_port arch "
         "bump_gate coupure flood_gate spikes"},
        {KEY_BARRIER, GATE, "gate lift_gate swing_gate sliding_gate sliding_beam hampshire_gate"},
        {KEY_BARRIER, ACCESS_CAR | ACCESS_LORRY, "bus_trap sump_buster"},
        {KEY_BARRIER, ACCESS_VEHICLES,
         "stile horse_stile kissing_gate turnstile full-height_turnstile"},
        {KEY_BARRIER, ACCESS_ALL, "wall fence hedge retaining_wall ditch"},
        {KEY_BARRIER, ACCESS_MOTOR, "*"},
    };
    int meaning = tag_meaning(tagged->data, tagged->object, barred, COUNT_OF(barred));
    if (meaning != GATE)
        return (Rights){.barred = (uint8_t)meaning};
    if (tag_is(tagged->data, tagged->object, KEY_LOCKED, "yes"))
        return (Rights){.only_to_reach = ACCESS_ALL};
    return (Rights){.only_to_reach = on_main_road ? 0 : ACCESS_MOTOR};
}

static void narrow_rights(World *world, Row link, Rights by)
{
    for (Leg leg = -1; leg <= 1; leg += 2) {
        Rights own = leg_rights(world, link, leg);
        leg_set_rights(world, link, leg,
                       (Rights){own.barred | by.barred, own.only_to_reach | by.only_to_reach});
    }
}

/* One that is mapped where a lesser way meets a road stands on that way. A gate that lets some
 * through only to reach an address makes that the rule of a link beside it. */
static void read_barrier(World *world, const Tagged *tagged, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    assert(arms.count > 0 && arms.items);
    const Arm *least_arm = arms.items;
    Tier highest = TIER_UNDRIVEN;
    FOR_EACH (arm, &arms) {
        highest = arm->tier > highest ? arm->tier : highest;
        least_arm =
            world->link.kind[arm->link] >= world->link.kind[least_arm->link] ? arm : least_arm;
    }
    Rights usual = usual_passage(tagged, least_arm->tier == TIER_MAIN);
    Rights rights[2] = {tags_rights(tagged, OSM_BOTH_WAYS, usual)};
    tags_size_limits(tagged, rights);
    /* What stops only motors would be of no use on a footway. */
    bool on_footway =
        arms.count == 3 && (rights[0].barred | rights[0].only_to_reach) & ~ACCESS_MOTOR;
    bool aside = least_arm->tier < highest && node_tier_arms(world, node, highest).count >= 2 &&
                 (least_arm->tier != TIER_UNDRIVEN || on_footway);
    FOR_EACH (arm, &arms) {
        if (aside && arm->tier < highest)
            narrow_rights(world, arm->link, rights[0]);
        else if (!aside && (arm == least_arm || arms.count > 2))
            narrow_rights(world, arm->link, (Rights){.only_to_reach = rights[0].only_to_reach});
    }
    if (!aside && (rights[0].barred || rights[0].only_to_reach)) {
        CleanName name = value_name(osm_tag(tagged->data, tagged->object, KEY_BARRIER));
        node_set_barrier(world, node, *name.text ? name.text : "barrier",
                         ACCESS_ALL & ~rights[0].barred);
    }
}

static bool is_on_public_road(const World *world, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (road_kind_is_public(world->link.kind[arm->link]))
            return true;
    }
    return false;
}

static void read_node(World *world, const Tagged *tagged, Row node)
{
    const char *highway = osm_tag(tagged->data, tagged->object, KEY_HIGHWAY);
    if (value_is(highway, "traffic_signals") && is_on_public_road(world, node))
        world->node.control[node] = CONTROL_SIGNALS;
    else if (value_is(highway, "mini_roundabout") && node_driven_arms(world, node).count)
        world->node.control[node] = CONTROL_MINI_ROUNDABOUT;
    else if (value_is(highway, "stop give_way"))
        read_sign(world, tagged, node, *highway == 's' ? SIGN_STOP : SIGN_GIVE_WAY);
    if (node_driven_arms(world, node).count)
        world->node.crossing[node] = (uint8_t)crossing_of(tagged->data, tagged->object);
    if (tag_is(tagged->data, tagged->object, KEY_BARRIER, "*"))
        read_barrier(world, tagged, node);
}

void import_node_tags(Import *import)
{
    const OsmData *data = import->data;
    FOR_EACH (node, &data->objects[OSM_NODE]) {
        Row row = import_node_row(import, node);
        if (node->tag_count && row != NO_ROW)
            read_node(import->world, &(Tagged){import->world->rules, data, node}, row);
    }
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        if (tag_is(data, way, KEY_CROSSING, "*") &&
            tag_is(data, way, KEY_HIGHWAY, "footway path cycleway pedestrian"))
            read_crossing_way(import, way);
    }
}
