#include "found/osm/qualified_keys.h"
#include <string.h>

static const char *const topics[OSM_TOPICS] = {"access",      "oneway",    "maxspeed",
                                               "maxheight",   "maxweight", "maxweightrating",
                                               "restriction", "lanes",     "turn"};
static const char *const modes[OSM_MODES] = {
    "", "foot", "vehicle", "bicycle", "motor_vehicle", "motorcar", "hgv", "psv", "bus"};

/* What is left of a key, from one of its parts on. */
typedef struct {
    const char *at, *end;
} Rest;

static bool take(Rest *rest, const char *word)
{
    if (rest->at == rest->end || *rest->at != *word)
        return false;
    size_t size = strlen(word), left = (size_t)(rest->end - rest->at);
    if (left < size || memcmp(rest->at, word, size) != 0 ||
        (left > size && (rest->at[size] != ':' || left == size + 1)))
        return false;
    rest->at += size + (left > size);
    return true;
}

static OsmMode take_mode(Rest *rest)
{
    for (OsmMode mode = OSM_FOR_FOOT; mode < OSM_MODES; mode++) {
        if (take(rest, modes[mode]))
            return mode;
    }
    return OSM_FOR_ANY;
}

OsmMode osm_mode_named(const char *text, size_t size)
{
    Rest rest = {text, text + size};
    OsmMode mode = take_mode(&rest);
    return rest.at == rest.end ? mode : OSM_FOR_ANY;
}

uint32_t qualified_key_parse(const char *text, size_t size)
{
    Rest rest = {text, text + size};
    KeyParts parts = {.mode = take_mode(&rest)};
    if (parts.mode == OSM_FOR_ANY) {
        while (parts.topic < OSM_TOPICS && !take(&rest, topics[parts.topic]))
            parts.topic++;
        if (parts.topic == OSM_TOPICS)
            return 0;
        /* `access:hgv` would be a second name for `hgv`. */
        parts.mode = parts.topic == TOPIC_ACCESS ? OSM_FOR_ANY : take_mode(&rest);
    }
    parts.per_lane = take(&rest, "lanes");
    if (take(&rest, "forward"))
        parts.direction = OSM_FORWARD;
    else if (take(&rest, "backward"))
        parts.direction = OSM_BACKWARD;
    parts.conditional = take(&rest, "conditional");
    return rest.at == rest.end ? qualified_key(parts) : 0;
}
