/* The cards of vehicles and bus lines. */
#include "sim/travel/buses.h"
#include "view/cards/card.h"
#include "world/course.h"
#include "world/land.h"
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

static const char *doing(const VehicleTable *vehicle, Row row)
{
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
        return vehicle->doors[row] == DOORS_CLOSED ? "Cut off from its stops" : "At a stop";
    if (vehicle->motion[row] == MOTION_DRIVING && vehicle->stopped_ticks[row])
        return "Queueing";
    return words[vehicle->motion[row]];
}

static void describe_bus(Card card, Row row)
{
    const World *world = card.world;
    card_link(card, "Line", SUBJECT_BUS_LINE, bus_stop_line(world, world->vehicle.bus_stop[row]));
    card_line(card, "Doors", "%s", enum_doors.values[world->vehicle.doors[row]]);
    IdList aboard = {0};
    FOR_ROWS (ride, &world->ride) {
        if (world->ride.bus[ride] == world->vehicle.rows.id[row])
            vec_push(&aboard, world->ride.person[ride]);
    }
    card_line(card, "Passengers", "%zu, with places for %d", aboard.count,
              (int)world->rules->bus.places);
    FOR_EACH (person, &aboard)
        card_link(card, "Aboard", SUBJECT_PERSON, *person);
    vec_free(&aboard);
}

void describe_vehicle(Card card, Row row)
{
    const World *world = card.world;
    const VehicleTable *vehicle = &world->vehicle;
    card_line(card, "Now", "%s", doing(vehicle, row));
    card_line(card, "Speed", "%.0f km/h", vehicle->speed_m_per_s[row] * 3.6);
    if (vehicle->stopped_ticks[row]) {
        card_line(card, "Standing for", "%.0f s", vehicle->stopped_ticks[row] * WIRE_TICK_S);
        card_link(card, "Held up by", SUBJECT_VEHICLE, vehicle->blocker[row]);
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

static void list_stops(Card card, Id line)
{
    const World *world = card.world;
    const BusStopTable *stop = &world->bus_stop;
    int number = 0;
    FOR_ROWS (row, stop) {
        if (stop->line[row] != line)
            continue;
        uint32_t waiting = 0;
        FOR_ROWS (ride, &world->ride) {
            waiting += world->ride.from_stop[ride] == stop->rows.id[row] &&
                       world->person.activity[row_of(world, person, world->ride.person[ride])] ==
                           ACTIVITY_WAITING;
        }
        Row road = land_nearest_bus_road(world, (Point){stop->x_m[row], stop->y_m[row]});
        char *label = text_format("Stop %d", ++number);
        char *name = road == NO_ROW ? NULL : subject_name(world, SUBJECT_LINK, road);
        card_line(card, label, "%s, %u waiting", name ? name : "No road", waiting);
        free(name);
        free(label);
    }
}

void describe_bus_line(Card card, Row row)
{
    const World *world = card.world;
    Id id = world->bus_line.rows.id[row];
    card_line(card, "Boardings", "%lld", (long long)world->bus_line.boardings[row]);
    card_setting(card, "Service", text_format("remove_bus_line line=%u", id), "Close this line");
    card_heading(card, "Stops");
    list_stops(card, id);
    card_heading(card, "Buses");
    FOR_ROWS (bus, &world->vehicle) {
        if (bus_stop_line(world, world->vehicle.bus_stop[bus]) == id)
            card_link(card, doing(&world->vehicle, bus), SUBJECT_VEHICLE,
                      world->vehicle.rows.id[bus]);
    }
}
