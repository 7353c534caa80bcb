/* server/found/import/routes.h
 *
 * The public transport that a map describes in its route relations.
 */
#pragma once
#include "found/import/pattern.h"
#include "found/import/tags.h"
#include "schema/enums.h"

typedef struct {
    uint64_t key; /* The same wherever it is the same object of the map. */
    Point at;
    CleanName name;
    bool picks_up, sets_down;
} MappedStop;

typedef VEC(MappedStop) MappedStops;

/* One direction or variant of a line. */
typedef struct {
    TransitMode mode;
    CleanName ref, name, network, to;
    uint32_t colour;
    double headway_s; /* 0 if the map does not say. */
    bool long_distance;
    bool both_ways; /* It is in the older scheme, in which one relation is the whole line. */
    MappedStops stops;
    Pattern pattern;
} MappedRoute;

typedef VEC(MappedRoute) MappedRoutes;

void mapped_routes_free(MappedRoutes *routes);
