#include "found/import/import.h"
#include "common/text.h"
#include "found/import/stages.h"
#include "found/osm/read.h"

enum {
    SHAPELESS_FEW = 10
};

/* An extract loses a little at its edge. One that loses over a quarter was made without the nodes
 * that its ways refer to. A filter often keeps relations without their members, so those are only
 * remarked on. */
static bool check_shapes(const Import *import, Error *error)
{
    const struct {
        ShapeCount count;
        const char *words;
        bool needed;
    } kinds[] = {
        {import->roads, "roads lack their nodes", true},
        {import->buildings, "buildings lack their nodes", true},
        {import->areas, "water and green areas lack their nodes", true},
        {import->multipolygons, "multipolygons lack their ways", false},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        ShapeCount count = kinds[i].count;
        if (count.shapeless < SHAPELESS_FEW)
            continue;
        if (kinds[i].needed && count.shapeless * 4 > count.all)
            return error_set(error,
                             "%zu of its %zu %s; end an Overpass query with `out geom;`, or cut "
                             "the map with `osmium extract`",
                             count.shapeless, count.all, kinds[i].words);
        char *warning = text_format("%zu of the map's %zu %s, and are left out", count.shapeless,
                                    count.all, kinds[i].words);
        progress_warn(import->progress, warning);
        free(warning);
    }
    return true;
}

bool import_map(World *world, const char *path, MappedPlaces *unhoused, Localities *localities,
                MappedRoutes *routes, Progress *progress, Error *error)
{
    OsmData data = {0};
    Import import = {.world = world, .data = &data, .progress = progress, .unhoused = unhoused};
    bool ok = osm_read(&data, path, progress, error);
    if (ok)
        import_driving_side(&import);
    ok = ok && import_roads(&import, error);
    if (ok) {
        graph_list_arms(world);
        import_node_tags(&import);
        import_restrictions(&import);
        graph_build(world);
        import_buildings(&import);
        import_localities(&import, localities);
        import_routes(&import, routes);
        progress_report(progress, "Drawing water and parks", 0);
        import_areas(&import);
        import_rails(&import);
        import_car_parks(&import);
        import_sea(&import);
        import_rivers(&import);

        Point origin_deg = projection_origin_deg(&import.projection);
        world->world.origin_lat_deg[0] = origin_deg.y;
        world->world.origin_lon_deg[0] = origin_deg.x;
        world->world.credit[0] =
            table_store_text(&world->world.rows, "© OpenStreetMap contributors");
        ok = check_shapes(&import, error);
    }
    free(import.node_ids);
    map_free(&import.kept_ways);
    osm_free(&data);
    return ok;
}
