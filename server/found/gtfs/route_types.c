#include "found/gtfs/route_types.h"
#include "common/memory.h"

/* Each mode's basic type comes first. */
static const struct {
    int32_t first, last;
    TransitMode mode;
} types[] = {
    {0, 0, TRANSIT_TRAM},        {1, 1, TRANSIT_METRO},
    {2, 2, TRANSIT_TRAIN},       {3, 3, TRANSIT_BUS},
    {4, 4, TRANSIT_FERRY},       {5, 5, TRANSIT_TRAM},    /* Cable tram. */
    {7, 7, TRANSIT_TRAM},                                 /* Funicular. */
    {11, 11, TRANSIT_BUS},                                /* Trolleybus. */
    {12, 12, TRANSIT_METRO},                              /* Monorail. */
    {100, 199, TRANSIT_TRAIN},   {200, 299, TRANSIT_BUS}, /* Coach. */
    {300, 399, TRANSIT_TRAIN},                            /* Suburban railway. */
    {400, 699, TRANSIT_METRO},   {700, 899, TRANSIT_BUS},
    {900, 999, TRANSIT_TRAM},    {1000, 1099, TRANSIT_FERRY},
    {1200, 1299, TRANSIT_FERRY}, {1400, 1499, TRANSIT_TRAM}, /* Funicular. */
    {1501, 1501, TRANSIT_BUS},                               /* Shared taxi. */
};

bool route_type_mode(int32_t type, TransitMode *mode)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (type >= types[i].first && type <= types[i].last) {
            *mode = types[i].mode;
            return true;
        }
    }
    return false;
}

int32_t route_type_of(TransitMode mode)
{
    size_t i = 0;
    while (types[i].mode != mode)
        i++;
    return types[i].first;
}
