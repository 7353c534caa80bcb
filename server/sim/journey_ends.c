#include "sim/journey_ends.h"
#include "sim/economy/freight.h"
#include "sim/life/schedule.h"
#include "sim/outside/outsiders.h"
#include "sim/traffic/incidents.h"
#include "sim/traffic/vehicles.h"
#include "sim/transit/runs.h"
#include "sim/travel/records.h"
#include "sim/travel/riding/riding.h"
#include "world/beyond.h"
#include "world/roads.h"

static void give_up(World *world, const Journey *journey)
{
    if (journey->shipment) {
        Row to = find_of(world, building,
                         world->shipment.to_building[row_of(world, shipment, journey->shipment)]);
        if (to != NO_ROW)
            incident_unreachable(world, building_point(world, to));
        freight_return(world, journey->shipment);
    } else if (journey->person == NO_ROW) {
        Row node = find_of(world, node, journey->to_node);
        incident_unreachable(world, node == NO_ROW ? (Point){0, 0} : node_point(world, node));
    } else {
        incident_unreachable(world,
                             building_point(world, row_of(world, building, journey->destination)));
        schedule_thwart(world, journey->person, journey->destination);
    }
}

void journeys_give_up(World *world, Journeys *failed)
{
    FOR_EACH (journey, failed)
        give_up(world, journey);
    failed->count = 0;
}

static void record_drive(World *world, Row row, double route_m)
{
    const VehicleTable *vehicle = &world->vehicle;
    Row load = table_find(&world->shipment.rows, vehicle->shipment[row]);
    JourneyRecord record = {.purpose = load == NO_ROW ? PURPOSE_OTHER : PURPOSE_FREIGHT,
                            .mode = vehicle->kind[row] == VEHICLE_BICYCLE ? MODE_BICYCLE
                                    : vehicle->kind[row] == VEHICLE_CAR && load == NO_ROW
                                        ? MODE_CAR
                                        : MODE_LORRY,
                            .from = {vehicle->from_x_m[row], vehicle->from_y_m[row]},
                            .to = vehicle_point(world, row),
                            .depart_tick = vehicle->entered_tick[row],
                            .distance_m = route_m};
    if (load != NO_ROW) {
        record.origin = (Id)world->shipment.from_building[load];
        record.destination = (Id)world->shipment.to_building[load];
    }
    Row outsider = find_of(world, outsider, vehicle->outsider[row]);
    if (outsider != NO_ROW) {
        record.purpose = world->outsider.purpose[outsider];
        record.origin = outsider_origin(world, outsider);
        record.destination = outsider_destination(world, outsider);
    }
    journey_record(world, &record);
}

static void arrive(Router *router, World *world, Row row, Tally *tally)
{
    const VehicleTable *vehicle = &world->vehicle;
    if (vehicle->bus_stop[row]) {
        run_halt(world, row);
        return;
    }
    DriveEnd end = vehicle->person[row] ? driving_arrive(router, world, row) : DRIVE_AT_DOOR;
    if (end == DRIVE_GOES_ON)
        return;
    if (vehicle->person[row] && riding_leave_bicycle(world, row))
        end = DRIVE_WALKS_ON;
    int64_t ticks = world_tick(world) - vehicle->entered_tick[row];
    world->world.arrived[0]++;
    world->world.travel_ticks[0] += ticks;
    tally->arrived++;
    tally->travel_ticks += (uint64_t)ticks;
    double route_m = most(vehicle->driven_m[row] + vehicle->offset_m[row], 0);
    tally->route_m += route_m;
    if (!vehicle->person[row])
        record_drive(world, row, route_m);
    else if (end == DRIVE_AT_DOOR)
        schedule_alight(world, row, vehicle_point(world, row));
    if (vehicle->shipment[row])
        freight_deliver(world, vehicle->shipment[row]);
    if (vehicle->outsider[row])
        outsider_arrive(world, row);
    else
        vehicle_remove(world, row);
}

void journeys_finish(Traffic *traffic, World *world, Tally *tally)
{
    FOR_EACH (row, &traffic->arrived)
        arrive(&traffic->routers[0], world, *row, tally);
}
