/* A building for each closed way or multipolygon that has a building tag and all of its nodes. */
#include "found/import/outlines.h"
#include "found/import/places.h"
#include "found/import/tags.h"
#include "found/import/uses.h"
#include "sim/roads/strip.h"
#include "world/land.h"

#define STOREY_M 3.2

enum {
    WAYS_PER_REPORT = 2048
};

/* 0 if the map does not say. */
static int tagged_floors(const OsmData *data, const OsmObject *object)
{
    int levels = value_count(osm_tag(data, object, KEY_LEVELS));
    double height_m = value_metres(osm_tag(data, object, KEY_HEIGHT));
    if (levels == 0 && height_m > 0)
        levels = (int)most(round(height_m / STOREY_M), 1);
    return levels <= UINT8_MAX ? levels : 0;
}

typedef struct {
    Import *import;
    Uses uses;
    Shells shells;
} Raising;

static void add_building(Raising *raising, const OsmObject *object, OsmType type,
                         const Strand *walls, bool is_main)
{
    const Import *import = raising->import;
    World *world = import->world;
    Points footprint = points_of(&walls->line);
    if (!walls->whole || !box_is_on_map(ring_box(footprint)))
        return;
    int floors = tagged_floors(import->data, object);
    Use use = uses_decide(&raising->uses, object, footprint, floors);
    vec_push(&raising->shells, (Shell){is_main ? object : NULL, use.tagged, floors > 0});
    if (floors == 0)
        floors = uses_guess_floors(world, use.kind, ring_area(footprint));
    Row row = building_add(world, use.kind, footprint, (uint8_t)floors);
    const char *name = osm_tag(import->data, object, KEY_NAME);
    if (*name)
        world->building.name[row] = table_store_text(&world->building.rows, value_name(name).text);
    world->building.osm_id[row] = object->id;
    world->building.osm_relation[row] = type == OSM_RELATION;
}

static void add_way(Raising *raising, const OsmObject *way)
{
    Strand walls = strands_of_way(raising->import, way);
    count_shape(&raising->import->buildings, walls.line.count > 0);
    if (way_is_closed(raising->import->data, way))
        add_building(raising, way, OSM_WAY, &walls, true);
    vec_free(&walls.line);
}

/* Before 2017 a multipolygon's tags were often repeated on its outer way, which is a building
 * already. */
static bool has_building_way(const OsmData *data, const OsmObject *relation)
{
    OsmRefs members = osm_refs(data, relation);
    FOR_EACH (member, &members) {
        const OsmObject *way = osm_find(data, OSM_WAY, member->id);
        if (way && member->role == MEMBER_OUTER && way_is_closed(data, way) &&
            tag_is(data, way, KEY_BUILDING, "*"))
            return true;
    }
    return false;
}

static void add_multipolygon(Raising *raising, const OsmObject *relation)
{
    Strands rings = outlines_of(raising->import, relation, OSM_RELATION);
    const Strand *largest = rings.items;
    FOR_EACH (ring, &rings) {
        if (ring_area(points_of(&ring->line)) > ring_area(points_of(&largest->line)))
            largest = ring;
    }
    FOR_EACH (ring, &rings)
        add_building(raising, relation, OSM_RELATION, ring, ring == largest);
    strands_free(&rings);
}

static void give_up_reserves(World *world)
{
    LinkTable *link = &world->link;
    FOR_ROWS (row, link) {
        Strip strip = {link_segment(world, row), link->right_of_way_m[row], {0}};
        double width_m = round_cm(link_width_m(world, row));
        if (strip.width_m > width_m && strip_room_m(world, strip) < strip.width_m)
            link->right_of_way_m[row] = width_m;
    }
}

void import_buildings(Import *import)
{
    const OsmData *data = import->data;
    Raising raising = {.import = import, .uses = uses_survey(import)};
    size_t ways = data->objects[OSM_WAY].count;
    for (size_t i = 0; i < ways; i++) {
        const OsmObject *way = &data->objects[OSM_WAY].items[i];
        if (i % WAYS_PER_REPORT == 0)
            progress_report(import->progress, "Raising buildings", (double)i / (double)ways);
        if (tag_is(data, way, KEY_BUILDING, "*"))
            add_way(&raising, way);
    }
    FOR_EACH (relation, &data->objects[OSM_RELATION]) {
        if (tag_is(data, relation, KEY_BUILDING, "*") && !has_building_way(data, relation))
            add_multipolygon(&raising, relation);
    }
    places_house(import, &raising.shells);
    uses_free(&raising.uses);
    vec_free(&raising.shells);
    give_up_reserves(import->world);
}
