/* Water, green land and squares, from closed ways and multipolygons. */
#include "found/import/cover.h"
#include "found/import/regions.h"
#include "found/import/strands.h"
#include "found/import/tags.h"
#include "world/land.h"

#define GREEN_PER_BUILDING_M2 5000.0

static const TagRule area_kinds[] = {
    {KEY_NATURAL, AREA_WATER, "water"},
    {KEY_WATERWAY, AREA_WATER, "riverbank dock"},
    {KEY_LANDUSE, AREA_WATER, "reservoir basin"},
    {KEY_LEISURE, AREA_PARK, "park garden playground pitch golf_course common"},
    {KEY_LANDUSE, AREA_PARK, "grass village_green recreation_ground cemetery"},
    {KEY_LANDUSE, AREA_FOREST, "forest"},
    {KEY_NATURAL, AREA_FOREST, "wood scrub"},
    {KEY_LANDUSE, AREA_FIELD, "farmland farm meadow orchard vineyard allotments"},
    {KEY_NATURAL, AREA_FIELD, "grassland heath wetland"},
};

static int area_kind(const OsmData *data, const OsmObject *object)
{
    if (tag_is(data, object, KEY_BUILDING, "*") || tag_is(data, object, KEY_TUNNEL, "*") ||
        tag_is(data, object, KEY_AMENITY, "parking"))
        return NO_MEANING;
    /* Without `area`, a closed footway is only a path that goes round. */
    if (tag_is(data, object, KEY_HIGHWAY, "pedestrian footway") &&
        (tag_is(data, object, KEY_AREA, "yes") || tag_is(data, object, KEY_TYPE, "multipolygon")))
        return AREA_SQUARE;
    return tag_meaning(data, object, area_kinds, COUNT_OF(area_kinds));
}

static bool is_built_up(const World *world, Points ring)
{
    Regions regions = {0};
    IdList near = {0};
    regions_add(&regions, ring, true);
    grid_find(&world->building_grid, ring_box(ring), &near);
    double inside = 0;
    FOR_EACH (id, &near)
        inside += regions_label(
            &regions, building_point(world, table_row(&world->building.rows, *id)), false);
    vec_free(&near);
    regions_free(&regions);
    return inside * GREEN_PER_BUILDING_M2 > ring_area(ring);
}

/* Where an extract has cut a ring, straight lines stand in for what is missing. */
static bool add_strand(Import *import, AreaKind kind, const Strand *strand)
{
    Points ring = points_of(&strand->line);
    bool sound = strand->closed && strand->whole;
    if (!sound && kind == AREA_WATER)
        sound = !cover_ring_drowns(import->world, ring);
    else if (!sound && strand->closed)
        sound = kind == AREA_ISLAND || !is_built_up(import->world, ring);
    if (sound)
        cover_add(import, kind, ring);
    return sound;
}

/* Before 2017 a multipolygon's tags were often on its outer way, which is then drawn already. */
static bool has_water_way(const OsmData *data, const OsmObject *relation)
{
    OsmRefs members = osm_refs(data, relation);
    FOR_EACH (member, &members) {
        const OsmObject *way = osm_find(data, OSM_WAY, member->id);
        if (way && member->role == MEMBER_OUTER)
            return way_is_closed(data, way) && area_kind(data, way) == AREA_WATER;
    }
    return false;
}

static bool has_any_way(const OsmData *data, const OsmObject *relation)
{
    OsmRefs members = osm_refs(data, relation);
    FOR_EACH (member, &members) {
        if (osm_find(data, OSM_WAY, member->id))
            return true;
    }
    return false;
}

static bool add_members(Import *import, const OsmObject *relation, AreaKind kind)
{
    bool any = false;
    Strands strands = strands_of_relation(import, relation, kind == AREA_ISLAND);
    FOR_EACH (strand, &strands)
        any |= add_strand(import, kind, strand);
    strands_free(&strands);
    return any;
}

void import_areas(Import *import)
{
    const OsmData *data = import->data;
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        int kind = way_is_closed(data, way) || !way->ref_count ? area_kind(data, way) : NO_MEANING;
        if (kind == NO_MEANING)
            continue;
        Strand strand = strands_of_way(import, way);
        count_shape(&import->areas, strand.line.count > 0);
        if (strand.line.count > 0)
            add_strand(import, kind, &strand);
        vec_free(&strand.line);
    }
    FOR_EACH (relation, &data->objects[OSM_RELATION]) {
        if (!tag_is(data, relation, KEY_TYPE, "multipolygon"))
            continue;
        int kind = area_kind(data, relation);
        if (kind != NO_MEANING)
            count_shape(&import->multipolygons, has_any_way(data, relation));
        bool wet = kind == NO_MEANING ? has_water_way(data, relation)
                                      : add_members(import, relation, kind) && kind == AREA_WATER;
        if (wet)
            add_members(import, relation, AREA_ISLAND);
    }
}
