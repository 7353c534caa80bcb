/* server/found/found.h
 *
 * Makes a new town: roads and land from a map or a generated plan, buildings enough for
 * everyone, and the first inhabitants. The same request gives the same state hash, whatever the
 * map file's name, format or order.
 */
#pragma once
#include "base/progress.h"
#include "found/gtfs/feeds.h"
#include "found/transit/report.h"
#include "world/world.h"

enum {
    FOUNDERS_MAX = 2000000
};

typedef struct {
    const char *map_path; /* NULL for a generated street plan. */
    uint32_t population;
    int64_t seed;
    const RuleBook *rules;
    const char *census_path; /* NULL, or a CSV file of points on the map. */
    bool count_population;  /* Instead of `population`: the census's, or that of the map's homes. */
    const Feeds *feeds;     /* NULL, or those of the map; its own routes are then left out. */
    TransitReport *transit; /* NULL, or it is told what became of them. */
} Founding;

/* Returns a world that is fit to be saved, or NULL. Settle it before checking or running it. */
World *found_town(const Founding *founding, Progress *progress, Error *error);
