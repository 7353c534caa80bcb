#include "game/why.h"
#include "sim/economy/market.h"
#include "sim/economy/port.h"
#include "sim/travel/walking.h"
#include "world/roads.h"
#include "world/transit.h"

static Pointer to_building(const World *world, Subject subject, Id id, Row building)
{
    return (Pointer){subject, id, true, building_point(world, building)};
}

Pointer why_pointer(const World *world, Cause cause)
{
    Row row, port = port_main(world);
    if (cause.reason == REASON_PORT_CLOSED && port != NO_ROW)
        return to_building(world, SUBJECT_BUILDING, world->building.rows.id[port], port);
    if (!why_row(world, cause, &row))
        return (Pointer){0};
    switch (why_table(cause.reason)) {
    case TABLE_household:
        return to_building(world, SUBJECT_BUILDING, world->household.home[row],
                           household_home(world, row));
    case TABLE_company:
        return to_building(world, SUBJECT_COMPANY, cause.id, company_building(world, row));
    case TABLE_stock:
        return to_building(world, SUBJECT_COMPANY, world->stock.company[row],
                           stock_building(world, row));
    case TABLE_school:
        return to_building(world, SUBJECT_SCHOOL, cause.id,
                           row_of(world, building, world->school.building[row]));
    case TABLE_building:
        return to_building(world, SUBJECT_BUILDING, cause.id, row);
    case TABLE_good:
        return (Pointer){.subject = SUBJECT_GOOD, .id = cause.id};
    case TABLE_district:
        return (Pointer){.subject = SUBJECT_DISTRICT, .id = cause.id};
    case TABLE_person:
        return (Pointer){SUBJECT_PERSON, cause.id, true, person_point(world, row)};
    case TABLE_node:
        return (Pointer){SUBJECT_NODE, cause.id, true, node_point(world, row)};
    case TABLE_shipment:
        row = why_lorry(world, cause.id);
        return row == NO_ROW ? (Pointer){0}
                             : (Pointer){SUBJECT_VEHICLE, world->vehicle.rows.id[row], true,
                                         vehicle_point(world, row)};
    case TABLE_vehicle:
        return (Pointer){SUBJECT_VEHICLE, cause.id, true, vehicle_point(world, row)};
    case TABLE_infection:
        return (Pointer){find_of(world, person, world->infection.source[row]) == NO_ROW
                             ? SUBJECT_NONE
                             : SUBJECT_PERSON,
                         (Id)world->infection.source[row],
                         true,
                         {world->infection.x_m[row], world->infection.y_m[row]}};
    case TABLE_line:
        return (Pointer){SUBJECT_BUS_LINE, cause.id, true, line_point(world, row)};
    case TABLE_course_stop:
        return (Pointer){SUBJECT_STOP, world->course_stop.stop[row], true, call_point(world, row)};
    case TABLE_stop:
        return (Pointer){SUBJECT_STOP, cause.id, true, stop_position(world, row)};
    case TABLE_deed:
        return (Pointer){.has_place = true, .at = {world->deed.x_m[row], world->deed.y_m[row]}};
    default:
        return (Pointer){0};
    }
}
