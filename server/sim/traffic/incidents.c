#include "sim/traffic/incidents.h"
#include "world/course.h"
#include "world/land.h"

enum {
    UNREACHABLE_RECORDED_PER_DAY = 20
};

static void record(World *world, IncidentKind kind, Point at, Row link, uint32_t vehicles)
{
    IncidentTable *incident = &world->incident;
    Row row = table_add(&incident->rows);
    incident->tick[row] = world_tick(world);
    incident->kind[row] = (uint8_t)kind;
    incident->x_m[row] = round_cm(at.x);
    incident->y_m[row] = round_cm(at.y);
    incident->vehicles[row] = vehicles;
    if (link != NO_ROW)
        incident->street[row] = table_store_text(
            &incident->rows, table_text(&world->link.rows, world->link.name[link]));
}

void incident_gridlock(World *world, IncidentKind kind, Row vehicle, uint32_t vehicles)
{
    world->world.gridlocks[0]++;
    LinkSpot spot =
        road_link_spot(world, vehicle_road(world, vehicle), world->vehicle.offset_m[vehicle]);
    record(world, kind, vehicle_point(world, vehicle), spot.link, vehicles);
}

void incident_unreachable(World *world, Point destination)
{
    if (world->world.unroutable[0]++ < UNREACHABLE_RECORDED_PER_DAY)
        record(world, INCIDENT_UNREACHABLE, destination, land_nearest_street(world, destination),
               0);
}
