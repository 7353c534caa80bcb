#include "found/found.h"
#include "command/guides.h"
#include "found/import/import.h"
#include "found/inhabitants.h"
#include "found/lots/lots.h"
#include "found/plan/plan.h"
#include "found/society.h"
#include "sim/land/reach.h"

/* Keeps a generated town inside MAP_LIMIT_M under any rules. */
#define PLAN_STREET_MAX_M 2e7

static bool build_town(World *world, const Founding *founding, Progress *progress, Error *error)
{
    if (!founding->map_path) {
        progress_report(progress, "Laying out streets", 0);
        plan_generate(world, least(lots_street_m(world, founding->population), PLAN_STREET_MAX_M),
                      founding->population);
    } else if (!import_map(world, founding->map_path, progress, error)) {
        return false;
    }
    if (world->graph.stale)
        graph_build(world);
    return lots_provide(world, founding->population, progress, error);
}

/* A town with nobody in it is spared the building of its network. */
static void populate(World *world, uint32_t population, Progress *progress)
{
    FOR_ROWS (row, &world->building) {
        if (world->building.osm_id[row] && population > 0)
            world->building.state[row] = STATE_SHUT;
    }
    if (population > 0) {
        world_settle(world);
        inhabitants_settle(world, population, progress);
    }
    reach_update(world, 0);
    districts_found(world);
    port_found(world);
    economy_found(world, progress);
    guides_update(world);
}

World *found_town(const Founding *founding, Progress *progress, Error *error)
{
    World *world = world_begin(founding->rules, founding->seed, founding->population, error);
    if (!world)
        return NULL;
    if (!build_town(world, founding, progress, error)) {
        if (founding->map_path)
            error_context(error, "%s", founding->map_path);
        world_free(world);
        return NULL;
    }
    populate(world, founding->population, progress);
    return world;
}
