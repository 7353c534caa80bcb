/* server/world/gateways.h
 *
 * Where roads leave the map. A gateway is a building that does all that a port does, and a row that
 * says by which nodes its traffic comes and goes.
 */
#pragma once
#include "world/society.h"

static inline bool kind_leads_outside(BuildingKind kind)
{
    return kind == BUILDING_PORT || kind == BUILDING_GATEWAY;
}

/* NO_ROW once it has been demolished. */
static inline Row gateway_building(const World *world, Row gateway)
{
    return find_of(world, building, (Id)world->gateway.building[gateway]);
}

/* The gateway that a building stands for, or NO_ROW. */
static inline Row gateway_of(const World *world, Row building)
{
    if (world->building.kind[building] != BUILDING_GATEWAY)
        return NO_ROW;
    FOR_ROWS (row, &world->gateway) {
        if (world->gateway.building[row] == world->building.rows.id[building])
            return row;
    }
    return NO_ROW;
}
