/* server/found/osm/data.h
 *
 * What an OpenStreetMap file holds, with only the tags that the import reads. A reader adds an
 * object's tags and references, then the object. After osm_finish nothing depends on the file's
 * format or order. A zeroed OsmData is empty.
 */
#pragma once
#include "base/map.h"
#include "common/error.h"
#include "common/memory.h"
#include "found/osm/qualified_keys.h"

#define OSM_UNITS_PER_DEGREE 1e7

/* clang-format off */
#define OSM_KEYS(KEY) \
    KEY(AMENITY, "amenity") KEY(AREA, "area") KEY(BARRIER, "barrier") KEY(BRAND, "brand") \
    KEY(BRIDGE, "bridge") KEY(BUILDING, "building") KEY(BUSWAY, "busway") \
    KEY(BUSWAY_BOTH, "busway:both") KEY(BUSWAY_LEFT, "busway:left") \
    KEY(BUSWAY_RIGHT, "busway:right") KEY(CRAFT, "craft") KEY(CROSSING, "crossing") \
    KEY(CROSSING_MARKINGS, "crossing:markings") KEY(CROSSING_REF, "crossing_ref") \
    KEY(CROSSING_SIGNALS, "crossing:signals") KEY(CYCLEWAY, "cycleway") \
    KEY(CYCLEWAY_BOTH, "cycleway:both") KEY(CYCLEWAY_LEFT, "cycleway:left") \
    KEY(CYCLEWAY_LEFT_ONEWAY, "cycleway:left:oneway") KEY(CYCLEWAY_RIGHT, "cycleway:right") \
    KEY(CYCLEWAY_RIGHT_ONEWAY, "cycleway:right:oneway") KEY(DAY_ON, "day_on") \
    KEY(DIRECTION, "direction") KEY(DURATION, "duration") KEY(EXCEPT, "except") \
    KEY(FERRY, "ferry") KEY(HEALTHCARE, "healthcare") KEY(HEIGHT, "height") \
    KEY(HIGHWAY, "highway") KEY(HOUR_ON, "hour_on") KEY(INTERVAL, "interval") \
    KEY(JUNCTION, "junction") KEY(LANDUSE, "landuse") KEY(LAYER, "layer") KEY(LEISURE, "leisure") \
    KEY(LEVELS, "building:levels") KEY(LOCKED, "locked") KEY(MAN_MADE, "man_made") \
    KEY(MAXHEIGHT_PHYSICAL, "maxheight:physical") KEY(MOTORROAD, "motorroad") KEY(NAME, "name") \
    KEY(NATURAL, "natural") KEY(OFFICE, "office") KEY(POWER, "power") KEY(REF, "ref") \
    KEY(ROUTE, "route") KEY(SERVICE, "service") KEY(SHOP, "shop") KEY(SIDEWALK, "sidewalk") \
    KEY(SIDEWALK_BOTH, "sidewalk:both") KEY(STOP, "stop") KEY(TOURISM, "tourism") \
    KEY(TUNNEL, "tunnel") KEY(TYPE, "type") KEY(WALL, "wall") KEY(WATERWAY, "waterway") \
    KEY(WIDTH, "width") KEY(DRIVING_SIDE, "driving_side") KEY(PLACE, "place") \
    KEY(PREFERRED_DIRECTION, "railway:preferred_direction") KEY(TRACKS, "tracks") \
    KEY(RAILWAY, "railway") KEY(USAGE, "usage") KEY(PUBLIC_TRANSPORT, "public_transport") \
    KEY(COLOUR, "colour") KEY(TO, "to") KEY(NETWORK, "network") \
    KEY(PARKING, "parking") KEY(CAPACITY, "capacity") KEY(FEE, "fee") \
    KEY(PARKING_BOTH, "parking:both") KEY(PARKING_LANE_BOTH, "parking:lane:both") \
    KEY(PARKING_CONDITION_BOTH, "parking:condition:both") \
    KEY(PARKING_BOTH_FEE, "parking:both:fee") KEY(PARKING_LEFT, "parking:left") \
    KEY(PARKING_LANE_LEFT, "parking:lane:left") \
    KEY(PARKING_CONDITION_LEFT, "parking:condition:left") \
    KEY(PARKING_LEFT_FEE, "parking:left:fee") KEY(PARKING_RIGHT, "parking:right") \
    KEY(PARKING_LANE_RIGHT, "parking:lane:right") \
    KEY(PARKING_CONDITION_RIGHT, "parking:condition:right") \
    KEY(PARKING_RIGHT_FEE, "parking:right:fee") KEY(PARKING_LANE, "parking:lane") \
    KEY(PUBLIC_TRANSPORT_VERSION, "public_transport:version")
/* clang-format on */

/* One of those, or else a qualified_key. */
#define KEY(CONSTANT, name) KEY_##CONSTANT,
typedef enum {
    OSM_KEYS(KEY) OSM_KEY_COUNT
} OsmKey;
#undef KEY

typedef enum {
    OSM_NODE,
    OSM_WAY,
    OSM_RELATION,
    OSM_TYPES
} OsmType;

typedef struct {
    OsmKey key;
    uint32_t value; /* A position in OsmData.text. */
} OsmTag;

/* Every member before MEMBER_VIA_NODE is a way. */
typedef enum {
    MEMBER_OUTER, /* Also any role that is not listed here. */
    MEMBER_INNER,
    MEMBER_FROM,
    MEMBER_VIA_WAY,
    MEMBER_TO,
    MEMBER_PLATFORM_WAY,
    MEMBER_VIA_NODE,
    MEMBER_PLATFORM_NODE,
    MEMBER_STOP, /* Also a node with no role. */
} OsmRole;

/* A way's node, or a relation's member. */
typedef struct {
    int64_t id;
    OsmRole role;
    bool entry_only, exit_only; /* Of a stop or a platform. */
} OsmRef;

typedef struct {
    const OsmRef *items;
    size_t count;
} OsmRefs;

typedef struct {
    int64_t id;
    int32_t lat, lon; /* A node's, in OSM units. */
    uint32_t first_tag, first_ref, ref_count;
    uint16_t version;
    uint8_t tag_count;
    bool deleted;
} OsmObject;

typedef struct {
    VEC(OsmObject) objects[OSM_TYPES];
    int64_t *ids[OSM_TYPES]; /* Of the finished objects, close together for searching. */

    VEC(OsmTag) tags;
    VEC(OsmRef) refs;
    VEC(char) text;
    Map text_by_hash, keys_by_hash;
} OsmData;

/* An object that will own the tags and references added from now on. */
OsmObject osm_begin(const OsmData *data);
/* Neither text needs a NUL. Unknown and repeated keys are dropped. */
void osm_add_tag(OsmData *data, OsmObject *object, const char *key, size_t key_size,
                 const char *value, size_t value_size);
void osm_add_ref(OsmData *data, OsmObject *object, OsmRef ref);
/* The role needs no NUL. Members that the import never reads are dropped. */
void osm_add_member(OsmData *data, OsmObject *relation, OsmType type, int64_t id, const char *role,
                    size_t role_size);
void osm_set_version(OsmObject *object, int64_t version);
bool osm_set_place(OsmObject *node, double lat_deg, double lon_deg, Error *error);
/*  Fails if the map is too big. */
bool osm_add(OsmData *data, OsmType type, const OsmObject *object, Error *error);
/* Sorts by id. Of two objects with one id it keeps the newer, or else the fuller; then it drops
 * those that are deleted. */
void osm_finish(OsmData *data);
void osm_free(OsmData *data);

const char *osm_key_name(OsmKey key);
/* Needs finished data. NULL if it is absent. */
const OsmObject *osm_find(const OsmData *data, OsmType type, int64_t id);
/* "" if it has no such tag. */
const char *osm_tag(const OsmData *data, const OsmObject *object, OsmKey key);

static inline OsmRefs osm_refs(const OsmData *data, const OsmObject *object)
{
    return (OsmRefs){object->ref_count ? data->refs.items + object->first_ref : NULL,
                     object->ref_count};
}
