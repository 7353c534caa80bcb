/* A map, as XML or PBF. If it is taken, the town must be sound. */
#include "found/found.h"
#include "found/osm/read.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_file("map", data, size);
    /* Most inputs end here, which spares them the compiling of the rules. */
    Error error;
    OsmData osm = {0};
    bool has_ways = osm_read(&osm, "map", NULL, &error) && osm.objects[OSM_WAY].count > 0;
    osm_free(&osm);
    World *world =
        has_ways ? found_town(&(Founding){"map", .seed = 1, .rules = default_book()}, NULL, &error)
                 : NULL;
    if (world) {
        world_settle(world);
        run_and_free(world);
    }
    return 0;
}
