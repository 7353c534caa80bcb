/* What each cause is about: its row, its card and its place. */
#include "game/why.h"
#include "sim/economy/market.h"
#include "sim/travel/walking.h"
#include "world/roads.h"

TableId why_table(Reason reason)
{
    static const struct {
        Reason reason;
        TableId table;
    } about[] = {
        {REASON_NO_MONEY, TABLE_household},  {REASON_SOLD_OUT, TABLE_company},
        {REASON_NO_MAKER, TABLE_good},       {REASON_CUT_OFF, TABLE_building},
        {REASON_NO_ROUTE, TABLE_building},   {REASON_PORT_FULL, TABLE_good},
        {REASON_LACKS_INPUT, TABLE_stock},   {REASON_ON_THE_ROAD, TABLE_shipment},
        {REASON_NO_CASH, TABLE_company},     {REASON_LACKS_STAFF, TABLE_company},
        {REASON_STAFF_ABSENT, TABLE_person}, {REASON_FEW_ORDERS, TABLE_company},
        {REASON_NO_PREMISES, TABLE_process}, {REASON_NO_FOUNDER, TABLE_process},
        {REASON_LACKS_SUPPLY, TABLE_good},   {REASON_LAID_OFF, TABLE_company},
        {REASON_SCHOOL_FULL, TABLE_school},  {REASON_NO_TEACHERS, TABLE_school},
        {REASON_BUDGET, TABLE_district},     {REASON_TREASURY_EMPTY, TABLE_district},
        {REASON_TAX, TABLE_district},        {REASON_DELAYED_AT, TABLE_node},
        {REASON_FAR_AWAY, TABLE_building},   {REASON_WAITING, TABLE_vehicle},
        {REASON_NEAR_MISSES, TABLE_node},    {REASON_DEED, TABLE_deed},
        {REASON_INFECTED, TABLE_infection},
    };
    for (size_t i = 0; i < COUNT_OF(about); i++) {
        if (about[i].reason == reason)
            return about[i].table;
    }
    return TABLES;
}

bool why_row(const World *world, Cause cause, Row *row)
{
    TableId table = why_table(cause.reason);
    *row = table == TABLES ? NO_ROW : table_find(world_table(world, table), cause.id);
    return table == TABLES || *row != NO_ROW;
}

static Pointer to_building(const World *world, Subject subject, Id id, Row building)
{
    return (Pointer){subject, id, true, building_point(world, building)};
}

Pointer why_pointer(const World *world, Cause cause)
{
    Row row, port = find_of(world, building, world->world.port[0]);
    if (cause.reason == REASON_PORT_CLOSED && port != NO_ROW)
        return to_building(world, SUBJECT_BUILDING, world->world.port[0], port);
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
    case TABLE_deed:
        return (Pointer){.has_place = true, .at = {world->deed.x_m[row], world->deed.y_m[row]}};
    default:
        return (Pointer){0};
    }
}
