/* A building for each closed way with a building tag and all of its nodes. */
#include "found/import/strands.h"
#include "found/import/tags.h"
#include "found/import/uses.h"
#include "sim/roads/strip.h"
#include "world/land.h"

#define STOREY_M 3.2

enum {
    WAYS_PER_REPORT = 2048
};

/* 0 if the map does not say. */
static int tagged_floors(const OsmData *data, const OsmObject *way)
{
    int levels = value_count(osm_tag(data, way, KEY_LEVELS));
    double height_m = value_metres(osm_tag(data, way, KEY_HEIGHT));
    if (levels == 0 && height_m > 0)
        levels = (int)most(round(height_m / STOREY_M), 1);
    return levels <= UINT8_MAX ? levels : 0;
}

/* The rules' height, a floor less for one much smaller than theirs and, except for halls and
 * houses, a floor more for one much larger. */
static int guess_floors(const World *world, BuildingKind kind, double area_m2)
{
    const BuildingRules *rules = &world->rules->building[kind];
    double size = area_m2 / (rules->width_m * rules->depth_m);
    bool rises = kind == BUILDING_APARTMENTS || kind == BUILDING_OFFICE || kind == BUILDING_CIVIC;
    return (int)most(rules->floors - (size < 0.7) + (rises && size > 2), 1);
}

static void add_building(Import *import, Uses *uses, const OsmObject *way, Points footprint)
{
    World *world = import->world;
    int floors = tagged_floors(import->data, way);
    BuildingKind kind = uses_decide(uses, way, footprint, floors);
    if (floors == 0)
        floors = guess_floors(world, kind, ring_area(footprint));
    Row row = building_add(world, kind, footprint, (uint8_t)floors);
    CleanName name = value_name(osm_tag(import->data, way, KEY_NAME));
    world->building.name[row] = table_store_text(&world->building.rows, name.text);
    world->building.osm_id[row] = way->id;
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
    Uses uses = uses_survey(import);
    size_t ways = data->objects[OSM_WAY].count;
    for (size_t i = 0; i < ways; i++) {
        const OsmObject *way = &data->objects[OSM_WAY].items[i];
        if (i % WAYS_PER_REPORT == 0)
            progress_report(import->progress, "Raising buildings", (double)i / (double)ways);
        if (!tag_is(data, way, KEY_BUILDING, "*"))
            continue;
        Strand walls = strands_of_way(import, way);
        count_shape(&import->buildings, walls.line.count > 0);
        Points footprint = points_of(&walls.line);
        if (way_is_closed(data, way) && walls.whole && box_is_on_map(ring_box(footprint)))
            add_building(import, &uses, way, footprint);
        vec_free(&walls.line);
    }
    uses_free(&uses);
    give_up_reserves(import->world);
}
