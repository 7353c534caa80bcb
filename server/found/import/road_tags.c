#include "found/import/road_tags.h"
#include "base/luck.h"

static const TagRule road_kinds[] = {
    {KEY_HIGHWAY, ROAD_STREET, "residential unclassified"},
    {KEY_HIGHWAY, ROAD_SERVICE, "service road"},
    {KEY_HIGHWAY, ROAD_FOOTWAY, "footway corridor platform"},
    {KEY_HIGHWAY, ROAD_TERTIARY, "tertiary tertiary_link"},
    {KEY_HIGHWAY, ROAD_SECONDARY, "secondary secondary_link"},
    {KEY_HIGHWAY, ROAD_PRIMARY, "primary primary_link"},
    {KEY_HIGHWAY, ROAD_TRUNK, "trunk trunk_link"},
    {KEY_HIGHWAY, ROAD_MOTORWAY, "motorway motorway_link"},
    {KEY_HIGHWAY, ROAD_TRACK, "track"},
    {KEY_HIGHWAY, ROAD_PATH, "path bridleway"},
    {KEY_HIGHWAY, ROAD_CYCLEWAY, "cycleway"},
    {KEY_HIGHWAY, ROAD_STEPS, "steps"},
    {KEY_HIGHWAY, ROAD_PEDESTRIAN, "pedestrian"},
    {KEY_HIGHWAY, ROAD_LIVING_STREET, "living_street"},
    {KEY_HIGHWAY, ROAD_BUSWAY, "busway bus_guideway"},
};

bool is_square(const OsmData *data, const OsmObject *object)
{
    return tag_is(data, object, KEY_HIGHWAY, "pedestrian footway platform") &&
           (tag_is(data, object, KEY_AREA, "yes") ||
            tag_is(data, object, KEY_TYPE, "multipolygon"));
}

int way_kind(const OsmData *data, const OsmObject *way)
{
    if (!*osm_tag(data, way, KEY_HIGHWAY))
        return tag_is(data, way, KEY_ROUTE, "ferry") ? ROAD_FERRY : NO_MEANING;
    if (tag_is(data, way, KEY_AREA, "yes") && !is_square(data, way))
        return NO_MEANING;
    return tag_meaning(data, way, road_kinds, COUNT_OF(road_kinds));
}

int way_layer(const OsmData *data, const OsmObject *way)
{
    const char *layer = osm_tag(data, way, KEY_LAYER);
    int size = value_count(layer + (*layer == '-' || *layer == '+'));
    if (size || value_is(layer, "0"))
        return (int)least(size, LAYER_MAX) * (*layer == '-' ? -1 : 1);
    return tag_is(data, way, KEY_BRIDGE, "*") -
           (tag_is(data, way, KEY_TUNNEL, "*") &&
            !tag_is(data, way, KEY_TUNNEL, "building_passage"));
}

/* Who may use a way that has no access tags. */
static Rights usual_rights(const Tagged *way, RoadKind kind)
{
    static const uint8_t barred[ROAD_KINDS] = {
        [ROAD_MOTORWAY] = ACCESS_FOOT | ACCESS_BICYCLE,
        [ROAD_BUSWAY] = ACCESS_ALL & ~ACCESS_BUS,
        [ROAD_PEDESTRIAN] = ACCESS_VEHICLES,
        [ROAD_CYCLEWAY] = ACCESS_ALL & ~ACCESS_BICYCLE,
        [ROAD_PATH] = ACCESS_MOTOR,
        [ROAD_FOOTWAY] = ACCESS_VEHICLES,
        [ROAD_STEPS] = ACCESS_VEHICLES,
        [ROAD_FERRY] = ACCESS_MOTOR,
    };
    const OsmData *data = way->data;
    Rights rights = {.barred = barred[kind]};
    if (tag_is(data, way->object, KEY_MOTORROAD, "yes"))
        rights.barred |= barred[ROAD_MOTORWAY];
    if (kind == ROAD_PATH && tag_is(data, way->object, KEY_HIGHWAY, "bridleway"))
        rights.barred |= ACCESS_BICYCLE;
    if (kind == ROAD_FERRY && tag_is(data, way->object, KEY_FERRY,
                                     "trunk primary secondary tertiary unclassified residential"))
        rights.barred = 0;
    if (tag_is(data, way->object, KEY_SERVICE, "emergency_access"))
        rights.barred |= ACCESS_MOTOR;
    if (kind == ROAD_TRACK ||
        tag_is(data, way->object, KEY_SERVICE, "driveway parking_aisle drive-through"))
        rights.only_to_reach = ACCESS_MOTOR;
    return rights;
}

/* A road that is reversed now and then runs as it is drawn, unless a condition says otherwise. */
static double read_flow(const char *value)
{
    if (value_is(value, "yes true 1 reversible"))
        return OSM_FORWARD;
    if (value_is(value, "-1 reverse"))
        return OSM_BACKWARD;
    return value_is(value, "no false 0 alternating") ? OSM_BOTH_WAYS : NO_MEANING;
}

static double read_grant(const char *value)
{
    return value_is(value, "yes designated permissive");
}

static bool is_ring(const Tagged *way)
{
    return tag_is(way->data, way->object, KEY_JUNCTION, "roundabout") ||
           (tag_is(way->data, way->object, KEY_JUNCTION, "circular") &&
            !tag_is(way->data, way->object, qualified_key((KeyParts){.topic = TOPIC_ONEWAY}),
                    "no"));
}

static bool any_tag_is(const Tagged *way, const OsmKey *keys, size_t count, const char *words)
{
    for (size_t i = 0; i < count; i++) {
        if (tag_is(way->data, way->object, keys[i], words))
            return true;
    }
    return false;
}

/* Whether other tags than `oneway:bicycle` and the like let a user go in a direction. */
static bool is_exempt(const Tagged *way, uint8_t user, OsmDirection direction)
{
    static const OsmKey cycleways[] = {KEY_CYCLEWAY, KEY_CYCLEWAY_LEFT, KEY_CYCLEWAY_RIGHT};
    static const OsmKey flows[] = {KEY_CYCLEWAY_LEFT_ONEWAY, KEY_CYCLEWAY_RIGHT_ONEWAY};
    static const OsmKey busways[] = {KEY_BUSWAY, KEY_BUSWAY_LEFT, KEY_BUSWAY_RIGHT};
    if (!(user & (ACCESS_BICYCLE | ACCESS_BUS)))
        return false;
    Ruling grant = tags_ruling(way, TOPIC_ACCESS, user, direction, read_grant);
    if (grant.value > 0 && grant.key.direction)
        return true;
    if (user == ACCESS_BICYCLE)
        return any_tag_is(way, cycleways, COUNT_OF(cycleways),
                          "opposite opposite_lane opposite_track opposite_share_busway") ||
               any_tag_is(way, flows, COUNT_OF(flows), "-1 no");
    const OsmKey lanes[] = {
        qualified_key((KeyParts){.topic = TOPIC_LANES, OSM_FOR_BUS, direction}),
        qualified_key((KeyParts){.topic = TOPIC_LANES, OSM_FOR_PSV, direction})};
    return any_tag_is(way, busways, COUNT_OF(busways), "opposite_lane") ||
           any_tag_is(way, lanes, COUNT_OF(lanes), "1 2");
}

static OsmDirection flow_of(const Tagged *way, uint8_t user)
{
    Ruling ruling = tags_ruling(way, TOPIC_ONEWAY, user, OSM_BOTH_WAYS, read_flow);
    if (ruling.key.mode != OSM_FOR_ANY)
        return (OsmDirection)ruling.value;
    if (user == ACCESS_FOOT)
        return OSM_BOTH_WAYS;
    OsmDirection flow = ruling.value > 0 ? (OsmDirection)ruling.value : OSM_BOTH_WAYS;
    if (!flow && (is_ring(way) || (ruling.value == NO_MEANING &&
                                   tag_is(way->data, way->object, KEY_HIGHWAY, "motorway"))))
        flow = OSM_FORWARD;
    return flow && is_exempt(way, user, flow == OSM_FORWARD ? OSM_BACKWARD : OSM_FORWARD)
               ? OSM_BOTH_WAYS
               : flow;
}

/* Whose lanes it has. */
static uint8_t widest_user(const Tagged *way, RoadKind kind)
{
    if (road_kind_is_public(kind))
        return ACCESS_CAR;
    uint8_t users = ACCESS_ALL & ~tags_rights(way, OSM_BOTH_WAYS, usual_rights(way, kind)).barred;
    return users ? users & (uint8_t)-users : ACCESS_CAR;
}

OsmDirection way_flow(const Tagged *way, RoadKind kind)
{
    return flow_of(way, widest_user(way, kind));
}

CleanName way_name(const OsmData *data, const OsmObject *way)
{
    const char *name = osm_tag(data, way, KEY_NAME);
    return value_name(*name ? name : osm_tag(data, way, KEY_REF));
}

uint64_t way_tags_hash(const OsmData *data, const OsmObject *way)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < way->tag_count; i++) {
        OsmTag tag = data->tags.items[way->first_tag + i];
        if (tag.key != KEY_NAME && tag.key != KEY_REF)
            hash += luck_mix(map_key(tag.key, tag.value));
    }
    return hash;
}

RoadTags road_tags(World *world, const Tagged *way, RoadKind kind, double length_m)
{
    const OsmData *data = way->data;
    Rights usual = usual_rights(way, kind);
    Rights rights[] = {tags_rights(way, OSM_FORWARD, usual), tags_rights(way, OSM_BACKWARD, usual)};
    SizeLimits limits = tags_size_limits(way, rights);
    OsmDirection flow = way_flow(way, kind);
    FOR_USERS (user, ACCESS_ALL) {
        OsmDirection own = flow_of(way, user);
        if (own)
            rights[own == OSM_FORWARD].barred |= user;
    }
    bool reversed = flow == OSM_BACKWARD;
    Carriageway lanes = {
        .data = data,
        .way = way->object,
        .kind = kind,
        .oneway = flow != OSM_BOTH_WAYS,
        .reversed = reversed,
        .users = ACCESS_ALL & ~(rights[0].barred & rights[1].barred),
        .contraflow = flow ? (ACCESS_BUS | ACCESS_BICYCLE) & ~rights[!reversed].barred : 0,
    };
    RoadTags road = {lane_tags_plan(world, &lanes), lanes};
    LinkPlan *plan = &road.plan;
    plan->osm_highway = osm_tag(data, way->object, KEY_HIGHWAY);
    plan->bridge = tag_is(data, way->object, KEY_BRIDGE, "*");
    plan->tunnel = tag_is(data, way->object, KEY_TUNNEL, "*");
    plan->layer = (int8_t)way_layer(data, way->object);
    plan->roundabout = is_ring(way) && flow;
    plan->rights = rights[reversed];
    plan->rights_back = rights[!reversed];
    plan->max_height_m = limits.height_m;
    plan->max_weight_t = limits.weight_t;

    speed_tags_read(way, &lanes, length_m, plan);
    return road;
}
