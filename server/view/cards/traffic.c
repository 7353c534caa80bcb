/* The cards of vehicles. */
#include "view/cards/card.h"
#include "view/cards/rail.h"
#include "view/cards/transit.h"
#include "world/course.h"
#include "world/riders.h"
#include "world/transit.h"
#include <ctype.h>

char *vehicle_name(const World *world, Row row)
{
    Row load = find_of(world, shipment, world->vehicle.shipment[row]);
    VehicleKind kind = world->vehicle.kind[row];
    char *name = text_format(
        "%s %u", load != NO_ROW && kind == VEHICLE_CAR ? "van" : enum_vehicle_kind.values[kind],
        world->vehicle.rows.id[row]);
    name[0] = (char)toupper((unsigned char)name[0]);
    return name;
}

const char *vehicle_doing(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    static const char *const words[MOTIONS] = {
        [MOTION_PARKED] = "Waiting to pull out",
        [MOTION_DRIVING] = "Under way",
        [MOTION_CLEARED] = "Crossing the next junction",
        [MOTION_SQUEEZING] = "Squeezing out of a gridlock",
        [MOTION_AWAITING_SIGNAL] = "Waiting for green",
        [MOTION_AWAITING_LANE] = "Waiting to change lane",
        [MOTION_AWAITING_ROOM] = "Waiting for room beyond the junction",
        [MOTION_AWAITING_GAP] = "Giving way",
    };
    if (vehicle->doors_tick[row])
        return "At a stop";
    if (vehicle->motion[row] == MOTION_DRIVING && vehicle->stopped_ticks[row])
        return "Queueing";
    return words[vehicle->motion[row]];
}

static void describe_bus(Card card, Row row)
{
    const World *world = card.world;
    Row run = row_of(world, run, world->vehicle.run[row]), line = run_line(world, run);
    card_link(card, "Line", SUBJECT_BUS_LINE, world->line.rows.id[line]);
    card_link(card, "Driver", SUBJECT_PERSON, (Id)world->run.driver[run]);
    if (world->run.late_s[run] >= 60)
        card_line(card, "Late by", "%u min", world->run.late_s[run] / 60);
    card_line(card, "Doors", "%s", enum_doors.values[world->vehicle.doors[row]]);
    Rows aboard = {0};
    riders_aboard(world, world->vehicle.run[row], &aboard);
    card_line(card, "Passengers", "%u, with places for %u", world->run.aboard[run],
              line_places(world, line));
    FOR_EACH (rider, &aboard)
        card_link(card, "Aboard", SUBJECT_PERSON, world->rider.person[*rider]);
    vec_free(&aboard);
}

void describe_vehicle(Card card, Row row)
{
    const World *world = card.world;
    const VehicleTable *vehicle = &world->vehicle;
    card_line(card, "Now", "%s", vehicle_doing(world, row));
    card_line(card, "Speed", "%.0f km/h", vehicle->speed_m_per_s[row] * 3.6);
    if (vehicle->stopped_ticks[row]) {
        card_line(card, "Standing for", "%.0f s", vehicle->stopped_ticks[row] * WIRE_TICK_S);
        card_link(card, "Held up by", SUBJECT_VEHICLE, vehicle->blocker[row]);
        card_link(card, "Waiting at", SUBJECT_LEVEL_CROSSING, level_crossing_before(world, row));
    }
    Row link = vehicle_link(world, row);
    card_link(card, "Road", SUBJECT_LINK, world->link.rows.id[link]);
    card_link(card, "Driver", SUBJECT_PERSON, vehicle->person[row]);
    if (vehicle->outsider[row])
        describe_outsider(card, row_of(world, outsider, vehicle->outsider[row]));
    Row load = find_of(world, shipment, vehicle->shipment[row]);
    if (load != NO_ROW) {
        card_line(card, "Load", "%.0f %s", world->shipment.amount[load],
                  world->rules->good.items[world->shipment.good[load] - 1].name);
        card_link(card, "On a round from", SUBJECT_BUILDING, (Id)world->shipment.depot[load]);
        card_link(card, "From", SUBJECT_BUILDING, (Id)world->shipment.from_building[load]);
        card_link(card, "To", SUBJECT_BUILDING, (Id)world->shipment.to_building[load]);
    }
    if (vehicle->bus_stop[row])
        describe_bus(card, row);
}
