/* A car park for each node, closed way or multipolygon that has amenity=parking. */
#include "found/import/outlines.h"
#include "found/import/tags.h"
#include "sim/economy/economy.h"
#include "world/parking.h"
#include <string.h>

/* A bay along a street has no aisles. */
#define BAY_SHARE 0.5

enum {
    /* Where the map gives neither a capacity nor an outline, nor a building's floors. */
    USUAL_PLACES = 20,
    USUAL_FLOORS = 4,
};

static double count_places(const Import *import, const OsmObject *object, double area_m2)
{
    const OsmData *data = import->data;
    int floors = value_count(osm_tag(data, object, KEY_LEVELS));
    if (!floors)
        floors = tag_is(data, object, KEY_PARKING, "multi-storey") ? USUAL_FLOORS : 1;
    double each_m2 = import->world->rules->parking.m2_per_place *
                     (tag_is(data, object, KEY_PARKING, "street_side lane layby") ? BAY_SHARE : 1);
    return floors * (area_m2 > 0 ? area_m2 / each_m2 : USUAL_PLACES);
}

/* A tagged capacity is shared among the rings of one object, which cover `all_m2`. */
static void add_car_park(Import *import, const OsmObject *object, Point centre, Points ring,
                         double all_m2)
{
    World *world = import->world;
    const OsmData *data = import->data;
    if (!box_is_on_map(ring.count ? ring_box(ring) : box_around(centre, 0)))
        return;
    double area_m2 = ring.count ? ring_area(ring) : 0;
    int capacity = value_count(osm_tag(data, object, KEY_CAPACITY));
    double places = capacity ? capacity * (all_m2 > 0 ? area_m2 / all_m2 : 1)
                             : count_places(import, object, area_m2);
    bool hidden = tag_is(data, object, KEY_PARKING, "underground rooftop") ||
                  tag_is(data, object, KEY_BUILDING, "*");
    Row row = car_park_add(world, centre, hidden ? (Points){0} : ring,
                           (uint32_t)least(places + 0.5, UINT16_MAX));
    CarParkTable *car_park = &world->car_park;
    car_park->name[row] =
        table_store_text(&car_park->rows, value_name(osm_tag(data, object, KEY_NAME)).text);
    car_park->restricted[row] =
        tag_is(data, object, qualified_key((KeyParts){.topic = TOPIC_ACCESS}),
               "private customers customer employees permit residents");
    car_park->ticketed[row] = economy_of(world)->has_accounts && tag_is(data, object, KEY_FEE, "*");
    car_park->osm_id[row] = object->id;
}

static bool is_car_park(const OsmData *data, const OsmObject *object)
{
    return object->tag_count && tag_is(data, object, KEY_AMENITY, "parking") &&
           strcmp(osm_tag(data, object, qualified_key((KeyParts){.topic = TOPIC_ACCESS})), "no") !=
               0;
}

static void add_outlines(Import *import, OsmType type)
{
    FOR_EACH (object, &import->data->objects[type]) {
        if (!is_car_park(import->data, object))
            continue;
        Strands rings = outlines_of(import, object, type);
        double all_m2 = 0;
        FOR_EACH (ring, &rings)
            all_m2 += ring_area(points_of(&ring->line));
        FOR_EACH (ring, &rings) {
            Points outline = points_of(&ring->line);
            if (outline.count >= 3 && ring_area(outline) >= 1)
                add_car_park(import, object, ring_centre(outline), outline, all_m2);
        }
        strands_free(&rings);
    }
}

void import_car_parks(Import *import)
{
    add_outlines(import, OSM_WAY);
    add_outlines(import, OSM_RELATION);
    FOR_EACH (node, &import->data->objects[OSM_NODE]) {
        if (!is_car_park(import->data, node))
            continue;
        /* Old maps mark an outline with a point as well. */
        Point at = projection_apply(&import->projection, node);
        if (box_is_on_map(box_around(at, 0)) && !land_is(import->world, at, AREA_CAR_PARK))
            add_car_park(import, node, at, (Points){0}, 0);
    }
}
