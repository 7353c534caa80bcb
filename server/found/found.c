#include "found/found.h"
#include "command/guides.h"
#include "found/import/import.h"
#include "found/inhabitants.h"
#include "found/lots/ground_floors.h"
#include "found/lots/lots.h"
#include "found/lots/tract_lots.h"
#include "found/lots/unhoused.h"
#include "found/needs.h"
#include "found/plan/plan.h"
#include "found/society.h"
#include "found/transit/sources.h"
#include "sim/land/reach.h"

/* Keeps a generated town inside MAP_LIMIT_M under any rules. */
#define PLAN_STREET_MAX_M 2e7
/* A map with homes for fewer than this has not had its buildings mapped. */
#define MAPPED_RESIDENTS_MIN 50

typedef struct {
    const Founding *founding;
    World *world;
    uint32_t population;
    MappedPlaces unhoused;
    Localities localities;
    MappedRoutes routes;
    Tracts *tracts; /* NULL without a census. */
    Progress *progress;
} Founder;

static bool count_population(Founder *founder, Error *error)
{
    World *world = founder->world;
    double people = 0;
    FOR_ROWS (row, &world->building)
        people += home_usual_residents(world, row);
    if (founder->tracts)
        people = founder->tracts->people;
    else if (people < MAPPED_RESIDENTS_MIN)
        return true;
    if (round(people) > FOUNDERS_MAX)
        return error_set(error,
                         "%s %.0f people, and a town is founded with at most %d; "
                         "ask for fewer with --population",
                         founder->tracts ? "the census has" : "the map has homes for about", people,
                         FOUNDERS_MAX);
    founder->population = (uint32_t)round(people);
    world_begin_clock(world, founder->population);
    return true;
}

static bool read_map(Founder *founder, Error *error)
{
    const Founding *founding = founder->founding;
    World *world = founder->world;
    if (!import_map(world, founding->map_path, &founder->unhoused, &founder->localities,
                    &founder->routes, founder->progress, error))
        return error_context(error, "%s", founding->map_path);
    if (world->graph.stale)
        graph_build(world);
    return (!founder->tracts ||
            tracts_read(founder->tracts, founding->census_path, world, founder->progress, error)) &&
           (!founding->count_population || count_population(founder, error));
}

/* Before any building is added, so that none stands where track must be laid. */
static void add_transit(Founder *founder)
{
    const Founding *founding = founder->founding;
    TransitReport unread = {0}, *report = founding->transit ? founding->transit : &unread;
    if (founding->feeds)
        transit_from_feeds(founder->world, founding->feeds, report, founder->progress);
    else if (founder->population > 0 && founder->world->rules->mapped_lines.run)
        transit_from_map(founder->world, &founder->routes, report);
    transit_report_free(&unread);
}

static bool add_buildings(Founder *founder, Error *error)
{
    World *world = founder->world;
    const char *map_path = founder->founding->map_path;
    if (map_path && founder->population > 0) {
        world_settle(world);
        unhoused_provide(world, &founder->unhoused);
        /* Premises that no lorry reaches meet no need. */
        reach_update(world, 0);
        if (!founder->tracts || !founder->tracts->jobs)
            ground_floors_provide(world, founder->population);
        if (founder->tracts)
            tract_lots_provide(world, founder->tracts, founder->population, founder->progress);
    }
    return lots_provide(world, founder->population, founder->progress, error) ||
           (map_path && error_context(error, "%s", map_path));
}

static bool build_town(Founder *founder, Error *error)
{
    World *world = founder->world;
    if (founder->founding->map_path) {
        if (!read_map(founder, error))
            return false;
        add_transit(founder);
        return add_buildings(founder, error);
    }
    world_decide_driving_side(world, false);
    progress_report(founder->progress, "Laying out streets", 0);
    plan_generate(world, least(lots_street_m(world, founder->population), PLAN_STREET_MAX_M),
                  founder->population);
    if (world->graph.stale)
        graph_build(world);
    return add_buildings(founder, error);
}

/* A town with nobody in it is spared the building of its network. */
static void populate(Founder *founder)
{
    World *world = founder->world;
    uint32_t population = founder->population;
    FOR_ROWS (row, &world->building) {
        if (building_is_mapped(world, row) && population > 0)
            world->building.state[row] = STATE_SHUT;
    }
    if (population > 0) {
        world_settle(world);
        inhabitants_settle(world, population, founder->tracts, founder->progress);
    }
    reach_update(world, 0);
    districts_found(world);
    if (founder->founding->map_path)
        districts_name(world, &founder->localities);
    port_found(world);
    economy_found(world, founder->tracts, founder->progress);
    guides_update(world);
}

World *found_town(const Founding *founding, Progress *progress, Error *error)
{
    World *world = world_begin(founding->rules, founding->seed, founding->population, error);
    if (!world)
        return NULL;
    assert(founding->map_path || (!founding->census_path && !founding->feeds));
    Tracts tracts = {0};
    Founder founder = {founding, world, founding->population,
                       .tracts = founding->census_path ? &tracts : NULL, .progress = progress};
    bool ok = build_town(&founder, error);
    if (ok)
        populate(&founder);
    else
        world_free(world);
    vec_free(&founder.unhoused);
    vec_free(&founder.localities);
    mapped_routes_free(&founder.routes);
    tracts_free(&tracts);
    return ok ? world : NULL;
}
