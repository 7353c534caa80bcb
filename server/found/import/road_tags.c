#include "found/import/road_tags.h"
#include <string.h>

#define KMH_PER_MPH 1.609344
#define KMH_PER_KNOT 1.852

static const TagRule road_kinds[] = {
    {KEY_HIGHWAY, ROAD_STREET, "residential unclassified"},
    {KEY_HIGHWAY, ROAD_TERTIARY, "tertiary tertiary_link"},
    {KEY_HIGHWAY, ROAD_SECONDARY, "secondary secondary_link"},
    {KEY_HIGHWAY, ROAD_PRIMARY, "primary primary_link"},
    {KEY_HIGHWAY, ROAD_TRUNK, "trunk trunk_link"},
    {KEY_HIGHWAY, ROAD_MOTORWAY, "motorway motorway_link"},
    {KEY_HIGHWAY, ROAD_LIVING_STREET, "living_street"},
};

bool way_is_road(const OsmData *data, const OsmObject *way)
{
    return tag_meaning(data, way, road_kinds, COUNT_OF(road_kinds)) != NO_MEANING &&
           !tag_is(data, way, KEY_AREA, "yes");
}

/* A code such as DE:urban or FR:zone30, by what is usual among the countries that have it. */
static double zone_kmh(const char *value)
{
    static const struct {
        const char *zones;
        double kmh;
    } usual[] = {
        {"walk", 7},
        {"living_street", 15},
        {"bicycle_road", 30},
        {"urban", 50},
        {"nsl_restricted", 48},
        {"rural", 90},
        {"nsl_single", 97},
        {"trunk", 100},
        {"nsl_dual", 113},
        {"motorway none", 130},
    };
    const char *colon = strchr(value, ':'), *zone = colon ? colon + 1 : value;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (value_is(zone, usual[i].zones))
            return usual[i].kmh;
    }
    if (!colon)
        return 0;
    bool miles = strncmp(value, "GB:", 3) == 0 || strncmp(value, "UK:", 3) == 0;
    return value_count(zone + strspn(zone, "zone:")) * (miles ? KMH_PER_MPH : 1);
}

/* 0 if the value is no speed. */
static double speed_kmh(const char *value)
{
    const char *unit;
    double number = value_number(value, &unit);
    if (number == 0)
        return zone_kmh(value);
    if (strncasecmp(unit, "mph", 3) == 0)
        return number * KMH_PER_MPH;
    if (value_is(unit, "knots"))
        return number * KMH_PER_KNOT;
    return !*unit || *unit == ';' || value_is(unit, "km/h kmh kph") ? number : 0;
}

RoadTags road_tags(World *world, const OsmData *data, const OsmObject *way)
{
    const char *highway = osm_tag(data, way, KEY_HIGHWAY), *name = osm_tag(data, way, KEY_NAME);
    const char *direction = osm_tag(data, way, KEY_ONEWAY);
    bool ring = tag_is(data, way, KEY_JUNCTION, "roundabout") ||
                (tag_is(data, way, KEY_JUNCTION, "circular") && !value_is(direction, "no"));
    Carriageway lanes = {
        .data = data,
        .way = way,
        .kind = tag_meaning(data, way, road_kinds, COUNT_OF(road_kinds)),
        .oneway = ring || value_is(direction, "yes true 1 -1") ||
                  (value_is(highway, "motorway") && !value_is(direction, "no")),
        .reversed = value_is(direction, "-1"),
    };
    RoadTags road = {
        .plan = lane_tags_plan(world, &lanes),
        .reversed = lanes.reversed,
        .name = value_name(*name ? name : osm_tag(data, way, KEY_REF)),
    };
    road.plan.osm_id = way->id;
    road.plan.osm_highway = highway;
    road.plan.bridge = tag_is(data, way, KEY_BRIDGE, "*");
    road.plan.tunnel = tag_is(data, way, KEY_TUNNEL, "*");
    road.plan.roundabout = ring;

    double kmh = round(speed_kmh(osm_tag(data, way, KEY_MAXSPEED)));
    if (kmh >= 1 && kmh <= UINT8_MAX)
        road.plan.speed_limit_kmh = (uint8_t)kmh;
    return road;
}
