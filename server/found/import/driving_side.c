/* Which side of the road a map's traffic keeps to. */
#include "found/import/stages.h"
#include "found/import/tags.h"

/* Written by tools/left_hand_lands.mjs, as doubles: for each ring the number of its corners, and
 * then each corner's longitude and latitude. */
extern const char left_hand_lands[];
extern const unsigned left_hand_lands_size;

enum {
    NODES_SAMPLED = 101
};

/* Rings do not cross, so a point within an odd number of them is in a land and not in a hole. */
static bool is_in_left_hand_land(const double *rings, size_t count, Point at_deg)
{
    bool inside = false;
    for (const double *ring = rings; ring < rings + count; ring += 1 + 2 * (size_t)*ring)
        inside ^= ring_contains((Points){(const Point *)(ring + 1), (size_t)*ring}, at_deg);
    return inside;
}

/* A map across a border follows the country that has more of it. */
static bool is_mostly_in_left_hand_lands(const OsmData *data)
{
    double *rings = memory_copy(left_hand_lands, left_hand_lands_size);
    size_t nodes = data->objects[OSM_NODE].count, left = 0;
    for (size_t i = 0; nodes && i < NODES_SAMPLED; i++) {
        const OsmObject *node = &data->objects[OSM_NODE].items[i * nodes / NODES_SAMPLED];
        left += is_in_left_hand_land(
            rings, left_hand_lands_size / sizeof *rings,
            (Point){node->lon / OSM_UNITS_PER_DEGREE, node->lat / OSM_UNITS_PER_DEGREE});
    }
    free(rings);
    return 2 * left > NODES_SAMPLED;
}

/* 1 for left and -1 for right. */
static int tagged_side(const OsmData *data, const OsmObject *object)
{
    return tag_is(data, object, KEY_DRIVING_SIDE, "left") -
           tag_is(data, object, KEY_DRIVING_SIDE, "right");
}

/* The side that most roads are tagged with; or else the side that the map's boundaries agree on; or
 * 0. A tag on a few roads is their exception. */
static int side_by_tags(const OsmData *data)
{
    int64_t roads = 0, left = 0, right = 0;
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        if (!tag_is(data, way, KEY_HIGHWAY,
                    "motorway trunk primary secondary tertiary unclassified residential"))
            continue;
        int side = tagged_side(data, way);
        roads++;
        left += side > 0;
        right += side < 0;
    }
    if (2 * left > roads || 2 * right > roads)
        return COMPARE(left, right);
    left = right = 0;
    FOR_EACH (relation, &data->objects[OSM_RELATION]) {
        left |= tagged_side(data, relation) > 0;
        right |= tagged_side(data, relation) < 0;
    }
    return COMPARE(left, right);
}

void import_driving_side(Import *import)
{
    int side = side_by_tags(import->data);
    world_decide_driving_side(import->world,
                              side ? side > 0 : is_mostly_in_left_hand_lands(import->data));
}
