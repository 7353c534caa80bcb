#include "found/import/import.h"
#include "found/import/stages.h"
#include "found/osm/read.h"

bool import_map(World *world, const char *path, Progress *progress, Error *error)
{
    OsmData data = {0};
    Import import = {.world = world, .data = &data, .progress = progress};
    bool ok = osm_read(&data, path, progress, error) && import_roads(&import, error);
    if (ok) {
        graph_build(world);
        import_stop_signs(&import);
        import_restrictions(&import);
        import_buildings(&import);
        progress_report(progress, "Drawing water and parks", 0);
        import_areas(&import);
        import_sea(&import);
        import_rivers(&import);

        Point origin_deg = projection_origin_deg(&import.projection);
        world->world.origin_lat_deg[0] = origin_deg.y;
        world->world.origin_lon_deg[0] = origin_deg.x;
        world->world.credit[0] =
            table_store_text(&world->world.rows, "© OpenStreetMap contributors");
    }
    vec_free(&import.stop_signs);
    osm_free(&data);
    return ok;
}
