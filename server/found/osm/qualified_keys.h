/* server/found/osm/qualified_keys.h
 *
 * Keys that may name a mode of transport, a direction and a condition, such as `hgv`,
 * `oneway:bicycle` or `maxspeed:forward:conditional`. There are too many to list, so each is known
 * by its parts, packed into a number above every listed key's.
 */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    TOPIC_ACCESS, /* A mode alone is about this. */
    TOPIC_ONEWAY,
    TOPIC_MAXSPEED,
    TOPIC_MAXHEIGHT,
    TOPIC_MAXWEIGHT,
    TOPIC_MAXWEIGHTRATING,
    TOPIC_RESTRICTION,
    TOPIC_LANES,
    TOPIC_TURN,
    OSM_TOPICS
} OsmTopic;

/* Each comes after those that include it. */
typedef enum {
    OSM_FOR_ANY,
    OSM_FOR_FOOT,
    OSM_FOR_VEHICLE,
    OSM_FOR_BICYCLE,
    OSM_FOR_MOTOR_VEHICLE,
    OSM_FOR_MOTORCAR,
    OSM_FOR_HGV,
    OSM_FOR_PSV,
    OSM_FOR_BUS,
    OSM_MODES
} OsmMode;

/* By the order of a way's nodes. */
typedef enum {
    OSM_BOTH_WAYS,
    OSM_FORWARD,
    OSM_BACKWARD,
} OsmDirection;

typedef struct {
    OsmTopic topic;
    OsmMode mode;
    OsmDirection direction;
    bool per_lane, conditional;
} KeyParts;

enum {
    FIRST_QUALIFIED_KEY = 1 << 12
};

/* Of two keys on one topic, the one that overrules the other has the higher number. */
static inline uint32_t qualified_key(KeyParts parts)
{
    return FIRST_QUALIFIED_KEY | parts.topic << 8 | parts.mode << 4 | parts.direction << 2 |
           (unsigned)parts.per_lane << 1 | parts.conditional;
}

static inline KeyParts key_parts(uint32_t key)
{
    return (KeyParts){key >> 8 & 15, key >> 4 & 15, key >> 2 & 3, key >> 1 & 1, key & 1};
}

/* 0 if the text, which needs no NUL, is no such key. */
uint32_t qualified_key_parse(const char *text, size_t size);
/* OSM_FOR_ANY if it names none. */
OsmMode osm_mode_named(const char *text, size_t size);
