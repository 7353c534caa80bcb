/* A way's speed limits, and a ferry's timetable. */
#include "found/import/road_tags.h"
#include <string.h>

#define KMH_PER_MPH 1.609344
#define KMH_PER_KNOT 1.852
#define FASTEST_FERRY_KMH 80.0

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

static double read_speed(const char *value)
{
    double kmh = round(speed_kmh(value));
    return kmh >= 1 && kmh <= UINT8_MAX ? kmh : NO_MEANING;
}

uint8_t speed_tags_limit_kmh(const Tagged *way, OsmDirection direction, uint8_t usual_kmh)
{
    double kmh = tags_ruling(way, TOPIC_MAXSPEED, ACCESS_CAR, direction, read_speed).value;
    return kmh == NO_MEANING ? usual_kmh : (uint8_t)kmh;
}

static void read_timetable(const Tagged *way, double length_m, LinkPlan *plan)
{
    double crossing_s = value_seconds(osm_tag(way->data, way->object, KEY_DURATION));
    if (crossing_s > 0)
        plan->speed_limit_kmh =
            (uint8_t)clamp(round(length_m / crossing_s * 3.6), 1, FASTEST_FERRY_KMH);
    plan->headway_s =
        (uint16_t)least(value_seconds(osm_tag(way->data, way->object, KEY_INTERVAL)), UINT16_MAX);
}

void speed_tags_read(const Tagged *way, const Carriageway *road, double length_m, LinkPlan *plan)
{
    if (road->kind == ROAD_FERRY)
        read_timetable(way, length_m, plan);
    uint8_t back_kmh = speed_tags_limit_kmh(way, road->reversed ? OSM_FORWARD : OSM_BACKWARD,
                                            plan->speed_limit_kmh);
    plan->speed_limit_kmh = speed_tags_limit_kmh(way, road->reversed ? OSM_BACKWARD : OSM_FORWARD,
                                                 plan->speed_limit_kmh);
    if (back_kmh != plan->speed_limit_kmh && (!road->oneway || road->contraflow))
        plan->speed_limit_back_kmh = back_kmh;
}
