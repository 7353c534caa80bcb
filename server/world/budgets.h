/* server/world/budgets.h
 *
 * What a district has set for each of its services.
 */
#pragma once
#include "world/world.h"

enum {
    USUAL_CARE_PERCENT = 70
};

static inline uint8_t *budget_of(const World *world, Row district, Service service)
{
    const DistrictTable *table = &world->district;
    uint8_t *const percents[SERVICES] = {table->schools_percent, table->care_percent,
                                         table->support_percent, table->upkeep_percent};
    return &percents[service][district];
}

static inline int budget_usual_percent(Service service)
{
    return service == SERVICE_CARE ? USUAL_CARE_PERCENT : 100;
}

static inline int budget_most_percent(Service service)
{
    return service == SERVICE_CARE || service == SERVICE_UPKEEP ? 100 : 200;
}

/* 1 at the usual. */
static inline double budget_level(const World *world, Row district, Service service)
{
    return (double)*budget_of(world, district, service) / budget_usual_percent(service);
}

/* The one that is furthest below the usual, or SERVICES if none is. */
static inline Service budget_most_cut(const World *world, Row district)
{
    Service worst = SERVICES;
    for (Service service = 0; service < SERVICES; service++) {
        if (budget_level(world, district, service) <
            (worst == SERVICES ? 1 : budget_level(world, district, worst)))
            worst = service;
    }
    return worst;
}
