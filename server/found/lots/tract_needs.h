/* server/found/lots/tract_needs.h
 *
 * The homes, workplaces and schools that each tract of a census lacks. The census counts only jobs,
 * so the kinds of workplace follow from how dense those are: offices where they are densest, then
 * industry, then farms, with shops and clinics everywhere.
 */
#pragma once
#include "found/tracts.h"

typedef struct {
    double places[BUILDING_KINDS]; /* All homes count as BUILDING_HOUSE. */
    double schools;
} TractNeeds;

/* A list by tract, for the caller to free. */
TractNeeds *tract_needs(const World *world, Tracts *tracts, uint32_t population);

static inline bool kind_has_jobs(BuildingKind kind)
{
    return kind == BUILDING_SHOP || kind == BUILDING_OFFICE || kind == BUILDING_INDUSTRY ||
           kind == BUILDING_FARM || kind == BUILDING_CLINIC;
}
