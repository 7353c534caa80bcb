#include "found/found.h"
#include "found/import/import.h"
#include "found/inhabitants.h"
#include "found/lots/lots.h"
#include "found/plan/plan.h"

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
    inhabitants_settle(world, founding->population, progress);
    return world;
}
